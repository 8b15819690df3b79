"""Messages and their controls as plain values, which can be stored, compared and sent later."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import TypeAdapter

from renders.picture import Picture

MOST_ROWS = 5
MOST_BUTTONS = 5  # in a row
MOST_OPTIONS = 25
MOST_PICTURES = 10  # in one message
MOST_COMPONENTS = 40  # in a panel
LONGEST_PANEL = 4000  # characters


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    emoji: str | None = None
    disabled: bool = False
    seats: tuple[int, ...] | None = None  # the only seats whose panel shows it; () for newcomers


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    value: str
    description: str | None = None
    selected: bool = False


@dataclass(frozen=True, slots=True)
class Select:
    placeholder: str
    custom_id: str
    options: tuple[Option, ...]
    several: bool = False  # any number of choices, none included, rather than exactly one


@dataclass(frozen=True, slots=True)
class PeoplePicker:
    placeholder: str
    custom_id: str


Control: TypeAlias = Button | Select | PeoplePicker
Row: TypeAlias = tuple[Control, ...]


def in_selects(menu: list[Option]) -> list[tuple[Option, ...]]:
    return [
        tuple(menu[start : start + MOST_OPTIONS]) for start in range(0, len(menu), MOST_OPTIONS)
    ]


def select_rows(
    placeholder: str, custom_id: Callable[[int], str], menu: list[Option], *, several: bool = False
) -> list[Row]:
    """As many selects as a menu needs, a row each. `custom_id` takes a select's number."""
    return [
        (Select(placeholder, custom_id(number), options, several),)
        for number, options in enumerate(in_selects(menu))
    ]


def in_rows(buttons: Iterable[Button]) -> tuple[Row, ...]:
    every = tuple(buttons)
    return tuple(
        every[start : start + MOST_BUTTONS] for start in range(0, len(every), MOST_BUTTONS)
    )


@dataclass(frozen=True, slots=True)
class Prompt:
    """A decision as the table sees it. `extras` are handy beside it but do not answer it."""

    text: str
    rows: tuple[Row, ...] = ()
    extras: tuple[Row, ...] = ()

    def stored(self) -> str:
        return _PROMPTS.dump_json(self).decode()

    @staticmethod
    def read(stored: str) -> "Prompt":
        return _PROMPTS.validate_json(stored)


_PROMPTS = TypeAdapter(Prompt)


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    content: bytes
    alt: str | None = None  # if it is an image


@dataclass(frozen=True, slots=True)
class Reply:
    """A private answer."""

    text: str
    rows: Sequence[Row] = ()
    files: Sequence[Picture | Download] = ()
    tip: str = ""  # what a lesson says about this page, in place of its step's tip


@dataclass(frozen=True, slots=True)
class Part:
    """Some text of a panel, with the controls that belong to it."""

    text: str
    rows: Sequence[Row] = ()
    files: Sequence[Picture | Download] = ()
    beside: Button | None = None

    @property
    def components(self) -> int:
        """The part's number of components as Discord counts them, with its separator."""
        own = bool(self.text) + len(self.files) + 2 * bool(self.beside)
        return 1 + own + sum(1 + len(row) for row in self.rows if row)


@dataclass(frozen=True, slots=True)
class Panel:
    """A private answer in Components V2, where each text has its own controls under it."""

    parts: Sequence[Part]

    @property
    def length(self) -> int:
        return sum(len(part.text) for part in self.parts)

    @property
    def fits(self) -> bool:
        components = sum(part.components for part in self.parts)
        return components <= MOST_COMPONENTS and self.length <= LONGEST_PANEL


@dataclass(frozen=True, slots=True)
class TextField:
    name: str
    label: str
    hint: str
    value: str | None = None
    required: bool = True
    longest: int = 100
    several_lines: bool = False


@dataclass(frozen=True, slots=True)
class SelectField:
    name: str
    label: str
    options: tuple[Option, ...]
    several: bool = False
    required: bool = True


@dataclass(frozen=True, slots=True)
class Form:
    """A modal."""

    title: str
    custom_id: str
    fields: Sequence[TextField | SelectField]
