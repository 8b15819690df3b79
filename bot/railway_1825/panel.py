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
from bot.railway_1825.formatting import train_list
from bot.railway_1825.lesson_tips import Tip, tip_for
from bot.railway_1825.narration import narrate
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.plan_draft import PlanButton, PlanDraft
from bot.railway_1825.plan_words import left_out_in_words, plan_in_words
from engine.core.money import money
from engine.core.phrases import Language, Phrase, Text, joined, lines, phrase, sentences
from engine.railway_1825 import View, shares
from engine.railway_1825 import actions as do
from engine.railway_1825.names import round_name
from engine.railway_1825.salvage import remaining
from engine.railway_1825.state import CompanyTurn, StockTurn
from engine.railway_1825.steps import StepName, waiting
from renders.picture import Picture

routes = Routes()

PASS = phrase("Pass", context="a stock turn")

_LONGEST_NOTE = 900  # characters about a plan, which leaves room for the page
_LEAST_ROOM = 200  # characters, for a story to be worth showing


@dataclass(frozen=True, slots=True)
class Page:
    """A page of the turn panel. `buttons` share the last row with Back or Take back."""

    text: Text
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
    say, buttons, is_plan = draft.say, tip.dim(page.buttons), isinstance(draft, PlanDraft)
    note, plan_row = (None, ()) if page.is_submenu else await _about_plan(draft)
    notes = clip(say(lines(left_out_in_words(draft.view, draft.left_out), note)), _LONGEST_NOTE)
    heading, text = say(lines(_heading(draft.view, is_plan=is_plan), notes)), say(page.text)
    title, story = recap.HEADING, list[str]()
    if page.is_submenu:
        buttons += (Button(say("Back"), leave_submenu.custom_id(draft.ref), emoji="◀️"),)
    elif draft.sketch.actions:
        custom_id = take_back.custom_id(draft.ref, draft.checksum)
        buttons += (Button(say("Take back"), custom_id, emoji="↩️"),)
        title = phrase("**So far**") if is_plan else phrase("**Not posted yet**")
        story = await asyncio.to_thread(narrate, draft.table_view, draft.sketch.events)
    elif not (tip.text or is_plan):
        story = await recap.since_last_turn(draft.table)
    if not is_plan and draft.sketch.actions:
        draft.note_panel()
    room = LONGEST_MESSAGE - len(heading) - len(text) - len("\n\n" * 2)
    text = paragraphs(heading, _latest(say, title, story, room), text)
    return Reply(text, [*map(tip.dim, page.rows), buttons, plan_row], page.pictures, say(tip.text))


def _latest(say: Language, title: Phrase, story: Sequence[str], room: int) -> str:
    """As much of the end of a story as there is room for, under its title."""
    cut_short = say("{title} (the latest)", title=title)
    room -= len(cut_short) + 1
    if not story or room <= _LEAST_ROOM:
        return ""
    *earlier, last = pages([f"> {line}" for line in story], room)
    return f"{cut_short if earlier else say(title)}\n{last}"


async def add_action(draft: Draft, action: do.Action) -> Reply | None:
    """Add an action to the draft. A home choice or discard that is the whole move is posted."""
    alone = not draft.sketch.actions and isinstance(action, do.ChooseHome | do.Discard)
    draft = await draft.add(action)
    is_whole = alone and draft.sketch.complete and not isinstance(draft, PlanDraft)
    return await (draft.post() if is_whole else show(draft))


def post_button(draft: Draft, *, is_pass: bool = False) -> Button:
    """A plan is queued instead, or begun again if it is not its player's to queue."""
    say, ref, checksum = draft.say, draft.ref, draft.checksum
    custom_id = post.custom_id(ref, checksum)
    if not isinstance(draft, PlanDraft):
        return Button(say(PASS) if is_pass else say("Post the turn"), custom_id, "success")
    if not draft.can_be_queued:
        return Button(say("Start again"), PlanButton.CLEAR.custom_id(ref, checksum))
    return Button(say("Queue a pass") if is_pass else say("Queue the turn"), custom_id, "success")


def player_summary(view: View, seat: int) -> Text:
    position = view.position
    return phrase(
        "You have {cash} and {held} of {limit} certificates.",
        cash=money(position.players[seat].cash),
        held=shares.certificates(view, seat),
        limit=position.certificate_limit,
    )


