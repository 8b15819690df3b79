"""The two ways in which input can be wrong."""

from collections.abc import Sequence

from pydantic import ValidationError


class Refused(Exception):
    """Something that may not be done now, with a reason that a player understands.

    The rules know seats and not names, so `{player}` in the reason stands for the seat `about`.
    """

    def __init__(self, reason: str, *, about: int | None = None) -> None:
        super().__init__(reason)
        self._reason = reason
        self._about = about

    def reason(self, names: Sequence[str] = ()) -> str:
        if self._about is None:
            return self._reason
        name = names[self._about] if names else f"Player {self._about + 1}"
        return self._reason.replace("{player}", name)

    def __str__(self) -> str:
        return self.reason()


class Unreadable(Exception):
    """An edition, export or option that makes no sense. The message is one line."""

    @classmethod
    def because(cls, subject: str, error: ValidationError) -> "Unreadable":
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"])
        problem = first["msg"].removeprefix("Value error, ")
        return cls(f"{subject}: {field}: {problem}" if field else f"{subject}: {problem}")
