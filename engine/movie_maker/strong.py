"""The computer player that people meet. It values each thing by what it adds to its final score."""

from collections.abc import Iterator
from dataclasses import replace

from engine.movie_maker import actions as do
from engine.movie_maker import debts, holdings, questions
from engine.movie_maker.auctions import bid_up_to, first_to_answer
from engine.movie_maker.casts import missing
from engine.movie_maker.defaults import default
from engine.movie_maker.edition import STARS, Part, Square, SquareKind
from engine.movie_maker.legality import allowed
from engine.movie_maker.outlook import Outlook
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import (
    ONE_LOCATION,
    Debt,
    Goods,
    Offer,
    Producer,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    ToRoll,
    View,
)
from engine.movie_maker.worth import bank_price, face_value, film_value, goods_in, income

OFFER_TIMES_FACE = 3
RESERVE_TIMES_FACE = 2
MOST_TIMES_FACE = 6  # however badly it wants a thing, so that its owner cannot name any price
ROUNDS_BETWEEN_OFFERS = 2  # with long turns, it may make one in each turn
RIVALRY = 0.3  # how much a partner's gain from a deal counts against it
# These three are in the price of a location, so that they suit any edition.
WORTH_ASKING = 4  # the least that an offer must gain
FLOAT = 2  # the cash to keep when buying only to sell again
LOCATION_WORTH = 20  # the most that is given up to afford locations


class Strong:
    def choose(self, view: View, decision: int) -> do.Action:
        wishes = _wishes(view, Outlook.of(view), first_to_answer(view, decision))
        return next((one for one in wishes if allowed(view, one)), None) or default(view, decision)


def _wishes(view: View, outlook: Outlook, decision: int) -> Iterator[do.Action]:
    position, me, edition = view.position, view.me, view.edition
    for auction in position.auctions:
        if auction.id == decision:
            yield bid_up_to(view, auction, _most(view, outlook, me, auction.lot))
    for offer in position.offers:
        if offer.id == decision and _good_deal(view, outlook, offer):
            yield do.Accept(offer.id)
    match position.question if decision == position.question_id else None:
        case ToRoll():
            yield from _before_rolling(view, outlook)
        case ToBuy() as question:
            yield from _purchases(view, outlook, question)
        case ToRetake(price):
            # Two turns are worth paying for only while there are things to find and cash to spare.
            yield do.Retake(pay=outlook.rolls > 2 and me.cash >= 2 * price)
        case ToGiveUp(cards):
            yield do.GiveUp(max(cards, key=lambda card: outlook.gain(me, give=Goods((card,)))))
        case ToPlaceOscar():
            yield do.PlaceOscar(questions.oscar_nominees(me)[0].story)  # the furthest from a flop
        case Debt():
            short = debts.shortfall(position, me.seat)
            if bank_price(edition, me.goods) >= short and not best_slate(edition, me.goods):
                yield do.Sell(_least_missed(view, outlook))
        case _:
            pass


def _most(view: View, outlook: Outlook, buyer: Producer, goods: Goods) -> int:
    return min(outlook.most_for(buyer, goods), _ceiling(view, goods))


def _ceiling(view: View, goods: Goods) -> int:
    return MOST_TIMES_FACE * face_value(view.edition, goods)


def _least_missed(view: View, outlook: Outlook) -> Goods:
    """The thing that raises each pound at the least cost."""
    return max(
        view.me.goods.singly(),
        key=lambda item: outlook.gain(view.me, give=item) / bank_price(view.edition, item),
    )


def _purchases(view: View, outlook: Outlook, question: ToBuy) -> Iterator[do.Action]:
    me, edition, on_offer = view.me, view.edition, question.goods
    price = question.price * len(on_offer)
    if on_offer.locations:
        # Locations limit how many films can be made, and keep their value if unused.
        spares = (me.goods - Goods(locations=me.goods.locations)).singly()
        spare = max(spares, key=lambda item: outlook.gain(me, give=item), default=None)
        most = LOCATION_WORTH * question.price * min(1, outlook.laps)
        if spare and price > me.cash and -outlook.gain(me, give=spare) < most:
            yield do.Sell(spare)
        yield from (do.Buy(count) for count in range(len(on_offer), 0, -1))
    elif price <= me.cash:
        resale = _in_demand(view, on_offer) and me.cash - price >= FLOAT * edition.prices.location
        if outlook.gain(me, on_offer, pay=price) > 0 or (resale and outlook.rolls > 2):
            yield do.Buy()


def _in_demand(view: View, goods: Goods) -> bool:
    """Whether somebody lacks this kind of card and could pay well for it."""
    edition = view.edition
    return any(
        edition.cards[card].part in missing(edition, other.goods)[0]
        and other.cash >= RESERVE_TIMES_FACE * edition.cards[card].face
        for card in goods.cards
        for other in view.position.after(view.me.seat)
    )


def _best_lot(view: View, outlook: Outlook) -> Iterator[do.Action]:
    """Auction a card that others want more, but never one that has failed to sell."""
    me, step = view.me, view.edition.prices.bid_step
    lots = []
    for card in me.goods.cards:
        lot, reserve = (
            Goods((card,)),
            RESERVE_TIMES_FACE * view.edition.cards[card].face // step * step,
        )
        put_up = do.PutUp(lot, reserve)
        if card not in me.denied and _in_demand(view, lot) and _is_fair(view, put_up):
            lots.append((outlook.gain(me, give=lot, pay=-reserve), put_up))
    gain, best = max(lots, key=lambda pair: pair[0], default=(0, None))
    if best and gain > 0:
        yield best


