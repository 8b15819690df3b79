"""Movie Maker, made longer by offers that are withdrawn."""

from collections.abc import Sequence
from dataclasses import replace

from bot.bench.fake_discord import User
from bot.bench.long.long_game import Command, PaddedGame
from bot.bench.long.transcript import PLAYERS, Transcript
from bot.registry import GAMES
from engine.core import Seat
from engine.core.export import AnyMatch
from engine.movie_maker import MovieMaker, View, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.state import Goods, ToRoll

_PRICE = 10_000


class LongMovieMaker(PaddedGame[View]):
    game = GAMES[MovieMaker.game]

    def allows_filler(self, view: View) -> bool:
        position = view.position
        quiet = isinstance(position.question, ToRoll) and not position.auctions + position.offers
        return quiet and _seller_and_buyer(view) is not None

    def play_filler(self, transcript: Transcript) -> None:
        parties = _seller_and_buyer(transcript.match.view())
        assert parties
        seller, buyer = parties
        transcript.play(seller, do.Propose(buyer, give=Goods(locations=1), cash=-_PRICE))
        transcript.play(seller, do.Withdraw(transcript.match.view().position.offers[-1].id))

    def filler_commands(self, match: AnyMatch, users: Sequence[User]) -> tuple[Command, Command]:
        parties = _seller_and_buyer(match.view())
        assert parties
        seller, buyer = (users[seat] for seat in parties)
        return (
            Command(seller, "trade", {"player": buyer, "give": "1 location", "get": str(_PRICE)}),
            Command(seller, "offer withdraw", {}),
        )

    def adapted(self, action: do.Action, transcript: Transcript, filler_pairs: int) -> do.Action:
        """Offers and auctions are numbered by one counter, which each filler offer moves on."""
        match action:
            case do.Bid() | do.Pass():
                return replace(action, auction=action.auction + filler_pairs)
            case do.Accept() | do.Reject() | do.Withdraw():
                return replace(action, offer=action.offer + filler_pairs)
            case _:
                return action


def _seller_and_buyer(view: View) -> tuple[Seat, Seat] | None:
    """The producer on turn, if they have a location to sell, and the next, if they can pay."""
    position = view.position
    seller, buyer = position.turn, (position.turn + 1) % PLAYERS
    if holdings.tradable(position, seller).locations and position.producers[buyer].cash >= _PRICE:
        return seller, buyer
    return None
