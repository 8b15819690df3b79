"""Casting (Romaric Galonnier, Blue Cocker). The rules and rulings are in docs/casting.md."""

from engine.casting.edition import LETTERS, Edition
from engine.casting.rules import Casting
from engine.casting.scripted import Scripted
from engine.casting.state import Options, Phase, View

__all__ = ["LETTERS", "Casting", "Edition", "Options", "Phase", "Scripted", "View"]
