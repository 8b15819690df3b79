"""Reading an edition from its TOML file."""

import re
import tomllib
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from engine.core import Unreadable
from engine.core.shape import DEEPEST, MOST_IN_AN_EDITION, check_shape

EditionT = TypeVar("EditionT", bound=BaseModel)

# Reading a dotted key takes time and memory by the square of its length, so it is measured first.
_KEY = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY})[ \t]*+){{{DEEPEST}}}")
_TOO_DEEP = f"edition: it is nested more than {DEEPEST} deep"


def parse(edition: type[EditionT], text: str) -> EditionT:
    if _LONG_KEY.search(text):
        raise Unreadable(_TOO_DEEP)
    try:
        content = tomllib.loads(text)
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(f"edition: {error}") from None
    except ValueError:
        raise Unreadable("edition: a number has thousands of digits") from None
    check_shape("edition", content, MOST_IN_AN_EDITION)
    try:
        return edition.model_validate(content)
    except ValidationError as error:
        raise Unreadable.because("edition", error) from None
