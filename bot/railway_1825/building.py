"""Building without a mouse: pick a marked hex, then a number from a sheet of what fits there."""

from collections.abc import Sequence
from functools import partial

from bot.railway_1825 import panel, running
from bot.railway_1825.desk import Desk, as_value, open_desk
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.pictures import close_up
from bot.railway_1825.sheets import Sheet, tile_sheet, token_sheet
from bot.railway_1825.words import city, place
from bot.ui.choices import nth
from bot.ui.controls import (
    MOST_OPTIONS,
    MOST_PICTURES,
    Button,
    Option,
    Reply,
    Row,
    Select,
    in_rows,
    in_selects,
)
from bot.ui.paging import page_of, turned_to
from bot.ui.routes import Routes
from bot.ui.visit import Visit
from engine.core.words import money
from engine.railway_1825 import View, prospects, tokens, track
from engine.railway_1825 import actions as do
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.prospects import WorkT
from engine.railway_1825.steps import waiting
from engine.railway_1825.survey import surveyed
from renders.railway_1825.maps import districts
from renders.railway_1825.sheets import draw_token_sheet

routes = Routes()

_MOST_BUTTONS = 15  # more hexes than this go in selects
_WHOLE_SELECTS = 2 * MOST_OPTIONS  # the third select is paged


@page_for("build")
def _sites(desk: Desk, page: int = 0) -> Page:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    hexes = prospects.sites(view)
    buttons = running.run_buttons(desk)
    if prospects.stations(view):
        price = money(tokens.next_cost(view) or 0)
        token = Button(f"Token for {price}…", list_cities.at(anchor, mark, 0), emoji="📍")
        buttons = (token, *buttons)
    if not hexes:
        text = "No more track can be laid."
    elif view.turn.laid:
        text = "You may lay a second tile on a marked hex, or go on."
    else:
        text = "Pick a marked hex. A turn allows two new tiles that do not touch, or one upgrade."
    if hexes and not prospects.best_run(view, prospects.yardstick(view)):
        text += "\n-# To earn, join a token to another city: most trains cannot end at a town."
    rows = [*_hex_rows(desk, hexes, page), running.leases(desk)]
    groups = districts(hexes)[:MOST_PICTURES] if hexes else [()]
    pictures = [close_up(view, desk.sketch.events, group) for group in groups]
    return Page(f"**Build.** {text}", rows, buttons, pictures)


def _hex_rows(desk: Desk, hexes: Sequence[str], page: int) -> Sequence[Row]:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    if len(hexes) <= _MOST_BUTTONS:
        every = list(view.setup.map.hexes)
        return in_rows(
            Button(hex_, list_tiles.at(anchor, mark, every.index(hex_), 0), "primary")
            for hex_ in hexes
        )
    menu = [Option(place(view, hex_), hex_, _work_on(view, hex_)) for hex_ in hexes]
    menus = in_selects(menu[:_WHOLE_SELECTS])
    menus += [page_of(menu[_WHOLE_SELECTS:], page)] if menu[_WHOLE_SELECTS:] else []
    return [
        (Select(f"Hexes from {options[0].value}…", pick_hex.at(anchor, mark, number), options),)
        for number, options in enumerate(menus)
    ]


def _work_on(view: View, hex_: str) -> str:
    survey = surveyed(view)
    cost = track.cost(survey, hex_)
    work = "A new tile" if track.is_new(survey, hex_) else "An upgrade"
    return f"{work}, for {money(cost)}" if cost else work


def tiles(desk: Desk, hex_: str, page: int = 0) -> Page:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    sheet = tile_sheet(view, hex_, page)
    where, names = list(view.setup.map.hexes).index(hex_), list(view.setup.edition.tiles)
    ids = [
        lay_tile.at(anchor, mark, where, names.index(lay.tile), lay.rotation)
        for lay in sheet.choices.values()
    ]
    text = f"**{place(view, hex_)}.** {_work_on(view, hex_)}."
    return _numbered(text, sheet, ids, list_tiles.at(anchor, mark, where, sheet.page + 1))


def cities(desk: Desk, page: int = 0) -> Page:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    sheet, stations = token_sheet(view, page), prospects.stations(view)
    ids = [place_token.at(anchor, mark, stations.index(one)) for one in sheet.choices.values()]
    text = (
        f"**A token for {money(tokens.next_cost(view) or 0)}.** Routes can start from it, and it "
        f"keeps the city open to {view.turn.company}."
    )
    return _numbered(text, sheet, ids, list_cities.at(anchor, mark, sheet.page + 1))


def _numbered(text: str, sheet: Sheet[WorkT], ids: Sequence[str], more_id: str) -> Page:
    buttons = (Button(str(n), id_, "primary") for n, id_ in zip(sheet.choices, ids, strict=True))
    more = Button(f"More ({sheet.page + 1} of {sheet.pages})", more_id)
    text = f"{text} Pick a number.\n{sheet.key}"
    return Page(text, in_rows(buttons), (more,) * (sheet.pages > 1), [sheet.picture], aside=True)


@page_for("home")
def _homes(desk: Desk) -> Page:
    view, wait = desk.view, waiting(desk.view)
    assert wait
    company, homes = wait.companies[0], tokens.home_choices(view)
    menu = tuple(
        Option(f"{number}. {city(view, home.city)}", as_value(home))
        for number, home in enumerate(homes, 1)
    )
    select = Select("Home city…", panel.pick.at(desk.anchor, desk.mark), menu)
    choices = [(home.city, hex_of(home.city), "") for home in homes]
    text = f"**Home.** Choose the city for {company}'s free first token."
    return Page(text, [(select,)], pictures=[draw_token_sheet(view, company, choices)])


@routes.add("rail.hex")
async def pick_hex(visit: Visit, mark: int, select: int) -> Reply:
    """`select` only keeps the selects' ids apart."""
    desk = await open_desk(visit, mark, "build")
    if (page := turned_to(visit)) is not None:
        return await show(desk, partial(_sites, page=page))
    return await show(desk, partial(tiles, hex_="".join(visit.chosen)))


@routes.add("rail.tiles")
async def list_tiles(visit: Visit, mark: int, hex_: int, page: int) -> Reply:
    desk = await open_desk(visit, mark, "build")
    name = nth(list(desk.view.setup.map.hexes), hex_)
    return await show(desk, partial(tiles, hex_=name, page=page))


@routes.add("rail.lay")
async def lay_tile(visit: Visit, mark: int, hex_: int, tile: int, rotation: int) -> Reply | None:
    desk = await open_desk(visit, mark)
    hexes, names = list(desk.view.setup.map.hexes), list(desk.view.setup.edition.tiles)
    return await panel.act(desk, do.Lay(nth(hexes, hex_), nth(names, tile), rotation))


@routes.add("rail.cities")
async def list_cities(visit: Visit, mark: int, page: int) -> Reply:
    return await show(await open_desk(visit, mark, "build"), partial(cities, page=page))


@routes.add("rail.token")
async def place_token(visit: Visit, mark: int, number: int) -> Reply | None:
    desk = await open_desk(visit, mark, "build")
    return await panel.act(desk, nth(prospects.stations(desk.view), number))
