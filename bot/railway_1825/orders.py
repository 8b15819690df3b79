"""Standing orders: `/1825 orders`, and its panel."""

import re
from collections.abc import Callable, Iterator, Mapping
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
from engine.core.phrases import Phrase, Template, Text, either, lines, phrase, sentences
from engine.railway_1825 import View
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.orders import Orders, has_run, is_own_turn
from engine.railway_1825.run_orders import RunOrder, Until
from engine.railway_1825.state import StockTurn
from engine.railway_1825.stock_orders import round_for_orders

routes = Routes()

_UNTIL_FLOATED = 0
_NO_ROUND = 0  # in place of the stock round to pass in, for the button that stops passing
_UNPOSTED = phrase("You have a turn that is not posted. `/1825 turn` shows it: finish it first.")
_OTHER_ROUND = phrase(
    "That panel was for a stock round that is over, so nothing changed. `/1825 orders` sets "
    "orders for the game as it stands."
)
_WHEN_ORDERS_STOP = Template(
    "-# Buying and passing hold for stock round {number} only. They stop, and you are asked, as "
    "soon as another player sells anything, resigns, starts a company, opens a new band of them, "
    "or buys into a company that you direct with under 50%; when the company to buy loses its "
    "last train; or when I cannot buy."
)
_WHEN_RUNS_STOP = phrase(
    "-# Running builds and buys nothing. It also stops if there is nothing to run."
)
_RUN_UNTIL: dict[Until, Phrase] = {
    "stock-round": phrase("Until the next stock round"),
    "phase": phrase("Until a new phase begins"),
    "revenue": phrase("Until its revenue falls"),
    "end": phrase("Until the game ends"),
}
_RUN_ORDERS: dict[Until, Template] = {
    "stock-round": Template("- Run **{company}** and pay, until stock round {number}."),
    "phase": Template("- Run **{company}** and pay, until a new phase begins."),
    "revenue": Template("- Run **{company}** and pay, until its revenue falls."),
    "end": Template("- Run **{company}** and pay, until the game ends."),
}


def _panel(table: TableContext, notice: Phrase | None = None) -> Reply:
    say, orders, ref, view = table.say, orders_of(table, table.seat), table.ref(), table.view
    stock_round = round_for_orders(view.position)
    own = tuple(Option(name, name) for name in directed(view.position, table.seat))
    menu = tuple(
        Option(name, name, view.setup.charters[name].name) for name in _buyable_companies(table)
    )
    buttons = (
        Button(
            say("Stop passing") if orders.passing else say("Pass for me"),
            set_passing.custom_id(ref, _NO_ROUND if orders.passing else stock_round),
            "primary",
        ),
        Button(
            say("Clear"),
            clear.custom_id(ref),
            "danger",
            disabled=not (orders.active or orders.runs),
        ),
    )
    select = Select(say("Buy a company for me…"), ask_until.custom_id(ref), menu)
    running = Select(say("Run and pay for me…"), ask_run_until.custom_id(ref), own)
    given = [*filter(None, [notice]), *_in_words(orders)]
    text = lines(
        phrase("### Your standing orders"),
        *(given or [phrase("You have none.")]),
        STOOD_IN if table.row.members[table.seat or 0].computer else None,
        _WHEN_ORDERS_STOP(number=stock_round),
        _WHEN_RUNS_STOP if own else None,
    )
    return Reply(say(text), [(select,) if menu else (), (running,) if own else (), buttons])


def _in_words(orders: Orders) -> Iterator[Text]:
    if orders.stopped:
        yield sentences(phrase("They have stopped.", context="standing orders"), orders.stopped)
    if orders.company and orders.percent:
        yield phrase(
            "- Buy **{company}**, a certificate a turn, until you hold {percent}%.",
            company=orders.company,
            percent=orders.percent,
        )
    elif orders.company:
        yield phrase(
            "- Buy **{company}**, a certificate a turn, until it floats.", company=orders.company
        )
    if orders.passing:
        yield phrase("- Then pass.") if orders.company else phrase("- Pass.")
    for order in orders.runs:
        # A company that has finished this set of operating rounds is run through the next set.
        line = _RUN_ORDERS[order.until](company=order.company, number=order.stock_round + 1)
        stopped = phrase("It has stopped.", context="a standing order")
        yield sentences(line, stopped, order.stopped) if order.stopped else line


