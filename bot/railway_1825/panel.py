"""The private panel on which a turn is built. Each step of a turn supplies its own page."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Button, Reply, Row
from bot.messages.text import LONGEST_MESSAGE, clip, pages, paragraphs
from bot.railway_1825 import recap
from bot.railway_1825.draft import Draft, chosen_action
from bot.railway_1825.formatting import round_name, train_list
from bot.railway_1825.lesson_tips import Tip, tip_for
from bot.railway_1825.narration import narrate
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.plan_draft import PlanButton, PlanDraft
from bot.railway_1825.plan_words import left_out_in_words, plan_in_words
from engine.core.words import money
from engine.railway_1825 import View, shares
from engine.railway_1825 import actions as do
from engine.railway_1825.salvage import remaining
from engine.railway_1825.state import CompanyTurn, StockTurn
from engine.railway_1825.steps import StepName, waiting
from renders.picture import Picture

routes = Routes()

_LONGEST_NOTE = 900  # characters about a plan, which leaves room for the page


@dataclass(frozen=True, slots=True)
class Page:
    """A page of the turn panel. `buttons` share the last row with Back or Take back."""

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
    build = build_page or _PAGES[draft.sketch.step]
    page = await draft.table.think(lambda: build(draft))
    tip = _lesson_tip(draft, page)
    heading, buttons, lines = _heading(draft.view), tip.dim(page.buttons), list[str]()
    note, plan_row = ("", ()) if page.is_submenu else await _about_plan(draft)
    if isinstance(draft, PlanDraft):
        heading = heading.replace("### ", "### Plan: ", 1)
    notes = filter(None, [left_out_in_words(draft.view, draft.left_out), note])
    heading = "\n".join([heading, clip("\n".join(notes), _LONGEST_NOTE)]).strip()
    if page.is_submenu:
        buttons += (Button("Back", leave_submenu.custom_id(draft.ref), emoji="◀️"),)
    elif draft.sketch.actions:
        buttons += (Button("Take back", take_back.custom_id(draft.ref, draft.checksum), emoji="↩️"),)
        title = "So far" if isinstance(draft, PlanDraft) else "Not posted yet"
        lines = await asyncio.to_thread(narrate, draft.table_view, draft.sketch.events)
    elif not (tip.text or isinstance(draft, PlanDraft)):
        title, lines = "Since your last turn", await recap.since_last_turn(draft.table)
    if not isinstance(draft, PlanDraft) and draft.sketch.actions:
        draft.note_panel()
    events_text, room = "", LONGEST_MESSAGE - len(heading) - len(page.text) - 60
    if lines and room > 200:
        *earlier, last = pages([f"> {line.removeprefix('- ')}" for line in lines], room)
        events_text = f"**{title}**{' (the latest)' * bool(earlier)}\n{last}"
    text = paragraphs(heading, events_text, page.text)
    return Reply(text, [*map(tip.dim, page.rows), buttons, plan_row], page.pictures, tip.text)


async def add_action(draft: Draft, action: do.Action) -> Reply | None:
    """Add an action to the draft. A home choice or discard that is the whole move is posted."""
    alone = not draft.sketch.actions and isinstance(action, do.ChooseHome | do.Discard)
    draft = await draft.add(action)
    is_whole = alone and draft.sketch.complete and not isinstance(draft, PlanDraft)
    return await (draft.post() if is_whole else show(draft))


def post_button(draft: Draft, label: str = "Post the turn") -> Button:
    """A plan is queued instead, or begun again if it is not its player's to queue."""
    if isinstance(draft, PlanDraft):
        if not draft.can_be_queued:
            return Button("Start again", PlanButton.CLEAR.custom_id(draft.ref, draft.checksum))
        label = "Queue a pass" if label == "Pass" else "Queue the turn"
    return Button(label, post.custom_id(draft.ref, draft.checksum), "success")


