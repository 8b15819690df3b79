"""Making a move, and the steps that follow by themselves."""

from engine.core import Seat
from engine.railway_1825 import actions as do
from engine.railway_1825 import (
    earnings,
    legality,
    receivership,
    rounds,
    stock,
    tokens,
    track,
    trains,
)
from engine.railway_1825.play import Play
from engine.railway_1825.state import StockTurn
from engine.railway_1825.steps import waiting


def settle(play: Play) -> None:
    """Take each step that leaves no choice, until somebody has one."""
    while (action := legality.forced(play.view)) and (wait := waiting(play.view)):
        if wait.step == "stock" and isinstance(action, do.EndTurn):
            rounds.end_stock_turn(play, forced=True)
        else:
            perform(play, wait.seats[0], action)


def perform(play: Play, seat: Seat, action: do.Action) -> None:
    """Carry out one action that has been checked."""
    match action:
        case do.EndTurn() if isinstance(play.position.turn, StockTurn):
            rounds.end_stock_turn(play)
        case do.EndTurn():
            rounds.end_company_turn(play)
        case do.Start():
            stock.start(play, action)
        case do.Buy():
            stock.buy(play, action)
        case do.Sell():
            stock.sell(play, action)
        case do.BuyPrivate():
            stock.buy_private(play, action)
        case do.SellPrivate():
            stock.sell_private(play, action)
        case do.ChooseHome():
            tokens.choose_home(play, action)
        case do.Lay():
            track.lay_tile(play, action)
        case do.PlaceToken():
            tokens.place_token(play, action)
        case do.Lease():
            receivership.lease(play, action)
        case do.EndBuild():
            play.update_turn(step="run")
        case do.Run():
            earnings.run(play, action)
        case do.Dividend():
            earnings.dividend(play, action)
            rounds.end_if_price_is_top(play)
        case do.BuyTrain():
            trains.buy(play, action)
        case do.OfferForTrain():
            trains.make_offer(play, action)
        case do.Answer(accept):
            trains.answer(play, accept=accept)
        case do.Discard():
            trains.discard(play, action)
        case do.Resign():
            rounds.resign(play, seat)
