"""The pictures that people ask for, as values that can be sent to the render pool."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, JsonValue, TypeAdapter

from bot.game import Words
from engine.railway_1825 import View
from renders.picture import Picture
from renders.railway_1825.bank import RoundBank, draw_bank
from renders.railway_1825.charter import draw_charter
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.ladder import draw_ladder
from renders.railway_1825.maps import MapStyle, draw_close_up, draw_map, draw_place
from renders.railway_1825.revenue import RoundRevenue, draw_revenue
from renders.railway_1825.supply import draw_supply
from renders.railway_1825.worth import RoundWorth, draw_worth


@dataclass(frozen=True, slots=True)
class Map:
    place: str | None  # a company or a hex, for a close-up
    style: MapStyle
    fresh: Sequence[str] | None = None  # the hexes built on in the round, if it is over
    type: Literal["map"] = "map"


@dataclass(frozen=True, slots=True)
class Charter:
    company: str
    style: MapStyle
    type: Literal["charter"] = "charter"


@dataclass(frozen=True, slots=True)
class Market:
    type: Literal["shares", "prices", "supply"]
    round_over: bool


@dataclass(frozen=True, slots=True)
class Revenue:
    history: Sequence[RoundRevenue]
    last: int
    type: Literal["revenue"] = "revenue"


@dataclass(frozen=True, slots=True)
class Worth:
    history: Sequence[RoundWorth]
    type: Literal["worth"] = "worth"


@dataclass(frozen=True, slots=True)
class Bank:
    history: Sequence[RoundBank]
    type: Literal["bank"] = "bank"


Request: TypeAlias = Annotated[
    Map | Charter | Market | Revenue | Worth | Bank, Field(discriminator="type")
]
_REQUESTS: TypeAdapter[Request] = TypeAdapter(Request)


def to_json(request: Request) -> JsonValue:
    dumped: JsonValue = _REQUESTS.dump_python(request, mode="json")
    return dumped


def draw(view: View, words: Words, sent: JsonValue) -> list[Picture]:
    match request := _REQUESTS.validate_python(sent):
        case Map():
            return [_draw_map(view, words, request)]
        case Charter(company, style):
            charter = draw_charter(words.say, view, company, words.names)
            return [charter, draw_close_up(words.say, view, company, style=style)]
        case Market():
            return [_draw_market(view, words, request)]
        case Revenue(history, last):
            return [draw_revenue(words.say, view, history, last)]
        case Worth(history):
            return [draw_worth(words.say, view, words.names, history)]
        case Bank(history):
            return [draw_bank(words.say, view, history)]


def _draw_map(view: View, words: Words, request: Map) -> Picture:
    place, style = request.place, request.style
    if place is None:
        return draw_map(words.say, view, fresh=request.fresh, style=style)
    if place in view.setup.charters:
        return draw_close_up(words.say, view, place, style=style)
    return draw_place(words.say, view, place, fresh=request.fresh or (), style=style)


def _draw_market(view: View, words: Words, request: Market) -> Picture:
    match request.type:
        case "shares":
            return draw_holdings(words.say, view, words.names, round_over=request.round_over)
        case "prices":
            return draw_ladder(words.say, view)
        case "supply":
            return draw_supply(words.say, view)