def posts(draft: Draft) -> str:
    """What the last tap of a turn does to it, as a verb."""
    return "queue" if isinstance(draft, PlanDraft) else "post"


def player_summary(view: View, seat: int) -> str:
    position = view.position
    held = f"{shares.certificates(view, seat)} of {position.certificate_limit} certificates"
    return f"{money(position.players[seat].cash)} and {held}"


def company_summary(view: View) -> str:
    company, turn = view.company, view.turn
    trains = train_list(company.trains)
    if turn.leased and turn.step in ("build", "run"):  # a lease ends with the run
        trains = f"{trains} of its own, a leased {turn.leased}-train"
    return f"{money(company.cash)} in the treasury, {trains}, shares at {money(company.price)}"


def _lesson_tip(draft: Draft, page: Page) -> Tip:
    if draft.table.loaded.lesson is None or isinstance(draft, PlanDraft):
        return Tip()
    return tip_for(draft.view, page.rows, is_submenu=page.is_submenu)


async def _about_plan(draft: Draft) -> tuple[str, Row]:
    """The note and buttons about a plan: what will come of it, or at its turn, what did."""
    ref, checksum = draft.ref, draft.checksum
    if isinstance(draft, PlanDraft):
        fate = "It is not queued yet" if draft.can_be_queued else "It is only a trial"
        trains = Button("Try trains…", PlanButton.TRY_TRAINS.custom_id(ref, checksum))
        operating = isinstance(draft.view.position.turn, CompanyTurn)
        back = Button("All plans", PlanButton.ALL.custom_id(ref), emoji="◀️")
        note = f"-# As if the turn had come now. {fate}, and only you see it."
        if draft.income:
            note += (
                f" Your cash includes {money(draft.income)} that is still to come, if every "
                "company pays out. If too little comes for your purchase, you are asked instead."
            )
        if (wait := waiting(now := draft.kept.table.view)) and now.seat in wait.seats:
            note += " Use the buttons: typed steps go to the turn that awaits you."
        return note, (trains, back) if operating else (back,)
    steps, held = await draft.prepared()
    if steps is None:
        return "", ()
    use = Button("Use what still works", PlanButton.USE.custom_id(ref, checksum), "primary")
    if draft.left_out:
        advice = "-# Once you have made it, **Use what still works** takes the rest."
        return (advice, (use,)) if draft.left_out.later else ("", ())
    if draft.sketch.actions:
        rest = replace(steps, actions=tuple(remaining(steps, draft.sketch)))
        if {*rest.actions} <= {do.EndBuild()}:
            return "", ()
        return f"You had also planned to {plan_in_words(draft.view, rest)}.", (use,)
    note = f"You had planned to {plan_in_words(draft.view, steps)}."
    if held:
        note = (
            f"⚙️ **Your queued turn was held back.** {draft.table.say(held)}\n{note}\n"
            "-# It will not be played for you, even if time runs out."
        )
    drop = Button("Drop the plan", PlanButton.DROP.custom_id(ref))
    return note, (use, drop) if steps.actions else (drop,)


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
    return Page(
        f"{text} Nobody sees any of this until it is played.", buttons=(post_button(draft),)
    )


@routes.add("rail.turn", FirstResponse.PRIVATE)
async def open_panel(ctx: Context) -> Reply:
    return await show(await open_draft(ctx))


leave_submenu = routes.add("rail.back")(open_panel.handler)


@routes.add("rail.pick")
async def pick(ctx: Context, checksum: int) -> Reply | None:
    """Add to the draft the action that was chosen in a select."""
    return await add_action(await open_draft(ctx, checksum), chosen_action(ctx))


@routes.add("rail.take-back")
async def take_back(ctx: Context, checksum: int) -> Reply:
    return await show(await (await open_draft(ctx, checksum)).take_back())


@routes.add("rail.post")
async def post(ctx: Context, checksum: int) -> Reply | None:
    return await (await open_draft(ctx, checksum)).post()
