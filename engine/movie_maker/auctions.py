"""Sealed and open auctions, of a drawn card or of a producer's own goods."""

import sys
from collections.abc import Iterator

from engine.core import Refused, Seat
from engine.core.frozen import copy_with
from engine.core.money import money
from engine.core.phrases import phrase, sentences
from engine.movie_maker import fairness, holdings
from engine.movie_maker.actions import Bid, Pass, PutUp
from engine.movie_maker.casts import filmable
from engine.movie_maker.edition import Edition
from engine.movie_maker.events import (
    Answered,
    AuctionEnded,
    AuctionOpened,
    AuctionWon,
    BiddingRestarted,
    Contest,
    Outbid,
    Raised,
)
from engine.movie_maker.fairness import Deal
from engine.movie_maker.play import Play
from engine.movie_maker.state import (
    Auction,
    Goods,
    Maximum,
    Position,
    ToRoll,
    UnderAuction,
    View,
    own,
)
from engine.movie_maker.worth import bank_price

MOST_AUCTIONS = 5  # of one producer's goods at a time


def lowest_bid(edition: Edition, auction: Auction) -> int:
    return auction.minimum if auction.leader is None else auction.price + edition.prices.bid_step


def awaited(edition: Edition, position: Position, auction: Auction) -> tuple[Seat, ...]:
    """Who has yet to answer. Nobody waits for a bidder who could not even borrow the bid."""
    lowest = lowest_bid(edition, auction)
    seats = [
        bidder.seat
        for bidder in position.after(auction.host)
        if bidder.seat not in auction.answered
        and bidder.seat != auction.leader
        and (bidder.cash >= lowest or bidder.showing or filmable(edition, bidder.goods))
    ]
    return tuple(seats)


def awaiting(view: View) -> list[Auction]:
    """The auctions that the viewer has yet to answer."""
    position = view.position
    return [one for one in position.auctions if view.seat in awaited(view.edition, position, one)]


def before_rolling(view: View) -> list[Auction]:
    """The auctions that the viewer must answer before they may roll in a long turn."""
    if view.options.turns != "long" or not isinstance(view.position.asked(view.me.seat), ToRoll):
        return []
    return awaiting(view)


def may_have_bid(view: View, seat: Seat) -> bool:
    """Whether, for all that the table knows, the seat has a secret maximum."""
    running = view.position.auctions
    if view.options.auction == "sealed":  # where a pass is as secret as a bid
        return any(seat in auction.answered for auction in running)
    return any(seat == auction.leader for auction in running)


def first_to_answer(view: View, decision: int) -> int:
    """The decision itself, unless it is a roll that an auction must come before."""
    waiting = before_rolling(view) if decision == view.position.question_id else []
    return waiting[0].id if waiting else decision


