"""Autocomplete for a turn's commands. It suggests what is legal after the user's draft."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeAlias
from weakref import WeakValueDictionary

from discord import app_commands

from bot.handlers.autocomplete import Autocomplete, Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.railway_1825 import buying_trains, stock_turn
from bot.railway_1825.context import TableContext
from bot.railway_1825.formatting import city_name, place_name, with_note
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.parsing import BEST_RUN, NO_RUN, format_routes, read_hex, read_tile
from bot.thinking.fair_queue import Urgency
from engine.core.money import money
from engine.core.phrases import Text, joined, phrase
from engine.railway_1825 import View, earnings, prospects, receivership, stock, tokens
from engine.railway_1825 import actions as do
from engine.railway_1825.depot import on_sale
from engine.railway_1825.names import train_name
from engine.railway_1825.steps import StepName
from engine.railway_1825.surveyor import Surveyor

Suggester: TypeAlias = Callable[[View, app_commands.Namespace], Mapping[str, Text]]

LONGEST_WAIT = 1.5  # seconds, of the three that Discord gives autocomplete

_LONGEST_VALUE = 100  # characters, which several long routes can pass
_UNWEIGHED = phrase("run not worked out yet")
_BEST = {BEST_RUN: with_note(BEST_RUN, phrase("the best routes"))}
_NOTHING = {NO_RUN: with_note(NO_RUN, phrase("no routes"))}
_BEFORE_TRAINS: tuple[StepName, ...] = ("build", "run", "dividend", "trains")

_weighing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by table


def _at_steps(
    *steps: StepName, unweighed: Suggester | None = None
) -> Callable[[Suggester], Autocomplete]:
    """Make a function into an autocomplete callback that suggests only at these steps.

    One that searches for routes may be too slow, and then `unweighed` answers in its place.
    """

    def declare(suggester: Suggester) -> Autocomplete:
        async def offer(ctx: Context, typed: str) -> Suggestions:
            deadline = asyncio.get_running_loop().time() + LONGEST_WAIT
            draft = await open_draft(ctx)
            if draft.sketch.step not in steps:
                return []
            asked = draft.view, ctx.interaction.namespace
            labels = await draft.table.think(partial(unweighed or suggester, *asked), Urgency.MOVE)
            if unweighed:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        labels = await _weigh(draft.table, partial(suggester, *asked))
            return suggest(typed, {value: ctx.say(label) for value, label in labels.items()})

        return autocomplete(offer)

    return declare


async def _weigh(table: TableContext, work: Callable[[], Mapping[str, Text]]) -> Mapping[str, Text]:
    """Search for one keystroke of a table at a time.

    Cancelling drops a keystroke that is still waiting. A search that has begun goes on, so that
    its answers are kept for the next.
    """
    lock = _weighing.setdefault(table.id, asyncio.Lock())
    await lock.acquire()
    searching = asyncio.create_task(table.think(work))
    searching.add_done_callback(lambda _: lock.release())
    return await asyncio.shield(searching)


def name_of(action: stock.Purchase | stock.Sale) -> str:
    return action.private if isinstance(action, do.BuyPrivate | do.SellPrivate) else action.company


@_at_steps("stock")
def purchases(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    # Of a company's several prices, the last in the list is the one that is kept.
    offered = sorted(stock_turn.purchases(view), key=lambda purchase: -stock.price(view, purchase))
    return {
        name_of(purchase): with_note(name_of(purchase), stock_turn.label(view, purchase))
        for purchase in offered
    }


@_at_steps("stock")
def sales(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    held = reversed(stock_turn.sales(view))
    return {name_of(sale): with_note(name_of(sale), stock_turn.label(view, sale)) for sale in held}


@_at_steps("build")
def hexes(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    return {hex_: place_name(view, hex_) for hex_ in prospects.sites(view)}


def _lays(view: View, options: app_commands.Namespace, tile: str | None = None) -> list[do.Lay]:
    """The most promising first, as far as that can be told without a search."""
    fitting = prospects.lays(view, read_hex(view, options.hex or ""), tile)
    return sorted(fitting, key=Surveyor(view).worth, reverse=True)


def _best_run(revenue: int) -> Text:
    return phrase("best run {revenue}", revenue=money(revenue))


def _unweighed_tiles(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    return {lay.tile: with_note(lay.tile, _UNWEIGHED) for lay in _lays(view, options)}


@_at_steps("build", unweighed=_unweighed_tiles)
def tiles(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    labels: dict[str, Text] = {}
    for prospect in prospects.ranked(view, _lays(view, options)):
        lay = prospect.action
        labels.setdefault(lay.tile, with_note(lay.tile, _best_run(prospect.revenue)))
    return labels


def _rotation_label(view: View, lay: do.Lay, run: Text) -> Text:
    edges = sorted(view.setup.map.layout(lay.hex, lay.tile, lay.rotation).edges)
    towards = ", ".join(view.setup.map.neighbours[lay.hex][edge] or "" for edge in edges)
    # Translators: the hexes that a tile's track would lead to.
    leads = phrase("to {hexes}", hexes=towards)
    return with_note(lay.rotation, joined("; ", [leads, run]))


def _unweighed_rotations(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    lays = _lays(view, options, read_tile(options.tile))
    return {str(lay.rotation): _rotation_label(view, lay, _UNWEIGHED) for lay in lays}


@_at_steps("build", unweighed=_unweighed_rotations)
def rotations(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    labels = {}
    for prospect in prospects.ranked(view, _lays(view, options, read_tile(options.tile))):
        lay, run = prospect.action, _best_run(prospect.revenue)
        labels[str(lay.rotation)] = _rotation_label(view, lay, run)
    return labels


@_at_steps("build", "home")
def cities(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    return {stop: with_note(stop, city_name(view, stop)) for stop in open_cities(view)}


def open_cities(view: View) -> list[str]:
    choices = tokens.home_choices(view) if view.turn.choosing_home else prospects.stations(view)
    return [choice.city for choice in choices]


@_at_steps("build", "run")
def leases(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    return {train: train_name(train) for train in receivership.leasable(view)}


@_at_steps("build", "run", unweighed=lambda view, options: _BEST | _NOTHING)
def runs(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    best = earnings.best_routes(view)
    if not best.routes:
        return _NOTHING
    written = format_routes(best.routes)
    return (_BEST if len(written) > _LONGEST_VALUE else {written: joined("", [written])}) | _NOTHING


@_at_steps(*_BEFORE_TRAINS)
def new_trains(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    prices = {purchase.train: view.setup.trains[purchase.train].price for purchase in on_sale(view)}
    return {train: with_note(train, money(price)) for train, price in prices.items()}


@_at_steps("trains")
def sellers(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    companies = view.position.companies
    names = dict.fromkeys(offer.seller for offer in buying_trains.possible_offers(view))
    return {name: with_note(name, joined(", ", companies[name].trains)) for name in names}


@_at_steps("trains")
def their_trains(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    wanted = (
        offer
        for offer in buying_trains.possible_offers(view)
        if options.company in (None, offer.seller)
    )
    return {offer.train: train_name(offer.train) for offer in wanted}


@_at_steps("discard")
def discards(view: View, options: app_commands.Namespace) -> Mapping[str, Text]:
    allowed = buying_trains.possible_discards(view)
    return {discard.train: train_name(discard.train) for discard in allowed}
