"""Naming and picturing a film's characters."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from PIL import Image

from data.lca import PORTRAITS
from engine.lca.state import Character, Film, Text
from renders.canvas import Canvas
from renders.palette import Ink
from renders.pen import Pen
from renders.props import sunburst

Lookup: TypeAlias = Callable[[Text], str]

_RAYS = (Ink.SKY, Ink.PINK, Ink.GHOUL, Ink.GOLD)


def name_of(character: Character, text: Lookup) -> str:
    return text(character.name) + (f" {character.number}" if character.number else "")


def title_of(film: Film, text: Lookup) -> str:
    return "Untitled" if film.title is None else text(film.title)


def condition(character: Character) -> str:
    """A character's condition in words, or "" if they are unhurt."""
    troubles = ["wounded" if character.wounds == 1 else "badly wounded"] if character.wounds else []
    troubles += [f"stunned {character.stunned}"] if character.stunned else []
    return "unconscious" if character.unconscious else ", ".join(troubles)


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
