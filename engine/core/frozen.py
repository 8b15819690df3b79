"""A quick `dataclasses.replace`, for the large frozen values that a move copies many times."""

from typing import TYPE_CHECKING

__all__ = ["copy_with"]

if TYPE_CHECKING:
    # Under this name too, mypy checks each change against the dataclass's fields.
    from dataclasses import replace as copy_with
else:

    def copy_with(value, /, **changes):
        """Copy all the fields at once, where `replace` would set them one by one in `__init__`.

        The dataclass must have no slots, no `__post_init__` and no cached property.
        """
        copy = object.__new__(type(value))
        object.__setattr__(copy, "__dict__", {**value.__dict__, **changes})
        return copy
