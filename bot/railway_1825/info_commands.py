"""Read-only commands and buttons: the map, shares, prices, supply, charters and the recap."""

import asyncio
from collections.abc import Callable, Mapping

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Button, Option, Reply, Select
from bot.messages.matching import nth
from bot.messages.text import LONGEST_MESSAGE, pages
from bot.railway_1825 import recap
from bot.railway_1825.context import TableContext, as_player, as_spectator, autocomplete, command
from bot.railway_1825.parsing import read_company
from engine.railway_1825.state import CompanyTurn
from renders.picture import Picture
from renders.railway_1825.charter import draw_charter
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.ladder import draw_ladder
from renders.railway_1825.maps import draw_close_up, draw_map
from renders.railway_1825.supply import draw_supply

routes = Routes()

MAP, SHARES, PRICES, SUPPLY = range(4)
_PICTURES: Mapping[str, Callable[[TableContext], Picture]] = {
    "Map": lambda table: draw_map(table.view),
    "Shares": lambda table: draw_holdings(table.view, table.row.names),
    "Prices": lambda table: draw_ladder(table.view),
    "Trains and tiles": lambda table: draw_supply(table.view),
}


def _picture_browser(table: TableContext, title: str, pictures: list[Picture]) -> Reply:
    ref = table.ref()
    buttons = (
        Button(name, switch_picture.custom_id(ref, number)) for number, name in enumerate(_PICTURES)
    )
    charters = table.view.setup.charters
    menu = tuple(Option(name, name, charter.name) for name, charter in charters.items())
    return Reply(
        f"**{title}** in {table.view.position.round}",
        [tuple(buttons), (Select("A company…", pick_company.custom_id(ref), menu),)],
        pictures,
    )


@routes.add("rail.look", FirstResponse.PRIVATE)
async def show_picture(ctx: Context, picture_number: int) -> Reply:
    table, (title, draw) = await as_spectator(ctx), nth(list(_PICTURES.items()), picture_number)
    return _picture_browser(table, title, [await asyncio.to_thread(draw, table)])


@routes.add("rail.look-on")
async def switch_picture(ctx: Context, picture_number: int) -> Reply:
    return await show_picture(ctx, picture_number)


@routes.add("rail.charter")
async def pick_company(ctx: Context) -> Reply:
    return await _company_reply(ctx, "".join(ctx.selected))


@routes.add("rail.news", FirstResponse.PRIVATE)
async def show_recap(ctx: Context) -> Reply:
    lines = await recap.since_last_turn(await as_player(ctx))
    if not lines:
        return Reply("Your cash, the shares, the track and the trains are as you left them.")
    return Reply(f"**Since your last turn**\n{pages(lines, LONGEST_MESSAGE - 30)[-1]}")


async def _company_reply(ctx: Context, typed: str | None) -> Reply:
    table = await as_spectator(ctx)
    view, charters = table.view, table.view.setup.charters
    if typed:
        name = read_company(view, typed)
    else:
        name = (
            view.turn.company
            if isinstance(view.position.turn, CompanyTurn)
            else next(iter(charters))
        )
    pictures = await asyncio.to_thread(
        lambda: [draw_charter(view, name, table.row.names), draw_close_up(view, name)]
    )
    return _picture_browser(table, charters[name].name, pictures)


@command("map", "the whole map")
async def map_(ctx: Context) -> Reply:
    return await show_picture(ctx, MAP)


@command("shares", "who holds what")
async def shares(ctx: Context) -> Reply:
    return await show_picture(ctx, SHARES)


@command("prices", "the price ladder")
async def prices(ctx: Context) -> Reply:
    return await show_picture(ctx, PRICES)


@command("supply", "the trains and tiles that are left")
async def supply(ctx: Context) -> Reply:
    return await show_picture(ctx, SUPPLY)


def _companies(table: TableContext, typed: str) -> Suggestions:
    charters = table.view.setup.charters
    return suggest(typed, {name: f"{name} ({charter.name})" for name, charter in charters.items()})


suggest_companies = autocomplete(_companies, spectators=True)


@app_commands.autocomplete(company=suggest_companies)
@command("company", "a company's charter and network", company="If not the one that is operating")
async def company_(ctx: Context, company: Typed | None = None) -> Reply:
    return await _company_reply(ctx, company)
