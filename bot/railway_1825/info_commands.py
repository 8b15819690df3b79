"""Read-only commands and buttons: the map, the market, charters, history and the recap."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Literal

from discord import app_commands

from bot.handlers import autocomplete as any_autocomplete
from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import MOST_OPTIONS, Reply
from bot.messages.matching import nth
from bot.messages.text import LONGEST_MESSAGE, pages
from bot.railway_1825 import browser, recap
from bot.railway_1825.browser import Look, Subject
from bot.railway_1825.context import TableContext, as_player, as_spectator, autocomplete, command
from bot.railway_1825.formatting import place_name, with_note
from bot.railway_1825.parsing import NOW, read_company, read_place, read_round
from engine.core import Refused
from engine.railway_1825.names import round_name
from engine.railway_1825.state import CompanyTurn

routes = Routes()

_ROUND = "As an earlier round ended, such as SR3 or OR3.2"


@routes.add("rail.look", FirstResponse.PRIVATE)
async def show_picture(ctx: Context, subject: int) -> Reply:
    return await browser.show(await as_spectator(ctx), Look(nth(list(Subject), subject)))


@routes.add("rail.news", FirstResponse.PRIVATE)
async def show_recap(ctx: Context) -> Reply:
    story = await recap.since_last_turn(await as_player(ctx))
    if not story:
        return Reply(
            ctx.say("Your cash, the shares, the track and the trains are as you left them.")
        )
    heading = ctx.say(recap.HEADING)
    *_, latest = pages([f"- {line}" for line in story], LONGEST_MESSAGE - len(heading) - 1)
    return Reply(f"{heading}\n{latest}")


def _company_labels(table: TableContext) -> dict[str, str]:
    return {name: f"{name} ({one.name})" for name, one in table.view.setup.charters.items()}


def _places(table: TableContext, typed: str) -> Suggestions:
    """What was typed as it would be read, then companies that run, named places and the rest."""
    view, companies = table.view, _company_labels(table)
    hexes = view.setup.map.hexes
    named = sorted((hex_ for hex_ in hexes if hexes[hex_].name), key=lambda hex_: hexes[hex_].name)
    labels = {name: companies[name] for name in view.position.active}
    labels |= {hex_: f"{hexes[hex_].name} ({hex_})" for hex_ in named} | companies
    labels |= {hex_: table.say(place_name(view, hex_)) for hex_ in hexes if hex_ not in labels}
    return _with_reading(typed, labels, lambda: read_place(view, typed))


async def _rounds(ctx: Context, typed: str) -> Suggestions:
    names = (await browser.timeline_of(await as_spectator(ctx))).names
    labels = {name: ctx.say(round_name(name)) for name in reversed(names)}
    labels[names[-1]] = ctx.say(with_note(round_name(names[-1]), NOW))
    return _with_reading(typed, labels, lambda: read_round(ctx.say, typed, names))


def _with_reading(typed: str, labels: Mapping[str, str], read: Callable[[], str]) -> Suggestions:
    """Suggestions, led by what the command would make of the text as it stands."""
    found = suggest(typed, labels)
    try:
        meant = read()
    except Refused:
        return found
    others = (choice for choice in found if choice.value != meant)
    return [*suggest("", {meant: labels[meant]}), *others][:MOST_OPTIONS]


suggest_companies = autocomplete(
    lambda table, typed: suggest(typed, _company_labels(table)), spectators=True
)
suggest_places = autocomplete(_places, spectators=True)
suggest_rounds = any_autocomplete.autocomplete(_rounds)


@app_commands.autocomplete(place=suggest_places, round_=suggest_rounds)
@app_commands.rename(round_="round")
@command(
    "map",
    "the map, whole or close up, now or earlier",
    place="A place, hex or company, for a close-up",
    round_=_ROUND,
    numbers="Show each tile's number",
)
async def map_(
    ctx: Context, place: Typed | None = None, round_: Typed | None = None, numbers: bool = False
) -> Reply:
    table = await as_spectator(ctx)
    where = await asyncio.to_thread(read_place, table.view, place) if place else None
    return await browser.show(table, Look(Subject.MAP, round_, where, numbers))


@app_commands.autocomplete(round_=suggest_rounds)
@app_commands.rename(round_="round")
@command("shares", "who holds what, now or earlier", round_=_ROUND)
async def shares(ctx: Context, round_: Typed | None = None) -> Reply:
    return await browser.show(await as_spectator(ctx), Look(Subject.SHARES, round_))


@command("prices", "the price ladder")
async def prices(ctx: Context) -> Reply:
    return await show_picture(ctx, Subject.PRICES)


@command("supply", "the trains and tiles that are left")
async def supply(ctx: Context) -> Reply:
    return await show_picture(ctx, Subject.SUPPLY)


@command("history", "revenue, worth or the bank, round by round", of="If not revenue")
async def history(ctx: Context, of: Literal["revenue", "worth", "bank"] = "revenue") -> Reply:
    subjects = {"revenue": Subject.REVENUE, "worth": Subject.WORTH, "bank": Subject.BANK}
    return await show_picture(ctx, subjects[of])


@app_commands.autocomplete(company=suggest_companies)
@command("company", "a company's charter and network", company="If not the one that is operating")
async def company_(ctx: Context, company: Typed | None = None) -> Reply:
    table = await as_spectator(ctx)
    view, turn = table.view, table.view.position.turn
    if company:
        name = read_company(view, company)
    else:
        name = turn.company if isinstance(turn, CompanyTurn) else next(iter(view.setup.charters))
    return await browser.show(table, Look(Subject.CHARTER, place=name))
