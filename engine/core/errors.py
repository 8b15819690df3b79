"""The two ways in which input can be wrong."""

from collections.abc import Sequence

from pydantic import ValidationError

from engine.core.phrases import ENGLISH, Language, Phrase, Text


class Refused(Exception):
    """Something that may not be done now, with a reason that a player understands.

    The reason is a value, or the arguments of `phrase`. The rules know seats and not names, so
    `{player}` in it stands for the seat `about`.
    """

    def __init__(self, reason: Text, /, *, about: int | None = None, **arguments: Text) -> None:
        self.text = Phrase(reason, tuple(arguments.items())) if isinstance(reason, str) else reason
        self._about = about
        super().__init__(self.text)

    def reason(self, say: Language, names: Sequence[str] = ()) -> str:
        if (seat := self._about) is None:
            return say(self.text)
        name = names[seat] if names else say("Player {number}", number=seat + 1)
        return say(self.text).replace("{player}", name)

    def __str__(self) -> str:
        return self.reason(ENGLISH)


class Unreadable(Exception):
    """An edition, export or option that makes no sense. The message is one line.

    The problem is a phrase if a player can cause it with the bot's own controls.
    """

    def __init__(self, problem: str | Phrase) -> None:
        self.problem = problem
        super().__init__(problem if isinstance(problem, str) else ENGLISH(problem))

    @classmethod
    def because(cls, subject: str, error: ValidationError) -> "Unreadable":
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"])
        problem = first["msg"].removeprefix("Value error, ")
        return cls(f"{subject}: {field}: {problem}" if field else f"{subject}: {problem}")
