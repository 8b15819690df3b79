"""The private message in which anyone looks round a game of 1825, as it is or as it was."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from bot.game import PictureSpec
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import MOST_OPTIONS, Button, Option, Reply, Row, Select
from bot.messages.matching import nth
from bot.railway_1825 import picture_requests as requests
from bot.railway_1825.context import TableContext, as_spectator
from bot.railway_1825.formatting import place_name
from bot.railway_1825.parsing import read_company, read_place, read_round
from bot.railway_1825.pictures import built_on
from bot.railway_1825.timeline import Timeline
from bot.tables.buttons import try_out_button
from engine.core.money import money
from engine.core.phrases import Phrase, Template, Text, lines, phrase, sentences
from engine.railway_1825 import View, shares
from engine.railway_1825.hexes import coordinates
from engine.railway_1825.names import round_name
from renders.picture import Picture
from renders.railway_1825 import bank, places, revenue, worth
from renders.railway_1825.maps import MapStyle

routes = Routes()


class Subject(IntEnum):
    """The numbers are in posted buttons: keep them."""

    MAP = 0
    SHARES = 1
    PRICES = 2
    SUPPLY = 3
    REVENUE = 4
    WORTH = 5
    BANK = 6
    CHARTER = 7


TABS = {
    Subject.MAP: phrase("Map"),
    Subject.SHARES: phrase("Shares"),
    Subject.PRICES: phrase("Prices"),
    Subject.SUPPLY: phrase("Trains and tiles"),
    Subject.REVENUE: phrase("History"),
}
_HISTORY = {
    Subject.REVENUE: phrase("Revenue"),
    Subject.WORTH: phrase("Worth", context="of players"),
    Subject.BANK: phrase("Bank"),
}
_AS_OF = {  # by the kind of round, and whether it is over
    ("SR", False): Template("**{title}** in stock round {number}"),
    ("SR", True): Template("**{title}** at the end of stock round {number}"),
    ("OR", False): Template("**{title}** in operating round {number}"),
    ("OR", True): Template("**{title}** at the end of operating round {number}"),
}


@dataclass(frozen=True, slots=True)
class Look:
    """What the message shows. It rides in the controls' ids, so nothing is stored."""

    subject: Subject
    round: str | None = None  # None for the present
    place: str | None = None  # a company or a hex
    tile_numbers: bool = False

    def packed(self, view: View) -> tuple[int, int, int, int]:
        """A round goes by its number, 32 for OR3.2, which an undo cannot give to another."""
        stock, _, operating = (self.round or "SR0")[2:].partition(".")
        place = _places(view).index(self.place)
        return self.subject.value, 10 * int(stock) + int(operating or 0), place, self.tile_numbers

    @classmethod
    def unpacked(cls, view: View, subject: int, round_: int, place: int, numbers: int) -> Self:
        stock, operating = divmod(round_, 10)
        name = f"OR{stock}.{operating}" if operating else f"SR{stock}"
        where = nth(_places(view), place)
        return cls(nth(list(Subject), subject), name if round_ else None, where, bool(numbers))


def _places(view: View) -> list[str | None]:
    return [None, *view.setup.charters, *view.setup.map.hexes]


async def timeline_of(table: TableContext) -> Timeline:
    return await Timeline.read(table.ctx.services.history, table.loaded)


async def show(table: TableContext, look: Look, step: int = 0) -> Reply:
    """`look.round` may be as a person typed it. `step` goes that many pages earlier or later."""
    if look.subject is Subject.REVENUE:
        return await _show_revenue(table, look, step)
    if look.subject in _HISTORY:
        return await _show_chart(table, Look(look.subject))
    view, fresh, names, try_out = (
        table.view,
        None,
        list[str](),
        try_out_button(table.say, table.ref()),
    )
    if look.round or step:
        timeline = await timeline_of(table)
        names = timeline.names
        number = names.index(read_round(table.say, look.round or "now", names)) + step
        round_ = timeline.rounds[max(0, min(number, len(names) - 1))]
        look = replace(look, round=round_.name if round_.ended_by else None)
        if round_.ended_by:
            try_out = try_out_button(table.say, table.ref(), round_.ended_by.number)
            view, fresh = await timeline.view_after(round_), built_on(round_.events)
    pictures = await _draw(table, view, _request(view, look, fresh))
    first = view.position.round == (names[0] if names else "SR1")
    rows = [
        _tabs(table, look),
        (
            *_steps(table, look, first=first),
            *_tile_numbers_button(table, look),
            *[try_out] * table.loaded.can_be_copied,
        ),
        _round_menu(table, look, names),
        await asyncio.to_thread(_close_up_menu, table, look),
        _company_menu(table, look),
    ]
    return Reply(table.say(_caption(view, look)), [row for row in rows if row], pictures)


