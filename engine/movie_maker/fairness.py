"""The option `deals=fair`: how much one producer may gain from another over a whole game.

A thing never counts for more to its giver than to its receiver, so passing it back and forth
cannot wipe out a gain. Replays rely on these sums, so they must not use `Outlook`, which is tuned.
"""

from typing import NamedTuple

from engine.core import Refused, Seat
from engine.core.frozen import copy_with
from engine.core.money import money
from engine.core.phrases import Phrase, Text, phrase, sentences
from engine.movie_maker.casts import missing
from engine.movie_maker.edition import Edition
from engine.movie_maker.holdings import by_part
from engine.movie_maker.play import Play
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import NOTHING, Auction, Goods, Offer, Position, Producer, View
from engine.movie_maker.worth import face_value, goods_in, worth

CARD_TIMES_FACE = 2
COMPANY_FILMS = 2  # the films whose bonus a company is taken to bring
ALLOWANCE_SHARES = 3  # the starting cash is split between this many rivals at most
LATE_SHARE = 4  # the last quarter of the deck is late

SEE_RULES = phrase("`/rules` explains fair deals.")


class Deal(NamedTuple):
    """A trade or a sale by auction, from one side. `cash` is negative if that side is paid."""

    seat: Seat
    other: Seat
    gives: Goods
    gets: Goods
    cash: int

    @classmethod
    def of_offer(cls, offer: Offer) -> "Deal":
        return cls(offer.maker, offer.recipient, offer.give, offer.get, offer.cash)

    @classmethod
    def of_sale(cls, auction: Auction, buyer: Seat, price: int = 0) -> "Deal":
        return cls(buyer, auction.host, NOTHING, auction.lot, price)

    def reversed(self) -> "Deal":
        return Deal(self.other, self.seat, self.gets, self.gives, -self.cash)


def allowance(edition: Edition, players: int) -> int:
    """The most that a producer may gain from any one other."""
    share = edition.prices.starting_cash // min(players - 1, ALLOWANCE_SHARES)
    return share - share % 1_000


