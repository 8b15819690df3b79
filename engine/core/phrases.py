"""Words as values, which a `Language` turns into text when it is known who will read them."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

PLACEHOLDER = re.compile(r"\{(\w+)}")
_PLACE_AND_STOP = re.compile(rf"{PLACEHOLDER.pattern}(\.?)")


class UnsaidText(UserWarning):
    """Words were put into a string with no language, and so are English for everyone."""


class _Unsaid:
    __slots__ = ()

    def __str__(self) -> str:
        warnings.warn(repr(self), UnsaidText, stacklevel=2)
        return ENGLISH(self)  # type: ignore[arg-type]


@dataclass(frozen=True, slots=True)
class Phrase(_Unsaid):
    """A whole sentence or a label in English, which is its key in the catalogues."""

    message: str
    arguments: tuple[tuple[str, "Text"], ...] = ()
    context: str = ""  # tells apart two meanings of one message
    plural: tuple[str, int] | None = None  # the message for several, and how many there are


@dataclass(frozen=True, slots=True)
class Number(_Unsaid):
    """A number with its thousands marked. A plain `int` has no marks, as suits a year."""

    value: int | float
    decimals: int = 0  # at most; a zero at the end is left out


@dataclass(frozen=True, slots=True)
class Listed(_Unsaid):
    items: tuple["Text", ...]
    style: Literal["and", "or"] = "and"


@dataclass(frozen=True, slots=True)
class Joined(_Unsaid):
    items: tuple["Text", ...]
    separator: str


# A `str` that is an argument or an item is shown as it is: a name, or what has been said already.
# Pydantic stores a `Text` by these classes' fields, so their names are a stored format.
Text: TypeAlias = str | int | Phrase | Number | Listed | Joined


@dataclass(frozen=True, slots=True)
class Template:
    """A phrase in a table of wordings, whose arguments come later. It ignores those it lacks.

    >>> ENGLISH(Template("{who} has a film.", "{who} has {count} films.")(who="Ann", count=2))
    'Ann has 2 films.'
    """

    message: str
    several: str = ""  # as for `plural`, by the argument `count`

    def __call__(self, *, count: int = 0, **arguments: Text) -> Phrase:
        several = (self.several, count) if self.several else None
        return Phrase(self.message, (("count", count), *arguments.items()), plural=several)


def phrase(message: str, /, *, context: str = "", **arguments: Text) -> Phrase:
    """`message` must be written out where this is called, for that is where it is looked for."""
    return Phrase(message, tuple(arguments.items()), context)


def plural(one: str, other: str, count: int, /, *, context: str = "", **arguments: Text) -> Phrase:
    """A phrase that depends on a number, which it can show as `{count}`.

    >>> ENGLISH(plural("{who} has a film.", "{who} has {count} films.", 2, who="Ann"))
    'Ann has 2 films.'
    """
    return Phrase(one, (("count", count), *arguments.items()), context, (other, count))


def content(kind: str, name: str) -> Phrase:
    """Some words of an edition, such as a square's name. Only a bundled one's are translated."""
    return Phrase(name, context=kind)


def percentage(number: int) -> Phrase:
    return phrase("{number}%", number=number)


def listed(items: Iterable[Text]) -> Listed:
    return Listed(tuple(items))


def either(items: Iterable[Text]) -> Listed:
    """
    >>> ENGLISH(either(["a", "b", "c"]))
    'a, b or c'
    """
    return Listed(tuple(items), "or")


def joined(separator: str, items: Iterable[Text | None]) -> Joined:
    """Whole sentences, lines or labels, one after another. Empty ones are left out."""
    return Joined(tuple(item for item in items if item not in (None, "")), separator)


def sentences(*items: Text | None) -> Joined:
    return joined(" ", items)


def lines(*items: Text | None) -> Joined:
    return joined("\n", items)


class Language:
    """English, which the code is written in. `data.languages` has the others.

    It is called as `say`, with a value or with the arguments of `phrase`:

    >>> say = ENGLISH
    >>> say("{players} bid {sum}.", players=listed(["Ann", "Bob"]), sum=Number(1500))
    'Ann and Bob bid 1,500.'
    """

    code = "en"
    name = "English"

    def __call__(self, text: Text, /, *, context: str = "", **arguments: Text) -> str:
        if isinstance(text, str):
            return self._filled(self.translate(text, context, None), arguments)
        return self._said(text)

    def __reduce__(self) -> str | tuple[object, ...]:
        return "ENGLISH"

    def translate(self, message: str, context: str, several: tuple[str, int] | None) -> str:
        return several[0] if several and several[1] != 1 else message

    def write_number(self, value: float, decimals: int) -> str:
        written = f"{value:,.{decimals}f}"
        return written.rstrip("0").rstrip(".") if decimals else written

    def write_list(self, items: Sequence[str], style: Literal["and", "or"]) -> str:
        *others, last = items
        return f"{', '.join(others)} {style} {last}" if others else last

    def _said(self, text: Text) -> str:
        match text:
            case Phrase(message, arguments, context, several):
                return self._filled(self.translate(message, context, several), dict(arguments))
            case Number(value, decimals):
                return self.write_number(value, decimals)
            case Listed(items, style):
                return self.write_list([*map(self._said, items or [phrase("nothing")])], style)
            case Joined(items, separator):
                return separator.join(filter(None, map(self._said, items)))
            case _:
                return str(text)

    def _filled(self, message: str, arguments: dict[str, Text]) -> str:
        """In one pass, so that braces in somebody's words stay as they are.

        >>> ENGLISH("It stars {star}.", star="John Haines Jnr.")
        'It stars John Haines Jnr.'
        """

        def fill(place: re.Match[str]) -> str:
            name, stop = place.groups()
            said = self._said(arguments.get(name, f"{{{name}}}"))
            return said if said.endswith(stop) else said + stop

        return _PLACE_AND_STOP.sub(fill, message) if arguments else message


ENGLISH = Language()
