"""How long games took on the calendar. `python -m bot.bench.lengths` writes the file."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from pydantic import TypeAdapter

FILE = Path(__file__).with_name("lengths.json")


class Measured(NamedTuple):
    """For a game of size 1."""

    days: float
    moves: float  # that people make


Lengths: TypeAlias = dict[str, dict[str, dict[int, Measured]]]  # by game, options and players


@cache
def measured_lengths() -> Lengths:
    return TypeAdapter(Lengths).validate_json(FILE.read_bytes())
