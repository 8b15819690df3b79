"""The steps of play. Each says who is waited for, and which actions answer it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.core import Seat
from engine.railway_1825 import actions as do
from engine.railway_1825.depot import over_limit
from engine.railway_1825.state import Over, StockTurn, View

StepName: TypeAlias = Literal[
    "stock", "home", "build", "run", "dividend", "trains", "offer", "discard"
]


@dataclass(frozen=True, slots=True)
class Duty:
    task: str  # follows "it is time to"
    actions: tuple[type[do.Action], ...]


DUTIES: dict[StepName, Duty] = {
    "stock": Duty(
        "buy or sell shares",
        (do.Start, do.Buy, do.Sell, do.BuyPrivate, do.SellPrivate, do.EndTurn),
    ),
    "home": Duty("choose a home city", (do.ChooseHome,)),
    "build": Duty("build", (do.Lay, do.PlaceToken, do.Lease, do.EndBuild)),
    "run": Duty("run trains", (do.Lease, do.Run)),
    "dividend": Duty("pay or withhold", (do.Dividend,)),
    "trains": Duty("buy trains", (do.BuyTrain, do.OfferForTrain, do.EndTurn)),
    "offer": Duty("answer an offer for a train", (do.Answer,)),
    "discard": Duty("discard down to the train limit", (do.Discard,)),
}


@dataclass(frozen=True, slots=True)
class Waiting:
    step: StepName
    seats: tuple[Seat, ...]
    companies: tuple[str, ...] = ()  # for which the seats act


def waiting(view: View) -> Waiting | None:
    """What play waits for, or None once the game is over."""
    turn = view.position.turn
    if isinstance(turn, Over):
        return None
    if isinstance(turn, StockTurn):
        return Waiting("stock", (turn.seat,))
    if turn.choosing_home:
        return _for(view, "home", turn.choosing_home[0])
    if turn.offer:
        return _for(view, "offer", turn.offer.seller)
    if turn.step == "trains" and (crowded := over_limit(view)):
        return _for(view, "discard", *crowded)
    return _for(view, turn.step, turn.company)


def _for(view: View, step: StepName, *companies: str) -> Waiting:
    return Waiting(step, tuple(dict.fromkeys(map(view.position.operator, companies))), companies)
