"""A screenplay as files that Discord will carry, and the button that asks for them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.handlers.context import Context
from bot.handlers.past_tables import load_past_table
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca.context import TableView
from bot.lca.screenplay import fountain, web_page
from bot.lca.screenplay.adaptation import adapt
from bot.lca.screenplay.elements import Element, Screenplay
from bot.messages.controls import Button, Download, Reply, Row
from bot.messages.text import bold
from bot.messages.uploads import LARGEST_FILE, batches
from bot.tables.log.export import script_of
from engine.core.phrases import phrase, sentences
from engine.lca.events import Event

routes = Routes()


class _Format(NamedTuple):
    extension: str
    opening: Callable[[Screenplay], str]
    element: Callable[[Element], str]
    closing: str = ""


_FORMATS = (
    _Format("html", web_page.opening, web_page.element, web_page.CLOSING),
    _Format("fountain", fountain.opening, fountain.element),
)
_ROOM_FOR_PART = 100  # bytes, for a part's number on its title page


def script(table: TableView, events: Sequence[Event]) -> Reply:
    screenplay = adapt(table, events)
    files = [
        file for form in _FORMATS for file in _files(f"screenplay-{table.id}", screenplay, form)
    ]
    text = sentences(
        phrase(
            "🎬 The screenplay of {title}. Open the `.html` file in a browser to read or print it. "
            "The `.fountain` file is plain text, for screenwriting programs.",
            title=bold(screenplay.title),
        ),
        phrase("It is so long that it comes in parts.") if len(files) > len(_FORMATS) else None,
    )
    return Reply(table.say(text), files=files)


def _files(name: str, screenplay: Screenplay, form: _Format) -> Iterator[Download]:
    """One file, or else as few as will hold it, each of which can be read alone."""
    room = LARGEST_FILE - _ROOM_FOR_PART - len((form.opening(screenplay) + form.closing).encode())
    written = [(element, form.element(element).encode()) for element in screenplay.elements]
    parts = batches(written, lambda pair: len(pair[1]), room)
    for number, pairs in enumerate(parts, 1):
        part, suffix = replace(screenplay, elements=[element for element, _ in pairs]), ""
        if len(parts) > 1:
            which = screenplay.say("Part {number} of {total}", number=number, total=len(parts))
            part = replace(part, credits=[which, *part.credits])
            suffix = f"-part-{number}"
        pieces = [form.opening(part).encode(), *(text for _, text in pairs), form.closing.encode()]
        yield Download(f"{name}{suffix}.{form.extension}", b"".join(pieces))


def final_buttons(table: TableView) -> Row:
    custom_id = screenplay_button.custom_id(table.ref())
    return (Button(table.say("Screenplay"), custom_id, "success", "📜"),)


@routes.add("lca.screenplay", FirstResponse.PRIVATE)
async def screenplay_button(ctx: Context) -> Reply | None:
    return await script_of(ctx.services.history, ctx.services.loader, await load_past_table(ctx))
