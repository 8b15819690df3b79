"""Casting, made longer by bets that are changed."""

from collections.abc import Sequence

from bot.bench.fake_discord import User
from bot.bench.long.long_game import Command, PaddedGame
from bot.bench.long.transcript import Transcript
from bot.registry import GAMES
from engine.casting import Casting, Phase, View
from engine.casting import actions as do
from engine.core import Seat
from engine.core.export import AnyMatch

_ANSWER = "I would never say so in public, but the second one was far better than the first."


class LongCasting(PaddedGame[View]):
    game = GAMES[Casting.game]

    def allows_filler(self, view: View) -> bool:
        return view.position.phase is Phase.BETS and bool(_agents_with_bets(view))

    def play_filler(self, transcript: Transcript) -> None:
        agent, bets = _change_and_change_back(transcript.match)
        for bet in bets:
            transcript.play(agent, do.Bet(bet))

    def filler_commands(self, match: AnyMatch, users: Sequence[User]) -> tuple[Command, Command]:
        agent, bets = _change_and_change_back(match)
        change, back = (Command(users[agent], "casting bet", {"correct": bet}) for bet in bets)
        return change, back

    def adapted(self, action: do.Action, transcript: Transcript, filler_pairs: int) -> do.Action:
        """The computers write nothing, and people's answers are stored texts."""
        return do.Answer(transcript.save_text(_ANSWER)) if isinstance(action, do.Answer) else action


def _change_and_change_back(match: AnyMatch) -> tuple[Seat, tuple[int, int]]:
    """An agent who has bet, another bet for them, and the one that they have now."""
    agent = _agents_with_bets(match.view())[0]
    bet = match.view(agent).bet
    return agent, (0 if bet else 1, bet)


def _agents_with_bets(view: View) -> list[Seat]:
    return [agent for agent in view.position.agents if agent not in view.position.waiting]
