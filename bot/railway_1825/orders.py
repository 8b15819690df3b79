"""Standing orders: `/1825 orders`, and its panel."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.handlers.table_context import change_orders
from bot.messages.controls import Button, Option, Reply, Select
from bot.messages.matching import nth
from bot.railway_1825 import info_commands
from bot.railway_1825.context import TableContext, as_player, as_spectator, command
from bot.railway_1825.draft import stored_draft
from bot.railway_1825.kept_plans import STOOD_IN, orders_of
from bot.railway_1825.parsing import read_company
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused
from engine.core.words import listed
from engine.railway_1825 import View
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.orders import Orders, has_run, is_own_turn
from engine.railway_1825.run_orders import RunOrder, Until
from engine.railway_1825.state import StockTurn
from engine.railway_1825.stock_orders import round_for_orders

routes = Routes()

_UNTIL_FLOATED = 0
_NO_ROUND = 0  # in place of the stock round to pass in, for the button that stops passing
_UNPOSTED = "You have a turn that is not posted. `/1825 turn` shows it: finish it first."
_OTHER_ROUND = (
    "That panel was for a stock round that is over, so nothing changed. "
    "`/1825 orders` sets orders for the game as it stands."
)
_WHEN_ORDERS_STOP = (
    "-# Buying and passing hold for stock round {} only. They stop, and you are asked, as soon as "
    "another player sells anything, resigns, starts a company, opens a new band of them, or buys "
    "into a company that you direct with under 50%; when the company to buy loses its last train; "
    "or when I cannot buy."
)
_RUN_UNTIL: dict[Until, str] = {
    "stock-round": "the next stock round",
    "phase": "a new phase begins",
    "revenue": "its revenue falls",
    "end": "the game ends",
}
_WHEN_RUNS_STOP = "-# Running builds and buys nothing. It also stops if there is nothing to run."


def _panel(table: TableContext, notice: str = "") -> Reply:
    orders, ref, view = orders_of(table, table.seat), table.ref(), table.view
    stock_round = round_for_orders(view.position)
    lines = [f"They have stopped. {table.say(orders.stopped)}"] if orders.stopped else []
    if orders.company:
        goal = f"you hold {orders.percent}%" if orders.percent else "it floats"
        lines.append(f"- Buy **{orders.company}**, a certificate a turn, until {goal}.")
    if orders.passing:
        lines.append("- Then pass." if orders.company else "- Pass.")
    for order in orders.runs:
        stopped = f" It has stopped. {table.say(order.stopped)}" if order.stopped else ""
        lines.append(f"- Run **{order.company}** and pay, until {_run_end(order)}.{stopped}")
    own = tuple(Option(name, name) for name in directed(view.position, table.seat))
    menu = tuple(
        Option(name, name, view.setup.charters[name].name) for name in _buyable_companies(table)
    )
    buttons = (
        Button(
            "Stop passing" if orders.passing else "Pass for me",
            set_passing.custom_id(ref, _NO_ROUND if orders.passing else stock_round),
            "primary",
        ),
        Button(
            "Clear", clear.custom_id(ref), "danger", disabled=not (orders.active or orders.runs)
        ),
    )
    select = Select("Buy a company for me…", ask_until.custom_id(ref), menu)
    running = Select("Run and pay for me…", ask_run_until.custom_id(ref), own)
    lines = [*filter(None, [notice]), *lines] or ["You have none."]
    if table.row.members[table.seat or 0].computer:
        lines.append(STOOD_IN)
    text = "\n".join(["### Your standing orders", *lines, _WHEN_ORDERS_STOP.format(stock_round)])
    if own:
        text += f"\n{_WHEN_RUNS_STOP}"
    return Reply(text, [(select,) if menu else (), (running,) if own else (), buttons])


def _run_end(order: RunOrder) -> str:
    """A company that has finished this set of operating rounds is run through the next set."""
    if order.until == "stock-round":
        return f"stock round {order.stock_round + 1}"
    return _RUN_UNTIL[order.until]


def _ask_until(table: TableContext, question: str, custom_id: str, menu: dict[int, str]) -> Reply:
    """Ask when an order should stop. An option's value holds its stock round too: see `_chosen`."""
    stock_round = round_for_orders(table.view.position)
    options = tuple(Option(label, f"{stock_round}:{number}") for number, label in menu.items())
    go_back = Button("Back", back.custom_id(table.ref()), emoji="◀️")
    return Reply(question, [(Select("Until…", custom_id, options),), (go_back,)])


