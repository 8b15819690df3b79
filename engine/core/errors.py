"""The two ways in which input can be wrong."""

from collections.abc import Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.core.phrases import ENGLISH, Language, Phrase, Text, joined


class Refused(Exception):
    """Something that may not be done now, with a reason that a player understands.

    The reason is a value, or the arguments of `phrase`. The rules know seats and not names, so
    `{player}` in it stands for the seat `about`.
    """

    def __init__(self, reason: Text, *, about: int | None = None, **arguments: Text) -> None:
        self.text = Phrase(reason, tuple(arguments.items())) if isinstance(reason, str) else reason
        self._about = about
        super().__init__(self.text)

    def reason(self, names: Sequence[str] = (), *, say: Language = ENGLISH) -> str:
        if (seat := self._about) is None:
            return say(self.text)
        name = names[seat] if names else say("Player {number}", number=seat + 1)
        return say(self.text).replace("{player}", name)

    def __str__(self) -> str:
        return self.reason()


class Unreadable(Exception):
    """An edition, export or option that makes no sense. Its `str` is one line of English.

    The problem is a phrase if Discord may show it, and a string if only the command line can.
    """

    def __init__(self, problem: Text, subject: str = "") -> None:
        self.problem = problem
        self.subject = subject
        super().__init__(problem, subject)

    def __str__(self) -> str:
        return ENGLISH(at(self.subject, self.problem))

    @classmethod
    def because(cls, subject: str, error: ValidationError) -> "Unreadable":
        first = error.errors()[0]
        return cls(at(dotted(first["loc"]), problem_in(first)), subject)


class Invalid(Unreadable, ValueError):
    """What a model's validator raises, since pydantic takes only a `ValueError`.

    Its subject is a field, if the validator is of more than that one.
    """


def at(field: str, problem: Text) -> Text:
    """A problem, after the field that has it, if any one does."""
    return joined(": ", [field, problem])


def dotted(path: Sequence[int | str]) -> str:
    return ".".join(map(str, path))


def problem_in(error: ErrorDetails) -> Text:
    """What our own validator said, or else pydantic's English."""
    if isinstance(cause := error.get("ctx", {}).get("error"), Invalid):
        return at(cause.subject, cause.problem)
    return error["msg"].removeprefix("Value error, ")
