"""Autocomplete for a turn's commands. It suggests what is legal after the user's draft."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeAlias

from discord import app_commands

from bot.handlers.autocomplete import Autocomplete, Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.railway_1825 import buying_trains, stock_turn
from bot.railway_1825.formatting import city_name, place_name
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.parsing import format_routes, read_hex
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

Suggester: TypeAlias = Callable[[View, app_commands.Namespace], Mapping[str, str]]

_BEFORE_TRAINS: tuple[StepName, ...] = ("build", "run", "dividend", "trains")


def _at_steps(*steps: StepName) -> Callable[[Suggester], Autocomplete]:
    """Make a function into an autocomplete callback that suggests only at these steps."""

    def declare(suggester: Suggester) -> Autocomplete:
        async def offer(ctx: Context, typed: str) -> Suggestions:
            draft = await open_draft(ctx)
            if draft.sketch.step not in steps:
                return []
            labels = await asyncio.to_thread(suggester, draft.view, ctx.interaction.namespace)
            return suggest(typed, labels)

        return autocomplete(offer)

    return declare


def name_of(action: stock.Purchase | stock.Sale) -> str:
    return action.private if isinstance(action, do.BuyPrivate | do.SellPrivate) else action.company


@_at_steps("stock")
def purchases(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    # Of a company's several prices, the last in the list is the one that is kept.
    offered = sorted(stock_turn.purchases(view), key=lambda purchase: -stock.price(view, purchase))
    return {
        name_of(purchase): f"{name_of(purchase)} ({stock_turn.label(view, purchase)})"
        for purchase in offered
    }


@_at_steps("stock")
def sales(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    held = reversed(stock_turn.sales(view))
    return {name_of(sale): f"{name_of(sale)} ({stock_turn.label(view, sale)})" for sale in held}


@_at_steps("build")
def hexes(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    return {hex_: place_name(view, hex_) for hex_ in prospects.sites(view)}


@_at_steps("build")
def tiles(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    ranked = prospects.ranked(view, prospects.lays(view, read_hex(view, options.hex or "")))
    labels: dict[str, str] = {}
    for prospect in ranked:
        lay = prospect.action
        labels.setdefault(lay.tile, f"{lay.tile} (best run {money(prospect.revenue)})")
    return labels


@_at_steps("build")
def rotations(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    hex_ = read_hex(view, options.hex or "")
    lays = prospects.lays(view, hex_, (options.tile or "").strip())
    labels = {}
    for prospect in prospects.ranked(view, lays):
        lay = prospect.action
        edges = sorted(view.setup.map.layout(hex_, lay.tile, lay.rotation).edges)
        towards = ", ".join(view.setup.map.neighbours[hex_][edge] or "" for edge in edges)
        labels[str(lay.rotation)] = (
            f"{lay.rotation} (to {towards}; best run {money(prospect.revenue)})"
        )
    return labels


@_at_steps("build", "home")
def cities(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    return {stop: f"{stop} ({city_name(view, stop)})" for stop in open_cities(view)}


def open_cities(view: View) -> list[str]:
    choices = tokens.home_choices(view) if view.turn.choosing_home else prospects.stations(view)
    return [choice.city for choice in choices]


@_at_steps("build", "run")
def leases(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    return {train: f"{train}-train" for train in receivership.leasable(view)}


@_at_steps("build", "run")
def runs(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    best = earnings.best_routes(view)
    offered = {format_routes(best.routes): format_routes(best.routes)} if best.routes else {}
    return offered | {"none": "none"}


@_at_steps(*_BEFORE_TRAINS)
def new_trains(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    prices = {purchase.train: view.setup.trains[purchase.train].price for purchase in on_sale(view)}
    return {train: f"{train} ({money(price)})" for train, price in prices.items()}


@_at_steps("trains")
def sellers(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    companies = view.position.companies
    names = dict.fromkeys(offer.seller for offer in buying_trains.possible_offers(view))
    return {name: f"{name} ({', '.join(companies[name].trains)})" for name in names}


@_at_steps("trains")
def their_trains(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    wanted = (
        offer
        for offer in buying_trains.possible_offers(view)
        if options.company in (None, offer.seller)
    )
    return {offer.train: f"{offer.train}-train" for offer in wanted}


@_at_steps("discard")
def discards(view: View, options: app_commands.Namespace) -> Mapping[str, str]:
    allowed = (discard for discard in trains.discards(view) if legality.allowed(view, discard))
    return {discard.train: f"{discard.train}-train" for discard in allowed}
