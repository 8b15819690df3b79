"""1825's scripts for `backlot bench commands`, played late in a game on the largest map."""

import copy
from collections.abc import Callable
from functools import cache

from bot.bench.commands.looking_back import look_back
from bot.bench.commands.script import SUGGESTED, Place, Scripts, Start, latest
from bot.bench.seeding import WHOLE_GAME, ComputerGame
from bot.registry import GAMES
from engine.railway_1825 import Railway1825, prospects
from engine.railway_1825 import actions as do
from engine.railway_1825.play import Play
from engine.railway_1825.state import View

_OPTIONS = {"units": "1+2+3", "bank": "large", "kits": "R1,R2,R3,K1,K2,K3,K5,K6,K7"}
_MOST_HEX_BUTTONS = 15

scripts = Scripts()


@cache
def _largest_game() -> ComputerGame:
    return ComputerGame(GAMES[Railway1825.game], 6, "b", _OPTIONS, WHOLE_GAME)


def _when(wanted: Callable[[View, do.Turn], object]) -> Callable[[], Start]:
    return lambda: latest([_largest_game()], wanted)


def _includes(turn: do.Turn, *kinds: type[do.Action]) -> bool:
    return {*kinds} <= {type(action) for action in turn.actions}


def _starts_a_minor(view: View, turn: do.Turn) -> bool:
    first = turn.actions[0]
    return isinstance(first, do.Start) and view.setup.charters[first.company].minor


def _does_everything(view: View, turn: do.Turn) -> bool:
    return _includes(turn, do.Lay, do.PlaceToken, do.Dividend) and bool(prospects.stations(view))


def _sites(view: View, turn: do.Turn) -> int:
    return len(prospects.sites(view)) if _includes(turn, do.Lay) else 0


def _next_director(view: View) -> int | None:
    waiting = view.turn.waiting
    return view.position.companies[waiting[0]].director if waiting else None


def _comes_before_a_rival(view: View, turn: do.Turn) -> bool:
    return _includes(turn, do.Dividend) and _next_director(view) not in (None, view.seat)


def _in_receivership() -> Start:
    """The computers leave no company without a director, so one is made so."""
    played, moves = _when(lambda _, turn: _includes(turn, do.Dividend))()
    play = Play(played.rules.view(played.states[moves], None).setup, played.states[moves])
    company = play.view.turn.company
    play.update_company(company, director=None, trains=(), cash=0)
    played = copy.copy(played)
    played.states = [*played.states[:moves], play.position]
    return Start(played, moves)


stock_turn = _when(lambda _, turn: _includes(turn, do.Buy))


@scripts.add(_when(lambda _, turn: _includes(turn, do.Lay)))
async def looking_at_1825(place: Place) -> None:
    player = place.mover
    await look_back(place)
    await player.press("rail.news", "rail.look", "rail.view-step", "rail.view-round")
    await player.press("rail.view-place", "rail.view")
    await player.type("1825 map")
    await player.type("1825 map", place="London", round="OR3.1")
    for name in ("shares", "prices", "supply", "company", "history"):
        await player.type(f"1825 {name}")
    await player.type("1825 history", of="worth")
    await player.type("1825 setup", units="1+2+3", players=6)


@scripts.add(stock_turn, is_extra=True)
async def replay_of_1825(place: Place) -> None:
    await place.mover.type("game replay")


@scripts.add(stock_turn)
async def shares(place: Place) -> None:
    player = place.mover
    await player.type("1825 sell", what=SUGGESTED)
    await player.type("1825 back")
    await player.press("rail.sell", "rail.take-back", "rail.buy")
    await place.take_back()
    await player.type("1825 buy", what=SUGGESTED)
    await place.take_back()
    await player.type("1825 pass")


@scripts.add(_when(_does_everything))
async def hinted_turn(place: Place) -> None:
    await place.mover.press("game.my-move", "game.hint", "game.hint-play")


@scripts.add(_when(_starts_a_minor))
async def starting_a_minor(place: Place) -> None:
    await place.mover.type("1825 buy", what=place.action.actions[0].company)
    await place.mover.press("rail.par")


