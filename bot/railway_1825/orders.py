"""Standing orders: `/1825 orders`, and its panel."""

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
from bot.tables.session import Session
from engine.core import Refused
from engine.railway_1825 import View
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.orders import Orders, has_run, is_own_turn
from engine.railway_1825.run_orders import RunOrder, Until
from engine.railway_1825.state import StockTurn

routes = Routes()

_UNTIL_FLOATED = 0
_UNPOSTED = "You have a turn that is not posted. `/1825 turn` shows it: finish it first."
_WHEN_ORDERS_STOP = (
    "-# Buying and passing hold for one stock round: this one, or the next if companies are "
    "operating. They stop, and you are asked, as soon as another player sells anything, starts a "
    "company, opens a new band of them, or buys into a company that you direct with under 50%; or "
    "when I cannot buy."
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
    lines = [f"They have stopped. {orders.stopped}"] if orders.stopped else []
    if orders.company:
        goal = f"you hold {orders.percent}%" if orders.percent else "it floats"
        lines.append(f"- Buy **{orders.company}**, a certificate a turn, until {goal}.")
    if orders.passing:
        lines.append("- Then pass." if orders.company else "- Pass.")
    for order in orders.runs:
        stopped = f" It has stopped. {order.stopped}" if order.stopped else ""
        lines.append(
            f"- Run **{order.company}** and pay, until {_RUN_UNTIL[order.until]}.{stopped}"
        )
    own = tuple(Option(name, name) for name in directed(view.position, table.seat))
    menu = tuple(
        Option(name, name, view.setup.charters[name].name) for name in _buyable_companies(table)
    )
    buttons = (
        Button(
            "Stop passing" if orders.passing else "Pass for me",
            set_passing.custom_id(ref, not orders.passing),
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
    text = "\n".join(["### Your standing orders", *lines, _WHEN_ORDERS_STOP])
    if own:
        text += f"\n{_WHEN_RUNS_STOP}"
    return Reply(text, [(select,) if menu else (), (running,) if own else (), buttons])


def _submenu(table: TableContext, question: str, select: Select) -> Reply:
    return Reply(question, [(select,), (Button("Back", back.custom_id(table.ref()), emoji="◀️"),)])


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


async def _edit_orders(ctx: Context, edit: Callable[[Orders], Orders]) -> Reply:
    table = await as_player(ctx)
    if isinstance(table.view.position.turn, StockTurn) and await stored_draft(table):
        raise Refused(_UNPOSTED)
    return await _give(ctx, lambda _, old: edit(old.resumed()))


async def _give(ctx: Context, edit: Callable[[Session, Orders], Orders]) -> Reply:
    """Orders take effect at once, so they may have been carried out by the time of the reply."""
    _, given = await change_orders(ctx, edit)
    table = await as_spectator(ctx)
    if not table.row.live:
        return Reply("They have been carried out, and the game is over.")
    left = orders_of(table, table.seat)
    done = given.active and not (left.active or left.stopped)
    return _panel(table, "They have been carried out, and that stock round is over." * done)


async def _order_run(ctx: Context, typed: str, until: Until) -> Reply:
    table = await as_player(ctx)
    name = read_company(table.view, typed)
    if name == company_of(table.view) and await stored_draft(table):
        raise Refused(_UNPOSTED)

    def add(session: Session, orders: Orders) -> Orders:
        view = session.view(table.seat)
        if name not in directed(view.position, view.seat):
            raise Refused(f"Orders run a company that you direct and that has floated: not {name}.")
        its_turn = name == company_of(view) and is_own_turn(view) and not has_run(view)
        order = RunOrder.of(view if its_turn else next_turn(view, name), name, until)
        return orders.with_run(name, order)

    return await _give(ctx, add)


@routes.add("rail.orders", FirstResponse.PRIVATE)
async def open_orders(ctx: Context) -> Reply:
    return _panel(await as_player(ctx))


@routes.add("rail.orders-back")
async def back(ctx: Context) -> Reply:
    return await open_orders(ctx)


@routes.add("rail.orders-pass")
async def set_passing(ctx: Context, passing: int) -> Reply:
    return await _edit_orders(ctx, lambda orders: replace(orders, passing=bool(passing)))


@routes.add("rail.orders-clear")
async def clear(ctx: Context) -> Reply:
    await as_player(ctx)
    return await _give(ctx, lambda _, orders: Orders(plans=orders.plans))


@routes.add("rail.orders-company")
async def ask_until(ctx: Context) -> Reply:
    table = await as_player(ctx)
    name = _read_buyable_company(table, "".join(ctx.selected))
    position, shares = table.view.position, _reachable_shares(table.view, name)
    held = position.players[table.seat or 0].holding(name)
    menu = [Option("Until it floats", str(_UNTIL_FLOATED))] if name not in position.active else []
    menu += [Option(f"Until I hold {n}%", str(n)) for n in shares]
    number = list(table.view.setup.charters).index(name)
    select = Select("Until…", buy_until.custom_id(table.ref(), number), tuple(menu))
    return _submenu(table, f"Buy **{name}** until when? You hold {held}%.", select)


@routes.add("rail.orders-until")
async def buy_until(ctx: Context, number: int) -> Reply:
    name = nth(list((await as_player(ctx)).view.setup.charters), number)
    percent = min(sum(ctx.selected_numbers), 100) or None
    return await _edit_orders(ctx, lambda orders: replace(orders, company=name, percent=percent))


@routes.add("rail.orders-run")
async def ask_run_until(ctx: Context) -> Reply:
    table = await as_player(ctx)
    name = read_company(table.view, "".join(ctx.selected))
    menu = tuple(Option(f"Until {words}", str(n)) for n, words in enumerate(_RUN_UNTIL.values()))
    number = list(table.view.setup.charters).index(name)
    select = Select("Until…", run_until.custom_id(table.ref(), number), menu)
    return _submenu(table, f"Run **{name}**'s best routes and pay, until when?", select)


@routes.add("rail.orders-run-until")
async def run_until(ctx: Context, number: int) -> Reply:
    name = nth(list((await as_player(ctx)).view.setup.charters), number)
    return await _order_run(ctx, name, nth(list(_RUN_UNTIL), sum(ctx.selected_numbers)))


def _read_buyable_company(table: TableContext, typed: str) -> str:
    name = read_company(table.view, typed)
    if name not in _buyable_companies(table):
        raise Refused(f"Orders buy what is on sale and has a par. {name} is not, or has none.")
    return name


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
            ctx, run, next((one for one in _RUN_UNTIL if one == run_until), "phase")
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
        if until and until > (most := _reachable_shares(table.view, changes["company"])[-1]):
            raise Refused(f"With all that is on sale, you would hold {most}%.")
    if passing is not None:
        changes.update(passing=passing)
    return await _edit_orders(ctx, lambda orders: replace(orders, **changes))
