"""A film, which goes on for as long as its GM likes."""

from collections.abc import Sequence

from bot.bench.fake_discord import User
from bot.bench.long.long_game import Command, LongGame
from bot.bench.long.transcript import PLAYERS, Transcript
from bot.registry import GAMES
from engine.core.export import AnyMatch
from engine.lca import LightsCameraAction
from engine.lca import actions as do
from engine.lca.sheets import Attribute, Sheet, Status
from engine.lca.state import Actor, Attempt

_GM = 0
_USUAL_MOVES = 480  # the measured moves bring it to 500
_MOVES_A_SCENE = 20
_SUPPORTING_CAST = 8
_SHEET = Sheet(7, 6, 5, Attribute.BODY)
_NARRATION = "Rain drums on the warehouse roof, and somewhere below a door is forced open."


class LongFilm(LongGame):
    game = GAMES[LightsCameraAction.game]

    def transcript(self, extra_moves: int) -> Transcript:
        transcript = Transcript(self.game)
        _title_and_cast(transcript)
        while len(transcript.moves) < _USUAL_MOVES + extra_moves:
            _play_on(transcript)
        return transcript

    def play_filler(self, transcript: Transcript) -> None:
        _narrate(transcript)
        _narrate(transcript)

    def filler_commands(self, match: AnyMatch, users: Sequence[User]) -> tuple[Command, Command]:
        narrate = Command(users[_GM], "lca narrate", {"words": _NARRATION})
        return narrate, narrate


def _title_and_cast(transcript: Transcript) -> None:
    text = transcript.save_text
    transcript.play(_GM, do.Title(text("The Long Goodnight")))
    for seat in range(_GM + 1, PLAYERS):
        actor = Actor(seat, seat, text(f"Actor {seat}"), portrait=seat, sheet=_SHEET)
        transcript.play(_GM, do.Cast(actor, text(f"Hero {seat}"), text("soldier"), Status.STAR))
    for number in range(_SUPPORTING_CAST):
        transcript.play(_GM, do.Support(text(f"Villain {number}"), _SHEET))


def _play_on(transcript: Transcript) -> None:
    """Make the film's next move: narration and checks in turn, half of them with a reason."""
    made, film = len(transcript.moves), transcript.match.view().film
    if made % _MOVES_A_SCENE == 0:
        transcript.play(_GM, do.Scene(transcript.save_text("The docks, night")))
    elif made % 2 == 0:
        _narrate(transcript)
    else:
        character = film.cast[made % _MOVES_A_SCENE % len(film.cast)].id
        reason = transcript.save_text("to leap the gap") if made % 4 == 1 else None
        transcript.play(film.player_of(character), do.Check(Attempt(character), reason=reason))


def _narrate(transcript: Transcript) -> None:
    transcript.play(_GM, do.Narrate(transcript.save_text(_NARRATION)))
