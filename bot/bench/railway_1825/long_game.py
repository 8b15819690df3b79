"""1825, made longer by offers for a train that are declined."""

from collections.abc import Sequence
from typing import Any

from bot.bench.fake_discord import User
from bot.bench.long.long_game import Command, PaddedGame
from bot.bench.long.transcript import Transcript
from bot.bench.seeding import ComputerGame
from bot.registry import GAMES
from engine.core import Seat
from engine.core.export import AnyMatch
from engine.railway_1825 import Railway1825, View, legality, trains
from engine.railway_1825 import actions as do
from engine.railway_1825.steps import waiting


class Long1825(PaddedGame[View]):
    game = GAMES[Railway1825.game]

    def usual_moves(self, played: ComputerGame) -> list[tuple[Seat, Any]]:
        """A computer's turn is one move. Where an offer could come before its end, it is two."""
        rules = played.rules
        moves: list[tuple[Seat, Any]] = []
        for before, (seat, turn, _) in zip(played.states, played.match.moves, strict=False):
            *steps, last = turn.actions
            state = before
            for step in steps:
                state = rules.apply(state, seat, step).state
            if steps and self.allows_filler(rules.view(state, None)):
                moves += [(seat, do.Turn(tuple(steps))), (seat, do.Turn((last,)))]
            else:
                moves.append((seat, turn))
        return moves

    def allows_filler(self, view: View) -> bool:
        wait = waiting(view)
        return wait is not None and wait.step == "trains" and bool(_offers_to_others(view))

    def play_filler(self, transcript: Transcript) -> None:
        buyer, offer, seller = _first_offer(transcript.match.view())
        transcript.play(buyer, do.Turn((offer,)))
        transcript.play(seller, do.Answer(accept=False))

    def filler_commands(self, match: AnyMatch, users: Sequence[User]) -> tuple[Command, Command]:
        buyer, offer, seller = _first_offer(match.view())
        terms = {"company": offer.seller, "train": offer.train, "price": str(offer.price)}
        return (
            Command(users[buyer], "1825 offer", terms, posted_by="1825 done"),
            Command(users[seller], "1825 answer", {"accept": False}),
        )


def _first_offer(view: View) -> tuple[Seat, do.OfferForTrain, Seat]:
    """The buyer's seat, the first offer for another player's train, and the seller's seat."""
    offer, operator = _offers_to_others(view)[0], view.position.operator
    return operator(view.turn.company), offer, operator(offer.seller)


def _offers_to_others(view: View) -> list[do.OfferForTrain]:
    """An offer between one player's companies is a sale at once, so it cannot be declined."""
    buyer = view.position.operator(view.turn.company)
    buyers_view = View(view.setup, view.position, buyer)
    return [
        offer
        for offer in trains.offers(buyers_view)
        if view.position.operator(offer.seller) != buyer and legality.allowed(buyers_view, offer)
    ]
