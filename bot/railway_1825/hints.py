"""A hint in words: how `Magnate` would finish a turn, and its reason for each step."""

from functools import partial
from random import Random

from bot.game.parts import Hint
from bot.railway_1825 import stored_drafts
from bot.railway_1825.context import TableView
from bot.railway_1825.formatting import city_name, place_name
from bot.railway_1825.narration import narrate
from bot.railway_1825.plan_words import left_out_in_words
from engine.core import long_work
from engine.core.words import money, roughly
from engine.railway_1825 import Magnate, View
from engine.railway_1825 import actions as do
from engine.railway_1825.magnate import reasons as why


def hint(table: TableView, decision: int, draft: str = "") -> Hint[do.Move]:
    """The steps of the player's draft are kept, and are posted with the rest."""
    sketch, left_out = stored_drafts.replay(table.view, draft)
    # Near ties fall by this seed, which unlike the table's is no secret.
    steps = long_work.result_of("hint", partial(Magnate(Random(decision)).advise, sketch))
    advice = [line for step in steps if (line := _line(sketch.view, step))]
    lines = ["💡 " + "\n".join(advice or ["**End the turn.** There is nothing more to do."])]
    if drafted := narrate(table, sketch.events):
        lines += ["-# **Do it** also posts your draft:", *(f"> {line}" for line in drafted)]
    lines += filter(None, [left_out_in_words(table.view, left_out)])
    turn = do.Turn((*sketch.actions, *(step.action for step in steps)))
    return Hint(decision, turn, "\n".join(lines))


def _line(view: View, step: why.Step) -> str:
    move = _move(view, step)
    return move and f"**{move}** {_reason(step)}".rstrip()


def _move(view: View, step: why.Step) -> str:
    """A step in full, or nothing if it only moves the turn along."""
    match step:
        case _, why.Trade(price):
            return _trade(view, step.action, money(price))
        case do.EndTurn(), why.NoPurchase():
            return "Buy nothing."
        case do.Lay(hex_, tile), why.Builds(cost=0):
            return f"Lay tile {tile} on {place_name(view, hex_)}."
        case do.Lay(hex_, tile), why.Builds(cost):
            return f"Lay tile {tile} on {place_name(view, hex_)} for {money(cost)}."
        case do.EndBuild(), why.NothingToBuild():
            return "Finish building."
        case do.PlaceToken(city), why.Builds(cost):
            return f"Put a token in {city_name(view, city)} for {money(cost)}."
        case do.ChooseHome(city), _:
            return f"Make {city_name(view, city)} the home city."
        case do.Lease(train), _:
            return f"Lease a {train}-train for {money(view.setup.edition.lease_price)}."
        case do.Run(), why.BestRun(revenue):
            return f"Run for {money(revenue)}."
        case do.Dividend(pay), _:
            return "Pay out." if pay else "Withhold."
        case do.BuyTrain(train), _:
            return f"Buy a {train}-train for {money(view.setup.trains[train].price)}."
        case do.OfferForTrain(seller, train, price), _:
            return f"Buy {seller}'s {train}-train for {money(price)}."
        case do.EndTurn(), why.TrainGains():
            return "Keep the rest of the treasury."
        case do.Answer(accept), _ if offer := view.turn.offer:
            if not accept:
                return "Decline the offer."
            buyer, paid = view.turn.company, money(offer.price)
            return f"Sell {offer.seller}'s {offer.train}-train to {buyer} for {paid}."
        case do.Discard(company, train), _:
            return f"Discard {company}'s {train}-train."
        case _:
            return ""


def _trade(view: View, action: do.Action, price: str) -> str:
    match action:
        case do.Start(name, par):
            return f"Start {name} at {money(par)}, paying {price}."
        case do.Buy(name, "pool"):
            return f"Buy {view.setup.charters[name].share}% of {name} from the pool for {price}."
        case do.Buy(name):
            return f"Buy {view.setup.charters[name].share}% of {name} for {price}."
        case do.Sell(name, percent):
            return f"Sell {percent}% of {name} for {price}."
        case do.BuyPrivate(name):
            return f"Buy the private {name} for {price}."
        case do.SellPrivate(name):
            return f"Sell the private {name} for {price}."
        case _:
            return ""


def _reason(step: why.Step) -> str:
    match step:
        case _, why.Trade() as trade:
            return _why_trade(trade, is_sale=isinstance(step.action, do.Sell | do.SellPrivate))
        case _, why.NoPurchase("with cash"):
            return "The forecast favours keeping your cash for what comes on sale later."
        case _, why.NoPurchase("by selling"):
            return "Nothing on sale is worth selling your shares for."
        case _, why.NoPurchase():
            return "Nothing that you can afford should bring in more than it costs."
        case _, why.Builds(now=now) if now > 0:
            return f"It adds about {roughly(now)} to the run."
        case _, why.Builds(soon=soon) if soon > 0:
            return f"With the next train, it adds about {roughly(soon)} to the run."
        case _, why.Builds():
            return "It opens the way to better runs later."
        case _, why.NothingToBuild():
            return "No tile or token is worth adding."
        case _, why.LeaseEarns(revenue):
            return f"It adds about {roughly(revenue)} to the run."
        case do.Dividend(pay=True), why.Payout(due):
            return f"You get {money(round(due))}, and withholding would gain you too little."
        case _, why.Payout(lead=lead):
            return f"A fuller treasury should gain you about {roughly(lead)} on your rivals."
        case _, why.TrainNeeded():
            return "The company needs one to earn."
        case do.EndTurn(), why.TrainGains():
            return "Another train would not pay now."
        case do.Answer(accept=False), why.TrainGains():
            return "It would gain you too little on your rivals."
        case _, why.TrainGains(lead):
            return f"It should gain you about {roughly(lead)} on your rivals."
        case _, why.SellerWeakened():
            return "The price is below a new train's, or your company would miss it."
        case do.Discard(), _:
            return "It is the cheapest."
        case do.ChooseHome(), _:
            return "The computer has no preference."
        case _:
            return ""


def _why_trade(trade: why.Trade, *, is_sale: bool) -> str:
    value = roughly(trade.value)
    match trade.purpose:
        case "limit":
            return "You are over the certificate limit, and this loses the least."
        case "purchase":
            return "It frees cash or room for the purchase."
        case "control":
            return f"It should bring in about {value} by the end, and helps you direct the company."
        case "profit" if is_sale:
            return f"Kept, it would bring in only about {value}."
        case "profit":
            return f"It should bring in about {value} by the end."
