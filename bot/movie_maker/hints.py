"""A hint in words: the move that `Strong` would make, and its reason."""

from functools import partial

from bot.game.parts import Hint
from bot.messages.text import plain
from bot.movie_maker import estimates, goods, summaries
from bot.movie_maker.context import TableView
from engine.core import long_work
from engine.core.money import brief, roughly
from engine.core.phrases import Text, phrase, sentences
from engine.movie_maker import Strong, View, debts, films
from engine.movie_maker import actions as do
from engine.movie_maker import reasons as why
from engine.movie_maker.auctions import first_to_answer, open_bids
from engine.movie_maker.names import card_name, describe, locations
from engine.movie_maker.promised_cash import free_to_bid
from engine.movie_maker.state import Auction, Goods, Offer, ToBuy, one_card
from engine.movie_maker.strong import MOST_TIMES_FACE
from engine.movie_maker.worth import bank_price, loan, repayment

_CEILING = phrase("The computer stops at {times} times face value.", times=MOST_TIMES_FACE)


def hint(table: TableView, decision: int, _draft: str = "") -> Hint[do.Action]:
    view = table.view
    decision = first_to_answer(view, decision)
    action, reason = long_work.result_of("hint", partial(Strong().advise, view, decision))
    lines = [f"💡 **{table.say(_move(table, action))}**", table.say(_reason(table, action, reason))]
    return Hint(decision, action, "\n".join(lines + estimates.warning(table, action)))


def _move(table: TableView, action: do.Action) -> Text:
    """The whole of a move, since its button asks for no confirmation."""
    view, edition = table.view, table.view.edition
    named = partial(goods.with_card_kinds, edition)
    match action:
        case do.Buy() | do.Decline():
            return _purchase(view, action)
        case do.Bid(auction, amount, maximum):
            lot = named(view.position.auction(auction).lot)
            if maximum and maximum > amount:
                return phrase(
                    "Bid {amount} for {lot}, with a secret maximum of {maximum}.",
                    amount=brief(amount),
                    lot=lot,
                    maximum=brief(maximum),
                )
            return phrase("Bid up to {amount} for {lot}.", amount=brief(amount), lot=lot)
        case do.Pass(auction):
            return phrase("Pass on {goods}.", goods=named(view.position.auction(auction).lot))
        case do.Accept(number) | do.Reject(number):
            return _answer(table, view.position.offer(number), isinstance(action, do.Accept))
        case do.Propose(to, get=wanted, cash=cash):
            return phrase(
                "Offer {player} {cash} for {goods}.",
                player=plain(table.row.names[to]),
                cash=brief(cash),
                goods=named(wanted),
            )
        case do.PutUp(lot, reserve):
            return phrase(
                "Auction your {goods}, from {reserve}.", goods=named(lot), reserve=brief(reserve)
            )
        case do.MakeFilm(story, director, man, woman):
            film = films.cast(action)
            crew = describe(edition, Goods((director, man, woman)))
            return phrase(
                "Make {film} with {crew}: {earnings}.",
                film=card_name(edition.cards[story]),
                crew=crew,
                earnings=summaries.value_and_income(edition, view.me, film),
            )
        case do.Sell(sold):
            return phrase(
                "Sell {goods} to the bank for {price}.",
                goods=named(sold),
                price=brief(bank_price(edition, sold)),
            )
        case do.Borrow(story):
            film = films.film_of(view.me, story)
            return phrase(
                "Borrow {loan} on {film}, which earns and scores nothing until you repay "
                "{repayment}.",
                loan=brief(loan(edition, film)),
                film=summaries.film_title(table, film),
                repayment=brief(repayment(edition, film)),
            )
        case do.Retake(pay):
            if pay:
                return phrase("Pay {retake} for the retake.", retake=brief(edition.prices.retake))
            return (
                phrase("Miss two rolls.")
                if view.options.turns == "long"
                else phrase("Miss two turns.")
            )
        case do.GiveUp(card):
            return phrase("Give up {goods}.", goods=named(one_card(card)))
        case do.PlaceOscar(story):
            film = films.film_of(view.me, story)
            return phrase("Give the Oscar to {film}.", film=summaries.film_title(table, film))
        case _:
            return phrase("Roll.", context="advice to roll the dice")


def _purchase(view: View, action: do.Buy | do.Decline) -> Text:
    question = view.position.question
    assert isinstance(question, ToBuy)
    name = goods.with_card_kinds(view.edition, question.goods)
    if isinstance(action, do.Decline):
        return (
            phrase("Let {goods} go to auction.", goods=name)
            if question.goods.cards
            else phrase("Do not buy {goods}.", goods=name)
        )
    if question.goods.locations:
        name = locations(action.count)
    return phrase(
        "Buy {goods} for {price}.", goods=name, price=brief(question.price * action.count)
    )


def _answer(table: TableView, offer: Offer, accepts: bool) -> Text:
    maker = plain(table.row.names[offer.maker])
    if not accepts:
        return phrase("Decline {maker}'s offer.", maker=maker)
    gets, gives = (goods.with_card_kinds(table.view.edition, *side[1:]) for side in offer.sides())
    return phrase(
        "Accept {maker}'s offer: you get {gets}, and give {gives}.",
        maker=maker,
        gets=gets,
        gives=gives,
    )