def _is_fair(view: View, action: do.Action) -> bool:
    """Whether fair deals allow an action, so that a forbidden deal does not hide the next best."""
    return view.options.deals != "fair" or allowed(view, action)


def _before_rolling(view: View, outlook: Outlook) -> Iterator[do.Action]:
    edition, position, me = view.edition, view.position, view.me
    slate = best_slate(edition, holdings.usable(position, me.seat))
    if slate:
        # The best goes first, because a flop takes the newest.
        film = max(slate, key=lambda film: film_value(edition, film))
        released = replace(me, goods=me.goods - goods_in(edition, film), films=(*me.films, film))
        if _next_roll(view, outlook, released) > _next_roll(view, outlook, me):
            yield do.MakeFilm(*film.cards)
    if not holdings.lots(position, me.seat) and me.last_auctioned_on != position.turn_number:
        yield from _best_lot(view, outlook)
    since = position.turn_number - me.last_offered_on
    waiting = any(offer.maker == me.seat for offer in position.offers)
    gap = 1 if view.options.turns == "long" else ROUNDS_BETWEEN_OFFERS * len(position.producers)
    if not waiting and since >= gap:
        yield from _best_offer(view, outlook)


def _next_roll(view: View, outlook: Outlook, producer: Producer) -> float:
    """What one roll can be expected to bring. A film earns and flops; loose parts walk off."""
    board, expected = view.edition.board, 0.0
    for roll in range(2, 13):
        laps, square = divmod(producer.square + roll, len(board))
        paid = replace(producer, cash=producer.cash + laps * income(view.edition, producer))
        landing = _landing(view, outlook, paid, board[square])
        expected += (6 - abs(roll - 7)) / 36 * (paid.cash - producer.cash + landing)
    return expected


def _landing(view: View, outlook: Outlook, producer: Producer, square: Square) -> float:
    edition, prices, films = view.edition, view.edition.prices, producer.showing
    held = holdings.by_part(edition, producer.goods)

    def cheapest_loss(*parts: Part) -> float:
        cards = (card for part in parts for card in held[part])
        return max((outlook.gain(producer, give=Goods((card,))) for card in cards), default=0)

    def charge(amount: int) -> float:
        return -amount - prices.loan_fee * (amount > producer.cash)

    match square.kind:
        case SquareKind.OSCAR if questions.oscar_nominees(producer):
            return prices.oscar
        case SquareKind.FLOP if films:
            return -film_value(edition, films[-1])
        case SquareKind.BAD_PUBLICITY:
            return charge(prices.bad_publicity * len(films))
        case SquareKind.BAD_WEATHER:
            return charge(prices.bad_weather * len(held[Part.STORY]))
        case SquareKind.COMPANY if view.position.owner(square.name) not in (None, view.me):
            return charge(prices.rent + prices.rent_per_film * len(films))
        case SquareKind.STAR_WALKOUT:
            return cheapest_loss(*STARS)
        case SquareKind.DIRECTOR_LOSS:
            return cheapest_loss(Part.DIRECTOR)
        case SquareKind.LICENCE_LOST:
            return outlook.gain(producer, give=ONE_LOCATION)
        case _:
            return 0


def _best_offer(view: View, outlook: Outlook) -> Iterator[do.Action]:
    """Ask for somebody's spare card, but never twice for the same one."""
    edition, me = view.edition, view.me
    offers = []
    for other in view.position.after(me.seat):
        for cards in holdings.by_part(
            edition, holdings.tradable(view.position, other.seat)
        ).values():
            for card in cards if len(cards) > 1 else ():
                price, wanted = OFFER_TIMES_FACE * edition.cards[card].face, Goods((card,))
                if card not in me.denied and price <= holdings.spendable(view):
                    offer = do.Propose(other.seat, get=wanted, cash=price)
                    if _is_fair(view, offer):
                        offers.append((outlook.gain(me, wanted, pay=price), offer))
    gain, best = max(offers, key=lambda pair: pair[0], default=(0, None))
    if best and gain > WORTH_ASKING * edition.prices.location:
        yield best


def _good_deal(view: View, outlook: Outlook, offer: Offer) -> bool:
    maker = view.position.producers[offer.maker]
    if -offer.cash > _ceiling(view, offer.give):
        return False
    # What a third producer would pay is the least that it takes, so reselling makes no profit.
    third = (one for one in view.position.playing if one.seat not in (offer.maker, offer.recipient))
    resale = max(
        (sum(_most(view, outlook, one, item) for item in offer.get.singly()) for one in third),
        default=0,
    )
    if offer.cash + _most(view, outlook, view.me, offer.give) < resale:
        return False
    mine = outlook.gain(view.me, offer.give, offer.get, -offer.cash)
    theirs = outlook.gain(maker, offer.get, offer.give, offer.cash)
    return mine > view.edition.prices.bid_step + RIVALRY * max(0, theirs)
