"""What is legal. Listing moves and taking forced ones both ask the same checks."""

from collections.abc import Iterator
from itertools import islice

from engine.core import Refused
from engine.core.rules import passes
from engine.railway_1825 import actions as do
from engine.railway_1825 import depot, earnings, receivership, stock, tokens, track, trains
from engine.railway_1825.state import StockTurn, View
from engine.railway_1825.steps import DUTIES, StepName, waiting


def check(view: View, action: do.Action) -> None:
    """Raise `Refused` unless the view's seat may do this now."""
    position, seat = view.position, view.seat
    if (wait := waiting(view)) is None:
        raise Refused("The game is over.")
    if seat is None or position.players[seat].resigned:
        raise Refused("You are not playing in this game.")
    if isinstance(action, do.Resign):
        return
    duty = DUTIES[wait.step]
    withdrawing = wait.step == "offer" and action == do.Answer(accept=False)
    if seat not in wait.seats and not (withdrawing and seat == view.company.director):
        raise Refused(duty.whose(), about=wait.seats[0])
    if not isinstance(action, duty.actions):
        raise Refused(duty.not_now)
    _check_rule(view, action)


def allowed(view: View, action: do.Action) -> bool:
    return passes(check, view, action)


def legal(view: View) -> Iterator[do.Action]:
    """Every legal action, but of runs only the best and none, and of offers a sample."""
    if (wait := waiting(view)) and (view.seat in wait.seats or wait.step == "offer"):
        yield from (action for action in _candidates(view, wait.step) if allowed(view, action))


def forced(view: View) -> do.Action | None:
    """The action that the engine takes by itself, if the step leaves no choice."""
    if (wait := waiting(view)) is None or wait.step == "offer":
        return None
    # With nothing operating, passes alone could otherwise go round for ever.
    becalmed = not view.position.active and view.position.stock_round > 1
    if wait.step == "stock" and becalmed and view.stock_turn.passes:
        return None
    if wait.step == "run" and earnings.can_run(view):
        return None
    options = list(islice(legal(View(view.setup, view.position, wait.seats[0])), 2))
    return options[0] if len(options) == 1 else None


def _candidates(view: View, step: StepName) -> Iterator[do.Action]:
    match step:
        case "stock":
            yield do.EndTurn()
            yield from stock.sales(view)
            yield from stock.purchases(view)
        case "home":
            yield from tokens.home_choices(view)
        case "build":
            yield do.EndBuild()
            yield from map(do.Lease, receivership.leasable(view))
            yield from tokens.candidates(view)
            yield from track.candidates(view)
        case "run":
            yield do.Run()
            yield from map(do.Lease, receivership.leasable(view))
            if routes := earnings.best_routes(view).routes:
                yield do.Run(routes)
        case "dividend":
            yield from (do.Dividend(pay=True), do.Dividend(pay=False))
        case "trains":
            yield do.EndTurn()
            yield from depot.on_sale(view)
            yield from trains.offers(view)
        case "offer":
            yield from (do.Answer(accept=False), do.Answer(accept=True))
        case "discard":
            yield from trains.discards(view)


def _check_rule(view: View, action: do.Action) -> None:
    match action:
        case do.EndTurn() if isinstance(view.position.turn, StockTurn):
            stock.check_end_turn(view)
        case do.EndTurn():
            trains.check_end_turn(view)
        case do.Lay():
            track.check_lay(view, action)
        case do.Start():
            stock.check_start(view, action)
        case do.Buy():
            stock.check_buy(view, action)
        case do.Sell():
            stock.check_sell(view, action)
        case do.BuyPrivate():
            stock.check_buy_private(view, action)
        case do.SellPrivate():
            stock.check_sell_private(view, action)
        case do.ChooseHome():
            tokens.check_home(view, action)
        case do.PlaceToken():
            tokens.check_token(view, action)
        case do.Lease():
            receivership.check_lease(view, action)
        case do.Run():
            earnings.check_run(view, action)
        case do.Dividend():
            earnings.check_dividend(view, action)
        case do.BuyTrain():
            trains.check_buy(view, action)
        case do.OfferForTrain():
            trains.check_offer(view, action)
        case do.Discard():
            trains.check_discard(view, action)
        case do.EndBuild() | do.Answer() | do.Resign():
            pass
