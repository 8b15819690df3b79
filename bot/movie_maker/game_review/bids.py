"""The review's section of every auction's bids, the secret ones included."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from bot.game.review import Section
from bot.messages.text import bold
from bot.movie_maker.game_review.estimates import ReviewedGame
from bot.movie_maker.typed import PASS
from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Text, joined, phrase, sentences
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.analysis import JudgedMove
from engine.movie_maker.names import describe
from engine.movie_maker.state import Auction

_Bidder: TypeAlias = tuple[Seat, str]  # players who have left can share a name


def section(game: ReviewedGame) -> Section:
    moves, row = game.analysis.moves, game.table.row
    auctions: dict[int, tuple[Auction, int, Text]] = {}  # each with its roll and its outcome
    answers: defaultdict[int, dict[_Bidder, list[Text]]] = defaultdict(dict)  # by auction
    rolls = 0
    for move, logged in zip(moves, game.moves, strict=True):
        names = [bold(name) for name in row.as_of(logged.number).names]
        rolls += isinstance(move.action, do.Roll)
        for auction_id, seat, answer in _answers(move):
            answers[auction_id].setdefault((seat, names[seat]), []).append(answer)
        for event in move.events:
            if isinstance(event, ev.AuctionOpened):
                auctions[event.auction.id] = (
                    event.auction,
                    rolls,
                    phrase("It was still open at the end."),
                )
            elif isinstance(event, ev.AuctionWon | ev.AuctionEnded):
                auction, roll, _ = auctions[event.auction.id]
                auctions[auction.id] = auction, roll, _outcome(event, names)
    edition = game.table.view.edition
    lines = [
        joined(
            "\n> ",
            [
                sentences(
                    phrase(
                        "**{lot}**, roll {roll}.", lot=describe(edition, auction.lot), roll=roll
                    ),
                    outcome,
                ),
                _listed(answers[auction.id]),
            ],
        )
        for auction, roll, outcome in auctions.values()
    ]
    small_print = phrase("Each sum is the most that its bidder would pay. An arrow shows a change.")
    if not lines:
        return Section(phrase("Bids"), [phrase("Nothing was auctioned in this game.")])
    return Section(phrase("Bids"), lines, [small_print])


def _answers(move: JudgedMove) -> Iterator[tuple[int, Seat, Text]]:
    """The auctions in which a move made or changed a bid, each with the bidder and the bid."""
    match move.action:
        case do.Bid(auction, amount, maximum):
            yield auction, move.seat, brief(maximum or amount)
        case do.Pass(auction):
            yield auction, move.seat, PASS
        case _:  # a charge can lower bids, and leaving the game cancels them
            for bid in move.changed_bids:
                yield bid.auction, bid.seat, brief(bid.amount) if bid.amount else PASS


def _outcome(event: ev.AuctionWon | ev.AuctionEnded, names: Sequence[str]) -> Text:
    auction = event.auction
    if isinstance(event, ev.AuctionEnded):
        return (
            phrase("It was called off.") if event.how == "cancelled" else phrase("It went unsold.")
        )
    winner, price = names[event.seat], brief(event.price)
    if auction.for_bank:
        return phrase("{winner} paid {price}.", winner=winner, price=price)
    return phrase(
        "{winner} paid {seller} {price}.", winner=winner, seller=names[auction.host], price=price
    )


def _listed(answers: Mapping[_Bidder, Sequence[Text]]) -> Text:
    bidders = (sentences(name, joined(" → ", bids)) for (_, name), bids in answers.items())
    return joined(" · ", bidders) if answers else phrase("Nobody answered.")
