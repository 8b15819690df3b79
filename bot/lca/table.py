"""What the `/lca` commands and controls share."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias

from discord import app_commands

from bot import game
from bot.tables import sitting
from bot.ui.choices import Suggestions, pick, suggest
from bot.ui.text import one_line
from bot.ui.visit import Visit, slash
from engine.core import Refused
from engine.core.words import listed
from engine.lca import LightsCameraAction, View
from engine.lca.actions import Action
from engine.lca.legality import LARGEST_FIGURE, check_gm
from engine.lca.state import Character
from renders.lca.people import condition, name_of

TITLE = "Lights, Camera, Action!"
LONGEST_NAME, LONGEST_TITLE, LONGEST_LINE, LONGEST_SPEECH = 32, 60, 100, 500

Stage: TypeAlias = game.Stage[View]
Sitting: TypeAlias = sitting.Sitting[Action, View]
Name: TypeAlias = app_commands.Range[str, 1, LONGEST_NAME]
Heading: TypeAlias = app_commands.Range[str, 1, LONGEST_TITLE]
Line: TypeAlias = app_commands.Range[str, 1, LONGEST_LINE]
AttributeName: TypeAlias = Literal["Body", "Smarts", "Style"]
Figure: TypeAlias = app_commands.Range[int, 1, LARGEST_FIGURE]

group = app_commands.Group(name="lca", description=f"{TITLE}: make a film", guild_only=True)


async def sit(visit: Visit) -> Sitting:
    return await sitting.sit(visit, LightsCameraAction)


async def direct(visit: Visit) -> Sitting:
    """Open the film here for its GM."""
    at = await sit(visit)
    check_gm(at.view)
    return at


def command(
    name: str, does: str, parent: app_commands.Group = group, /, **options: str
) -> Callable[[Any], Any]:
    def declare(handler: Any) -> Any:
        callback = app_commands.describe(**options)(slash(handler))
        return parent.command(name=name, description=f"{TITLE}: {does}")(callback)

    return declare


def written(typed: str, longest: int = LONGEST_SPEECH) -> str:
    text = one_line(typed)
    if not 0 < len(text) <= longest:
        raise Refused(f"Write between 1 and {longest} characters.")
    return text


def bare(stage: Stage, character: int) -> str:
    """A character's name for a label, where markdown means nothing."""
    return name_of(stage.view.film[character], stage.words.text)


def called(stage: Stage, *characters: int) -> str:
    """These characters in a message. Goons of one group are run together."""
    groups: dict[int, list[Character]] = {}
    for one in (stage.view.film[character] for character in characters):
        groups.setdefault(one.group or one.id, []).append(one)
    return listed(
        f"**{stage.text(first.name)}{' ' if first.number else ''}"
        f"{', '.join(str(one.number) for one in (first, *rest) if one.number)}**"
        for first, *rest in groups.values()
    )


def mine(at: Sitting) -> list[Character]:
    return [one for one in at.view.film.cast if at.view.film.player_of(one.id) == at.seat]


def by_name(at: Sitting, characters: Iterable[Character]) -> dict[str, Character]:
    named: dict[str, Character] = {}
    for one in characters:
        name = bare(at, one.id)
        named[f"{name} no. {one.id}" if name in named else name] = one
    return named


def character_named(
    at: Sitting, typed: str | None, among: Iterable[Character] | None = None
) -> Character:
    """The character that was typed, or else the only one of the visitor's that fits."""
    if typed:
        return pick(typed, by_name(at, at.view.film.cast), "in this film")
    own = list(mine(at) if among is None else among)
    if len(own) != 1:
        raise Refused(
            "Say which `character` you mean." if own else "You have no character for that."
        )
    return own[0]


def _suggestions(at: Sitting, typed: str, characters: Iterable[Character]) -> Suggestions:
    wanted = {
        name: one for name, one in by_name(at, at.view.film.cast).items() if one in characters
    }
    return suggest(
        typed, {name: f"{name} ({condition(one) or one.status})" for name, one in wanted.items()}
    )


anyone = sitting.completer(sit, lambda at, typed: _suggestions(at, typed, at.view.film.cast))
playable = sitting.completer(
    sit, lambda at, typed: _suggestions(at, typed, at.view.film.cast if at.view.is_gm else mine(at))
)
