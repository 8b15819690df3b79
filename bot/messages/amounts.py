"""Reading money as people type it."""

import re
import unicodedata
from decimal import Decimal

from bot.messages.amount_units import MILLION, is_unit, unit_value
from bot.messages.text import quoted
from engine.core import Refused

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
_EXAMPLE = "Write it like `250k`, `1.5m` or `250,000`."


def looks_like_amount(typed: str) -> bool:
    found = _AMOUNT.fullmatch(_tidy(typed))
    return bool(found and is_unit(found["unit"] or ""))


def read_amount(typed: str, locale: str = "", *, small: bool = False) -> int:
    """Read a typed sum. Unless the game deals in `small` sums, under £1,000 is taken for a slip.

    `locale` is Discord's, of whoever typed it. Without one, what depends on it is refused.

    >>> [read_amount(text) for text in ("250k", "1.5m", "£250,000", "250 000", "1,5m")]
    [250000, 1500000, 250000, 250000, 1500000]
    >>> read_amount("250 mil", "pt-BR"), read_amount("250 mil", "en-GB")
    (250000, 250000000)
    """
    example = "Write it like `180` or `£180`." if small else _EXAMPLE
    found = _AMOUNT.fullmatch(_tidy(typed))
    if not found or not is_unit(word := found["unit"] or ""):
        raise Refused("{typed} is not an amount. {example}", typed=quoted(typed), example=example)
    if (unit := unit_value(word, locale.partition("-")[0])) is None:
        raise Refused(
            "{typed} could be read two ways: {word} is a different sum in different "
            "languages. {example}",
            typed=quoted(typed),
            word=quoted(word),
            example=example,
        )
    readings = _readings(found["number"], unit, locale)
    if not readings:
        raise Refused("{typed} is not an amount. {example}", typed=quoted(typed), example=example)
    if len(readings) > 1:
        sums = " or ".join(f"£{reading.normalize():,f}" for reading in sorted(readings))
        raise Refused(
            "{typed} could be read two ways: {sums}. {example}",
            typed=quoted(typed),
            sums=sums,
            example=example,
        )
    (amount,) = readings
    if amount > LARGEST:
        raise Refused(
            "{typed} is more money than there is. {example}", typed=quoted(typed), example=example
        )
    if amount % 1:
        raise Refused(
            "{typed} is not a whole number of pounds. {example}",
            typed=quoted(typed),
            example=example,
        )
    if 0 < amount < 1_000 and not small:
        raise Refused(
            "{typed} is only £{amount}. For thousands, write `{amount}k`.",
            typed=quoted(typed),
            amount=f"{amount:.0f}",
        )
    return int(amount)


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
