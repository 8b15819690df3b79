"""Keeping files within what Discord carries."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.messages.controls import Download, Reply
from renders.picture import Picture

LARGEST_FILE = 10 * 2**20  # bytes
_LARGEST_MESSAGE = 24 * 2**20  # of the 25 MiB that a request may be

T = TypeVar("T")


def batches(items: Iterable[T], size: Callable[[T], int], room: int) -> list[list[T]]:
    """The items in order, in as few batches as fit, and never fewer than one.

    >>> batches(["ab", "c", "de"], len, 3), batches([], len, 3)
    ([['ab', 'c'], ['de']], [[]])
    """
    filled: list[list[T]] = [[]]
    used = 0
    for item in items:
        if filled[-1] and used + size(item) > room:
            filled.append([])
            used = 0
        filled[-1].append(item)
        used += size(item)
    return filled


def in_messages(answer: Reply) -> list[Reply]:
    """An answer, and after it any of its files that one message could not carry."""
    first, *rest = batches(answer.files, _size, _LARGEST_MESSAGE)
    return [replace(answer, files=first), *(Reply("", files=files) for files in rest)]


def _size(file: Picture | Download) -> int:
    return len(file.png if isinstance(file, Picture) else file.content)
