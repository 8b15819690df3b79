"""Turning pages: by two buttons under a list, or by the last option of a long select."""

from collections.abc import Callable, Sequence

from bot.messages.controls import MOST_OPTIONS, Button, Option, Row
from engine.core.phrases import Language, Text, phrase

A_PAGE = MOST_OPTIONS - 1
_TURN = "page:"
# Translators: buttons that turn the pages of a list.
_EARLIER_AND_LATER = phrase("Earlier"), phrase("Later")


def page_and_last(page: int, items: int, per_page: int) -> tuple[int, int]:
    """The nearest page that exists, and the last, both counted from 1."""
    last = max(1, -(-items // per_page))
    return min(max(1, page), last), last


def page_number(page: int, last: int) -> Text:
    return phrase("Page {page} of {last}", page=page, last=last)


def page_buttons(
    say: Language,
    page: int,
    last: int,
    custom_id: Callable[[int], str],
    labels: tuple[Text, Text] = _EARLIER_AND_LATER,
) -> Row:
    """The buttons to the pages on either side, or none if there is only one page."""
    return tuple(
        Button(say(label), custom_id(to), disabled=not 1 <= to <= last)
        for label, to in zip(labels, (page - 1, page + 1), strict=True)
        if last > 1
    )


def page_of(say: Language, options: Sequence[Option], page: int = 0) -> tuple[Option, ...]:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> menu = [Option(str(number), str(number)) for number in range(30)]
    >>> [option.label for option in page_of(ENGLISH, menu, 1)]
    ['24', '25', '26', '27', '28', '29', 'Back to the first…']
    """
    if len(options) <= MOST_OPTIONS:
        return tuple(options)
    start = page * A_PAGE if page * A_PAGE < len(options) else 0
    more = start + A_PAGE < len(options)
    # Translators: the last option of a long menu, which turns its page.
    label = say("More…") if more else say("Back to the first…")
    following = start // A_PAGE + 1 if more else 0
    return (*options[start : start + A_PAGE], Option(label, f"{_TURN}{following}"))


def page_showing(
    say: Language, options: Sequence[Option], turned: int | None
) -> tuple[Option, ...]:
    """The page that was turned to, or else the one with the option that is selected."""
    selected = next((place for place, option in enumerate(options) if option.selected), 0)
    return page_of(say, options, selected // A_PAGE if turned is None else turned)


def turned_to(selected: Sequence[str]) -> int | None:
    """The page that was asked for, if the choice was to turn it."""
    value = "".join(selected)
    number = value.removeprefix(_TURN)
    return int(number) if value != number and number.isdecimal() and len(number) < 4 else None