async def _show_revenue(table: TableContext, look: Look, step: int) -> Reply:
    """`look.round` is the page's last column."""
    rounds = (await timeline_of(table)).rounds
    history = [round_.revenue for round_ in rounds if round_.name.startswith("OR")]
    if history and not history[-1].companies:
        history.pop()
    names, newest = [column.round for column in history], len(history) - 1
    last = (names.index(look.round) if look.round in names else newest) + step * revenue.COLUMNS
    last = min(max(last, revenue.COLUMNS - 1), newest)
    look = Look(Subject.REVENUE, names[last] if last < newest else None)
    rows = _history_rows(table, look)
    if len(history) > revenue.COLUMNS:
        rows.append(_steps(table, look, first=last < revenue.COLUMNS))
    pictures = await _draw(table, table.view, requests.Revenue(history, last))
    return Reply(table.say("**Revenue** by company and operating round"), rows, pictures)


async def _show_chart(table: TableContext, look: Look) -> Reply:
    views = await asyncio.to_thread(list, (await timeline_of(table)).views())
    request: requests.Request
    if look.subject is Subject.WORTH:
        text = table.say("**Worth** as each round ended, and now")
        rounds = (worth.RoundWorth(name, _worth(view)) for name, view in views)
        request = requests.Worth(await asyncio.to_thread(list, rounds))
    else:
        left = phrase("**Bank:** {cash}.", cash=money(max(table.view.position.bank, 0)))
        text = table.say(sentences(left, bank.outlook(table.view)))
        request = requests.Bank([bank.RoundBank(name, view.position.bank) for name, view in views])
    return Reply(text, _history_rows(table, look), await _draw(table, table.view, request))


def _worth(view: View) -> list[int | None]:
    scored = zip(view.position.players, shares.scores(view), strict=True)
    return [None if player.resigned else score for player, score in scored]


def _request(view: View, look: Look, fresh: Sequence[str] | None) -> requests.Request:
    style = MapStyle(look.tile_numbers, round_over=look.round is not None)
    match look.subject:
        case Subject.SHARES:
            return requests.Market("shares", style.round_over)
        case Subject.PRICES:
            return requests.Market("prices", style.round_over)
        case Subject.SUPPLY:
            return requests.Market("supply", style.round_over)
        case Subject.CHARTER:
            return requests.Charter(read_company(view, look.place or ""), style)
        case _:
            return requests.Map(look.place, style, fresh)


async def _draw(table: TableContext, view: View, request: requests.Request) -> list[Picture]:
    loaded, pool = table.loaded, table.ctx.services.render_pool
    spec: PictureSpec = {
        "position": await asyncio.to_thread(loaded.rules.publish, view.position),
        "request": requests.to_json(request),
    }
    return await pool.render(loaded.game, loaded.rules, table.words, spec)


def _caption(view: View, look: Look) -> Text:
    if look.place is None:
        return _as_of(view, look, TABS[look.subject])
    if charter := view.setup.charters.get(look.place):
        return _as_of(view, look, charter.name)
    tiles = (
        phrase("-# Tile {tile}, at rotation {rotation}.", tile=laid.tile, rotation=laid.rotation)
        for laid in view.position.board.tiles
        if laid.hex == look.place
    )
    return lines(_as_of(view, look, place_name(view, look.place)), *tiles)


def _as_of(view: View, look: Look, title: Text) -> Phrase:
    code = view.position.round
    wording = _AS_OF[code[:2], look.round is not None]
    return wording(title=title, number=code[2:])


def _button(table: TableContext, label: Phrase, look: Look, *, chosen: bool = False) -> Button:
    custom_id = go_to.custom_id(table.ref(), *look.packed(table.view))
    return Button(table.say(label), custom_id, "primary" if chosen else "secondary")