@scripts.add(_when(_does_everything))
async def operating(place: Place) -> None:
    director = place.mover
    await director.type("1825 token")
    await director.press("rail.back", "rail.cities", "rail.token")
    await director.type("1825 back")
    await director.type("1825 lay", hex=SUGGESTED, tile=SUGGESTED, rotation=SUGGESTED)
    await director.press("rail.run", "rail.routes", "rail.drop", "rail.add", "rail.back")
    await director.press("rail.dividend", "rail.take-back")
    await director.type("1825 withhold")
    await director.type("1825 done")


@scripts.add(_when(lambda view, turn: _sites(view, turn) > _MOST_HEX_BUTTONS))
async def many_hexes(place: Place) -> None:
    await place.mover.type("1825 turn")
    await place.mover.press("rail.hex", "rail.lay")
    await place.mover.type("1825 run")


@scripts.add(_when(lambda view, turn: 0 < _sites(view, turn) <= _MOST_HEX_BUTTONS))
async def few_hexes(place: Place) -> None:
    await place.mover.press("rail.turn", "rail.tiles")


@scripts.add(_when(lambda view, turn: _includes(turn, do.Lay, do.Dividend, do.BuyTrain)))
async def trains(place: Place) -> None:
    director = place.mover
    await director.type("1825 turn")
    await director.type("1825 withhold")
    await director.press("rail.train", "rail.take-back")
    await director.type("1825 train", train=SUGGESTED)
    await director.type("1825 back")
    await director.press("rail.price", price="10")
    await director.type("1825 back")
    await director.type("1825 offer", company=SUGGESTED, train=SUGGESTED, price="10")
    await director.press("rail.post")
    seller = place.awaited()
    await seller.type("1825 answer", accept=True)
    await seller.press("rail.sell-ask", "rail.answer")


@scripts.add(_when(lambda _, turn: isinstance(turn.actions[0], do.Discard)))
async def discarding(place: Place) -> None:
    await place.mover.press("rail.turn", "rail.pick")
    await place.take_back()
    await place.mover.type("1825 discard", train=SUGGESTED)


@scripts.add(_in_receivership)
async def receiver(place: Place) -> None:
    await place.awaited().type("1825 lease", train=SUGGESTED)


@scripts.add(_when(_comes_before_a_rival))
async def plans(place: Place) -> None:
    planner, company = place.players[_next_director(place.view) or 0], place.view.turn.waiting[0]
    await planner.type("1825 plan", company=place.view.turn.company)
    await planner.press("rail.plan-trains", "rail.back", "rail.run", "rail.dividend")
    await planner.press("rail.plan-clear", "rail.plans", "rail.plan-other", "rail.plans")
    await planner.press("rail.plan-for", label=company)
    await planner.type("1825 pay")
    await planner.press("rail.post")
    await planner.type("1825 plan", company=company)
    await planner.press("rail.plan-unqueue")
    await place.mover.type("1825 pay")
    await place.mover.type("1825 done")
    await planner.press("rail.turn", "rail.plan-use")
    await planner.type("1825 back")
    await planner.type("1825 back")
    await planner.press("rail.plan-drop")


@scripts.add(stock_turn)
async def trying_it_out(place: Place) -> None:
    player = place.mover
    await player.press("game.my-move", "copy.open", "rail.pass", "copy.restart", "rail.pass")
    await player.press("rail.carry", "rail.carry-turn", "game.my-move", "copy.open")
    await player.press("copy.seats", "copy.set-seats")
    await player.type("1825 map", round="OR3.1")
    await player.press("copy.open")
    await player.press("copy.open", label="Replace")


@scripts.add(_when(lambda _, turn: _includes(turn, do.Start)))
async def standing_orders(place: Place) -> None:
    player = place.others[0]
    await player.type("1825 orders")
    await player.press("rail.orders", "rail.orders-company", "rail.orders-until")
    await player.press("rail.orders-pass", "rail.orders-run", "rail.orders-back")
    await player.press("rail.orders-run", "rail.orders-run-until", "rail.orders-clear")
