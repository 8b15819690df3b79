"""What each game supplies to `backlot bench long`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from bot.bench.fake_discord import OptionValue, User
from bot.bench.long.transcript import PLAYERS, SEED, Transcript
from bot.bench.seeding import WHOLE_GAME, ComputerGame
from bot.game import AnyGame
from engine.core import Seat
from engine.core.export import AnyMatch
from engine.core.rules import ViewT


class Command(NamedTuple):
    user: User
    name: str  # as it is typed, without the slash
    options: Mapping[str, OptionValue]
    posted_by: str | None = None  # a second command, if this one only drafts the move


class LongGame(ABC):
    """Filler moves can be made without end, have no picture, and can be undone without a vote."""

    game: ClassVar[AnyGame]

    @abstractmethod
    def transcript(self, extra_moves: int) -> Transcript:
        """A usual game, longer by an even number of moves, that stops where filler can follow."""

    @abstractmethod
    def play_filler(self, transcript: Transcript) -> None:
        """Make two filler moves."""

    @abstractmethod
    def filler_commands(self, match: AnyMatch, users: Sequence[User]) -> tuple[Command, Command]:
        """Two filler moves as people type them. They can be repeated in turn."""


class PaddedGame(LongGame, Generic[ViewT]):
    """A game that ends by itself, so computers play it and filler makes it longer.

    The last third has no filler, so that the newest part of the log is the same at any length.
    """

    def __init__(self) -> None:
        played = ComputerGame(self.game, PLAYERS, SEED, {}, WHOLE_GAME)
        self._moves = self.usual_moves(played)
        self._filler_points: list[int] = []  # each is a number of moves made
        transcript = Transcript(self.game)
        for made, (seat, action) in enumerate(self._moves):
            if self.allows_filler(transcript.match.view()):
                self._filler_points.append(made)
            transcript.play(seat, self.adapted(action, transcript, 0))

    def transcript(self, extra_moves: int) -> Transcript:
        transcript, pairs = Transcript(self.game), 0
        points = self._filler_points[: len(self._filler_points) * 2 // 3]
        for made, (seat, action) in enumerate(self._moves[: self._filler_points[-1]]):
            points_reached = sum(point <= made for point in points)
            while pairs < extra_moves // 2 * points_reached // len(points):
                self.play_filler(transcript)
                pairs += 1
            transcript.play(seat, self.adapted(action, transcript, pairs))
        return transcript

    @abstractmethod
    def allows_filler(self, view: ViewT) -> bool:
        """Whether filler here would leave the rest of the game as it was."""

    def usual_moves(self, played: ComputerGame) -> list[tuple[Seat, Any]]:
        return [(move.seat, move.action) for move in played.match.moves]

    def adapted(self, action: Any, transcript: Transcript, filler_pairs: int) -> Any:
        """A computer's action as it must be played after so many pairs of filler moves."""
        return action
