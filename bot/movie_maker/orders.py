"""The private panel for standing orders."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from discord import app_commands

from bot.commands.presets import revise
from bot.game import Preset
from bot.movie_maker.table import command
from bot.store import Table
from bot.tables.service import seat_of
from bot.tables.shelf import Session
from bot.tables.sitting import find_table
from bot.ui.amounts import read_amount
from bot.ui.anchor import Anchor
from bot.ui.controls import Blank, Button, Form, Option, Reply, Select
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit, slash
from engine.core import Refused
from engine.core.words import brief, listed
from engine.movie_maker import MovieMaker
from engine.movie_maker.edition import Part
from engine.movie_maker.orders import Orders, auto_roll, routine

routes = Routes()

PRESETS = {
    "auto-roll": Preset("Auto-roll", "rolls for you.", lambda rules: auto_roll(rules.edition), 0.6),
    "routine": Preset(
        "Routine",
        "rolls, tops up locations, buys and bids for cards that you lack, and pays retakes.",
        lambda rules: routine(rules.edition),
        0.3,
    ),
}

_SWITCHES = {
    "roll": "Roll for me",
    "buy_lacking": "Buy a drawn card of a kind that I lack",
    "make_films": "Make the best film as soon as I can",
    "bid_only_lacking": "Bid only for kinds that I lack",
}
_MOST_LOCATIONS = 10
# The orders that are one choice among several: each value, and how it reads.
_CHOICES: dict[str, dict[int | None, str]] = {
    "locations": {None: "Locations: ask me", 0: "Never buy locations"}
    | {number: f"Buy locations until I hold {number}" for number in range(1, _MOST_LOCATIONS + 1)},
    "companies": {
        None: "Companies: ask me",
        True: "Always buy companies",
        False: "Never buy companies",
    },
    "pay_retake": {None: "Retakes: ask me", True: "Pay for retakes", False: "Sit out retakes"},
}


def _panel(session: Session, orders: Orders) -> Reply:
    anchor = Anchor(session.table.id, session.table.epoch)
    bids = [f"{part} {brief(most) if most else 'pass'}" for part, most in orders.bids.items()]
    text = (
        "### Your standing orders\nOnly you see these. Whatever they do not cover, you are asked.\n"
        f"**Bids:** {f'up to these: {listed(bids)}' if bids else 'ask me'}\n"
        f"**Cash floor:** {brief(orders.floor) if orders.floor else 'none'}"
    )
    switches = tuple(
        Option(label, name, selected=getattr(orders, name)) for name, label in _SWITCHES.items()
    )
    selects = [Select("Do nothing for me", switch.at(anchor), switches, several=True)]
    for number, (name, values) in enumerate(_CHOICES.items()):
        options = tuple(
            Option(label, str(place), selected=getattr(orders, name) == value)
            for place, (value, label) in enumerate(values.items())
        )
        selects.append(Select(values[None], choose.at(anchor, number), options))
    buttons = (
        Button("Bids and floor…", ask_sums.at(anchor), "primary"),
        *(
            Button(one.label, start_from.at(anchor, n), emoji="⚙️")
            for n, one in enumerate(PRESETS.values(), 1)
        ),
        Button("Clear", start_from.at(anchor, 0), "danger"),
    )
    return Reply(text, [*((select,) for select in selects), buttons])


async def _our_table(visit: Visit) -> Table:
    """Orders can be given in the lobby too, where there is no game to sit at yet."""
    table = await find_table(visit)
    if table.game != MovieMaker.game:
        title = visit.bot.shelf.games[table.game].title
        raise Refused(f"Those are Movie Maker's orders, and this channel is playing **{title}**.")
    return table


async def _revised(visit: Visit, edit: Callable[[Orders], Orders]) -> Reply:
    await _our_table(visit)
    return _panel(*await revise(visit, lambda _, orders: edit(orders)))


@routes.add("mm.orders-preset")
async def start_from(visit: Visit, number: int) -> Reply:
    """A preset by its number from 1, or else no orders at all."""
    await _our_table(visit)
    preset = dict(enumerate(PRESETS.values(), 1)).get(number)
    return _panel(
        *await revise(
            visit, lambda session, _: preset.orders(session.rules) if preset else Orders()
        )
    )


@routes.add("mm.orders-switch")
async def switch(visit: Visit) -> Reply:
    switches: dict[str, Any] = {name: name in visit.chosen for name in _SWITCHES}
    return await _revised(visit, lambda orders: replace(orders, **switches))


@routes.add("mm.orders-choose")
async def choose(visit: Visit, number: int) -> Reply:
    name, values = list(_CHOICES.items())[number % len(_CHOICES)]
    chosen: dict[str, Any] = {name: list(values)[sum(visit.numbers) % len(values)]}
    return await _revised(visit, lambda orders: replace(orders, **chosen))


@routes.add("mm.orders-form", First.MODAL)
async def ask_sums(visit: Visit) -> Form:
    table = await _our_table(visit)
    stored = table.members[seat_of(table, visit.user_id)].orders
    orders: Orders = visit.bot.shelf.games[table.game].orders.validate_json(stored or "{}")
    blanks = []
    for part in Part:
        most = orders.bids.get(part)
        typed = None if most is None else brief(most) if most else "pass"
        hint = "Like 150k, or pass. Leave it empty to be asked"
        blanks.append(Blank(part.name, f"Bid for a {part} up to", hint, typed, required=False))
    floor = brief(orders.floor) if orders.floor else None
    blanks.append(
        Blank("floor", "Cash that orders never spend", "Like 100k", floor, required=False)
    )
    return Form("Bids and cash floor", set_sums.at(Anchor(table.id, table.epoch)), blanks)


@routes.add("mm.orders-sums")
async def set_sums(visit: Visit) -> Reply:
    typed = {part: visit.written(part.name).lower() for part in Part}
    bids = {
        part: 0 if text == "pass" else read_amount(text) for part, text in typed.items() if text
    }
    floor = read_amount(visit.written("floor") or "0")
    return await _revised(visit, lambda orders: replace(orders, bids=bids, floor=floor))


@command("orders", "let me roll, buy and bid for you")
@app_commands.describe(preset="Replace your orders with a ready-made set")
@slash
async def orders_command(
    visit: Visit, preset: Literal["auto-roll", "routine", "none"] | None = None
) -> Reply:
    if preset:
        return await start_from(visit, ["none", *PRESETS].index(preset))
    return await _revised(visit, lambda orders: orders)


commands = [orders_command]
