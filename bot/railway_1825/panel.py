"""The private panel on which a turn is built. Each step of a turn supplies its own page."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from bot.railway_1825 import news
from bot.railway_1825.desk import Desk, chosen_action, open_desk
from bot.railway_1825.narration import narrate
from bot.railway_1825.words import fleet, round_name
from bot.ui.controls import Button, Reply, Row
from bot.ui.routes import Routes
from bot.ui.text import LONGEST_MESSAGE, pages, paragraphs
from bot.ui.visit import First, Visit
from engine.core.words import money
from engine.railway_1825 import View, shares
from engine.railway_1825 import actions as do
from engine.railway_1825.state import CompanyTurn, StockTurn
from engine.railway_1825.steps import StepName
from renders.picture import Picture

routes = Routes()


@dataclass(frozen=True, slots=True)
class Page:
    """`buttons` share the last row with taking a step back."""

    text: str
    rows: Sequence[Row] = ()
    buttons: Row = ()
    pictures: Sequence[Picture] = ()
    aside: bool = False  # it is left with Back, and changes nothing until something is picked


Layout: TypeAlias = Callable[[Desk], Page]
LayoutT = TypeVar("LayoutT", bound=Layout)
_PAGES: dict[StepName | None, Layout] = {}


def page_for(step: StepName | None) -> Callable[[LayoutT], LayoutT]:
    def register(layout: LayoutT) -> LayoutT:
        _PAGES[step] = layout
        return layout

    return register


async def show(desk: Desk, layout: Layout | None = None) -> Reply:
    """The page for the draft's next step, or another. It is laid out off the event loop."""
    page = await asyncio.to_thread(layout or _PAGES[desk.sketch.step], desk)
    heading, buttons, lines = _heading(desk.view), page.buttons, list[str]()
    if page.aside:
        buttons += (Button("Back", turn_back.at(desk.anchor), emoji="◀️"),)
    elif desk.sketch.actions:
        buttons += (Button("Take back", take_back.at(desk.anchor, desk.mark), emoji="↩️"),)
        title, lines = "Not posted yet", narrate(desk.stage, desk.sketch.events)
    else:
        title, lines = "Since your last turn", await news.since_last_turn(desk.at)
    story, room = "", LONGEST_MESSAGE - len(heading) - len(page.text) - 60
    if lines and room > 200:
        *earlier, last = pages([f"> {line.removeprefix('- ')}" for line in lines], room)
        story = f"**{title}**{' (the latest)' * bool(earlier)}\n{last}"
    text = paragraphs(heading, story, page.text)
    return Reply(text, [*page.rows, buttons], page.pictures)


async def act(desk: Desk, action: do.Action) -> Reply | None:
    """Add a step. A choice that was asked out of turn is all that there is, so it is posted."""
    alone = not desk.sketch.actions and isinstance(action, do.ChooseHome | do.Discard)
    desk = await desk.add(action)
    return await (desk.post() if alone and desk.sketch.complete else show(desk))


def post_button(desk: Desk, label: str = "Post the turn") -> Button:
    return Button(label, post.at(desk.anchor, desk.mark), "success")


def standing(view: View, seat: int) -> str:
    position = view.position
    held = f"{shares.certificates(view, seat)} of {position.certificate_limit} certificates"
    return f"{money(position.players[seat].cash)} and {held}"


def accounts(view: View) -> str:
    company = view.company
    return (
        f"{money(company.cash)} in the treasury, {fleet(view.trains)}, "
        f"shares at {money(company.price)}"
    )


def _heading(view: View) -> str:
    turn, when = view.position.turn, round_name(view.position.round)
    if isinstance(turn, StockTurn):
        return f"### {when}\nYou have {standing(view, turn.seat)}."
    if isinstance(turn, CompanyTurn):
        return f"### {turn.company} · {when}\n{accounts(view)}."
    return "### This ends the game"


@page_for(None)
def _ready(desk: Desk) -> Page:
    turn = desk.view.position.turn
    more = isinstance(turn, CompanyTurn) and turn.company == desk.at.view.turn.company
    text = "Somebody else must answer before play goes on." if more else "That is all."
    return Page(f"{text} Nobody sees any of this until you post it.", buttons=(post_button(desk),))


@routes.add("rail.turn", First.PRIVATE)
async def open_panel(visit: Visit) -> Reply:
    return await show(await open_desk(visit))


@routes.add("rail.back")
async def turn_back(visit: Visit) -> Reply:
    return await open_panel(visit)


@routes.add("rail.pick")
async def pick(visit: Visit, mark: int) -> Reply | None:
    """For a select whose values are actions."""
    return await act(await open_desk(visit, mark), chosen_action(visit))


@routes.add("rail.take-back")
async def take_back(visit: Visit, mark: int) -> Reply:
    return await show(await (await open_desk(visit, mark)).take_back())


@routes.add("rail.post")
async def post(visit: Visit, mark: int) -> Reply | None:
    return await (await open_desk(visit, mark)).post()
