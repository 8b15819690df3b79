"""The computer player that people meet. It values each thing by what it adds to its final score."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from engine.core.automation import Advice
from engine.movie_maker import actions as do
from engine.movie_maker import debts, holdings, questions
from engine.movie_maker import reasons as why
from engine.movie_maker.auctions import bid_up_to, first_to_answer, open_bids
from engine.movie_maker.casts import missing
from engine.movie_maker.defaults import default, raise_money
from engine.movie_maker.edition import STARS, Part, Square, SquareKind
from engine.movie_maker.legality import allowed
from engine.movie_maker.outlook import PRECISION, Outlook
from engine.movie_maker.promised_cash import free_to_bid
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import (
    ONE_LOCATION,
    Auction,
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

_Advice: TypeAlias = Advice[do.Action, why.Reason]


class Strong:
    def choose(self, view: View, decision: int) -> do.Action:
        return self.advise(view, decision).action

    def advise(self, view: View, decision: int) -> _Advice:
        for wish in self.wishes(view, decision):
            if allowed(view, wish.action):
                return wish
        return Advice(default(view, decision), why.NothingBetter())

    def wishes(self, view: View, decision: int) -> Iterator[_Advice]:
        """What it would like to do, best first, whether or not that is allowed."""
        return _wishes(view, Outlook.of(view), first_to_answer(view, decision))


def _wishes(view: View, outlook: Outlook, decision: int) -> Iterator[_Advice]:
    position, me = view.position, view.me
    for auction in position.auctions:
        if auction.id == decision:
            limit = _bid_limit(view, outlook, auction)
            yield Advice(bid_up_to(view, auction, limit.most), limit)
    for offer in position.offers:
        if offer.id == decision:
            yield _answer(view, outlook, offer)
    match position.question if decision == position.question_id else None:
        case ToRoll():
            yield from _before_rolling(view, outlook)
        case ToBuy() as question:
            yield from _purchases(view, outlook, question)
        case ToRetake(price):
            # Two turns are worth paying for only while there are things to find and cash to spare.
            time = why.TimeLeft(outlook.rolls, can_spare=me.cash >= 2 * price)
            yield Advice(do.Retake(pay=time.rolls > 2 and time.can_spare), time)
            yield Advice(do.Retake(pay=False), why.TooPoor(holdings.spendable(view)))
        case ToGiveUp(cards):
            losses = {card: -outlook.gain(me, give=Goods((card,))) for card in cards}
            card = min(losses, key=losses.__getitem__)
            yield Advice(do.GiveUp(card), why.LeastMissed(losses[card]))
        case ToPlaceOscar():
            oldest = questions.oscar_nominees(me)[0]
            yield Advice(do.PlaceOscar(oldest.story), why.FurthestFromFlop())
        case Debt():
            yield from _ways_to_pay(view, outlook)
        case _:
            pass


def price_limit(view: View, outlook: Outlook, goods: Goods) -> why.BidLimit:
    """The most that the viewer should pay for some goods, out of all their cash."""
    adds, most = outlook.gain(view.me, goods), outlook.most_for(view.me, goods)
    if (ceiling := _ceiling(view, goods)) < most:
        return why.BidLimit(adds, ceiling, "ceiling")
    return why.BidLimit(adds, most, "cash" if view.me.cash - most <= PRECISION else "worth")


def _bid_limit(view: View, outlook: Outlook, auction: Auction) -> why.BidLimit:
    limit, bids = price_limit(view, outlook, auction.lot), open_bids(view, auction)
    if (free := free_to_bid(view, auction.id)) < limit.most:
        limit = why.BidLimit(limit.adds, free, "cash")
    if not bids or bids.stop <= limit.most:
        limit = why.BidLimit(limit.adds, bids.stop - 1, "fairness")
    return limit


def _most(view: View, outlook: Outlook, buyer: Producer, goods: Goods) -> int:
    return min(outlook.most_for(buyer, goods), _ceiling(view, goods))


def _ceiling(view: View, goods: Goods) -> int:
    return MOST_TIMES_FACE * face_value(view.edition, goods)


def _ways_to_pay(view: View, outlook: Outlook) -> Iterator[_Advice]:
    edition, me, short = view.edition, view.me, debts.shortfall(view.position, view.me.seat)
    if bank_price(edition, me.goods) >= short and not best_slate(edition, me.goods):
        losses = {item: -outlook.gain(me, give=item) for item in me.goods.singly()}
        item = min(losses, key=lambda item: losses[item] / bank_price(edition, item))
        yield Advice(do.Sell(item), why.LeastMissed(losses[item]))
    yield Advice(raise_money(view), why.RaisesCash(short))


def _purchases(view: View, outlook: Outlook, question: ToBuy) -> Iterator[_Advice]:
    me, edition, on_offer = view.me, view.edition, question.goods
    price = question.price * len(on_offer)
    if on_offer.locations:
        spares = (me.goods - Goods(locations=me.goods.locations)).singly()
        spare = max(spares, key=lambda item: outlook.gain(me, give=item), default=None)
        most = LOCATION_WORTH * question.price * min(1, outlook.laps)
        if spare and price > me.cash and -outlook.gain(me, give=spare) < most:
            yield Advice(do.Sell(spare), why.LocationsCount())
        for count in range(len(on_offer), 0, -1):
            yield Advice(do.Buy(count), why.LocationsCount())
    elif price <= me.cash:
        adds = why.Adds(outlook.gain(me, on_offer))
        resale = _in_demand(view, on_offer) and me.cash - price >= FLOAT * edition.prices.location
        if outlook.gain(me, on_offer, pay=price) > 0:
            yield Advice(do.Buy(), adds)
        elif resale and outlook.rolls > 2:
            yield Advice(do.Buy(), why.ForResale())
        else:
            yield Advice(do.Decline(), adds)
    yield Advice(do.Decline(), why.TooPoor(holdings.spendable(view)))


def _in_demand(view: View, goods: Goods) -> bool:
    """Whether somebody lacks this kind of card and could pay well for it."""
    edition = view.edition
    return any(
        edition.cards[card].part in missing(edition, other.goods)[0]
        and other.cash >= RESERVE_TIMES_FACE * edition.cards[card].face
        for card in goods.cards
        for other in view.position.after(view.me.seat)
    )


def _best_lot(view: View, outlook: Outlook) -> Iterator[_Advice]:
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
        yield Advice(best, why.SpareCard(gain))


def _is_fair(view: View, action: do.Action) -> bool:
    """Whether fair deals allow an action, so that a forbidden deal does not hide the next best."""
    return view.options.deals != "fair" or allowed(view, action)


def _before_rolling(view: View, outlook: Outlook) -> Iterator[_Advice]:
    edition, position, me = view.edition, view.position, view.me
    slate = best_slate(edition, holdings.usable(position, me.seat))
    why_roll: why.Reason = why.NothingBetter()
    if slate:
        # The best goes first, because a flop takes the newest.
        film = max(slate, key=lambda film: film_value(edition, film))
        released = replace(me, goods=me.goods - goods_in(edition, film), films=(*me.films, film))
        timing = why.FilmTiming(_next_roll(view, outlook, released) - _next_roll(view, outlook, me))
        if timing.gain > 0:
            yield Advice(do.MakeFilm(*film.cards), timing)
        else:
            why_roll = timing
    if not holdings.lots(position, me.seat) and me.last_auctioned_on != position.turn_number:
        yield from _best_lot(view, outlook)
    since = position.turn_number - me.last_offered_on
    waiting = any(offer.maker == me.seat for offer in position.offers)
    gap = 1 if view.options.turns == "long" else ROUNDS_BETWEEN_OFFERS * len(position.producers)
    if not waiting and since >= gap:
        yield from _best_offer(view, outlook)
    yield Advice(do.Roll(), why_roll)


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


def _best_offer(view: View, outlook: Outlook) -> Iterator[_Advice]:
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
        yield Advice(best, why.SpareCard(gain))


def gains_from(view: View, outlook: Outlook, offer: Offer) -> why.Gains:
    """What an offer to the viewer would gain each side."""
    maker = view.position.producers[offer.maker]
    return why.Gains(
        mine=outlook.gain(view.me, offer.give, offer.get, -offer.cash),
        theirs=outlook.gain(maker, offer.get, offer.give, offer.cash),
    )


def _answer(view: View, outlook: Outlook, offer: Offer) -> _Advice:
    accept, reject = do.Accept(offer.id), do.Reject(offer.id)
    if -offer.cash > (ceiling := _ceiling(view, offer.give)):
        return Advice(reject, why.Overpriced(ceiling))
    # What a third producer would pay is the least that it takes, so reselling makes no profit.
    third = (one for one in view.position.playing if one.seat not in (offer.maker, offer.recipient))
    resale = max(
        (sum(_most(view, outlook, one, item) for item in offer.get.singly()) for one in third),
        default=0,
    )
    if (brings := offer.cash + _most(view, outlook, view.me, offer.give)) < resale:
        return Advice(reject, why.BetterBuyer(brings, resale))
    gains = gains_from(view, outlook, offer)
    is_good = gains.mine > view.edition.prices.bid_step + RIVALRY * max(0, gains.theirs)
    return Advice(accept if is_good else reject, gains)
