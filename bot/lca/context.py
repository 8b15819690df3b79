"""What the `/lca` commands and controls share."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from discord import app_commands

from bot import game
from bot.handlers import table_context
from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.matching import pick
from bot.messages.text import in_lines, one_line
from engine.core import Refused
from engine.core.phrases import Number, Template, listed, plural
from engine.lca import LightsCameraAction, View
from engine.lca.actions import Action
from engine.lca.legality import LARGEST_FIGURE, check_gm, present
from engine.lca.names import STATUSES, condition
from engine.lca.state import Character
from renders.lca.people import name_of

TITLE = "Lights, Camera, Action!"
LONGEST_NAME, LONGEST_TITLE, LONGEST_LINE, LONGEST_POST = 32, 60, 100, 1800
_MOST_POST_LINES = 30
_NAMES_MAX_CHARS = 250  # for one list of characters in a message
NOT_IN_FILM = Template("{typed} is not in this film.")

TableView: TypeAlias = game.TableView[View]
TableContext: TypeAlias = table_context.TableContext[Action, View]
Name: TypeAlias = app_commands.Range[str, 1, LONGEST_NAME]
Heading: TypeAlias = app_commands.Range[str, 1, LONGEST_TITLE]
ShortText: TypeAlias = app_commands.Range[str, 1, LONGEST_LINE]
PostText: TypeAlias = app_commands.Range[str, 1, LONGEST_POST]
AttributeName: TypeAlias = Literal["Body", "Smarts", "Style"]
AttributeValue: TypeAlias = app_commands.Range[int, 1, LARGEST_FIGURE]

group = app_commands.Group(name="lca", description=f"{TITLE}: make a film", guild_only=True)
command = CommandDecorator(TITLE, group)

_tables = table_context.GameTables(LightsCameraAction)
as_player = _tables.as_player
as_spectator = _tables.as_spectator
autocomplete = _tables.autocomplete


async def as_gm(ctx: Context) -> TableContext:
    """Like `as_player`, but refuses anyone except the GM."""
    table = await as_player(ctx)
    check_gm(table.view)
    return table


def clean_text(typed: str, longest: int = LONGEST_LINE) -> str:
    """What a user typed, as one line. Refuses text that is empty or too long."""
    text = one_line(typed)
    if not 0 < len(text) <= longest:
        raise Refused("Write between 1 and {most} characters.", most=longest)
    return text


def clean_post(typed: str) -> str:
    """As `clean_text`, but a post keeps its paragraphs."""
    text = in_lines(typed, _MOST_POST_LINES)
    if not 0 < len(text) <= LONGEST_POST:
        raise Refused("A post has between 1 and {most} characters.", most=Number(LONGEST_POST))
    return text


def plain_name(table: TableView, character: int) -> str:
    """A character's name without markdown, for a label."""
    return name_of(table.view.film[character], table.words.text)


def bold_names(table: TableView, *characters: int) -> str:
    """These characters' names for a message. Goons of one group share a name: `Thug 1, 2`."""
    groups: dict[int, list[Character]] = {}
    for member in (table.view.film[character] for character in characters):
        groups.setdefault(member.group or member.id, []).append(member)
    names = (
        f"**{table.text(first.name)}{' ' if first.number else ''}"
        f"{', '.join(str(member.number) for member in (first, *rest) if member.number)}**"
        for first, *rest in groups.values()
    )
    return table.say(listed(names))


def clipped_names(table: TableView, characters: Sequence[int]) -> str:
    shown = len(characters)
    while shown > 1 and len(bold_names(table, *characters[:shown])) > _NAMES_MAX_CHARS:
        shown -= 1
    names, others = bold_names(table, *characters[:shown]), len(characters) - shown
    # Translators: {names} is a list of a film's characters.
    more = plural("{names}, and {count} more", "{names}, and {count} more", others, names=names)
    return table.say(more) if others else names


def own_characters(table: TableContext) -> list[Character]:
    film = table.view.film
    return [character for character in film.cast if film.player_of(character.id) == table.seat]


def by_name(table: TableView, characters: Iterable[Character]) -> dict[str, Character]:
    named: dict[str, Character] = {}
    for character in characters:
        name = plain_name(table, character.id)
        if name in named:
            name = table.say("{name} no. {number}", name=name, number=character.id)
        named[name] = character
    return named


def character_named(
    table: TableContext, typed: str | None, among: Iterable[Character] | None = None
) -> Character:
    """The character with the typed name, or else the only one in `among` (default: the user's)."""
    if typed:
        return pick(typed, by_name(table, table.view.film.cast), NOT_IN_FILM)
    own = list(own_characters(table) if among is None else among)
    if not own:
        raise Refused("You have no character for that.")
    if len(own) > 1:
        raise Refused("Say which `character` you mean.")
    return own[0]


def character_with_id(table: TableView, character: int) -> Character:
    """The character whom a control names, even if they have been renamed since it was made."""
    return present(table.view, table.view.film.latest(character))


async def as_gm_with(ctx: Context, character: int) -> tuple[TableContext, Character]:
    """Like `as_gm`, with the character whom the control names."""
    table = await as_gm(ctx)
    return table, character_with_id(table, character)


def _suggestions(table: TableContext, typed: str, characters: Iterable[Character]) -> Suggestions:
    labels = {
        name: f"{name} ({table.say(condition(character) or STATUSES[character.status])})"
        for name, character in by_name(table, table.view.film.cast).items()
        if character in characters
    }
    return suggest(typed, labels)


@autocomplete
def suggest_any_character(table: TableContext, typed: str) -> Suggestions:
    return _suggestions(table, typed, table.view.film.cast)


@autocomplete
def suggest_playable_character(table: TableContext, typed: str) -> Suggestions:
    playable = table.view.film.cast if table.view.is_gm else own_characters(table)
    return _suggestions(table, typed, playable)
