"""A plan in a line of words. They are for its player's eyes only."""

from bot.railway_1825.formatting import place_name
from engine.core.money import money
from engine.core.phrases import Text, lines, listed, phrase, sentences
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.plans import Steps
from engine.railway_1825.salvage import LeftOut


def plan_in_words(view: View, steps: Steps) -> Text:
    if words := [word for action in steps.actions if (word := _step(view, action, steps.best_run))]:
        return listed(words)
    if steps.company:
        return phrase("do nothing", context="a step of a plan")
    return phrase("pass", context="a step of a plan")


def left_out_in_words(view: View, left_out: LeftOut) -> Text:
    """A line for each step that no longer works, and one for those that were not reached."""
    notes: list[Text] = [
        sentences(phrase("⚠️ **Dropped:** {step}.", step=words), reason)
        for action, reason in left_out.dropped
        if (words := _step_in_brief(view, action))
    ]
    if later := [words for action in left_out.later if (words := _step_in_brief(view, action))]:
        notes.append(
            phrase(
                "**Not taken yet,** as you have a choice to make first: {steps}.",
                steps=listed(later),
            )
        )
    return lines(*notes)


def _step_in_brief(view: View, action: do.Action) -> Text | None:
    if isinstance(action, do.Run):
        return phrase("run", context="a step of a plan")
    return _step(view, action, best_run=False)


def _step(view: View, action: do.Action, best_run: bool) -> Text | None:
    """An item of a to-do list, which stands alone or follows a colon."""
    match action:
        case do.Start(company, par):
            return phrase(
                "start {company} at {par}",
                context="a step of a plan",
                company=company,
                par=money(par),
            )
        case do.Buy(company, "pool"):
            return phrase(
                "buy {company} from the pool", context="a step of a plan", company=company
            )
        case do.Buy(company):
            return phrase("buy {company}", context="a step of a plan", company=company)
        case do.Sell(company, percent):
            return phrase(
                "sell {percent}% of {company}",
                context="a step of a plan",
                percent=percent,
                company=company,
            )
        case do.BuyPrivate(private):
            return phrase("buy the private {private}", context="a step of a plan", private=private)
        case do.SellPrivate(private):
            return phrase("sell the private {private}", context="a step of a plan", private=private)
        case do.Lay(hex_, tile):
            return phrase(
                "lay tile {tile} on {place}",
                context="a step of a plan",
                tile=tile,
                place=place_name(view, hex_),
            )
        case do.PlaceToken(city) | do.ChooseHome(city):
            return phrase(
                "put a token in {place}", context="a step of a plan", place=place_name(view, city)
            )
        case do.Run() if best_run:
            return phrase("run the best routes", context="a step of a plan")
        case do.Run():
            return phrase("run the routes that you chose", context="a step of a plan")
        case do.Dividend(pay=True):
            return phrase("pay", context="a step of a plan")
        case do.Dividend():
            return phrase("withhold", context="a step of a plan")
        case do.BuyTrain(train):
            return phrase("buy a {train}-train", context="a step of a plan", train=train)
        case do.OfferForTrain(seller, train, price):
            return phrase(
                "offer {price} for {company}'s {train}-train",
                context="a step of a plan",
                price=money(price),
                company=seller,
                train=train,
            )
        case do.Discard(company, train):
            return phrase(
                "discard {company}'s {train}-train",
                context="a step of a plan",
                company=company,
                train=train,
            )
        case _:
            return None
