"""A hint in words: the move that `Strong` would make, and its reason."""

from functools import partial

from bot.game.parts import Hint
from bot.messages.text import plain
from bot.movie_maker import estimates, goods, summaries
from bot.movie_maker.context import TableView
from engine.core import long_work
from engine.core.words import brief, count, roughly
from engine.movie_maker import Strong, View, debts, films
from engine.movie_maker import actions as do
from engine.movie_maker import reasons as why
from engine.movie_maker.auctions import first_to_answer, open_bids
from engine.movie_maker.promised_cash import free_to_bid
from engine.movie_maker.state import Auction, Offer, ToBuy, one_card
from engine.movie_maker.strong import MOST_TIMES_FACE
from engine.movie_maker.worth import bank_price, loan, repayment

_CEILING = f"The computer stops at {MOST_TIMES_FACE} times face value."


def hint(table: TableView, decision: int, _draft: str = "") -> Hint[do.Action]:
    view = table.view
    decision = first_to_answer(view, decision)
    action, reason = long_work.result_of("hint", partial(Strong().advise, view, decision))
    lines = [f"💡 **{_move(table, action)}**", _reason(table, action, reason)]
    return Hint(decision, action, "\n".join(lines + estimates.warning(table, action)))


def _move(table: TableView, action: do.Action) -> str:
    """The whole of a move, since its button asks for no confirmation."""
    view, edition = table.view, table.view.edition
    named = partial(goods.with_card_kinds, edition)
    match action:
        case do.Buy() | do.Decline():
            return _purchase(view, action)
        case do.Bid(auction, amount, maximum):
            lot = named(view.position.auction(auction).lot)
            if maximum and maximum > amount:
                return f"Bid {brief(amount)} for {lot}, with a secret maximum of {brief(maximum)}."
            return f"Bid up to {brief(amount)} for {lot}."
        case do.Pass(auction):
            return f"Pass on {named(view.position.auction(auction).lot)}."
        case do.Accept(number) | do.Reject(number):
            return _answer(table, view.position.offer(number), isinstance(action, do.Accept))
        case do.Propose(to, get=wanted, cash=cash):
            return f"Offer {plain(table.row.names[to])} {brief(cash)} for {named(wanted)}."
        case do.PutUp(lot, reserve):
            return f"Auction your {named(lot)}, from {brief(reserve)}."
        case do.MakeFilm(story, director, man, woman):
            film = films.cast(action)
            director, man, woman = (edition.cards[card].name for card in (director, man, woman))
            return (
                f"Make {edition.cards[story].name} with {director}, {man} and {woman}: "
                f"{summaries.value_and_income(edition, view.me, film)}."
            )
        case do.Sell(sold):
            return f"Sell {named(sold)} to the bank for {brief(bank_price(edition, sold))}."
        case do.Borrow(story):
            film = films.film_of(view.me, story)
            return (
                f"Borrow {brief(loan(edition, film))} on {summaries.film_title(table, film)}, "
                f"which earns and scores nothing until you repay {brief(repayment(edition, film))}."
            )
        case do.Retake(pay):
            if pay:
                return f"Pay {brief(edition.prices.retake)} for the retake."
            return "Miss two rolls." if view.options.turns == "long" else "Miss two turns."
        case do.GiveUp(card):
            return f"Give up {named(one_card(card))}."
        case do.PlaceOscar(story):
            film = films.film_of(view.me, story)
            return f"Give the Oscar to {summaries.film_title(table, film)}."
        case _:
            return "Roll."


def _purchase(view: View, action: do.Buy | do.Decline) -> str:
    question = view.position.question
    assert isinstance(question, ToBuy)
    name = goods.with_card_kinds(view.edition, question.goods)
    if isinstance(action, do.Decline):
        return f"Let {name} go to auction." if question.goods.cards else f"Do not buy {name}."
    if question.goods.locations:
        name = count(action.count, "location")
    return f"Buy {name} for {brief(question.price * action.count)}."


def _answer(table: TableView, offer: Offer, accepts: bool) -> str:
    maker = plain(table.row.names[offer.maker])
    if not accepts:
        return f"Decline {maker}'s offer."
    gets, gives = (goods.with_card_kinds(table.view.edition, *side[1:]) for side in offer.sides())
    return f"Accept {maker}'s offer: you get {gets}, and give {gives}."