def _tabs(table: TableContext, look: Look) -> Row:
    """The subject tabs. They keep the round, so that its map and its shares are one tap apart."""
    kept = Look(Subject.MAP) if look.subject in _HISTORY else replace(look, place=None)
    tabs = (
        _button(table, label, tab := replace(kept, subject=subject), chosen=tab == look)
        for subject, label in TABS.items()
        if subject not in _HISTORY
    )
    history = _button(table, TABS[Subject.REVENUE], Look(Subject.REVENUE))
    return tuple(tabs) if look.subject in _HISTORY else (*tabs, history)


def _history_rows(table: TableContext, look: Look) -> list[Row]:
    charts = (
        _button(table, label, Look(subject), chosen=subject is look.subject)
        for subject, label in _HISTORY.items()
    )
    return [_tabs(table, look), tuple(charts)]


def _steps(table: TableContext, look: Look, *, first: bool) -> Row:
    def step(label: str, emoji: str, pages: int, *, disabled: bool) -> Button:
        custom_id = turn_page.custom_id(table.ref(), *look.packed(table.view), pages)
        return Button(label, custom_id, emoji=emoji, disabled=disabled)

    return (
        step(table.say("Earlier"), "◀️", -1, disabled=first),
        step(table.say("Later"), "▶️", 1, disabled=look.round is None),
    )


def _tile_numbers_button(table: TableContext, look: Look) -> Row:
    if look.subject not in (Subject.MAP, Subject.CHARTER):
        return ()
    label = phrase("Hide tile numbers") if look.tile_numbers else phrase("Tile numbers")
    return (_button(table, label, replace(look, tile_numbers=not look.tile_numbers)),)


def _round_menu(table: TableContext, look: Look, names: Sequence[str]) -> Row:
    """The present, and as many past rounds as fit, on either side of the one shown."""
    if look.round is None:
        return ()
    past, room = names[-2::-1], MOST_OPTIONS - 1
    start = max(0, min(past.index(look.round) - room // 2, len(past) - room))
    menu = (Option(table.say(round_name(name)), name) for name in past[start : start + room])
    custom_id = pick_round.custom_id(table.ref(), *look.packed(table.view))
    return (
        Select(table.say("Another round…"), custom_id, (Option(table.say("Now"), "now"), *menu)),
    )


def _close_up_menu(table: TableContext, look: Look) -> Row:
    if look.subject is not Subject.MAP:
        return ()
    map_ = table.view.setup.map
    hexes = sorted(places.landmarks(map_, MOST_OPTIONS), key=coordinates)
    menu = tuple(
        Option(table.say("Around {place}", place=map_.hexes[hex_].name), hex_) for hex_ in hexes
    )
    custom_id = pick_place.custom_id(table.ref(), *look.packed(table.view))
    return (Select(table.say("A close-up…"), custom_id, menu),)


def _company_menu(table: TableContext, look: Look) -> Row:
    charters = table.view.setup.charters
    menu = tuple(Option(name, name, charter.name) for name, charter in charters.items())
    charter = replace(look, subject=Subject.CHARTER)
    custom_id = pick_place.custom_id(table.ref(), *charter.packed(table.view))
    return (Select(table.say("A company…"), custom_id, menu),)


@routes.add("rail.view")
async def go_to(ctx: Context, subject: int, round_: int, place: int, numbers: int) -> Reply:
    return await turn_page(ctx, subject, round_, place, numbers, 0)


@routes.add("rail.view-step")
async def turn_page(
    ctx: Context, subject: int, round_: int, place: int, numbers: int, step: int
) -> Reply:
    table = await as_spectator(ctx)
    return await show(table, Look.unpacked(table.view, subject, round_, place, numbers), step)


@routes.add("rail.view-round")
async def pick_round(ctx: Context, subject: int, round_: int, place: int, numbers: int) -> Reply:
    table = await as_spectator(ctx)
    look = Look.unpacked(table.view, subject, round_, place, numbers)
    return await show(table, replace(look, round="".join(ctx.selected) or None))


@routes.add("rail.view-place")
async def pick_place(ctx: Context, subject: int, round_: int, place: int, numbers: int) -> Reply:
    table = await as_spectator(ctx)
    look = Look.unpacked(table.view, subject, round_, place, numbers)
    return await show(table, replace(look, place=read_place(table.view, "".join(ctx.selected))))
