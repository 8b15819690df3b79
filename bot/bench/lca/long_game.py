"""A film, which goes on for as long as its GM likes."""

from collections.abc import Sequence

from bot.bench.fake_discord import User
from bot.bench.long.long_game import Command, LongGame
from bot.bench.long.transcript import PLAYERS, Transcript
from bot.registry import GAMES
from engine.core import Seat
from engine.core.export import AnyMatch
from engine.lca import LightsCameraAction
from engine.lca import actions as do
from engine.lca.sheets import Attribute, Sheet, Status
from engine.lca.state import Actor, Attempt

_GM = 0
_USUAL_MOVES = 540  # with the measured moves, some 500 of them are posts
_MOVES_A_SCENE = 20
_SUPPORTING_CAST = 8
_SHEET = Sheet(7, 6, 5, Attribute.BODY)
_WORDS = "Rain drums on the warehouse roof, and somewhere below a door is forced open. " * 5


class LongFilm(LongGame):
    game = GAMES[LightsCameraAction.game]

    def transcript(self, extra_moves: int) -> Transcript:
        transcript = Transcript(self.game)
        _title_and_cast(transcript)
        while len(transcript.moves) < _USUAL_MOVES + extra_moves:
            _play_on(transcript)
        return transcript

    def play_filler(self, transcript: Transcript) -> None:
        _post(transcript, _GM)
        _post(transcript, _GM)

    def filler_commands(self, match: AnyMatch, users: Sequence[User]) -> tuple[Command, Command]:
        narrate = Command(users[_GM], "lca narrate", {"words": _WORDS})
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
    """Make the film's next move: all post in turn, and each scene has a check."""
    made, film = len(transcript.moves), transcript.match.view().film
    if made % _MOVES_A_SCENE == 0:
        transcript.play(_GM, do.Scene(transcript.save_text("The docks, night"), spotlight=True))
    elif made % _MOVES_A_SCENE == 1:
        character, reason = film.cast[0].id, transcript.save_text("to leap the gap")
        transcript.play(film.player_of(character), do.Check(Attempt(character), reason=reason))
    else:
        _post(transcript, made % PLAYERS)


def _post(transcript: Transcript, seat: Seat) -> None:
    roles = (
        one.id for one in transcript.match.view().film.cast if one.actor and one.actor.seat == seat
    )
    transcript.play(seat, do.Say(transcript.save_text(_WORDS), next(roles, None)))
