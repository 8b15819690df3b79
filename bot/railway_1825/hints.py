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
from engine.core.money import money, roughly
from engine.core.phrases import Phrase, Text, joined, lines, phrase, sentences
from engine.railway_1825 import Magnate, View
from engine.railway_1825 import actions as do
from engine.railway_1825.magnate import reasons as why


def hint(table: TableView, decision: int, draft: str = "") -> Hint[do.Move]:
    """The steps of the player's draft are kept, and are posted with the rest."""
    sketch, left_out = stored_drafts.replay(table.view, draft)
    # Near ties fall by this seed, which unlike the table's is no secret.
    steps = long_work.result_of("hint", partial(Magnate(Random(decision)).advise, sketch))
    advice = [line for step in steps if (line := _line(sketch.view, step))]
    idle = phrase("**End the turn.** There is nothing more to do.")
    notes: list[Text] = [joined(" ", ["💡", lines(*(advice or [idle]))])]
    if drafted := narrate(table, sketch.events):
        notes += [phrase("-# **Do it** also posts your draft:"), *(f"> {line}" for line in drafted)]
    turn = do.Turn((*sketch.actions, *(step.action for step in steps)))
    return Hint(decision, turn, lines(*notes, left_out_in_words(table.view, left_out)))


def _line(view: View, step: why.Step) -> Text | None:
    move = _move(view, step)
    return move and sentences(joined("", ["**", move, "**"]), _reason(step))


def _move(view: View, step: why.Step) -> Phrase | None:
    """A step in full, or nothing if it only moves the turn along."""
    match step:
        case _, why.Trade(price):
            return _trade(view, step.action, money(price))
        case do.EndTurn(), why.NoPurchase():
            return phrase("Buy nothing.")
        case do.Lay(hex_, tile), why.Builds(cost=0):
            return phrase("Lay tile {tile} on {place}.", tile=tile, place=place_name(view, hex_))
        case do.Lay(hex_, tile), why.Builds(cost):
            return phrase(
                "Lay tile {tile} on {place} for {price}.",
                tile=tile,
                place=place_name(view, hex_),
                price=money(cost),
            )
        case do.EndBuild(), why.NothingToBuild():
            return phrase("Finish building.")
        case do.PlaceToken(city), why.Builds(cost):
            return phrase(
                "Put a token in {place} for {price}.",
                place=city_name(view, city),
                price=money(cost),
            )
        case do.ChooseHome(city), _:
            return phrase("Make {place} the home city.", place=city_name(view, city))
        case do.Lease(train), _:
            return phrase(
                "Lease a {train}-train for {price}.",
                train=train,
                price=money(view.setup.edition.lease_price),
            )
        case do.Run(), why.BestRun(revenue):
            return phrase("Run for {revenue}.", revenue=money(revenue))
        case do.Dividend(pay), _:
            return phrase("Pay out.") if pay else phrase("Withhold.")
        case do.BuyTrain(train), _:
            return phrase(
                "Buy a {train}-train for {price}.",
                train=train,
                price=money(view.setup.trains[train].price),
            )
        case do.OfferForTrain(seller, train, price), _:
            return phrase(
                "Buy {seller}'s {train}-train for {price}.",
                seller=seller,
                train=train,
                price=money(price),
            )
        case do.EndTurn(), why.TrainGains():
            return phrase("Keep the rest of the treasury.")
        case do.Answer(accept), _ if offer := view.turn.offer:
            if not accept:
                return phrase("Decline the offer.")
            buyer, paid = view.turn.company, money(offer.price)
            return phrase(
                "Sell {seller}'s {train}-train to {buyer} for {price}.",
                seller=offer.seller,
                train=offer.train,
                buyer=buyer,
                price=paid,
            )
        case do.Discard(company, train), _:
            return phrase("Discard {company}'s {train}-train.", company=company, train=train)
        case _:
            return None


def _trade(view: View, action: do.Action, price: Phrase) -> Phrase | None:
    match action:
        case do.Start(name, par):
            return phrase(
                "Start {company} at {par}, paying {price}.",
                company=name,
                par=money(par),
                price=price,
            )
        case do.Buy(name, "pool"):
            return phrase(
                "Buy {percent}% of {company} from the pool for {price}.",
                percent=view.setup.charters[name].share,
                company=name,
                price=price,
            )
        case do.Buy(name):
            return phrase(
                "Buy {percent}% of {company} for {price}.",
                percent=view.setup.charters[name].share,
                company=name,
                price=price,
            )
        case do.Sell(name, percent):
            return phrase(
                "Sell {percent}% of {company} for {price}.",
                percent=percent,
                company=name,
                price=price,
            )
        case do.BuyPrivate(name):
            return phrase("Buy the private {private} for {price}.", private=name, price=price)
        case do.SellPrivate(name):
            return phrase("Sell the private {private} for {price}.", private=name, price=price)
        case _:
            return None


def _reason(step: why.Step) -> Phrase | None:
    match step:
        case _, why.Trade() as trade:
            return _why_trade(trade, is_sale=isinstance(step.action, do.Sell | do.SellPrivate))
        case _, why.NoPurchase("with cash"):
            return phrase("The forecast favours keeping your cash for what comes on sale later.")
        case _, why.NoPurchase("by selling"):
            return phrase("Nothing on sale is worth selling your shares for.")
        case _, why.NoPurchase():
            return phrase("Nothing that you can afford should bring in more than it costs.")
        case _, why.Builds(now=now) if now > 0:
            return phrase("It adds about {sum} to the run.", sum=roughly(now))
        case _, why.Builds(soon=soon) if soon > 0:
            return phrase("With the next train, it adds about {sum} to the run.", sum=roughly(soon))
        case _, why.Builds():
            return phrase("It opens the way to better runs later.")
        case _, why.NothingToBuild():
            return phrase("No tile or token is worth adding.")
        case _, why.LeaseEarns(revenue):
            return phrase("It adds about {sum} to the run.", sum=roughly(revenue))
        case do.Dividend(pay=True), why.Payout(due):
            return phrase(
                "You get {sum}, and withholding would gain you too little.", sum=money(round(due))
            )
        case _, why.Payout(lead=lead):
            return phrase(
                "A fuller treasury should gain you about {sum} on your rivals.", sum=roughly(lead)
            )
        case _, why.TrainNeeded():
            return phrase("The company needs one to earn.")
        case do.EndTurn(), why.TrainGains():
            return phrase("Another train would not pay now.")
        case do.Answer(accept=False), why.TrainGains():
            return phrase("It would gain you too little on your rivals.")
        case _, why.TrainGains(lead):
            return phrase("It should gain you about {sum} on your rivals.", sum=roughly(lead))
        case _, why.SellerWeakened():
            return phrase("The price is below a new train's, or your company would miss it.")
        case do.Discard(), _:
            return phrase("It is the cheapest.")
        case do.ChooseHome(), _:
            return phrase("The computer has no preference.")
        case _:
            return None


def _why_trade(trade: why.Trade, *, is_sale: bool) -> Phrase:
    value = roughly(trade.value)
    match trade.purpose:
        case "limit":
            return phrase("You are over the certificate limit, and this loses the least.")
        case "purchase":
            return phrase("It frees cash or room for the purchase.")
        case "control":
            return phrase(
                "It should bring in about {sum} by the end, and helps you direct the company.",
                sum=value,
            )
        case "profit" if is_sale:
            return phrase("Kept, it would bring in only about {sum}.", sum=value)
        case "profit":
            return phrase("It should bring in about {sum} by the end.", sum=value)
