"""Autocomplete for the commands of a turn. It offers what is legal as the draft stands."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from typing import Any, TypeAlias

from discord import app_commands

from bot.railway_1825 import depot, market
from bot.railway_1825.desk import open_desk
from bot.railway_1825.typed import read_hex, written
from bot.railway_1825.words import city, place
from bot.ui.choices import Suggestions, suggest
from bot.ui.visit import Interaction, Visit
from engine.core import Refused
from engine.core.words import money
from engine.railway_1825 import (
    View,
    earnings,
    legality,
    prospects,
    receivership,
    stock,
    tokens,
    trains,
)
from engine.railway_1825 import actions as do
from engine.railway_1825.depot import on_sale
from engine.railway_1825.steps import StepName

Offer: TypeAlias = Callable[[View, app_commands.Namespace], Mapping[str, str]]
Completer: TypeAlias = Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]

_BEFORE_TRAINS: tuple[StepName, ...] = ("build", "run", "dividend", "trains")


def _during(*steps: StepName) -> Callable[[Offer], Completer]:
    def declare(offer: Offer) -> Completer:
        async def complete(interaction: Interaction, typed: str) -> Suggestions:
            try:
                desk = await open_desk(Visit(interaction))
                if desk.sketch.step not in steps:
                    return []
                return suggest(
                    typed, await asyncio.to_thread(offer, desk.view, interaction.namespace)
                )
            except Refused:
                return []

        return complete

    return declare


def name_of(action: stock.Purchase | stock.Sale) -> str:
    return action.private if isinstance(action, do.BuyPrivate | do.SellPrivate) else action.company


@_during("stock")
def purchases(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    # Of a company's several prices, the last in the list is the one that is kept.
    offered = sorted(market.purchases(view), key=lambda one: -stock.price(view, one))
    return {name_of(one): f"{name_of(one)} ({market.label(view, one)})" for one in offered}


@_during("stock")
def sales(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    held = reversed(market.sales(view))
    return {name_of(one): f"{name_of(one)} ({market.label(view, one)})" for one in held}


@_during("build")
def hexes(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    return {hex_: place(view, hex_) for hex_ in prospects.sites(view)}


@_during("build")
def tiles(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    ranked = prospects.ranked(view, prospects.lays(view, read_hex(view, filled.hex or "")))
    labels: dict[str, str] = {}
    for one in ranked:
        lay = one.action
        labels.setdefault(lay.tile, f"{lay.tile} (best run {money(one.revenue)})")
    return labels


@_during("build")
def rotations(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    hex_ = read_hex(view, filled.hex or "")
    lays = prospects.lays(view, hex_, (filled.tile or "").strip())
    labels = {}
    for one in prospects.ranked(view, lays):
        lay = one.action
        edges = sorted(view.setup.map.layout(hex_, lay.tile, lay.rotation).edges)
        towards = ", ".join(view.setup.map.neighbours[hex_][edge] or "" for edge in edges)
        labels[str(lay.rotation)] = f"{lay.rotation} (to {towards}; best run {money(one.revenue)})"
    return labels


@_during("build", "home")
def cities(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    return {stop: f"{stop} ({city(view, stop)})" for stop in open_cities(view)}


def open_cities(view: View) -> list[str]:
    choices = tokens.home_choices(view) if view.turn.choosing_home else prospects.stations(view)
    return [choice.city for choice in choices]


@_during("build", "run")
def leases(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    return {train: f"{train}-train" for train in receivership.leasable(view)}


@_during("build", "run")
def runs(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    best = earnings.best_routes(view)
    offered = {written(best.routes): written(best.routes)} if best.routes else {}
    return offered | {"none": "none"}


@_during(*_BEFORE_TRAINS)
def new_trains(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    prices = {one.train: view.setup.trains[one.train].price for one in on_sale(view)}
    return {train: f"{train} ({money(price)})" for train, price in prices.items()}


@_during("trains")
def sellers(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    companies = view.position.companies
    names = dict.fromkeys(offer.seller for offer in depot.for_sale(view))
    return {name: f"{name} ({', '.join(companies[name].trains)})" for name in names}


@_during("trains")
def their_trains(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    wanted = (one for one in depot.for_sale(view) if filled.company in (None, one.seller))
    return {offer.train: f"{offer.train}-train" for offer in wanted}


@_during("discard")
def discards(view: View, filled: app_commands.Namespace) -> Mapping[str, str]:
    mine = (one for one in trains.discards(view) if legality.allowed(view, one))
    return {discard.train: f"{discard.train}-train" for discard in mine}
