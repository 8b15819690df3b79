"""The base of every game's edition and options."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from engine.core.errors import Unreadable


class Content(BaseModel):
    """Checked when it is read and never changed. An unknown key is taken for a mistake."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def read(cls, stored: object) -> Self:
        """Raise `Unreadable`, naming the first field that is wrong."""
        try:
            return cls.model_validate(stored)
        except ValidationError as error:
            raise Unreadable.because(cls.__name__.lower(), error) from None