def _reason(table: TableView, action: do.Action, reason: why.Reason) -> Text:
    view = table.view
    match reason, action:
        case why.BidLimit(), do.Bid():
            return _why_bid(view, action.auction, reason)
        case why.BidLimit(), do.Pass():
            return _why_pass(view, view.position.auction(action.auction), reason)
        case why.Gains(mine), do.Accept() | do.Reject():
            gains = estimates.gains_in_words(table, view.position.offer(action.offer), reason)
            is_too_little = isinstance(action, do.Reject) and mine > 0
            return sentences(gains, phrase("Your share is too small.")) if is_too_little else gains
        case why.Overpriced(ceiling), _:
            return sentences(
                phrase("It asks over {sum} of your cash.", sum=brief(ceiling)), _CEILING
            )
        case why.BetterBuyer(brings, resale), _:
            if brings <= 0:
                return phrase("It asks more than it is worth to you.")
            return phrase(
                "It brings you about {brings}, and another producer might pay {resale}.",
                brings=roughly(brings),
                resale=roughly(resale),
            )
        case why.Adds(amount), do.Buy():
            return phrase(
                "It should add about {amount} to your final score.", amount=roughly(amount)
            )
        case why.Adds(amount), _:
            return _why_not_buy(view, amount)
        case why.ForResale(), _:
            return phrase("You hardly need it, but a rival lacks one and can pay you well for it.")
        case why.LocationsCount(), do.Sell():
            return phrase("You need cash for these locations, and would miss this the least.")
        case why.LocationsCount(), _:
            return phrase(
                "Locations limit how many films you can make, and unused ones keep their value."
            )
        case why.TooPoor(free), _:
            return phrase("You have only {free} free.", free=brief(free))
        case why.TimeLeft(rolls), do.Retake(pay=True):
            return phrase(
                "You can spare it, and two of your {number} or so rolls are worth more.",
                number=round(rolls),
            )
        case why.TimeLeft(can_spare=True), _:
            return phrase("The game is nearly over, so the cash is worth more than the rolls.")
        case why.TimeLeft(), _:
            return phrase("With only {cash}, you cannot spare the cash.", cash=brief(view.me.cash))
        case why.LeastMissed(loss), _ if loss <= 0:
            return phrase("Your films would not miss it.")
        case why.LeastMissed(loss), do.Sell():
            return phrase(
                "You are {short} short. This costs your final score about {loss}, the least "
                "for what it fetches.",
                short=brief(debts.shortfall(view.position, view.me.seat)),
                loss=roughly(loss),
            )
        case why.LeastMissed(loss), _:
            return phrase(
                "You would miss it least: it costs your final score about {loss}.",
                loss=roughly(loss),
            )
        case why.FurthestFromFlop(), _:
            return phrase("A flop takes your newest film, so an older one is safer.")
        case why.FilmTiming(gain), _:
            return _why_now_or_later(gain)
        case why.SpareCard(gain), do.PutUp():
            return phrase(
                "A rival lacks one, and at that price you gain about {gain}.", gain=roughly(gain)
            )
        case why.SpareCard(gain), _:
            return phrase(
                "They have a spare, and at that price you gain about {gain}.", gain=roughly(gain)
            )
        case why.RaisesCash(short), do.MakeFilm():
            return phrase(
                "You are {short} short, and can then borrow on the film.", short=brief(short)
            )
        case why.RaisesCash(short), do.Borrow():
            return phrase(
                "You are {short} short, and selling to the bank would not cover it.",
                short=brief(short),
            )
        case why.RaisesCash(short), _:
            return phrase(
                "You are {short} short, and this is the cheapest that you can sell.",
                short=brief(short),
            )
        case _, do.Reject():
            return phrase("You cannot accept it as things stand.")
        case _, do.Roll():
            return phrase("The computer would make no film or deal first.")
        case _:
            return phrase("Nothing better is open to you just now.")


def _why_not_buy(view: View, adds: float) -> Text:
    question = view.position.question
    assert isinstance(question, ToBuy)
    gain, price, cash = roughly(adds), brief(question.price), brief(view.me.cash)
    if adds <= 0:
        return phrase("It costs {price}, and would not help your films.", price=price)
    if adds <= question.price:
        return phrase(
            "It costs {price}, and would add only about {gain} to your final score.",
            price=price,
            gain=gain,
        )
    return phrase(
        "It would add about {gain} to your final score, but with {cash} in hand you "
        "will find better uses for {price}.",
        gain=gain,
        cash=cash,
        price=price,
    )


def _why_bid(view: View, auction: int, limit: why.BidLimit) -> Text:
    adds = phrase("It should add about {amount} to your final score.", amount=roughly(limit.adds))
    match limit.set_by:
        case "worth":
            return sentences(adds, phrase("Above that bid, your cash has better uses."))
        case "cash":
            return sentences(
                adds, phrase("You have only {free} free.", free=brief(free_to_bid(view, auction)))
            )
        case "ceiling":
            return sentences(adds, _CEILING)
        case "fairness":
            return sentences(adds, phrase("Fair deals allow no higher bid."))


def _why_pass(view: View, auction: Auction, limit: why.BidLimit) -> Text:
    if not (bids := open_bids(view, auction)):
        return phrase("No bid of yours would be a fair deal.")
    least, free = brief(bids.start), free_to_bid(view, auction.id)
    if free < bids.start:
        return phrase(
            "Bids start at {least}, and you have only {free} free.", least=least, free=brief(free)
        )
    if limit.set_by == "cash":
        return phrase("Bids start at {least}, which would take all your cash.", least=least)
    if limit.set_by == "ceiling":
        return sentences(phrase("Bids start at {least}.", least=least), _CEILING)
    return phrase("Bids start at {least}, and it is worth less than that to you.", least=least)


def _why_now_or_later(gain: float) -> Text:
    if gain > 0:
        return phrase(
            "On average, having it out gains you about {gain} on your next roll.",
            gain=roughly(gain),
        )
    if gain < 0:
        return phrase(
            "Your film can wait: on average, having it out costs {gain} on this roll.",
            gain=roughly(gain),
        )
    return phrase("Your film can wait: it would earn nothing on this roll.")
