"""Naming and picturing a film's characters."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from data.lca import PORTRAITS
from engine.core.phrases import Language, phrase
from engine.lca.names import UNTITLED
from engine.lca.state import Character, Film, Text
from renders.canvas import Canvas
from renders.lettering import printable
from renders.palette import Ink
from renders.pen import Pen
from renders.props import sunburst

Lookup: TypeAlias = Callable[[Text], str]

AN_ACTOR = phrase("An actor", context="in place of a name that cannot be drawn")
THE_GM = phrase("the GM", context="in place of a name that cannot be drawn")

_RAYS = (Ink.SKY, Ink.PINK, Ink.GHOUL, Ink.GOLD)


def name_of(character: Character, text: Lookup) -> str:
    return text(character.name) + (f" {character.number}" if character.number else "")


def title_of(say: Language, film: Film, text: Lookup) -> str:
    return say(UNTITLED) if film.title is None else text(film.title)


def billed_as(say: Language, role: str) -> str:
    """The line under an actor's name or a film's title."""
    name = printable(role, say("somebody", context="in place of a name that cannot be drawn"))
    # Translators: under an actor's name, as in the credits of a film.
    return say("as {role}", role=name)


def fame_gained(say: Language, gain: int) -> str:
    return say("+{gain} Fame", gain=gain)


@lru_cache(maxsize=96)
def head_shot(portrait: int | None, size: int) -> Image.Image:
    """The supporting cast, who have no portrait, appear in silhouette."""
    if portrait is None:
        pen = Pen(size, ground=Ink.SLATE)
        pen.disc(Ink.COAL, 50, 42, 20, 23)
        pen.disc(Ink.COAL, 50, 104, 40, 36)
        return Canvas(pen.done()).cut_out(size // 8)
    canvas = Canvas(sunburst(size, size, Ink.PAPER, _RAYS[portrait % len(_RAYS)]).copy())
    with Image.open(PORTRAITS[portrait % len(PORTRAITS)]) as face:
        canvas.put(face.convert("RGBA").resize((size, size)), size / 2, size / 2)
    return canvas.cut_out(size // 8)


def face_of(character: Character, size: int) -> Image.Image:
    return head_shot(character.actor.portrait if character.actor else None, size)
