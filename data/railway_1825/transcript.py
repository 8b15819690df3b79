"""Reading a recorded game, and replaying it through the rules with every figure compared."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from data.railway_1825 import default_edition
from engine.core import Refused, Seat, Unreadable
from engine.core.export import Discrepancy
from engine.railway_1825 import Options, View, earnings, legality, moves, rounds, shares
from engine.railway_1825 import actions as do
from engine.railway_1825.play import Play
from engine.railway_1825.receivership import Uncovered
from engine.railway_1825.setup import Setup, Terms
from engine.railway_1825.state import Over
from engine.railway_1825.steps import waiting
from engine.railway_1825.survey import surveyed

Line: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Transcript:
    header: Line
    lines: Sequence[Line]
    result: Line

    @classmethod
    def read(cls, path: Path) -> "Transcript":
        try:
            text = path.read_text(encoding="utf-8")
            header, *lines, result = (json.loads(line) for line in text.splitlines() if line)
            if (header["type"], result["type"]) == ("header", "result"):
                return cls(header, lines, result)
        except (ValueError, KeyError, TypeError):
            pass
        raise Unreadable(f"{path} is not a transcript: a header, actions and a result, in JSON")

    @property
    def options(self) -> Options:
        header = self.header
        units = "+".join(map(str, sorted(header["units"])))
        bank = "summed" if header["summed_banks"] else "standard"
        return Options(units, tuple(header["kits"]), header["numbers"], bank)

    @property
    def setup(self) -> Setup:
        """Transcripts were played by the rules of version 1, whichever numbers they used."""
        return Setup(default_edition(), self.options, version=1)

    @property
    def terms(self) -> Terms:
        keys = "bank_size", "starting_cash", "cert_limit", "trains_for_sale"
        return Terms(*(self.header[key] for key in keys))


def replay(transcript: Transcript) -> Iterator[tuple[View, Line]]:
    """Yield each line with the view before it, and raise `Discrepancy` at the first difference.

    A transcript spells out the steps that the engine would take by itself. So they are played one
    at a time, and each must be the one that the engine would have taken.
    """
    where = "the deal"
    try:
        header, names = transcript.header, transcript.header["players"]
        play = rounds.deal(transcript.setup, transcript.terms, range(len(names)))
        expected = _merged({}, header["state"])
        _compare("state", expected, _figures(play.view, names))
        _compare_next(play.view, names, header["next"])
        for number, line in enumerate(transcript.lines, 1):
            where = f"action {number}"  # until the line proves able to name itself
            where = f"action {line['n']} ({line['by']} {line['do']})"
            yield play.view, line
            _play_line(play, names, line)
            expected = _merged(expected, line["changes"])
            _compare("state", expected, _figures(play.view, names))
            stopped = number == len(transcript.lines) and transcript.result["ended_by"] == "stopped"
            if line["next"] or not stopped:
                _compare_next(play.view, names, line["next"])
        where = "the result"
        _compare_result(play.view, names, transcript.result)
    except Refused as refusal:
        raise Discrepancy(f"{where} is refused: {refusal}") from None
    except Discrepancy as difference:
        raise Discrepancy(f"{where}: {difference}") from None
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise Unreadable(f"{where} is not in the form of a transcript: {error!r}") from None


def _play_line(play: Play, names: Sequence[str], line: Line) -> None:
    view, action = play.view, _action(line)
    _compare("round", line["round"], view.position.round)
    if line["by"] not in (actors := [who for who, _ in _awaited(view, names)]):
        raise Discrepancy(f"the rules wait for {actors}")
    seat = names.index(line["by"]) if line["by"] in names else view.position.operator(line["by"])
    try:
        _make(play, seat, action)
    except Uncovered:
        # Every other check has passed. The run is on record, and is refused if it falls short.
        moves.perform(play, seat, action)
        return
    if len(actors) == 1 and (forced := legality.forced(view)) not in (None, action):
        raise Discrepancy(f"the engine would have taken the step {forced} by itself")
    match action:
        case do.Run():
            _compare_revenues(view, line, action)
        case do.BuyTrain(train):
            _compare("price", line["price"], view.setup.trains[train].price)
        case do.OfferForTrain(seller) if play.view.turn.offer:
            _make(play, view.position.operator(seller), do.Answer(accept=True))


def _make(play: Play, seat: Seat, action: do.Action) -> None:
    legality.check(View(play.setup, play.position, seat), action)
    moves.perform(play, seat, action)


def _action(line: Line) -> do.Action:
    match line["do"]:
        case "end_turn":
            return do.EndTurn()
        case "start":
            return do.Start(line["company"], line["par"])
        case "buy" if line["from"] in ("unsold", "pool"):
            return do.Buy(line["company"], line["from"])
        case "sell":
            return do.Sell(line["company"], line["percent"])
        case "buy_private":
            return do.BuyPrivate(line["private"])
        case "sell_private":
            return do.SellPrivate(line["private"])
        case "lay":
            return do.Lay(line["hex"], line["tile"], line["rotation"])
        case "token":
            return do.PlaceToken(line["at"])
        case "home_token":
            return do.ChooseHome(line["at"])
        case "lease":
            return do.Lease(line["train"])
        case "end_build":
            return do.EndBuild()
        case "run":
            return do.Run(tuple(_route(*halves) for halves in _hauls(line)))
        case "dividend":
            return do.Dividend({"pay": True, "withhold": False}[line["choice"]])
        case "buy_train" if line["from"] in ("bank", "pool"):
            return do.BuyTrain(line["train"], line["from"])
        case "buy_train":
            return do.OfferForTrain(line["from"], line["train"], line["price"])
        case "discard":
            return do.Discard(line["by"], line["train"])
        case unknown:
            raise ValueError(unknown)


def _hauls(line: Line) -> list[list[Line]]:
    """A run's routes, with the halves of each double-header together."""
    routes = line["routes"]
    return [
        [route, routes[route["paired_with"]]] if "paired_with" in route else [route]
        for index, route in enumerate(routes)
        if route.get("paired_with", index) >= index
    ]