def location_value(edition: Edition) -> int:
    """The least that a story is worth for each location that it takes."""
    least = min(genre.worth // genre.locations for genre in edition.genres)
    return max(edition.prices.location, least - least % 1_000)


def company_value(edition: Edition) -> int:
    return max(edition.prices.company, COMPANY_FILMS * edition.prices.company_bonus)


def late_cards(edition: Edition) -> int:
    """The number of cards left from which it is plain what a thing will add to a score."""
    return len(edition.cards) // LATE_SHARE


def fair_value(edition: Edition, goods: Goods) -> int:
    return (
        CARD_TIMES_FACE * face_value(edition, Goods(goods.cards))
        + goods.locations * location_value(edition)
        + len(goods.companies) * company_value(edition)
    )


def gain(edition: Edition, position: Position, deal: Deal) -> int:
    """What the deal's own side gets beyond what it gives. Negative for a loss."""
    me, other = position.producers[deal.seat], position.producers[deal.other]
    useful = _useful(edition, other, deal.gives)
    given = fair_value(edition, useful) + face_value(edition, deal.gives - useful)
    got = fair_value(edition, deal.gets)
    if position.cards_left <= late_cards(edition):
        adds = _added_score(edition, other, deal.reversed())
        given = min(given, max(adds, face_value(edition, deal.gives)))
        if not _are_spare_cards(edition, other, deal.gets):
            got = max(got, _added_score(edition, me, deal))
    return got - given - deal.cash


def fair_cash(edition: Edition, position: Position, deal: Deal) -> range:
    """All that the deal's own side could pay for it. Empty if no sum would make it fair."""
    bare = deal._replace(cash=0)
    return range(_excess(edition, position, bare), 1 - _excess(edition, position, bare.reversed()))


def check(view: View, deal: Deal) -> None:
    """Refuse the viewer's side of a trade if it is too good for either, and say what would do."""
    if view.options.deals != "fair":
        return
    if deal.cash in (cash := fair_cash(view.edition, view.position, deal)):
        return
    advice: Text
    if cash:
        advice = terms(cash[0], cash[-1])
    else:
        advice = sentences(phrase("No cash would put that right."), what_to_change(view))
    raise Refused(sentences(too_good(view, deal), advice, SEE_RULES), about=deal.other)


def too_good(view: View, deal: Deal) -> Phrase:
    """Why a deal of the viewer's is refused, with `{player}` left for `Refused` to fill in."""
    edition, position = view.edition, view.position
    limit = money(allowance(edition, len(position.producers)))
    side = deal if _excess(edition, position, deal) > 0 else deal.reversed()
    total = money(_gained(position, side) + gain(edition, position, side))
    if side is deal:
        return phrase(
            "This table plays fair deals: you would have gained {total} from {player} in all, "
            "and the limit is {limit}.",
            total=total,
            player="{player}",
            limit=limit,
        )
    return phrase(
        "This table plays fair deals: {player} would have gained {total} from you in all, "
        "and the limit is {limit}.",
        total=total,
        player="{player}",
        limit=limit,
    )


def record(play: Play, deal: Deal) -> None:
    """Add a deal to both sides' gains. Call it before anything changes hands."""
    if play.options.deals == "fair":
        play.position = with_gains(play.edition, play.position, deal)


def with_gains(edition: Edition, position: Position, deal: Deal) -> Position:
    producers = list(position.producers)
    for side in (deal, deal.reversed()):
        gains = list(producers[side.seat].gains or [0] * len(producers))
        gains[side.other] += gain(edition, position, side)
        producers[side.seat] = copy_with(producers[side.seat], gains=tuple(gains))
    return copy_with(position, producers=tuple(producers))


def _gained(position: Position, deal: Deal) -> int:
    gains = position.producers[deal.seat].gains
    return gains[deal.other] if gains else 0


def _excess(edition: Edition, position: Position, deal: Deal) -> int:
    """How far the deal would take its own side past the allowance."""
    total = _gained(position, deal) + gain(edition, position, deal)
    return total - allowance(edition, len(position.producers))


def _useful(edition: Edition, receiver: Producer, goods: Goods) -> Goods:
    """What the receiver's next film lacks, and companies if they have a film to distribute."""
    parts, locations = missing(edition, receiver.goods)
    offered = by_part(edition, goods)
    cards = (
        max(offered[part], key=lambda card: edition.cards[card].face)
        for part in parts
        if offered[part]
    )
    companies = goods.companies if receiver.showing else ()
    return Goods(tuple(cards), companies, min(locations, goods.locations))


def _are_spare_cards(edition: Edition, owner: Producer, goods: Goods) -> bool:
    kept = by_part(edition, owner.goods - goods)
    return len(goods) == len(goods.cards) and all(
        kept[edition.cards[card].part] for card in goods.cards
    )


def _added_score(edition: Edition, producer: Producer, deal: Deal) -> int:
    """What the goods that the producer gets would add, if the game ended after the deal."""
    kept = producer.goods - deal.gives
    return _score(edition, producer, kept + deal.gets) - _score(edition, producer, kept)


def _score(edition: Edition, producer: Producer, goods: Goods) -> int:
    """The producer's worth with these goods, once they are made into the best films."""
    slate = best_slate(edition, goods)
    left = goods - sum((goods_in(edition, film) for film in slate), NOTHING)
    return worth(edition, copy_with(producer, goods=left, films=(*producer.films, *slate))).total


def terms(least: int, most: int) -> Phrase:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> ENGLISH(terms(50_000, 90_000))
    'With these goods, you may pay from £50,000 to £90,000.'
    >>> ENGLISH(terms(-90_000, -50_000))
    'With these goods, you may ask for £50,000 to £90,000.'
    >>> ENGLISH(terms(-50_000, 90_000))
    'With these goods, you may pay up to £90,000, or ask for up to £50,000.'
    """
    if least >= 0:
        return phrase(
            "With these goods, you may pay from {least} to {most}.",
            least=money(least),
            most=money(most),
        )
    if most <= 0:
        return phrase(
            "With these goods, you may ask for {least} to {most}.",
            least=money(-most),
            most=money(-least),
        )
    return phrase(
        "With these goods, you may pay up to {paid}, or ask for up to {asked}.",
        paid=money(most),
        asked=money(-least),
    )


def what_to_change(view: View) -> Phrase:
    if view.position.cards_left <= late_cards(view.edition):
        return phrase("This late, deal in spare cards that finish a film.")
    return phrase("Deal in fewer things, and only in what the buyer's next film lacks.")
