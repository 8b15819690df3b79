"""The steps of play. Each says who is waited for, and which actions answer it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from engine.core import Seat
from engine.core.phrases import Phrase, Template, phrase
from engine.railway_1825 import actions as do
from engine.railway_1825.depot import over_limit
from engine.railway_1825.state import Over, StockTurn, View

StepName: TypeAlias = Literal[
    "stock", "home", "build", "run", "dividend", "trains", "offer", "discard"
]


@dataclass(frozen=True, slots=True)
class Duty:
    actions: tuple[type[do.Action], ...]
    whose: Template  # why another player is refused
    not_now: Phrase  # why any other action is refused


DUTIES: dict[StepName, Duty] = {
    "stock": Duty(
        (do.Start, do.Buy, do.Sell, do.BuyPrivate, do.SellPrivate, do.EndTurn),
        Template("It is for {player} to buy or sell shares."),
        phrase("That cannot be done now: it is time to buy or sell shares."),
    ),
    "home": Duty(
        (do.ChooseHome,),
        Template("It is for {player} to choose a home city."),
        phrase("That cannot be done now: it is time to choose a home city."),
    ),
    "build": Duty(
        (do.Lay, do.PlaceToken, do.Lease, do.EndBuild),
        Template("It is for {player} to build."),
        phrase("That cannot be done now: it is time to build."),
    ),
    "run": Duty(
        (do.Lease, do.Run),
        Template("It is for {player} to run trains."),
        phrase("That cannot be done now: it is time to run trains."),
    ),
    "dividend": Duty(
        (do.Dividend,),
        Template("It is for {player} to pay or withhold."),
        phrase("That cannot be done now: it is time to pay or withhold."),
    ),
    "trains": Duty(
        (do.BuyTrain, do.OfferForTrain, do.EndTurn),
        Template("It is for {player} to buy trains."),
        phrase("That cannot be done now: it is time to buy trains."),
    ),
    "offer": Duty(
        (do.Answer,),
        Template("It is for {player} to answer an offer for a train."),
        phrase("That cannot be done now: it is time to answer an offer for a train."),
    ),
    "discard": Duty(
        (do.Discard,),
        Template("It is for {player} to discard down to the train limit."),
        phrase("That cannot be done now: it is time to discard down to the train limit."),
    ),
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