def lowest_reserve(view: View, lot: Goods) -> int:
    step = view.edition.prices.bid_step
    if holdings.owed(view.position, view.me.seat):
        return -(-bank_price(view.edition, lot) // step) * step
    return step


def is_limited(view: View, auction: Auction) -> bool:
    """Whether each bidder is held to a fair price."""
    return view.options.deals == "fair" and not auction.for_bank


def fair_bids(view: View, auction: Auction, bidder: Seat) -> range:
    """The prices, from the reserve up, at which a producer's lot may go to this bidder."""
    step = view.edition.prices.bid_step
    cash = fairness.fair_cash(view.edition, view.position, Deal.of_sale(auction, bidder))
    return range(max(auction.minimum, cash.start + -cash.start % step), cash.stop, step)


def open_bids(view: View, auction: Auction) -> range:
    """The bids that the auction would take from the viewer, whatever their cash."""
    step, lowest = view.edition.prices.bid_step, lowest_bid(view.edition, auction)
    if not is_limited(view, auction):
        return range(lowest, sys.maxsize, step)
    fair = fair_bids(view, auction, view.me.seat)
    return range(max(lowest, fair.start), fair.stop, step)


def bid_up_to(view: View, auction: Auction, most: int) -> Bid | Pass:
    """The answer that pays as little as it must, and no more than `most`."""
    bids = open_bids(view, auction)
    most = min(most, holdings.spendable(view, auction.id), bids.stop - 1)
    most -= most % view.edition.prices.bid_step
    lowest = bids.start
    if most < lowest:
        return Pass(auction.id)
    return (
        Bid(auction.id, most) if view.options.auction == "sealed" else Bid(auction.id, lowest, most)
    )


def check_put_up(view: View, action: PutUp) -> None:
    seat = view.me.seat
    holdings.check_free_to_deal(view)
    holdings.check_holds(view, seat, action.lot, holdings.tradable(view.position, seat))
    if len(action.lot) != 1:
        raise Refused("Auction one card, one location or one company at a time.")
    if len(holdings.lots(view.position, seat)) >= MOST_AUCTIONS:
        raise Refused("You have {most} auctions running. Wait for one to end.", most=MOST_AUCTIONS)
    _check_step(view.edition, action.reserve)
    if action.reserve < (lowest := lowest_reserve(view, action.lot)):
        raise Refused("Set a reserve of at least {price}.", price=money(lowest))
    if view.options.deals == "fair":
        _check_saleable(view, Auction(0, action.lot, seat, for_bank=False, minimum=lowest), action)


def _check_saleable(view: View, auction: Auction, action: PutUp) -> None:
    """Refuse an auction whose lot nobody may buy, so that nobody is asked to bid for it."""
    others = (one.seat for one in view.position.playing if one.seat != auction.host)
    tops = [bids[-1] for seat in others if (bids := fair_bids(view, auction, seat))]
    if not tops:
        advice = phrase(
            "This table plays fair deals, and nobody may buy that from you just now, at any price."
        )
    elif action.reserve > max(tops):
        advice = phrase(
            "This table plays fair deals, and nobody may pay you that much. "
            "Set a reserve of {price} at most.",
            price=money(max(tops)),
        )
    else:
        return
    raise Refused(sentences(advice, fairness.SEE_RULES))


def put_up(play: Play, seat: Seat, action: PutUp) -> None:
    play.put(copy_with(play[seat], last_auctioned_on=play.position.turn_number))
    auction = Auction(play.new_id(), action.lot, seat, for_bank=False, minimum=action.reserve)
    if is_limited(view := play.view(seat), auction):
        # Nobody waits for a producer who may not buy the lot.
        others = (one.seat for one in play.position.playing if one.seat != seat)
        barred = tuple(other for other in others if not fair_bids(view, auction, other))
        auction = copy_with(auction, answered=barred)
    _open(play, auction)


def put_up_drawn_card(play: Play, lot: Goods) -> None:
    if play.options.turns == "long":
        play.resolved()
        number = play.new_id()
    else:
        play.ask(UnderAuction())
        number = play.position.question_id
    step = play.edition.prices.bid_step
    _open(play, Auction(number, lot, play.position.turn, for_bank=True, minimum=step))


def check_bid(view: View, action: Bid) -> None:
    auction = _bidding_in(view, action.auction)
    top = _top(action)
    if action.maximum is not None and view.options.auction == "sealed":
        raise Refused("In a sealed auction your bid is your secret maximum. Give just one amount.")
    if top < action.amount:
        raise Refused("Your maximum cannot be below your bid.")
    if auction.leader == view.seat:
        if action.maximum is None:
            raise Refused("You already lead, at {price}.", price=money(auction.price))
        if top < auction.price:
            raise Refused(
                "Your bid of {price} stands. A maximum cannot be lower.", price=money(auction.price)
            )
    elif action.amount < (lowest := lowest_bid(view.edition, auction)):
        raise Refused("Bid at least {price}, or pass.", price=money(lowest))
    _check_step(view.edition, action.amount)
    _check_step(view.edition, top)
    if top == view.maximum(auction.id):
        raise Refused("Your maximum is already {price}.", price=money(top))
    if is_limited(view, auction):
        for amount in (top,) if auction.leader == view.seat else (action.amount, top):
            _check_fair(view, auction, amount)
    holdings.check_cash(view, top, but_for=auction.id)


def _check_fair(view: View, auction: Auction, amount: int) -> None:
    if amount in fair_bids(view, auction, view.me.seat):
        return
    bids = open_bids(view, auction)
    if bids:
        advice = phrase(
            "You may bid from {least} to {most}.", least=money(bids[0]), most=money(bids[-1])
        )
    elif auction.leader == view.seat:
        advice = phrase("You can go no higher.")
    else:
        advice = phrase("No bid is open to you here.")
    why = fairness.too_good(view, Deal.of_sale(auction, view.me.seat, amount))
    raise Refused(sentences(why, advice, fairness.SEE_RULES), about=auction.host)


def bid(play: Play, seat: Seat, action: Bid) -> None:
    auction = play.position.auction(action.auction)
    if play.options.auction == "sealed":
        _set_maximum(play, auction, seat, action.amount)
        _answer(play, auction, seat)
    elif auction.leader == seat:
        _set_maximum(play, auction, seat, _top(action))
    else:
        _challenge(play, auction, seat, action)


def check_pass(view: View, action: Pass) -> None:
    auction = _bidding_in(view, action.auction)
    if auction.leader == view.seat:
        raise Refused("You lead this auction, and a public bid cannot be taken back.")
    if view.seat in auction.answered and view.maximum(auction.id) is None:
        raise Refused("You have already passed.")


def pass_(play: Play, seat: Seat, action: Pass) -> None:
    auction = play.position.auction(action.auction)
    _set_maximum(play, auction, seat, None)
    _answer(play, auction, seat)


def cancel_bids(play: Play, seat: Seat) -> None:
    """A sealed bid becomes a pass, unseen. An open auction that the seat led starts again."""
    for auction in play.position.auctions:
        _cancel_bid(play, auction, seat)


def lower_bids(play: Play, seat: Seat, charge: int) -> None:
    """Free the cash for a charge from a seat's bids, the newest first.

    Secret maximums give way before any public bid, whose cancelling would otherwise tell of them.
    """
    step = play.edition.prices.bid_step

    def newest_first_while_short() -> Iterator[tuple[Maximum, Auction, int]]:
        for bid in reversed(own(play.maximums, seat)):
            held = sum(other.amount for other in own(play.maximums, seat))
            if (short := charge + held - play[seat].cash) > 0:
                yield bid, play.position.auction(bid.auction), short

    for bid, auction, short in newest_first_while_short():
        amount = max((bid.amount - short) // step * step, auction.price)
        if auction.leader == seat or amount >= open_bids(play.view(seat), auction).start:
            lower = Maximum(auction.id, seat, amount)
            play.maximums = tuple([lower if one is bid else one for one in play.maximums])
        else:
            _cancel_bid(play, auction, seat)
    for _, auction, _ in newest_first_while_short():
        _cancel_bid(play, auction, seat)


def _cancel_bid(play: Play, auction: Auction, seat: Seat) -> None:
    _set_maximum(play, auction, seat, None)
    if auction.leader == seat:
        _update(play, copy_with(auction, leader=None, price=0, answered=()))
        play.tell(BiddingRestarted(seat, auction.lot))


def cancel(play: Play, auction: Auction) -> None:
    _remove(play, auction)
    if auction.for_bank:
        play.box(auction.lot)
    play.tell(AuctionEnded(auction, "cancelled"))


def settle(play: Play) -> bool:
    """End one auction that has lost its lot or has all its answers. False if there is none."""
    position = play.position
    if not position.auctions:
        return False
    for auction in reversed(position.auctions):
        if not auction.for_bank and auction.lot in _lost(position, auction.host):
            cancel(play, auction)
            return True
    for auction in position.auctions:
        # The lot may be the very card that its seller must give up.
        on_hold = not auction.for_bank and holdings.must_give_up(position, auction.host)
        if not on_hold and not awaited(play.edition, position, auction):
            _close(play, auction)
            return True
    return False


def _lost(position: Position, seat: Seat) -> Goods:
    """What the seat has put up for auction and no longer holds."""
    return holdings.lots(position, seat) - position.producers[seat].goods


def _challenge(play: Play, auction: Auction, seat: Seat, action: Bid) -> None:
    """Bid against the leader's maximum, which holds on a tie because it came first."""
    step, top = play.edition.prices.bid_step, _top(action)
    rival = next((bid for bid in play.maximums if bid.auction == auction.id), None)
    if rival and rival.amount >= top:
        leader, price = rival.seat, min(rival.amount, top + step)
        play.tell(Outbid(seat, leader, auction.lot, price))
    else:
        leader, price = seat, max(action.amount, rival.amount + step if rival else 0)
        if rival:
            _set_maximum(play, auction, rival.seat, None)
        _set_maximum(play, auction, seat, top)
        play.tell(Raised(seat, auction.lot, price))
    passed = tuple(other for other in auction.answered if other != seat)
    _update(play, copy_with(auction, leader=leader, price=price, answered=passed))


def _close(play: Play, auction: Auction) -> None:
    tops = {bid.seat: bid.amount for bid in play.maximums if bid.auction == auction.id}
    _remove(play, auction)
    if isinstance(play.position.question, UnderAuction) and not play.position.drawn_lots:
        play.resolved()
    if not tops:
        if auction.for_bank:
            play.box(auction.lot)
        else:
            play.deny(auction.host, auction.lot)
        play.tell(AuctionEnded(auction, "unsold"))
        return
    least = dict.fromkeys(tops, auction.minimum)
    if is_limited(view := play.view(auction.host), auction):
        # Other deals may have moved a bidder's limits since the bid was made.
        fair = {seat: fair_bids(view, auction, seat) for seat in tops}
        least = {seat: max(auction.price, bids.start) for seat, bids in fair.items()}
        tops = {seat: min(tops[seat], bids[-1]) for seat, bids in fair.items() if bids}
        tops = {seat: top for seat, top in tops.items() if top >= least[seat]}
        if not tops:
            play.deny(auction.host, auction.lot)
            play.tell(AuctionEnded(auction, "unfair"))
            return
    # The sort is stable, so a tie goes to the next bidder in turn order.
    in_turn = [one.seat for one in play.position.after(auction.host) if one.seat in tops]
    winner, *others = sorted(in_turn, key=lambda seat: -tops[seat])
    if others:
        price = min(tops[winner], tops[others[0]] + play.edition.prices.bid_step)
    else:
        price = auction.price
    price = max(price, least[winner])
    if not auction.for_bank:
        # The seller may have fallen into debt since setting the reserve.
        debtor = holdings.owed(play.position, auction.host)
        if debtor and price < bank_price(play.edition, auction.lot):
            play.tell(AuctionEnded(auction, "cancelled"))
            return
        fairness.record(play, Deal.of_sale(auction, winner, price))
        play.take(auction.host, auction.lot)
    play.give(winner, auction.lot)
    play.pay(winner, None if auction.for_bank else auction.host, price)
    contest = None
    if others and play.version >= 2:
        rest = tuple(seat for seat in in_turn if seat in others[1:])
        contest = Contest(others[0], rest, tie=tops[others[0]] == tops[winner])
    play.tell(AuctionWon(auction, winner, price, contest=contest))


def _top(action: Bid) -> int:
    return action.amount if action.maximum is None else action.maximum


def _bidding_in(view: View, auction_id: int) -> Auction:
    auction = view.position.auction(auction_id)
    if auction.host == view.seat:
        raise Refused("You put this up for auction, so only the others may bid.")
    return auction


def _check_step(edition: Edition, amount: int) -> None:
    step = edition.prices.bid_step
    if amount % step:
        below = max(step, amount - amount % step)
        raise Refused(
            "Bids go in steps of {step}. Try {lower} or {higher}.",
            step=money(step),
            lower=money(below),
            higher=money(below + step),
        )


def _answer(play: Play, auction: Auction, seat: Seat) -> None:
    if seat not in auction.answered:
        _update(play, copy_with(auction, answered=(*auction.answered, seat)))
        play.tell(Answered(seat, auction.id))


def _set_maximum(play: Play, auction: Auction, seat: Seat, amount: int | None) -> None:
    maximums = [bid for bid in play.maximums if bid.seat != seat or bid.auction != auction.id]
    if amount is not None:
        maximums.append(Maximum(auction.id, seat, amount))
    play.maximums = tuple(maximums)


def _open(play: Play, auction: Auction) -> None:
    play.position = copy_with(play.position, auctions=(*play.position.auctions, auction))
    play.tell(AuctionOpened(auction))


def _update(play: Play, auction: Auction) -> None:
    auctions = [auction if old.id == auction.id else old for old in play.position.auctions]
    play.position = copy_with(play.position, auctions=tuple(auctions))


def _remove(play: Play, auction: Auction) -> None:
    auctions = [old for old in play.position.auctions if old.id != auction.id]
    play.position = copy_with(play.position, auctions=tuple(auctions))
    play.maximums = tuple([bid for bid in play.maximums if bid.auction != auction.id])
