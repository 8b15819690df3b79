"""What all games share: the shape of a set of rules, chance, and a match being played."""

from engine.core.automation import Player
from engine.core.chance import Chance
from engine.core.errors import Refused, Unreadable
from engine.core.match import Match
from engine.core.rules import Decision, Outcome, Rules, Seat, Step

__all__ = [
    "Chance",
    "Decision",
    "Match",
    "Outcome",
    "Player",
    "Refused",
    "Rules",
    "Seat",
    "Step",
    "Unreadable",
]
