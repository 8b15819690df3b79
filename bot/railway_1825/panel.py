"""The private panel on which a turn is built. Each step of a turn supplies its own page."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Button, Reply, Row
from bot.messages.text import LONGEST_MESSAGE, pages, paragraphs
from bot.railway_1825 import recap
from bot.railway_1825.draft import Draft, chosen_action, open_draft
from bot.railway_1825.formatting import round_name, train_list
from bot.railway_1825.narration import narrate
from engine.core.words import money
from engine.railway_1825 import View, shares
from engine.railway_1825 import actions as do
from engine.railway_1825.state import CompanyTurn, StockTurn
from engine.railway_1825.steps import StepName
from renders.picture import Picture

routes = Routes()


@dataclass(frozen=True, slots=True)
class Page:
    """One page of the panel. `buttons` share the last row with Back or Take back."""

    text: str
    rows: Sequence[Row] = ()
    buttons: Row = ()
    pictures: Sequence[Picture] = ()
    is_submenu: bool = False  # it is left with Back, and changes nothing until something is picked


PageBuilder: TypeAlias = Callable[[Draft], Page]
PageBuilderT = TypeVar("PageBuilderT", bound=PageBuilder)
_PAGES: dict[StepName | None, PageBuilder] = {}


def page_for(step: StepName | None) -> Callable[[PageBuilderT], PageBuilderT]:
    def register(build_page: PageBuilderT) -> PageBuilderT:
        _PAGES[step] = build_page
        return build_page

    return register


async def show(draft: Draft, build_page: PageBuilder | None = None) -> Reply:
    """Show the page for the draft's next step, or `build_page`'s, built off the event loop."""
    page = await asyncio.to_thread(build_page or _PAGES[draft.sketch.step], draft)
    heading, buttons, lines = _heading(draft.view), page.buttons, list[str]()
    if page.is_submenu:
        buttons += (Button("Back", leave_submenu.custom_id(draft.ref), emoji="◀️"),)
    elif draft.sketch.actions:
        buttons += (Button("Take back", take_back.custom_id(draft.ref, draft.checksum), emoji="↩️"),)
        title, lines = "Not posted yet", narrate(draft.table_view, draft.sketch.events)
    else:
        title, lines = "Since your last turn", await recap.since_last_turn(draft.table)
    events_text, room = "", LONGEST_MESSAGE - len(heading) - len(page.text) - 60
    if lines and room > 200:
        *earlier, last = pages([f"> {line.removeprefix('- ')}" for line in lines], room)
        events_text = f"**{title}**{' (the latest)' * bool(earlier)}\n{last}"
    text = paragraphs(heading, events_text, page.text)
    return Reply(text, [*page.rows, buttons], page.pictures)


async def add_action(draft: Draft, action: do.Action) -> Reply | None:
    """Add an action to the draft. A home choice or discard that is the whole move is posted."""
    alone = not draft.sketch.actions and isinstance(action, do.ChooseHome | do.Discard)
    draft = await draft.add(action)
    return await (draft.post() if alone and draft.sketch.complete else show(draft))


def post_button(draft: Draft, label: str = "Post the turn") -> Button:
    return Button(label, post.custom_id(draft.ref, draft.checksum), "success")


def player_summary(view: View, seat: int) -> str:
    position = view.position
    held = f"{shares.certificates(view, seat)} of {position.certificate_limit} certificates"
    return f"{money(position.players[seat].cash)} and {held}"


def company_summary(view: View) -> str:
    company = view.company
    return (
        f"{money(company.cash)} in the treasury, {train_list(view.trains)}, "
        f"shares at {money(company.price)}"
    )


def _heading(view: View) -> str:
    turn, when = view.position.turn, round_name(view.position.round)
    if isinstance(turn, StockTurn):
        return f"### {when}\nYou have {player_summary(view, turn.seat)}."
    if isinstance(turn, CompanyTurn):
        return f"### {turn.company} · {when}\n{company_summary(view)}."
    return "### This ends the game"


@page_for(None)
def _ready_page(draft: Draft) -> Page:
    turn = draft.view.position.turn
    more = isinstance(turn, CompanyTurn) and turn.company == draft.table.view.turn.company
    text = "Somebody else must answer before play goes on." if more else "That is all."
    return Page(f"{text} Nobody sees any of this until you post it.", buttons=(post_button(draft),))


@routes.add("rail.turn", FirstResponse.PRIVATE)
async def open_panel(ctx: Context) -> Reply:
    return await show(await open_draft(ctx))


@routes.add("rail.back")
async def leave_submenu(ctx: Context) -> Reply:
    return await open_panel(ctx)


@routes.add("rail.pick")
async def pick(ctx: Context, checksum: int) -> Reply | None:
    """For a select whose values are actions."""
    return await add_action(await open_draft(ctx, checksum), chosen_action(ctx))


@routes.add("rail.take-back")
async def take_back(ctx: Context, checksum: int) -> Reply:
    return await show(await (await open_draft(ctx, checksum)).take_back())


@routes.add("rail.post")
async def post(ctx: Context, checksum: int) -> Reply | None:
    return await (await open_draft(ctx, checksum)).post()
