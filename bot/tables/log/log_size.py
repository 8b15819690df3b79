"""A running count of the pages of `/game log`, so that showing one need not read them all.

Pages are filled from the newest line back, and counted from the oldest on. Both ways need the same
number. Whatever changes old lines sets the count to None, and it is made again when it is needed.
"""

from collections.abc import Iterable
from typing import TypeAlias

LOG_PAGE = 1800  # characters

LogSize: TypeAlias = tuple[int, int]  # pages, and characters on the last

EMPTY_LOG: LogSize = (1, 0)


def with_lines(size: LogSize, lines: Iterable[str]) -> LogSize:
    """
    >>> with_lines(EMPTY_LOG, ["x" * 1000, "x" * 700, "x" * 100])
    (2, 100)
    """
    pages, used = size
    for line in lines:
        length = min(len(line), LOG_PAGE)
        if used and used + 1 + length > LOG_PAGE:
            pages, used = pages + 1, 0
        used += length + bool(used)
    return pages, used
