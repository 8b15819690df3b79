"""Standing orders for a stock round: `/1825 orders`, and its panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from discord import app_commands
from pydantic import TypeAdapter

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.handlers.table_context import change_orders
from bot.messages.controls import Button, Option, Reply, Select
from bot.messages.matching import nth
from bot.railway_1825 import info_commands
from bot.railway_1825.context import TableContext, TableView, as_player, command
from bot.railway_1825.draft import stored_draft
from bot.railway_1825.parsing import read_company
from engine.core import Refused, Seat
from engine.railway_1825.orders import Orders
from engine.railway_1825.state import StockTurn

routes = Routes()

ORDERS_JSON = TypeAdapter(Orders)
_UNTIL_FLOATED = 0
_WHEN_ORDERS_STOP = (
    "-# Orders hold for one stock round: this one, or the next if companies are operating. They "
    "stop, and you are asked, as soon as another player sells anything, starts a company, opens a "
    "new band of them, or buys into a company that you direct with under 50%; or when I cannot buy."
)


def orders_of(table: TableView, seat: Seat) -> Orders:
    return ORDERS_JSON.validate_json(table.row.members[seat].orders or "{}")


def _panel(table: TableContext) -> Reply:
    assert table.seat is not None
    orders, ref, view = orders_of(table, table.seat), table.ref(), table.view
    lines = [f"They have stopped. {orders.stopped}"] if orders.stopped else []
    if orders.company:
        goal = f"you hold {orders.percent}%" if orders.percent else "it floats"
        lines.append(f"- Buy **{orders.company}**, a certificate a turn, until {goal}.")
    if orders.passing:
        lines.append("- Then pass." if orders.company else "- Pass.")
    menu = tuple(
        Option(name, name, view.setup.charters[name].name) for name in _buyable_companies(table)
    )
    buttons = (
        Button(
            "Stop passing" if orders.passing else "Pass for me",
            set_passing.custom_id(ref, not orders.passing),
            "primary",
        ),
        Button("Clear", clear.custom_id(ref), "danger", disabled=not orders.active),
    )
    select = Select("Buy a company for me…", ask_until.custom_id(ref), menu)
    text = "\n".join(["### Your standing orders", *(lines or ["None."]), _WHEN_ORDERS_STOP])
    return Reply(text, [(select,) if menu else (), buttons])


def _buyable_companies(table: TableContext) -> list[str]:
    """A minor that nobody has started is left out, since orders do not choose a par."""
    setup, position = table.view.setup, table.view.position
    unstarted = [
        name
        for band in setup.bands[: position.open_bands]
        for name in band
        if name not in position.companies and not setup.charters[name].minor
    ]
    return [
        name for name, company in position.companies.items() if company.unsold or company.pool
    ] + unstarted


async def _edit_orders(ctx: Context, edit: Callable[[Orders], Orders]) -> Reply:
    table = await as_player(ctx)
    if isinstance(table.view.position.turn, StockTurn) and await stored_draft(table):
        raise Refused("You have a turn that is not posted. `/1825 turn` shows it: finish it first.")

    def edit_and_resume(_: object, old: Orders) -> Orders:
        return edit(Orders(old.company, old.percent, old.passing))

    await change_orders(ctx, edit_and_resume)
    return await open_orders(ctx)


@routes.add("rail.orders", FirstResponse.PRIVATE)
async def open_orders(ctx: Context) -> Reply:
    return _panel(await as_player(ctx))


@routes.add("rail.orders-pass")
async def set_passing(ctx: Context, passing: int) -> Reply:
    return await _edit_orders(ctx, lambda orders: replace(orders, passing=bool(passing)))


@routes.add("rail.orders-clear")
async def clear(ctx: Context) -> Reply:
    return await _edit_orders(ctx, lambda _: Orders())


@routes.add("rail.orders-company")
async def ask_until(ctx: Context) -> Reply:
    table = await as_player(ctx)
    name = _read_buyable_company(table, "".join(ctx.selected))
    position, share = table.view.position, table.view.setup.charters[name].share
    held = position.players[table.seat or 0].holding(name)
    menu = [Option("Until it floats", str(_UNTIL_FLOATED))] if name not in position.active else []
    menu += [Option(f"Until I hold {n}%", str(n)) for n in range(held + share, 101, share)]
    number = list(table.view.setup.charters).index(name)
    select = Select("Until…", buy_until.custom_id(table.ref(), number), tuple(menu))
    return Reply(f"Buy **{name}** until when? You hold {held}%.", [(select,)])


@routes.add("rail.orders-until")
async def buy_until(ctx: Context, number: int) -> Reply:
    name = nth(list((await as_player(ctx)).view.setup.charters), number)
    percent = min(sum(ctx.selected_numbers), 100) or None
    return await _edit_orders(ctx, lambda orders: replace(orders, company=name, percent=percent))


def _read_buyable_company(table: TableContext, typed: str) -> str:
    name = read_company(table.view, typed)
    if name not in _buyable_companies(table):
        raise Refused(f"Orders buy what is on sale and has a par. {name} is not, or has none.")
    return name


@app_commands.autocomplete(buy=info_commands.suggest_companies)
@app_commands.rename(passing="pass")
@command(
    "orders",
    "let me buy or pass for you in a stock round",
    buy="A company to buy, a certificate a turn",
    until="The percentage to hold; if left out, until it floats",
    passing="Pass until something that concerns you happens",
)
async def orders_command(
    ctx: Context,
    buy: Typed | None = None,
    until: app_commands.Range[int, 10, 100] | None = None,
    passing: bool | None = None,
) -> Reply:
    if until and not buy:
        raise Refused("Say which company to `buy` as well.")
    if not buy and passing is None:
        return await open_orders(ctx)
    table, changes = await as_player(ctx), dict[str, Any]()
    if buy:
        changes.update(company=_read_buyable_company(table, buy), percent=until)
        if not until and changes["company"] in table.view.position.active:
            raise Refused(f"{changes['company']} has floated. Give a share to hold under `until`.")
    if passing is not None:
        changes.update(passing=passing)
    return await _edit_orders(ctx, lambda orders: replace(orders, **changes))
