"""A game played in memory, to be stored afterwards."""

from typing import Any, NamedTuple

from bot.game import AnyGame
from engine.core import Match, Seat
from engine.core.export import AnyMatch

PLAYERS = 4
SEED = "c"  # whose Movie Maker is of the usual length


class TranscriptMove(NamedTuple):
    seat: Seat
    action: Any
    texts: tuple[str, ...]  # to be saved with it


class Transcript:
    """Legal moves, with the texts that they refer to by number."""

    def __init__(self, game: AnyGame) -> None:
        self.match: AnyMatch = Match(game.rules.load(game.edition(), {}), PLAYERS, SEED)
        self.moves: list[TranscriptMove] = []
        self._text_count = 0
        self._new_texts: list[str] = []

    def save_text(self, text: str) -> int:
        """Keep a text for the next move, and return the number that the bot will give it."""
        self._new_texts.append(text)
        self._text_count += 1
        return self._text_count - 1

    def play(self, seat: Seat, action: Any) -> None:
        self.match.play(seat, action)
        self.moves.append(TranscriptMove(seat, action, tuple(self._new_texts)))
        self._new_texts.clear()