def _reason(table: TableView, action: do.Action, reason: why.Reason) -> str:
    view = table.view
    match reason, action:
        case why.BidLimit(), do.Bid():
            return _why_bid(view, action.auction, reason)
        case why.BidLimit(), do.Pass():
            return _why_pass(view, view.position.auction(action.auction), reason)
        case why.Gains(mine), do.Accept() | do.Reject():
            gains = estimates.gains_in_words(table, view.position.offer(action.offer), reason)
            is_too_little = isinstance(action, do.Reject) and mine > 0
            return f"{gains} Your share is too small." if is_too_little else gains
        case why.Overpriced(ceiling), _:
            return f"It asks over {brief(ceiling)} of your cash. {_CEILING}"
        case why.BetterBuyer(brings, resale), _:
            if brings <= 0:
                return "It asks more than it is worth to you."
            return (
                f"It brings you about {roughly(brings)}, "
                f"and another producer might pay {roughly(resale)}."
            )
        case why.Adds(amount), do.Buy():
            return f"It should add about {roughly(amount)} to your final score."
        case why.Adds(amount), _:
            return _why_not_buy(view, amount)
        case why.ForResale(), _:
            return "You hardly need it, but a rival lacks one and can pay you well for it."
        case why.LocationsCount(), do.Sell():
            return "You need cash for these locations, and would miss this the least."
        case why.LocationsCount(), _:
            return "Locations limit how many films you can make, and unused ones keep their value."
        case why.TooPoor(free), _:
            return f"You have only {brief(free)} free."
        case why.TimeLeft(rolls), do.Retake(pay=True):
            return f"You can spare it, and two of your {round(rolls)} or so rolls are worth more."
        case why.TimeLeft(can_spare=True), _:
            return "The game is nearly over, so the cash is worth more than the rolls."
        case why.TimeLeft(), _:
            return f"With only {brief(view.me.cash)}, you cannot spare the cash."
        case why.LeastMissed(loss), _ if loss <= 0:
            return "Your films would not miss it."
        case why.LeastMissed(loss), do.Sell():
            return (
                f"You are {brief(debts.shortfall(view.position, view.me.seat))} short. "
                f"This costs your final score about {roughly(loss)}, the least for what it fetches."
            )
        case why.LeastMissed(loss), _:
            return f"You would miss it least: it costs your final score about {roughly(loss)}."
        case why.FurthestFromFlop(), _:
            return "A flop takes your newest film, so an older one is safer."
        case why.FilmTiming(gain), _:
            return _why_now_or_later(gain)
        case why.SpareCard(gain), do.PutUp():
            return f"A rival lacks one, and at that price you gain about {roughly(gain)}."
        case why.SpareCard(gain), _:
            return f"They have a spare, and at that price you gain about {roughly(gain)}."
        case why.RaisesCash(short), do.MakeFilm():
            return f"You are {brief(short)} short, and can then borrow on the film."
        case why.RaisesCash(short), do.Borrow():
            return f"You are {brief(short)} short, and selling to the bank would not cover it."
        case why.RaisesCash(short), _:
            return f"You are {brief(short)} short, and this is the cheapest that you can sell."
        case _, do.Reject():
            return "You cannot accept it as things stand."
        case _, do.Roll():
            return "The computer would make no film or deal first."
        case _:
            return "Nothing better is open to you just now."


def _why_not_buy(view: View, adds: float) -> str:
    question = view.position.question
    assert isinstance(question, ToBuy)
    gain, price, cash = roughly(adds), brief(question.price), brief(view.me.cash)
    if adds <= 0:
        return f"It costs {price}, and would not help your films."
    if adds <= question.price:
        return f"It costs {price}, and would add only about {gain} to your final score."
    return (
        f"It would add about {gain} to your final score, "
        f"but with {cash} in hand you will find better uses for {price}."
    )


def _why_bid(view: View, auction: int, limit: why.BidLimit) -> str:
    adds = f"It should add about {roughly(limit.adds)} to your final score."
    match limit.set_by:
        case "worth":
            return f"{adds} Above that bid, your cash has better uses."
        case "cash":
            return f"{adds} You have only {brief(free_to_bid(view, auction))} free."
        case "ceiling":
            return f"{adds} {_CEILING}"
        case "fairness":
            return f"{adds} Fair deals allow no higher bid."


def _why_pass(view: View, auction: Auction, limit: why.BidLimit) -> str:
    if not (bids := open_bids(view, auction)):
        return "No bid of yours would be a fair deal."
    least, free = brief(bids.start), free_to_bid(view, auction.id)
    if free < bids.start:
        return f"Bids start at {least}, and you have only {brief(free)} free."
    if limit.set_by == "cash":
        return f"Bids start at {least}, which would take all your cash."
    if limit.set_by == "ceiling":
        return f"Bids start at {least}. {_CEILING}"
    return f"Bids start at {least}, and it is worth less than that to you."


def _why_now_or_later(gain: float) -> str:
    if gain > 0:
        return f"On average, having it out gains you about {roughly(gain)} on your next roll."
    if gain < 0:
        return f"Your film can wait: on average, having it out costs {roughly(gain)} on this roll."
    return "Your film can wait: it would earn nothing on this roll."
