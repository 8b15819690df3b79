"""Looking around: the map, the market, a charter, and what has changed. Open to spectators."""

import asyncio
from collections.abc import Callable, Mapping

from discord import app_commands

from bot.railway_1825 import news
from bot.railway_1825.table import Sitting, command, sit, watch
from bot.railway_1825.typed import read_company
from bot.tables.sitting import completer
from bot.ui.choices import Typed, nth, suggest
from bot.ui.controls import Button, Option, Reply, Select
from bot.ui.routes import Routes
from bot.ui.text import LONGEST_MESSAGE, pages
from bot.ui.visit import First, Visit
from engine.railway_1825.state import CompanyTurn
from renders.picture import Picture
from renders.railway_1825.charter import draw_charter
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.ladder import draw_ladder
from renders.railway_1825.maps import draw_close_up, draw_map
from renders.railway_1825.supply import draw_supply

routes = Routes()

MAP, SHARES, PRICES, SUPPLY = range(4)
_SIGHTS: Mapping[str, Callable[[Sitting], Picture]] = {
    "Map": lambda at: draw_map(at.view),
    "Shares": lambda at: draw_holdings(at.view, at.table.names),
    "Prices": lambda at: draw_ladder(at.view),
    "Trains and tiles": lambda at: draw_supply(at.view),
}


def _browsing(at: Sitting, title: str, pictures: list[Picture]) -> Reply:
    anchor = at.anchor()
    buttons = (Button(name, turn_to.at(anchor, number)) for number, name in enumerate(_SIGHTS))
    charters = at.view.setup.charters
    menu = tuple(Option(name, name, charter.name) for name, charter in charters.items())
    return Reply(
        f"**{title}** in {at.view.position.round}",
        [tuple(buttons), (Select("A company…", pick_company.at(anchor), menu),)],
        pictures,
    )


@routes.add("rail.look", First.PRIVATE)
async def look(visit: Visit, sight: int) -> Reply:
    at, (title, draw) = await watch(visit), nth(list(_SIGHTS.items()), sight)
    return _browsing(at, title, [await asyncio.to_thread(draw, at)])


@routes.add("rail.look-on")
async def turn_to(visit: Visit, sight: int) -> Reply:
    return await look(visit, sight)


@routes.add("rail.charter")
async def pick_company(visit: Visit) -> Reply:
    return await _company(visit, "".join(visit.chosen))


@routes.add("rail.news", First.PRIVATE)
async def catch_up(visit: Visit) -> Reply:
    lines = await news.since_last_turn(await sit(visit))
    if not lines:
        return Reply("Nothing has changed since your last turn.")
    return Reply(f"**Since your last turn**\n{pages(lines, LONGEST_MESSAGE - 30)[-1]}")


async def _company(visit: Visit, typed: str | None) -> Reply:
    at = await watch(visit)
    view, charters = at.view, at.view.setup.charters
    if typed:
        name = read_company(view, typed)
    else:
        name = (
            view.turn.company
            if isinstance(view.position.turn, CompanyTurn)
            else next(iter(charters))
        )
    pictures = await asyncio.to_thread(
        lambda: [draw_charter(view, name, at.table.names), draw_close_up(view, name)]
    )
    return _browsing(at, charters[name].name, pictures)


@command("map", "the whole map")
async def map_(visit: Visit) -> Reply:
    return await look(visit, MAP)


@command("shares", "who holds what")
async def shares(visit: Visit) -> Reply:
    return await look(visit, SHARES)


@command("prices", "the price ladder")
async def prices(visit: Visit) -> Reply:
    return await look(visit, PRICES)


@command("supply", "the trains and tiles that are left")
async def supply(visit: Visit) -> Reply:
    return await look(visit, SUPPLY)


companies = completer(
    watch,
    lambda at, typed: suggest(
        typed, {name: f"{name} ({one.name})" for name, one in at.view.setup.charters.items()}
    ),
)


@app_commands.autocomplete(company=companies)
@command("company", "a company's charter and network", company="If not the one that is operating")
async def company_(visit: Visit, company: Typed | None = None) -> Reply:
    return await _company(visit, company)
