"""Which pictures go with a move, and those that `backlot render` can draw."""

from collections.abc import Callable, Sequence

from bot.game import Pictures, Replay, Words
from bot.railway_1825 import picture_requests
from engine.core import Unreadable
from engine.core.phrases import Language
from engine.railway_1825 import View
from engine.railway_1825 import events as ev
from engine.railway_1825.actions import Route
from engine.railway_1825.state import CompanyTurn, Over, StockTurn
from renders.picture import Picture
from renders.railway_1825.charter import draw_charter
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.ladder import draw_ladder
from renders.railway_1825.maps import draw_close_up, draw_map
from renders.railway_1825.standings import draw_standings
from renders.railway_1825.supply import draw_supply

_TRADING = (
    ev.Passed | ev.SharesBought | ev.SharesSold | ev.PrivateBought | ev.PrivateSold | ev.Resigned
)


def operating_company(events: Sequence[ev.Event]) -> str | None:
    """The company that built or ran in this move."""
    worked = (
        event
        for event in events
        if isinstance(event, ev.TileLaid) or (isinstance(event, ev.Ran) and event.routes)
    )
    return next((event.company for event in worked), None)


def _wanted_for(view: View, events: Sequence[ev.Event]) -> bool:
    return bool(operating_company(events)) or any(
        isinstance(event, _TRADING | ev.Ended)
        or (isinstance(event, ev.RoundBegan) and event.round.startswith("SR"))
        for event in events
    )


def _fleeting(events: Sequence[ev.Event]) -> bool:
    return operating_company(events) is None and not _opens_game(events)


def _opens_game(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Seated) for event in events)


def _changes_map(events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Seated | ev.TileLaid) for event in events)


def _for_move(view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
    turn = view.position.turn
    if isinstance(turn, Over):
        return [draw_map(words.say, view)]
    pictures = []
    if operating_company(events) or (not events and isinstance(turn, CompanyTurn)):
        pictures.append(close_up(words.say, view, events))
    if isinstance(turn, StockTurn) or not pictures:
        pictures.append(draw_holdings(words.say, view, words.names))
    if _opens_game(events):
        pictures.append(draw_map(words.say, view))
    return pictures


def close_up(
    say: Language, view: View, events: Sequence[ev.Event], hexes: Sequence[str] = ()
) -> Picture:
    """The network of the company that these events are about, with its new tiles and routes."""
    company = _company(view, events)
    fresh = built_on(events)
    return draw_close_up(
        say, view, company, routes=_routes(events, company), hexes=hexes, fresh=fresh
    )


def built_on(events: Sequence[ev.Event]) -> list[str]:
    return [event.hex for event in events if isinstance(event, ev.TileLaid)]


def _company(view: View, events: Sequence[ev.Event]) -> str:
    turn = view.position.turn
    if company := operating_company(events) or (isinstance(turn, CompanyTurn) and turn.company):
        return company
    raise Unreadable("no company is operating at that move")


def _routes(events: Sequence[ev.Event], company: str | None) -> list[tuple[Route, int]]:
    runs = (event for event in events if isinstance(event, ev.Ran) and event.company == company)
    return next((list(zip(run.routes, run.revenues, strict=True)) for run in runs), [])


def _map(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    company = operating_company(events)
    return draw_map(
        words.say, view, _routes(events, company), fresh=built_on(events) if company else None
    )


def _charter(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    return draw_charter(words.say, view, _company(view, events), words.names)


def _standings(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    if not words.standings:
        raise Unreadable("standings are drawn for the last move of a finished game")
    return draw_standings(words.say, view, words.names, words.standings)


BY_NAME: dict[str, Callable[[View, Words, Sequence[ev.Event]], Picture]] = {
    "map": _map,
    "close-up": lambda view, words, events: close_up(words.say, view, events),
    "shares": lambda view, words, events: draw_holdings(words.say, view, words.names),
    "prices": lambda view, words, events: draw_ladder(words.say, view),
    "charter": _charter,
    "supply": lambda view, words, events: draw_supply(words.say, view),
    "standings": _standings,
}
PICTURES: Pictures[ev.Event, View] = Pictures(
    _wanted_for,
    _for_move,
    fleeting=_fleeting,
    only_latest=("1825-holdings.png",),
    on_request=picture_requests.draw,
    final=lambda view, words: _standings(view, words, ()),
    # With no routes, whose legend would change the picture's size.
    replay=Replay(_changes_map, lambda view, words, events: draw_map(words.say, view), seconds=0.6),
)