def _ask_until(
    table: TableContext, question: Phrase, custom_id: str, menu: Mapping[int, Phrase]
) -> Reply:
    """Ask when an order should stop. An option's value holds its stock round too: see `_chosen`."""
    say, stock_round = table.say, round_for_orders(table.view.position)
    options = tuple(Option(say(label), f"{stock_round}:{number}") for number, label in menu.items())
    go_back = Button(say("Back"), back.custom_id(table.ref()), emoji="◀️")
    return Reply(say(question), [(Select(say("Until…"), custom_id, options),), (go_back,)])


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
        return Reply(ctx.say("They have been carried out, and the game is over."))
    left = orders_of(table, table.seat)
    done = given.active and not (left.active or left.stopped)
    notice = phrase("They have been carried out, and that stock round is over.")
    return _panel(table, notice if done else None)


async def _order_run(ctx: Context, stock_round: int | None, typed: str, until: Until) -> Reply:
    table = await as_player(ctx)
    name = read_company(table.view, typed)
    if name == company_of(table.view) and await stored_draft(table):
        raise Refused(_UNPOSTED)

    def add(loaded: LoadedTable, orders: Orders) -> Orders:
        view = loaded.view(table.seat)
        if name not in directed(view.position, view.seat):
            raise Refused(
                "Orders run a company that you direct and that has floated: not {company}.",
                company=name,
            )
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
    menu = {_UNTIL_FLOATED: phrase("Until it floats")} if name not in position.active else {}
    menu |= {percent: phrase("Until I hold {percent}%", percent=percent) for percent in shares}
    number = list(table.view.setup.charters).index(name)
    question = phrase(
        "Buy **{company}** in stock round {number} until when? You hold {percent}%.",
        company=name,
        number=round_for_orders(position),
        percent=held,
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
    menu = dict(enumerate(_RUN_UNTIL.values()))
    number = list(table.view.setup.charters).index(name)
    question = phrase("Run **{company}**'s best routes and pay, until when?", company=name)
    return _ask_until(table, question, run_until.custom_id(table.ref(), number), menu)


@routes.add("rail.orders-run-until")
async def run_until(ctx: Context, number: int) -> Reply:
    name = nth(list((await as_player(ctx)).view.setup.charters), number)
    stock_round, until = _chosen(ctx)
    return await _order_run(ctx, stock_round, name, nth(list(_RUN_UNTIL), until))


def _read_buyable_company(table: TableContext, typed: str) -> str:
    name = read_company(table.view, typed)
    if name not in _buyable_companies(table):
        raise Refused(
            "Orders buy what is on sale and has a par. {company} is not, or has none.", company=name
        )
    return name


def _check_goal(view: View, name: str, percent: int) -> None:
    """Refuse a holding that orders could not reach, or would have to buy past."""
    shares = _reachable_shares(view, name)
    if percent > shares[-1]:
        raise Refused("With all that is on sale, you would hold {percent}%.", percent=shares[-1])
    if percent not in shares:
        choices = either(phrase("{percent}%", percent=share) for share in shares)
        raise Refused(
            "By buying {company} you can come to hold {shares}.", company=name, shares=choices
        )


@app_commands.autocomplete(buy=info_commands.suggest_companies, run=info_commands.suggest_companies)
@app_commands.choices(
    run_until=[
        app_commands.Choice(name="the next stock round", value="stock-round"),
        app_commands.Choice(name="a new phase begins", value="phase"),
        app_commands.Choice(name="its revenue falls", value="revenue"),
        app_commands.Choice(name="the game ends", value="end"),
    ]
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
            raise Refused(
                "{company} has floated. Give a share to hold under `until`.",
                company=changes["company"],
            )
        if until:
            _check_goal(table.view, changes["company"], until)
    if passing is not None:
        changes.update(passing=passing)
    stock_round = round_for_orders(table.view.position)
    return await _edit_orders(ctx, stock_round, lambda orders: replace(orders, **changes))
