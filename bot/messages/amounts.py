"""Reading money as people type it."""

import re
import unicodedata
from decimal import Decimal

from bot.messages.text import quoted
from engine.core import Refused

LARGEST = 1_000_000_000

_UNITS = {"": 1, "k": 1_000, "thousand": 1_000} | dict.fromkeys(("m", "mil", "million"), 1_000_000)
_AMOUNT = re.compile(r"[£$€]? ?(?P<number>[0-9.,' ]{1,24}?) ?(?P<unit>[a-z]*) ?(?:£|pounds|gbp)?")
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)(?:[.,]00)?")
_DECIMAL = re.compile(r"\d*[.,]?\d+")
_EXAMPLE = "Write it like `250k`, `1.5m` or `250,000`."


def looks_like_amount(typed: str) -> bool:
    found = _AMOUNT.fullmatch(_tidy(typed))
    return bool(found and found["unit"] in _UNITS)


def read_amount(typed: str, *, small: bool = False) -> int:
    """Unless the game deals in `small` sums, one under £1,000 is taken for a slip.

    >>> [read_amount(text) for text in ("250k", "1.5m", "£250,000", "250 000", "1,5m")]
    [250000, 1500000, 250000, 250000, 1500000]
    """
    example = "Write it like `180` or `£180`." if small else _EXAMPLE
    found = _AMOUNT.fullmatch(_tidy(typed))
    if not found or found["unit"] not in _UNITS:
        raise Refused(f"{quoted(typed)} is not an amount. {example}")
    number, unit = found["number"], _UNITS[found["unit"]]
    grouped, decimal = _GROUPED.fullmatch(number), _DECIMAL.fullmatch(number)
    # With no unit, 250.000 can only be thousands, and 1.250m is plainly a million and a quarter.
    if grouped and decimal and unit > 1 and (unit, grouped["mark"]) != (1_000_000, "."):
        raise Refused(f"{quoted(typed)} could be read two ways. {example}")
    if grouped and not (decimal and unit > 1):
        amount = Decimal(re.sub(r"\D", "", grouped["whole"])) * unit
    elif decimal:
        amount = Decimal(number.replace(",", ".")) * unit
    else:
        raise Refused(f"{quoted(typed)} is not an amount. {example}")
    if amount > LARGEST:
        raise Refused(f"{quoted(typed)} is more money than there is. {example}")
    if amount % 1:
        raise Refused(f"{quoted(typed)} is not a whole number of pounds. {example}")
    if 0 < amount < 1_000 and not small:
        raise Refused(
            f"{quoted(typed)} is only £{amount:.0f}. For thousands, write `{amount:.0f}k`."
        )
    return int(amount)


def _tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).replace("’", "'").lower().split())