def _chosen(ctx: Context) -> tuple[int, int]:
    """The stock round and the number of an option from `_ask_until`."""
    if not (found := re.fullmatch(r"([0-9]{1,4}):([0-9]{1,3})", "".join(ctx.selected))):
        raise Refused(_OTHER_ROUND)
    return int(found[1]), int(found[2])


def _reachable_shares(view: View, name: str) -> range:
    """What the viewer could come to hold, from what is on sale."""
    assert view.seat is not None
    share, company = view.setup.charters[name].share, view.position.companies.get(name)
    if company is None:
        return range(2 * share, 101, share)
    held = view.position.players[view.seat].holding(name)
    return range(held + share, held + company.unsold + company.pool + 1, share)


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


async def _edit_orders(ctx: Context, stock_round: int, edit: Callable[[Orders], Orders]) -> Reply:
    table = await as_player(ctx)
    if isinstance(table.view.position.turn, StockTurn) and await stored_draft(table):
        raise Refused(_UNPOSTED)
    return await _give(ctx, stock_round, lambda _, old: edit(old.resumed()))


async def _give(
    ctx: Context, stock_round: int | None, edit: Callable[[LoadedTable, Orders], Orders]
) -> Reply:
    """Change the orders, unless they were chosen for a stock round that is over.

    Orders take effect at once, so they may have been carried out by the time of the reply.
    """

    def edit_in_time(loaded: LoadedTable, orders: Orders) -> Orders:
        if stock_round not in (None, round_for_orders(loaded.view().position)):
            raise Refused(_OTHER_ROUND)
        return edit(loaded, orders)

    _, given = await change_orders(ctx, edit_in_time)
    table = await as_spectator(ctx)
    if not table.row.live:
        return Reply("They have been carried out, and the game is over.")
    left = orders_of(table, table.seat)
    done = given.active and not (left.active or left.stopped)
    return _panel(table, "They have been carried out, and that stock round is over." * done)


async def _order_run(ctx: Context, stock_round: int | None, typed: str, until: Until) -> Reply:
    table = await as_player(ctx)
    name = read_company(table.view, typed)
    if name == company_of(table.view) and await stored_draft(table):
        raise Refused(_UNPOSTED)

    def add(loaded: LoadedTable, orders: Orders) -> Orders:
        view = loaded.view(table.seat)
        if name not in directed(view.position, view.seat):
            raise Refused(f"Orders run a company that you direct and that has floated: not {name}.")
        its_turn = name == company_of(view) and is_own_turn(view) and not has_run(view)
        order = RunOrder.of(view if its_turn else next_turn(view, name), name, until)
        return orders.with_run(name, order)

    return await _give(ctx, stock_round, add)


@routes.add("rail.orders", FirstResponse.PRIVATE)
async def open_orders(ctx: Context) -> Reply:
    return _panel(await as_player(ctx))


back = routes.add("rail.orders-back")(open_orders.handler)


@routes.add("rail.orders-pass")
async def set_passing(ctx: Context, stock_round: int) -> Reply:
    if stock_round != _NO_ROUND:
        return await _edit_orders(ctx, stock_round, lambda orders: replace(orders, passing=True))
    await as_player(ctx)
    return await _give(ctx, None, lambda _, orders: replace(orders, passing=False))


@routes.add("rail.orders-clear")
async def clear(ctx: Context) -> Reply:
    await as_player(ctx)
    return await _give(ctx, None, lambda _, orders: replace(orders.ended(), runs=()))