def _route(first: Line, second: Line | None = None) -> do.Route:
    if second is None:
        return do.Route((first["train"],), tuple(first["hexes"]), tuple(first["stops"]))
    # Either half may be written in either direction.
    for inward, outward in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        before, after = first["stops"][::inward], second["stops"][::outward]
        if before[-1] == after[0]:
            hexes = (*first["hexes"][::inward], *second["hexes"][::outward][1:])
            return do.Route((first["train"], second["train"]), hexes, (*before, *after[1:]))
    raise Discrepancy("the halves of a double-header do not meet")


def _compare_revenues(view: View, line: Line, run: do.Run) -> None:
    revenues = earnings.revenues(view, run)
    for halves, route, revenue in zip(_hauls(line), run.routes, revenues, strict=True):
        far_end = surveyed(view).stop(route.stops[-1]).revenue
        parts = [revenue] if len(halves) == 1 else [revenue - far_end, far_end]
        _compare(f"revenue from {route.stops[0]}", [half["revenue"] for half in halves], parts)
    _compare("revenue", line["revenue"], sum(revenues))


def _awaited(view: View, names: Sequence[str]) -> list[list[str]]:
    if (wait := waiting(view)) is None:
        return []
    return [[who, wait.step] for who in wait.companies or [names[wait.seats[0]]]]


def _compare_next(view: View, names: Sequence[str], expected: list[str] | None) -> None:
    # Several companies may have to discard, and the rules give them no order.
    if expected not in (awaited := _awaited(view, names)):
        _compare("next", expected, awaited[0] if awaited else None)


def _compare_result(view: View, names: Sequence[str], result: Line) -> None:
    turn = view.position.turn
    _compare("ended_by", result["ended_by"], turn.ending if isinstance(turn, Over) else "stopped")
    _compare("scores", result["scores"], dict(zip(names, shares.scores(view), strict=True)))
    _compare("state", result["state"], _figures(view, names))


def _figures(view: View, names: Sequence[str]) -> Line:
    """A position as a transcript writes it."""
    position = view.position
    tokens: dict[str, list[str]] = {name: [] for name in position.companies}
    for company, city in sorted(position.board.tokens):
        tokens[company].append(city)
    return {
        "round": position.round,
        "phase": view.phase.name,
        "bank": position.bank,
        "bank_broken": position.bank_broken,
        "priority": names[position.priority],
        "players": {
            names[seat]: {
                "cash": player.cash,
                "certs": shares.certificates(view, seat),
                "privates": sorted(player.privates),
                "shares": player.shares,
            }
            for seat, player in enumerate(position.players)
        },
        "companies": {
            name: {
                "par": company.par,
                "price": company.price,
                "cash": company.cash,
                "director": None if company.director is None else names[company.director],
                "unsold": company.unsold,
                "pool": company.pool,
                "active": name in position.active,
                "trains": sorted(company.trains),
                "tokens": tokens[name],
            }
            for name, company in position.companies.items()
        },
    }


def _merged(state: Line, changes: Line) -> Line:
    merged = dict(state)
    for key, change in changes.items():
        merged[key] = _merged(state.get(key, {}), change) if isinstance(change, dict) else change
    if "shares" in changes:
        merged["shares"] = {name: held for name, held in merged["shares"].items() if held}
    return merged


def _compare(subject: str, expected: object, actual: object) -> None:
    if expected == actual:
        return
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key in expected | actual:
            _compare(f"{subject}.{key}", expected.get(key, "nothing"), actual.get(key, "nothing"))
    raise Discrepancy(f"{subject} is {expected} in the transcript, but the rules give {actual}")
