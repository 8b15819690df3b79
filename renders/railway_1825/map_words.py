"""The map in words: its legend, and the sentences of its alt text."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from engine.core.money import money
from engine.core.phrases import Phrase, Text, joined, listed, phrase, plural
from engine.railway_1825 import View
from engine.railway_1825.actions import Route
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.names import train_name
from renders.railway_1825 import ribbons
from renders.railway_1825.map_window import reservations
from renders.railway_1825.wording import labelled

Runs: TypeAlias = Sequence[tuple[Route, int]]
"""Routes, each with its revenue."""

_LINES: dict[ribbons.Pattern, Phrase] = {
    "plain": phrase("plain line"),
    "dotted": phrase("dotted line"),
    "barred": phrase("barred line"),
    "lined": phrase("lined line"),
    "dashed": phrase("dashed line"),
    "studded": phrase("studded line"),
}


def route_trains(route: Route) -> Text:
    train, *other = route.trains
    return phrase("Two {train}-trains", train=train) if other else train_name(train)


def route_ends(view: View, route: Route) -> Phrase:
    start, end = (_name(view, route.hexes[at]) for at in (0, -1))
    return phrase("{start} to {end}", context="the ends of a route", start=start, end=end)


def routes(view: View, runs: Runs) -> list[Phrase]:
    return [
        labelled(
            joined(", ", [route_trains(route), _LINES[ribbons.pattern(number)]]),
            joined(", ", [route_ends(view, route), money(revenue)]),
        )
        for number, (route, revenue) in enumerate(runs)
    ]


def tiles(view: View, caption: Phrase, hexes: Collection[str]) -> Phrase | None:
    """The tiles that have been laid on these hexes, if any have."""
    laid = [
        phrase("tile {tile} on {hex}", tile=tile, hex=hex_)
        for hex_, tile, _ in view.position.board.tiles
        if hex_ in hexes
    ]
    return labelled(caption, listed(laid)) if laid else None


def reserved(view: View, hexes: Collection[str]) -> Phrase | None:
    kept = [
        phrase("{hex} for {company}", hex=hex_, company=name)
        for hex_, name in reservations(view).items()
        if hex_ in hexes
    ]
    return phrase("Reserved: {hexes}.", hexes=listed(kept)) if kept else None


def tokens_on(view: View, hexes: Collection[str]) -> Phrase | None:
    placed = [
        phrase("{company} on {place}", company=company, place=_name(view, hex_of(city)))
        for company, city in view.position.board.tokens
        if hex_of(city) in hexes
    ]
    return phrase("Tokens: {tokens}.", tokens=listed(placed)) if placed else None


def tokens_of(view: View, company: str) -> Phrase:
    if not (hexes := [hex_of(city) for city in view.position.board.tokens_of(company)]):
        return phrase("{company} has no tokens on the map.", company=company)
    return plural(
        "{company} has {count} token, on {hexes}.",
        "{company} has {count} tokens, on {hexes}.",
        len(hexes),
        company=company,
        hexes=listed(hexes),
    )


def _name(view: View, hex_: str) -> str:
    return view.setup.map.hexes[hex_].name or hex_
