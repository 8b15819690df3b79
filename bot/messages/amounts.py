"""Reading money as people type it."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from bot.messages.amount_units import MILLION, THOUSAND, is_unit, unit_value
from bot.messages.text import quoted
from data.languages import language, languages
from engine.core import Refused
from engine.core.money import brief, money
from engine.core.phrases import Language, Number, Text, either, phrase, sentences

LARGEST = 1_000_000_000

_CURRENCY = r"(?:[£$€]|pounds?|gbp|quid|(?:de )?libras|livres|pfund|sterline)"
_AMOUNT = re.compile(
    rf"{_CURRENCY}? ?(?P<number>[0-9.,' ]{{1,24}}?) ?(?:(?P<unit>[^\W\d_]+?)\.?)?? ?{_CURRENCY}?"
)
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*"
    r"|[1-9]\d?(?:,\d\d)+,\d{3})"  # in lakhs, as India writes it
    r"(?:(?!(?P=mark))[.,]00)?"
)
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_HALF_GROUPED = re.compile(r"[1-9]\d{3,}[.,]\d{3}")  # 1250,000
# Discord's other languages write a decimal comma.
_DECIMAL_POINT = ("", "en", "hi", "ja", "ko", "th", "zh", "es-419")
_NUMBER = re.compile(r"[0-9][0-9.,' ]{0,23}(?<=[0-9])")
# Translators: keep the `k` and the `m`, and write the numbers as your language does.
_EXAMPLE = phrase("Write it like `250k`, `1.5m` or `250,000`.")
_SMALL_EXAMPLE = phrase("Write it like `180` or `£180`.")


def looks_like_amount(typed: str) -> bool:
    text = _tidy(typed)
    found = _AMOUNT.fullmatch(text)
    return bool((found and is_unit(found["unit"] or "")) or _printed(text, languages().values()))


def read_amount(
    typed: str, locale: str = "", *, chosen: str | None = None, small: bool = False
) -> int:
    """Read a typed sum. Unless the game deals in `small` sums, under £1,000 is taken for a slip.

    `locale` is Discord's, of whoever typed it, and `chosen` a language that they read instead.
    Without either, what depends on them is refused.

    >>> [read_amount(text) for text in ("250k", "1.5m", "£250,000", "250 000", "1,5m")]
    [250000, 1500000, 250000, 250000, 1500000]
    >>> read_amount("250 mil", "pt-BR"), read_amount("250 mil", "en-GB")
    (250000, 250000000)
    """
    text, shown = _tidy(typed), quoted(typed)
    readings = _printed(text, [language(chosen or locale)]) or _meanings(text, locale, chosen)
    if len(readings) != 1:
        problem = _two_ways(shown, readings) if readings else _unreadable(shown, text)
    elif (amount := readings.pop()) > LARGEST:
        problem = phrase("{typed} is more money than there is.", typed=shown)
    elif amount % 1:
        problem = phrase("{typed} is not a whole number of pounds.", typed=shown)
    elif 0 < amount < 1_000 and not small:
        raise Refused(
            "{typed} is only {sum}. For thousands, write `{number}k`.",
            typed=shown,
            sum=money(int(amount)),
            number=int(amount),
        )
    else:
        return int(amount)
    raise Refused(sentences(problem, _SMALL_EXAMPLE if small else _EXAMPLE))


def _two_ways(shown: Text, readings: Iterable[Decimal]) -> Text:
    sums = (phrase("£{pounds}", pounds=Number(float(one), 3)) for one in sorted(readings))
    return phrase("{typed} could be read two ways: {sums}.", typed=shown, sums=either(sums))


def _unreadable(shown: Text, text: str) -> Text:
    found = _AMOUNT.fullmatch(text)
    if found and is_unit(word := found["unit"] or "") and unit_value(word, "") is None:
        return phrase(
            "{typed} could be read two ways: {word} is a different sum in different languages.",
            typed=shown,
            word=quoted(word),
        )
    return phrase("{typed} is not an amount.", typed=shown)


def _meanings(text: str, locale: str, chosen: str | None) -> set[Decimal]:
    """What the text could mean to its writer, who may have copied it from another language."""
    own = _written(text, locale) | _written(text, chosen or locale)
    copied = _printed(text, languages().values())
    return (own & copied) or (own | copied)


def _printed(text: str, spoken: Iterable[Language]) -> set[Decimal]:
    """The sums that the bot itself writes just so, in any of these languages."""
    if not (found := _NUMBER.search(text)):
        return set()
    number = found[0]
    values = {Decimal(re.sub(r"\D", "", number))}
    if _DECIMAL.fullmatch(number):
        values.add(Decimal(number.replace(",", ".")))
    sums = {int(value * unit) for value in values for unit in (1, THOUSAND, MILLION)}
    return {
        Decimal(amount)
        for say in spoken
        for amount in sums
        if amount <= LARGEST and text in (_tidy(say(money(amount))), _tidy(say(brief(amount))))
    }


def _written(text: str, locale: str) -> set[Decimal]:
    """The sums that somebody with this locale could mean, however loosely they write."""
    found = _AMOUNT.fullmatch(text)
    if not found or not is_unit(word := found["unit"] or ""):
        return set()
    unit = unit_value(word, locale.partition("-")[0])
    return set(_readings(found["number"], unit, locale)) if unit else set()


def _readings(number: str, unit: int, locale: str) -> list[Decimal]:
    """The sums that a number could be, since a point or a comma may mark thousands or decimals."""
    grouped = _GROUPED.fullmatch(number)
    whole = grouped["whole"] if grouped else number
    as_thousands = Decimal(re.sub(r"\D", "", whole) or 0) * unit
    if not _DECIMAL.fullmatch(number):
        return [as_thousands] if grouped else []
    as_decimal = Decimal(number.replace(",", ".")) * unit
    if not grouped:
        return [as_decimal, as_thousands] if _HALF_GROUPED.fullmatch(number) else [as_decimal]
    if unit == 1:  # there are no pence, so 250.000 can only be thousands
        return [as_thousands]
    # The bot itself writes 1.250m, to everyone.
    if unit >= MILLION and (grouped["mark"] == "." or _has_decimal_comma(locale)):
        return [as_decimal]
    return [as_decimal, as_thousands]


def _has_decimal_comma(locale: str) -> bool:
    return locale not in _DECIMAL_POINT and locale.partition("-")[0] not in _DECIMAL_POINT


def _tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).replace("’", "'").lower().split())
