"""Reading an edition from its TOML file."""

import re
import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.core import Unreadable
from engine.core.errors import at, dotted, problem_in
from engine.core.phrases import Template, Text, joined, phrase, sentences
from engine.core.shape import DEEPEST, MOST_IN_AN_EDITION, TOO_DEEP, check_shape

EditionT = TypeVar("EditionT", bound=BaseModel)

# Reading a dotted key takes time and memory by the square of its length, so it is measured first.
_KEY = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY})[ \t]*+){{{DEEPEST}}}")

# What editors and people do to a file, by how it looks where the reading stops.
_HINTS = (
    (r"^\{\\rtf|^%PDF|^<", phrase("Save it as plain text")),
    (r"^```", phrase("Remove the lines of backticks")),
    (r'^\{(?: *"|$)', phrase("An edition is TOML, not JSON")),
    (
        r"[=\[,] *[\u2018\u201c-\u201e]|^[\u201c-\u201e]",
        phrase("Use straight quotes, as in {example}", example='"Odeon"'),
    ),
    (r"= *(?:£|\d+(?:[, .]\d{3}|[kKmM]))", phrase("Write money as 400_000 or 400000")),
    (r"\xa0", phrase("It has a non-breaking space: type the spaces there again")),
)
# By the type of pydantic's error, whose context has the arguments.
_PROBLEMS = {
    "missing": Template("it is missing"),
    "int_type": Template("it takes a whole number, with no quotes or decimal point"),
    "greater_than": Template("it must be more than {gt}"),
    "greater_than_equal": Template("it must be {ge} or more"),
    "less_than_equal": Template("it must be {le} or less"),
    "multiple_of": Template("it must be a multiple of {multiple_of}"),
    "string_type": Template("it takes text, in quotes"),
    "string_too_short": Template("it is empty"),
    "string_too_long": Template("it may have {max_length} characters at most"),
    "string_pattern_mismatch": Template("it must match the pattern {pattern}"),
    "too_short": Template("it needs at least {min_length}, and has {actual_length}"),
    "too_long": Template("it may have {max_length} at most, and has {actual_length}"),
    "tuple_type": Template("it takes a list"),
    **dict.fromkeys(("dict_type", "model_type"), Template("it takes a TOML table")),
    **dict.fromkeys(("enum", "literal_error"), Template("it takes one of {expected}")),
}


def fault(problem: Text, field: str = "") -> Unreadable:
    return Unreadable(at(field, problem), "edition")


def parse(edition: type[EditionT], text: str) -> EditionT:
    if _LONG_KEY.search(text):
        raise fault(TOO_DEEP)
    try:
        content = tomllib.loads(text)
    except RecursionError:
        raise fault(TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise fault(_line_at_fault(text, error)) from None
    except ValueError:
        raise fault(phrase("a number has thousands of digits")) from None
    if not content:
        raise fault(phrase("it is empty"))
    check_shape("edition", content, MOST_IN_AN_EDITION)
    try:
        return edition.model_validate(content)
    except ValidationError as error:
        raise _field_at_fault(content, error) from None


def _line_at_fault(text: str, error: tomllib.TOMLDecodeError) -> Text:
    """The words round a mistake, for a phone's editor shows no line numbers."""
    cause, _, where = str(error).rpartition(" (at ")
    if not (place := re.fullmatch(r"line (\d+), column (\d+)\)", where)):
        # Translators: the cause is what the TOML reader says, which is in English.
        return phrase("it ends too soon ({cause})", cause=cause)
    number, column = int(place[1]), int(place[2])
    near = text.split("\n")[number - 1][max(0, column - 40) : column + 20].strip(" \t")
    # Translators: the cause is what the TOML reader says, which is in English.
    problem = phrase(
        "line {number} cannot be read ({cause}), near: {text}",
        number=number,
        cause=cause,
        text="".join(filter(str.isprintable, near)),
    )
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, near)), None)
    return joined(". ", [problem, hint])


def _field_at_fault(content: object, error: ValidationError) -> Unreadable:
    """A misspelt key is both unknown and missing, and is easier to find by what was typed."""
    errors = error.errors()
    unknown = [one for one in errors if one["type"] == "extra_forbidden"]
    path = (unknown or errors)[0]["loc"]
    problem = _unknown_field(path, errors) if unknown else _problem(errors[0])
    return fault(sentences(problem, _entry_name(content, path)), dotted(path))


def _unknown_field(path: Sequence[int | str], errors: Sequence[ErrorDetails]) -> Text:
    for error in errors:
        if error["type"] == "missing" and error["loc"][:-1] == path[:-1]:
            lacking = dotted(error["loc"])
            return phrase("this game has no such field, and {field} is missing", field=lacking)
    return phrase("this game has no such field")


def _problem(error: ErrorDetails) -> Text:
    if error["type"] not in _PROBLEMS:
        return problem_in(error)
    facts = dict(error.get("ctx", {}))
    if "expected" in facts:  # which pydantic lists in English
        facts["expected"] = facts["expected"].replace(" or ", ", ")
    if isinstance(error["input"], list):  # pydantic counts only the entries that it could read
        facts["actual_length"] = len(error["input"])
    return _PROBLEMS[error["type"]](**facts)


def _entry_name(content: Any, path: Sequence[int | str]) -> Text | None:
    """Nobody wants to count down a list of stars, from 0."""
    match path:
        case [str(key), int(number), *_] if isinstance(entry := content[key][number], dict):
            if isinstance(name := entry.get("name"), str) and name.isprintable():
                return phrase("(see {name})", name=name[:40])
    return None