def company_summary(view: View) -> Text:
    company, turn = view.company, view.turn
    trains = train_list(company.trains)
    if turn.leased and turn.step in ("build", "run"):  # a lease ends with the run
        # Translators: {trains} is "no train", "a 3-train" or "trains 2 and 3".
        trains = phrase(
            "{trains} of its own, a leased {train}-train", trains=trains, train=turn.leased
        )
    # Translators: {trains} is "no train", "a 3-train" or "trains 2 and 3".
    return phrase(
        "{cash} in the treasury, {trains}, shares at {price}.",
        cash=money(company.cash),
        trains=trains,
        price=money(company.price),
    )


def _lesson_tip(draft: Draft, page: Page) -> Tip:
    if draft.table.loaded.lesson is None or isinstance(draft, PlanDraft):
        return Tip()
    return tip_for(draft.view, page.rows, is_submenu=page.is_submenu)


async def _about_plan(draft: Draft) -> tuple[Text | None, Row]:
    """The note and buttons about a plan: what will come of it, or at its turn, what did."""
    if isinstance(draft, PlanDraft):
        return _trial_note(draft), _trial_buttons(draft)
    steps, held = await draft.prepared()
    if steps is None:
        return None, ()
    say, ref, checksum = draft.say, draft.ref, draft.checksum
    use = Button(say("Use what still works"), PlanButton.USE.custom_id(ref, checksum), "primary")
    if draft.left_out:
        advice = phrase("-# Once you have made it, **Use what still works** takes the rest.")
        return (advice, (use,)) if draft.left_out.later else (None, ())
    if draft.sketch.actions:
        rest = replace(steps, actions=tuple(remaining(steps, draft.sketch)))
        if {*rest.actions} <= {do.EndBuild()}:
            return None, ()
        return phrase("Also in your plan: {steps}.", steps=plan_in_words(draft.view, rest)), (use,)
    note: Text = phrase("Your plan was: {steps}.", steps=plan_in_words(draft.view, steps))
    if held:
        note = lines(
            sentences(phrase("⚙️ **Your queued turn was held back.**"), held),
            note,
            phrase("-# It will not be played for you, even if time runs out."),
        )
    drop = Button(say("Drop the plan"), PlanButton.DROP.custom_id(ref))
    return note, (use, drop) if steps.actions else (drop,)


def _trial_note(draft: PlanDraft) -> Text:
    notes = [
        phrase("-# As if the turn had come now."),
        phrase("It is not queued yet, and only you see it.")
        if draft.can_be_queued
        else phrase("It is only a trial, and only you see it."),
    ]
    if draft.income:
        notes.append(
            phrase(
                "Your cash includes {income} that is still to come, if every company pays out. "
                "If too little comes for your purchase, you are asked instead.",
                income=money(draft.income),
            )
        )
    if (wait := waiting(now := draft.kept.table.view)) and now.seat in wait.seats:
        notes.append(phrase("Use the buttons: typed steps go to the turn that awaits you."))
    return sentences(*notes)


def _trial_buttons(draft: PlanDraft) -> Row:
    say, ref = draft.say, draft.ref
    trains = Button(say("Try trains…"), PlanButton.TRY_TRAINS.custom_id(ref, draft.checksum))
    back = Button(say("All plans"), PlanButton.ALL.custom_id(ref), emoji="◀️")
    return (trains, back) if isinstance(draft.view.position.turn, CompanyTurn) else (back,)


def _heading(view: View, *, is_plan: bool) -> Text:
    turn, when = view.position.turn, round_name(view.position.round)
    title: Text
    if isinstance(turn, StockTurn):
        title, summary = when, player_summary(view, turn.seat)
    elif isinstance(turn, CompanyTurn):
        title, summary = joined(" · ", [turn.company, when]), company_summary(view)
    else:
        title, summary = phrase("This ends the game"), ""
    if is_plan:
        title = phrase("Plan: {title}", title=title)
    return lines(joined(" ", ["###", title]), summary)


@page_for(None)
def _ready_page(draft: Draft) -> Page:
    turn = draft.view.position.turn
    more = isinstance(turn, CompanyTurn) and turn.company == draft.table.view.turn.company
    text = sentences(
        phrase("Somebody else must answer before play goes on.")
        if more
        else phrase("That is all."),
        phrase("Nobody sees any of this until it is played."),
    )
    return Page(text, buttons=(post_button(draft),))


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
