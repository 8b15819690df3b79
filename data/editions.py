"""Reading an edition from its TOML file."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from engine.core import Unreadable
from engine.core.shape import DEEPEST, MOST_IN_AN_EDITION, check_shape

EditionT = TypeVar("EditionT", bound=BaseModel)

# Reading a dotted key takes time and memory by the square of its length, so it is measured first.
_KEY = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY})[ \t]*+){{{DEEPEST}}}")
_TOO_DEEP = f"edition: it is nested more than {DEEPEST} deep"

# What editors and people do to a file, by how it looks where the reading stops.
_HINTS = (
    (r"^\{\\rtf|^%PDF|^<", ". Save it as plain text"),
    (r"^```", ". Remove the lines of backticks"),
    (r'^\{(?: *"|$)', ". An edition is TOML, not JSON"),
    (r"[=\[,] *[\u2018\u201c-\u201e]|^[\u201c-\u201e]", '. Use straight quotes, as in "Odeon"'),
    (r"= *(?:£|\d+(?:[, .]\d{3}|[kKmM]))", ". Write money as 400_000 or 400000"),
    (r"\xa0", ". It has a non-breaking space: type the spaces there again"),
)


def parse(edition: type[EditionT], text: str) -> EditionT:
    if _LONG_KEY.search(text):
        raise Unreadable(_TOO_DEEP)
    try:
        content = tomllib.loads(text)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(f"edition: {error}{_line_at_fault(text, error)}") from None
    except ValueError:
        raise Unreadable("edition: a number has thousands of digits") from None
    if not content:
        raise Unreadable("edition: it is empty")
    check_shape("edition", content, MOST_IN_AN_EDITION)
    try:
        return edition.model_validate(content)
    except ValidationError as error:
        raise Unreadable(f"edition: {_field_at_fault(content, error)}") from None


def _line_at_fault(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The words round a mistake, for a phone's editor shows no line numbers."""
    if not (place := re.search(r"\(at line (\d+), column (\d+)\)$", str(error))):
        return ""
    line, column = text.split("\n")[int(place[1]) - 1], int(place[2])
    near = line[max(0, column - 40) : column + 20].strip(" \t")
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, near)), "")
    return f", near: {''.join(filter(str.isprintable, near))}{hint}"


def _field_at_fault(content: object, error: ValidationError) -> str:
    """A misspelt key is both unknown and missing, and is easier to find by what was typed."""
    errors = error.errors()
    unknown = [one for one in errors if one["type"] == "extra_forbidden"]
    first = (unknown or errors)[0]
    path, problem = first["loc"], first["msg"].removeprefix("Value error, ")
    if unknown:
        missing = (one["loc"] for one in errors if one["type"] == "missing")
        lacks = next((_dotted(loc) for loc in missing if loc[:-1] == path[:-1]), None)
        problem = "this game has no such field" + (f", and {lacks} is missing" if lacks else "")
    elif first["type"] == "int_type":
        problem = "it takes a whole number, with no quotes or decimal point"
    elif first["type"] == "too_short":
        problem = f"it needs at least {first['ctx']['min_length']}, and has {len(first['input'])}"
    elif first["type"] == "too_long":
        problem = f"it may have {first['ctx']['max_length']} at most, and has {len(first['input'])}"
    return f"{_dotted(path)}: {problem}{_entry_name(content, path)}" if path else problem


def _dotted(path: Sequence[int | str]) -> str:
    return ".".join(map(str, path))


def _entry_name(content: Any, path: Sequence[int | str]) -> str:
    """Nobody wants to count down a list of stars, from 0."""
    match path:
        case [str(key), int(number), *_] if isinstance(entry := content[key][number], dict):
            name = entry.get("name")
            return f" (see {name[:40]})" if isinstance(name, str) and name.isprintable() else ""
        case _:
            return ""
