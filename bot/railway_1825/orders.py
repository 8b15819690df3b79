"""Standing orders for a stock round: `/1825 orders`, and its panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from discord import app_commands
from pydantic import TypeAdapter

from bot.commands.presets import revise
from bot.railway_1825 import looking
from bot.railway_1825.desk import stored_draft
from bot.railway_1825.table import Sitting, Stage, command, sit
from bot.railway_1825.typed import read_company
from bot.ui.choices import Typed, nth
from bot.ui.controls import Button, Option, Reply, Select
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit
from engine.core import Refused, Seat
from engine.railway_1825.orders import Orders
from engine.railway_1825.state import StockTurn

routes = Routes()

STORED = TypeAdapter(Orders)
_FLOATS = 0
_STOPPING = (
    "-# Orders hold for one stock round: this one, or the next if companies are operating. They "
    "stop, and you are asked, as soon as another player sells anything, starts a company, opens a "
    "new band of them, or buys into a company that you direct with under 50%; or when I cannot buy."
)


def of(stage: Stage, seat: Seat) -> Orders:
    return STORED.validate_json(stage.table.members[seat].orders or "{}")


def _panel(at: Sitting) -> Reply:
    assert at.seat is not None
    orders, anchor, view = of(at, at.seat), at.anchor(), at.view
    lines = [f"They have stopped. {orders.stopped}"] if orders.stopped else []
    if orders.company:
        goal = f"you hold {orders.percent}%" if orders.percent else "it floats"
        lines.append(f"- Buy **{orders.company}**, a certificate a turn, until {goal}.")
    if orders.passing:
        lines.append("- Then pass." if orders.company else "- Pass.")
    menu = tuple(Option(name, name, view.setup.charters[name].name) for name in _obtainable(at))
    buttons = (
        Button(
            "Stop passing" if orders.passing else "Pass for me",
            switch.at(anchor, not orders.passing),
            "primary",
        ),
        Button("Clear", clear.at(anchor), "danger", disabled=not orders.active),
    )
    select = Select("Buy a company for me…", ask_until.at(anchor), menu)
    text = "\n".join(["### Your standing orders", *(lines or ["None."]), _STOPPING])
    return Reply(text, [(select,) if menu else (), buttons])


def _obtainable(at: Sitting) -> list[str]:
    """A minor that nobody has started is left out, since orders do not choose a par."""
    setup, position = at.view.setup, at.view.position
    unstarted = [
        name
        for band in setup.bands[: position.open_bands]
        for name in band
        if name not in position.companies and not setup.charters[name].minor
    ]
    return [name for name, one in position.companies.items() if one.unsold or one.pool] + unstarted


async def _revised(visit: Visit, edit: Callable[[Orders], Orders]) -> Reply:
    at = await sit(visit)
    if isinstance(at.view.position.turn, StockTurn) and await stored_draft(at):
        raise Refused("You have a turn that is not posted. `/1825 turn` shows it: finish it first.")

    def afresh(_: object, old: Orders) -> Orders:
        return edit(Orders(old.company, old.percent, old.passing))

    await revise(visit, afresh)
    return await panel(visit)


@routes.add("rail.orders", First.PRIVATE)
async def panel(visit: Visit) -> Reply:
    return _panel(await sit(visit))


@routes.add("rail.orders-pass")
async def switch(visit: Visit, passing: int) -> Reply:
    return await _revised(visit, lambda orders: replace(orders, passing=bool(passing)))


@routes.add("rail.orders-clear")
async def clear(visit: Visit) -> Reply:
    return await _revised(visit, lambda _: Orders())


@routes.add("rail.orders-company")
async def ask_until(visit: Visit) -> Reply:
    at = await sit(visit)
    name = _company(at, "".join(visit.chosen))
    position, share = at.view.position, at.view.setup.charters[name].share
    held = position.players[at.seat or 0].holding(name)
    menu = [Option("Until it floats", str(_FLOATS))] if name not in position.active else []
    menu += [Option(f"Until I hold {n}%", str(n)) for n in range(held + share, 101, share)]
    number = list(at.view.setup.charters).index(name)
    select = Select("Until…", buy_until.at(at.anchor(), number), tuple(menu))
    return Reply(f"Buy **{name}** until when? You hold {held}%.", [(select,)])


@routes.add("rail.orders-until")
async def buy_until(visit: Visit, number: int) -> Reply:
    name = nth(list((await sit(visit)).view.setup.charters), number)
    percent = min(sum(visit.numbers), 100) or None
    return await _revised(visit, lambda orders: replace(orders, company=name, percent=percent))


def _company(at: Sitting, typed: str) -> str:
    name = read_company(at.view, typed)
    if name not in _obtainable(at):
        raise Refused(f"Orders buy what is on sale and has a par. {name} is not, or has none.")
    return name


@app_commands.autocomplete(buy=looking.companies)
@app_commands.rename(passing="pass")
@command(
    "orders",
    "let me buy or pass for you in a stock round",
    buy="A company to buy, a certificate a turn",
    until="The percentage to hold; if left out, until it floats",
    passing="Pass until something that concerns you happens",
)
async def orders_command(
    visit: Visit,
    buy: Typed | None = None,
    until: app_commands.Range[int, 10, 100] | None = None,
    passing: bool | None = None,
) -> Reply:
    if until and not buy:
        raise Refused("Say which company to `buy` as well.")
    if not buy and passing is None:
        return await panel(visit)
    at, changes = await sit(visit), dict[str, Any]()
    if buy:
        changes.update(company=_company(at, buy), percent=until)
        if not until and changes["company"] in at.view.position.active:
            raise Refused(f"{changes['company']} has floated. Give a share to hold under `until`.")
    if passing is not None:
        changes.update(passing=passing)
    return await _revised(visit, lambda orders: replace(orders, **changes))
