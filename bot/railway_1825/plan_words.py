"""A plan in a line of words. They are for its player's eyes only."""

from bot.railway_1825.formatting import place_name
from engine.core.phrases import ENGLISH
from engine.core.words import listed, money
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825.plans import Steps
from engine.railway_1825.salvage import LeftOut


def plan_name(company: str | None) -> str:
    return f"{company}'s turn" if company else "your stock turn"


def plan_in_words(view: View, steps: Steps) -> str:
    words = [word for action in steps.actions if (word := _step(view, action, steps.best_run))]
    return listed(words) if words else "do nothing" if steps.company else "pass"


def left_out_in_words(view: View, left_out: LeftOut) -> str:
    """A line for each step that no longer works, and one for those that were not reached."""
    lines = [
        f"⚠️ **Dropped:** {words}. {ENGLISH(reason)}"
        for action, reason in left_out.dropped
        if (words := _step_in_brief(view, action))
    ]
    later = [_step_in_brief(view, action) for action in left_out.later]
    if any(later):
        words = listed(filter(None, later))
        lines.append(f"**Not taken yet,** as you have a choice to make first: {words}.")
    return "\n".join(lines)


def _step_in_brief(view: View, action: do.Action) -> str:
    return "run" if isinstance(action, do.Run) else _step(view, action, best_run=False)


def _step(view: View, action: do.Action, best_run: bool) -> str:
    match action:
        case do.Start(company, par):
            return f"start {company} at {money(par)}"
        case do.Buy(company, source):
            return f"buy {company}{' from the pool' * (source == 'pool')}"
        case do.Sell(company, percent):
            return f"sell {percent}% of {company}"
        case do.BuyPrivate(private):
            return f"buy the private {private}"
        case do.SellPrivate(private):
            return f"sell the private {private}"
        case do.Lay(hex_, tile):
            return f"lay tile {tile} on {place_name(view, hex_)}"
        case do.PlaceToken(city) | do.ChooseHome(city):
            return f"put a token in {place_name(view, city)}"
        case do.Run():
            return "run the best routes" if best_run else "run the routes that you chose"
        case do.Dividend(pay):
            return "pay" if pay else "withhold"
        case do.BuyTrain(train):
            return f"buy a {train}-train"
        case do.OfferForTrain(seller, train, price):
            return f"offer {money(price)} for {seller}'s {train}-train"
        case do.Discard(company, train):
            return f"discard {company}'s {train}-train"
        case _:
            return ""
