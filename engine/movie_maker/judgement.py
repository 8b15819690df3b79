"""How standing orders weigh a thing for their player: by `Outlook`, as the computer does.

`Outlook` counts on luck to bring what is missing. A person would not, so a card that finishes a
film, or a far richer story, counts whatever it says. A result of `None` means: ask the player.
"""

from engine.movie_maker import actions as do
from engine.movie_maker import holdings, questions
from engine.movie_maker.auctions import bid_up_to, open_bids
from engine.movie_maker.casts import best_cast, best_story, missing
from engine.movie_maker.outlook import Outlook
from engine.movie_maker.state import Auction, Goods, ToBuy, View, one_card
from engine.movie_maker.worth import bank_price, face_value

# These were tuned by simulation; see docs/figures.md.
BIG = 1.0  # the gain, in starting sums, from which a call is a big one
WORTH_ASKING = 0.1  # the least gain, in starting sums, for which a player is asked
CLOSE = 0.6  # how near a card's worth must be to its price, as a share of that
FAR_RICHER = 2  # times the worth of the best story held
TIMES_FACE = 3  # the most that is bid for a drawn card


def buy_card(view: View, question: ToBuy, budget: int) -> do.Buy | do.Decline | None:
    outlook, me, card, price = Outlook.of(view), view.me, question.goods, question.price
    gain = outlook.gain(me, card, pay=price)
    wanted = _finishes_a_film(view, card) or _is_richer_story(view, card)
    if price > budget:
        lacks = view.edition.cards[card.cards[0]].part in missing(view.edition, me.goods)[0]
        return None if wanted or lacks or _in_starting_sums(view, gain) >= BIG else do.Decline()
    if wanted:
        return do.Buy()
    if outlook.gain(me, card) > 2 * price and abs(gain) < CLOSE * price:
        return None
    return do.Buy() if gain > 0 else do.Decline()


def bid(view: View, auction: Auction, budget: int) -> do.Bid | do.Pass | None:
    """Another producer gets no more than face value, which the lot fetches at the end anyway."""
    edition, outlook, me, lot = view.edition, Outlook.of(view), view.me, auction.lot
    if not (bids := open_bids(view, auction)):
        return do.Pass(auction.id)
    lowest, face = bids.start, face_value(edition, lot)
    richer = _is_richer_story(view, lot)
    worth = max(outlook.most_for(me, lot), face if richer else bank_price(edition, lot))
    most = min(worth, face * (TIMES_FACE if auction.for_bank else 1), budget)
    if lowest <= holdings.spendable(view, auction.id):
        big = _in_starting_sums(view, outlook.gain(me, lot, pay=lowest)) >= BIG
        held_back = most < max(lowest, min(worth, face))
        if _finishes_a_film(view, lot) or ((big or richer) and held_back):
            return None
    return bid_up_to(view, auction, most)


def is_worth_asking(view: View, question: ToBuy) -> bool:
    """About locations, or a company, which is for one who has a film or cash to spare."""
    me, goods = view.me, question.goods
    if question.price > holdings.spendable(view):
        return False
    rich = me.cash > view.edition.prices.starting_cash
    if goods.companies and not (rich or me.showing or best_cast(view.edition, me.goods)):
        return False
    gain = Outlook.of(view).gain(me, goods, pay=question.price * len(goods))
    return _finishes_a_film(view, goods) or _in_starting_sums(view, gain) >= WORTH_ASKING


def give_up(view: View, cards: tuple[str, ...]) -> do.GiveUp | None:
    """The spare that would be missed least."""
    outlook, held = Outlook.of(view), holdings.by_part(view.edition, view.me.goods)
    spares = [card for card in cards if len(held[view.edition.cards[card].part]) > 1]
    least = max(spares, key=lambda card: outlook.gain(view.me, give=one_card(card)), default=None)
    return do.GiveUp(least) if least else None


def place_oscar(view: View) -> do.PlaceOscar:
    """Place an Oscar on the film that is furthest from a flop."""
    return do.PlaceOscar(questions.oscar_nominees(view.me)[0].story)


def _in_starting_sums(view: View, pounds: float) -> float:
    return pounds / view.edition.prices.starting_cash


def _finishes_a_film(view: View, lot: Goods) -> bool:
    held = holdings.usable(view.position, view.me.seat)
    return not best_cast(view.edition, held) and bool(best_cast(view.edition, held + lot))


def _is_richer_story(view: View, lot: Goods) -> bool:
    return best_story(view.edition, lot) >= FAR_RICHER * max(
        1, best_story(view.edition, view.me.goods)
    )
