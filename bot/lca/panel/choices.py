"""The options of the panel's selects, and reading what was chosen in a form."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from bot.handlers.context import Context
from bot.lca.context import TableView, by_name
from bot.messages.controls import Option
from bot.messages.matching import nth
from engine.core import Refused
from engine.core.phrases import Language, Text, joined, phrase
from engine.lca.names import condition
from engine.lca.state import Character

T = TypeVar("T")


def actors_first(table: TableView) -> list[Character]:
    return sorted(table.view.film.cast, key=lambda character: character.actor is None)


def character_options(
    table: TableView, characters: Iterable[Character], *selected: int
) -> tuple[Option, ...]:
    return tuple(
        Option(name, str(character.id), _about(table, character), character.id in selected)
        for name, character in by_name(table, characters).items()
    )


def _about(table: TableView, character: Character) -> str:
    actor = character.actor
    player = phrase("Supporting cast")
    if actor:
        player = phrase("Played by {player}", player=table.row.names[actor.seat])
    return table.say(joined(", ", [player, condition(character)]))


def numbered_options(
    say: Language, labels: Iterable[Text], selected: int | None = None
) -> tuple[Option, ...]:
    """Options for `picked_from`, whose values are their places in the list."""
    return tuple(
        Option(say(label), str(place), selected=place == selected)
        for place, label in enumerate(labels)
    )


def picked_number(ctx: Context, field: str) -> int | None:
    """The number chosen in a form's select, or None if the choice is empty or not a number."""
    value = "".join(ctx.picked(field)[:1])
    return int(value) if value.isascii() and value.isdigit() else None


def picked_from(ctx: Context, field: str, items: Sequence[T]) -> T | None:
    place = picked_number(ctx, field)
    return None if place is None else nth(items, place)


def required(choice: T | None) -> T:
    if choice is None:
        raise Refused("That form has a choice that you must make.")
    return choice
