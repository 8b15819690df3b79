"""Reading an edition from its TOML file."""

import tomllib
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from engine.core import Unreadable

EditionT = TypeVar("EditionT", bound=BaseModel)


def parse(edition: type[EditionT], text: str) -> EditionT:
    try:
        return edition.model_validate(tomllib.loads(text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Unreadable(f"edition: {error}") from None
    except ValidationError as error:
        raise Unreadable.because("edition", error) from None
