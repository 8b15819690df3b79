"""Laying track and placing tokens: pick a marked hex, then a numbered option from a picture."""

from collections.abc import Sequence
from functools import partial

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import (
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
from bot.messages.matching import nth
from bot.messages.paging import page_of, turned_to
from bot.railway_1825 import panel, running
from bot.railway_1825.buttons import TurnButton
from bot.railway_1825.draft import Draft, option_value
from bot.railway_1825.formatting import city_name, place_name
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.option_sheets import OptionSheet, tile_sheet, token_sheet
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.pictures import close_up
from engine.core.money import money
from engine.core.phrases import Language, Phrase, Text, lines, phrase, sentences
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
_UNPAGED_OPTIONS = 2 * MOST_OPTIONS  # the third select is paged


@page_for("build")
def _build_page(draft: Draft, page: int = 0) -> Page:
    say, view, ref, checksum = draft.say, draft.view, draft.ref, draft.checksum
    hexes = prospects.sites(view)
    buttons = running.run_buttons(draft)
    if prospects.stations(view):
        price, cities = money(tokens.next_cost(view) or 0), list_cities.custom_id(ref, checksum, 0)
        buttons = (Button(say("Token for {price}…", price=price), cities, emoji="📍"), *buttons)
    text: Text
    if not hexes:
        text = phrase("**Build.** No more track can be laid.")
    elif view.turn.laid:
        text = phrase("**Build.** You may lay a second tile on a marked hex, or go on.")
    else:
        text = phrase(
            "**Build.** Pick a marked hex. A turn allows two new tiles that do not touch, or one "
            "upgrade."
        )
    if hexes and not prospects.best_run(view, prospects.yardstick(view)):
        text = lines(text, _how_to_earn(view))
    rows = [*_hex_rows(draft, hexes, page), running.lease_row(draft)]
    groups = districts(hexes)[:MOST_PICTURES] if hexes else [()]
    pictures = [close_up(draft.say, view, draft.sketch.events, group) for group in groups]
    return Page(text, rows, buttons, pictures)


def _how_to_earn(view: View) -> Phrase:
    if train := prospects.shortest_train(view):
        return phrase(
            "-# To earn, it needs a {train}-train for the track that it has, or a nearer city.",
            train=train,
        )
    return phrase("-# To earn, join a token to another city: most trains cannot end at a town.")


def _hex_rows(draft: Draft, hexes: Sequence[str], page: int) -> Sequence[Row]:
    say, view, ref, checksum = draft.say, draft.view, draft.ref, draft.checksum
    if len(hexes) <= _MOST_BUTTONS:
        all_hexes = list(view.setup.map.hexes)
        return in_rows(
            Button(hex_, list_tiles.custom_id(ref, checksum, all_hexes.index(hex_), 0), "primary")
            for hex_ in hexes
        )
    menu = [
        Option(say(place_name(view, hex_)), hex_, say(_tile_work(view, hex_))) for hex_ in hexes
    ]
    menus = in_selects(menu[:_UNPAGED_OPTIONS])
    menus += [page_of(say, menu[_UNPAGED_OPTIONS:], page)] if menu[_UNPAGED_OPTIONS:] else []
    custom_id = partial(pick_hex.custom_id, ref, checksum)
    return [
        (Select(say("Hexes from {hex}…", hex=options[0].value), custom_id(number), options),)
        for number, options in enumerate(menus)
    ]


def _tile_work(view: View, hex_: str) -> Phrase:
    survey = surveyed(view)
    is_new = track.is_new(survey, hex_)
    work = phrase("A new tile") if is_new else phrase("An upgrade", context="of a tile")
    if cost := track.cost(survey, hex_):
        # Translators: {work} is "A new tile" or "An upgrade".
        return phrase("{work}, for {price}", work=work, price=money(cost))
    return work


def tiles_page(draft: Draft, hex_: str, page: int = 0) -> Page:
    view, ref, checksum = draft.view, draft.ref, draft.checksum
    sheet = tile_sheet(draft.say, view, hex_, page)
    where, names = list(view.setup.map.hexes).index(hex_), list(view.setup.edition.tiles)
    ids = [
        lay_tile.custom_id(ref, checksum, where, names.index(lay.tile), lay.rotation)
        for lay in sheet.choices.values()
    ]
    text = phrase("**{place}.** {work}.", place=place_name(view, hex_), work=_tile_work(view, hex_))
    more_id = list_tiles.custom_id(ref, checksum, where, sheet.page + 1)
    return _sheet_page(draft.say, text, sheet, ids, more_id)


def tokens_page(draft: Draft, page: int = 0) -> Page:
    view, ref, checksum = draft.view, draft.ref, draft.checksum
    sheet, stations = token_sheet(draft.say, view, page), prospects.stations(view)
    ids = [
        place_token.custom_id(ref, checksum, stations.index(token))
        for token in sheet.choices.values()
    ]
    text = phrase(
        "**A token for {price}.** Routes can start from it, and it keeps the city open to "
        "{company}.",
        price=money(tokens.next_cost(view) or 0),
        company=view.turn.company,
    )
    more_id = list_cities.custom_id(ref, checksum, sheet.page + 1)
    return _sheet_page(draft.say, text, sheet, ids, more_id)


def _sheet_page(
    say: Language, text: Text, sheet: OptionSheet[WorkT], ids: Sequence[str], more_id: str
) -> Page:
    buttons = (Button(str(n), id_, "primary") for n, id_ in zip(sheet.choices, ids, strict=True))
    more = Button(say("More ({page} of {pages})", page=sheet.page + 1, pages=sheet.pages), more_id)
    text = lines(sentences(text, phrase("Pick a number.")), sheet.key)
    return Page(
        text, in_rows(buttons), (more,) * (sheet.pages > 1), [sheet.picture], is_submenu=True
    )


@page_for("home")
def _home_page(draft: Draft) -> Page:
    say, view, wait = draft.say, draft.view, waiting(draft.view)
    assert wait
    company, homes = wait.companies[0], tokens.home_choices(view)
    menu = tuple(
        Option(f"{number}. {say(city_name(view, home.city))}", option_value(home))
        for number, home in enumerate(homes, 1)
    )
    select = Select(say("Home city…"), panel.pick.custom_id(draft.ref, draft.checksum), menu)
    choices = [(home.city, hex_of(home.city), "") for home in homes]
    text = phrase("**Home.** Choose the city for {company}'s free first token.", company=company)
    return Page(text, [(select,)], pictures=[draw_token_sheet(draft.say, view, company, choices)])


@routes.add("rail.hex")
async def pick_hex(ctx: Context, checksum: int, select: int) -> Reply:
    """`select` only keeps the selects' ids apart."""
    draft = await open_draft(ctx, checksum, "build")
    if (page := turned_to(ctx.selected)) is not None:
        return await show(draft, partial(_build_page, page=page))
    return await show(draft, partial(tiles_page, hex_="".join(ctx.selected)))


@routes.add(TurnButton.TILES)
async def list_tiles(ctx: Context, checksum: int, hex_: int, page: int) -> Reply:
    draft = await open_draft(ctx, checksum, "build")
    name = nth(list(draft.view.setup.map.hexes), hex_)
    return await show(draft, partial(tiles_page, hex_=name, page=page))


@routes.add(TurnButton.LAY)
async def lay_tile(
    ctx: Context, checksum: int, hex_: int, tile: int, rotation: int
) -> Reply | None:
    draft = await open_draft(ctx, checksum)
    hexes, names = list(draft.view.setup.map.hexes), list(draft.view.setup.edition.tiles)
    return await panel.add_action(draft, do.Lay(nth(hexes, hex_), nth(names, tile), rotation))


@routes.add("rail.cities")
async def list_cities(ctx: Context, checksum: int, page: int) -> Reply:
    return await show(await open_draft(ctx, checksum, "build"), partial(tokens_page, page=page))


@routes.add("rail.token")
async def place_token(ctx: Context, checksum: int, number: int) -> Reply | None:
    draft = await open_draft(ctx, checksum, "build")
    stations = await draft.table.think(partial(prospects.stations, draft.view))
    return await panel.add_action(draft, nth(stations, number))