@routes.add("rail.orders-company")
async def ask_until(ctx: Context) -> Reply:
    table = await as_player(ctx)
    name = _read_buyable_company(table, "".join(ctx.selected))
    position, shares = table.view.position, _reachable_shares(table.view, name)
    held = position.players[table.seat or 0].holding(name)
    menu = {_UNTIL_FLOATED: "Until it floats"} if name not in position.active else {}
    menu |= {percent: f"Until I hold {percent}%" for percent in shares}
    number = list(table.view.setup.charters).index(name)
    question = (
        f"Buy **{name}** in stock round {round_for_orders(position)} until when? You hold {held}%."
    )
    return _ask_until(table, question, buy_until.custom_id(table.ref(), number), menu)


@routes.add("rail.orders-until")
async def buy_until(ctx: Context, number: int) -> Reply:
    name = nth(list((await as_player(ctx)).view.setup.charters), number)
    stock_round, percent = _chosen(ctx)
    return await _edit_orders(
        ctx, stock_round, lambda orders: replace(orders, company=name, percent=percent or None)
    )


@routes.add("rail.orders-run")
async def ask_run_until(ctx: Context) -> Reply:
    table = await as_player(ctx)
    name = read_company(table.view, "".join(ctx.selected))
    menu = {number: f"Until {words}" for number, words in enumerate(_RUN_UNTIL.values())}
    number = list(table.view.setup.charters).index(name)
    question = f"Run **{name}**'s best routes and pay, until when?"
    return _ask_until(table, question, run_until.custom_id(table.ref(), number), menu)


@routes.add("rail.orders-run-until")
async def run_until(ctx: Context, number: int) -> Reply:
    name = nth(list((await as_player(ctx)).view.setup.charters), number)
    stock_round, until = _chosen(ctx)
    return await _order_run(ctx, stock_round, name, nth(list(_RUN_UNTIL), until))


def _read_buyable_company(table: TableContext, typed: str) -> str:
    name = read_company(table.view, typed)
    if name not in _buyable_companies(table):
        raise Refused(f"Orders buy what is on sale and has a par. {name} is not, or has none.")
    return name


def _check_goal(view: View, name: str, percent: int) -> None:
    """Refuse a holding that orders could not reach, or would have to buy past."""
    shares = _reachable_shares(view, name)
    if percent > shares[-1]:
        raise Refused(f"With all that is on sale, you would hold {shares[-1]}%.")
    if percent not in shares:
        choices = listed((f"{share}%" for share in shares), "or")
        raise Refused(f"By buying {name} you can come to hold {choices}.")


@app_commands.autocomplete(buy=info_commands.suggest_companies, run=info_commands.suggest_companies)
@app_commands.choices(
    run_until=[app_commands.Choice(name=words, value=key) for key, words in _RUN_UNTIL.items()]
)
@app_commands.rename(passing="pass")
@command(
    "orders",
    "let me buy or pass for you, or run a company and pay",
    buy="A company to buy, a certificate a turn",
    until="The percentage to hold; if left out, until it floats",
    passing="Pass until something that concerns you happens",
    run="A company of yours, to run its best routes and pay",
    run_until="When to stop that; if left out, at a new phase",
)
async def orders_command(
    ctx: Context,
    buy: Typed | None = None,
    until: app_commands.Range[int, 10, 100] | None = None,
    passing: bool | None = None,
    run: Typed | None = None,
    run_until: str | None = None,
) -> Reply:
    if run_until and not run:
        raise Refused("Say which company to `run` as well.")
    if run and (buy or until or passing is not None):
        raise Refused("Give the order to `run` by itself, and then the others.")
    if run:
        return await _order_run(
            ctx, None, run, next((one for one in _RUN_UNTIL if one == run_until), "phase")
        )
    if until and not buy:
        raise Refused("Say which company to `buy` as well.")
    if not buy and passing is None:
        return await open_orders(ctx)
    table, changes = await as_player(ctx), dict[str, Any]()
    if buy:
        changes.update(company=_read_buyable_company(table, buy), percent=until)
        if not until and changes["company"] in table.view.position.active:
            raise Refused(f"{changes['company']} has floated. Give a share to hold under `until`.")
        if until:
            _check_goal(table.view, changes["company"], until)
    if passing is not None:
        changes.update(passing=passing)
    stock_round = round_for_orders(table.view.position)
    return await _edit_orders(ctx, stock_round, lambda orders: replace(orders, **changes))
