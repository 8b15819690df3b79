"""`/1825 plan`: trying out any company's next turn in private, and one's own queued turns."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.handlers.table_context import change_orders
from bot.messages.controls import Button, Option, Reply, Row, Select, in_rows, select_rows
from bot.messages.matching import nth
from bot.railway_1825 import info_commands
from bot.railway_1825.context import TableContext, as_player, command
from bot.railway_1825.draft import OUTDATED, Draft, stored_draft
from bot.railway_1825.kept_plans import PLAN_OUTDATED, STOOD_IN, KeptPlans, orders_of
from bot.railway_1825.open_drafts import open_draft, open_plan, open_turn
from bot.railway_1825.panel import Page, show
from bot.railway_1825.parsing import read_company
from bot.railway_1825.pictures import close_up
from bot.railway_1825.plan_draft import PlanButton, PlanDraft
from bot.railway_1825.plan_words import plan_in_words
from bot.tables.buttons import TableButton
from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import Phrase, Text, joined, lines, listed, phrase, plural, sentences
from engine.railway_1825 import View, earnings, finder
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.next_turns import company_of, directed, next_turn
from engine.railway_1825.orders import Orders, has_come
from engine.railway_1825.plans import TurnPlan
from engine.railway_1825.survey import surveyed

routes = Routes()

_MOST_TRAINS = 5  # to try at once
_MOST_OWN_BUTTONS = 10
_ADVICE = phrase(
    "-# Pick a turn to prepare. One that you queue is played when it comes, unless something "
    "that it rests on has changed. For any company you can try tiles, tokens, trains and routes. "
    "Only you see any of it."
)


def _subjects(view: View) -> list[str | None]:
    """What can be planned for, in the order in which controls number it."""
    return [None, *view.setup.charters]


def _overview(table: TableContext, notice: Phrase | None = None) -> Reply:
    say, view, ref, position = table.say, table.view, table.ref(), table.view.position
    orders, subjects = orders_of(table, table.seat), _subjects(view)
    own = (None, *directed(position, table.seat))
    queued: list[Text] = [joined(" ", ["-", _queued_line(view, plan)]) for plan in orders.plans]
    text = lines(
        phrase("### Your plans"),
        notice,
        *(queued or [phrase("Nothing is queued.")]),
        STOOD_IN if table.row.members[table.seat or 0].computer else None,
        _ADVICE,
    )
    buttons = (
        Button(name or say("My stock turn"), choose.custom_id(ref, subjects.index(name)), "primary")
        for name in own[:_MOST_OWN_BUTTONS]
    )
    closed = [name for name, company in position.companies.items() if company.closed]
    menu = [
        Option(name, name, charter.name)
        for name, charter in view.setup.charters.items()
        if name not in (*own[:_MOST_OWN_BUTTONS], *closed)
    ]
    selects = select_rows(say("Try another company…"), partial(choose_other.custom_id, ref), menu)
    notes = Button(say("Notes"), TableButton.NOTES.custom_id(ref), emoji="📝")
    return Reply(say(text), [*in_rows(buttons), *selects, (notes,)])


def _queued_line(view: View, plan: TurnPlan) -> Text:
    steps, number = plan_in_words(view, plan.steps), plan.steps.round[2:]
    if company := plan.steps.company:
        turn = phrase("**{company}'s turn:** {steps}.", company=company, steps=steps)
        state = phrase("It is queued for operating round {number}.", number=number)
    else:
        turn = phrase("**Your stock turn:** {steps}.", steps=steps)
        state = phrase("It is queued for stock round {number}.", number=number)
    return sentences(turn, phrase("Held back: {reason}", reason=plan.held) if plan.held else state)


def _checksum(plan: TurnPlan) -> int:
    """Identifies a plan, so that an old button cannot take a later one out of the queue."""
    return zlib.crc32(repr(plan.steps).encode())


async def _open(table: TableContext, company: str | None) -> Reply:
    if has_come(table.view, company):
        return await show(await open_turn(table))
    if plan := orders_of(table, table.seat).plan_for(company):
        say, ref, checksum = table.say, table.ref(), _checksum(plan)
        buttons = (
            Button(say("Change it"), unqueue.custom_id(ref, checksum, True), "primary"),
            Button(say("Drop it"), unqueue.custom_id(ref, checksum, False), "danger"),
            Button(say("All plans"), overview.custom_id(ref), emoji="◀️"),
        )
        hint = phrase("-# Changing it takes it out of the queue until you queue it again.")
        return Reply(say(lines(_queued_line(table.view, plan), hint)), [buttons])
    return await show(await open_plan(await KeptPlans.load(table), company))


@routes.add("rail.plan", FirstResponse.PRIVATE)
async def open_overview(ctx: Context) -> Reply:
    return _overview(await as_player(ctx))


overview = routes.add(PlanButton.ALL)(open_overview.handler)


@routes.add("rail.plan-for")
async def choose(ctx: Context, number: int) -> Reply:
    table = await as_player(ctx)
    return await _open(table, nth(_subjects(table.view), number))


@routes.add("rail.plan-other")
async def choose_other(ctx: Context, select: int) -> Reply:
    """`select` only keeps the selects' ids apart."""
    table = await as_player(ctx)
    return await _open(table, read_company(table.view, "".join(ctx.selected)))


@routes.add("rail.plan-unqueue")
async def unqueue(ctx: Context, checksum: int, to_change: int) -> Reply:
    table = await as_player(ctx)
    due = orders_of(table, table.seat).plan_due(table.view)
    if due and _checksum(due) == checksum:  # without it, a standing order might take the turn
        return await show(await open_turn(table))
    plan = await _take_from_queue(ctx, checksum)
    table = await as_player(ctx)
    if plan is None:
        return _overview(
            table, phrase("That turn is no longer queued. `/game log` tells what was played.")
        )
    if not to_change:
        return _overview(table, phrase("Dropped.", context="a queued turn"))
    steps, kept = plan.steps, await KeptPlans.load(table)
    if has_come(table.view, steps.company):  # an undo may have brought an earlier turn back
        await kept.keep(steps)
        return await show(await open_turn(table))
    later = await table.think(partial(next_turn, table.view, steps.company))
    kept = await kept.keep(replace(steps, round=later.position.round))
    return await show(await open_plan(kept, steps.company))


async def _take_from_queue(ctx: Context, checksum: int) -> TurnPlan | None:
    taken: list[TurnPlan] = []

    def without_plan(_: object, orders: Orders) -> Orders:
        taken.extend(plan for plan in orders.plans if _checksum(plan) == checksum)
        return orders.without_plan(taken[0]) if taken else orders

    await change_orders(ctx, without_plan)
    return next(iter(taken), None)


@routes.add(PlanButton.USE)
async def use(ctx: Context, checksum: int) -> Reply:
    """Add what can still be done of a plan to the turn that has now come."""
    draft = await open_draft(ctx, checksum)
    steps, _ = await draft.prepared()
    if steps is None:
        raise Refused(PLAN_OUTDATED)
    return await show(await draft.use(steps))


@routes.add(PlanButton.DROP)
async def drop(ctx: Context) -> Reply | None:
    """Forget a plan whose turn has come. A standing order may then take the turn."""
    table = await as_player(ctx)
    if await stored_draft(table):  # which that order would be played over
        raise Refused(OUTDATED)
    await (await KeptPlans.load(table)).drop(company_of(table.view))
    if plan := orders_of(table, table.seat).plan_due(table.view):
        await _take_from_queue(ctx, _checksum(plan))
    now = await ctx.services.lookup.get(table.id)
    return await show(await open_draft(ctx)) if now and now.moves == table.row.moves else None


@routes.add(PlanButton.CLEAR)
async def clear(ctx: Context, checksum: int) -> Reply:
    return await show(await (await _plan(ctx, checksum)).rewrite(()))


@routes.add(PlanButton.TRY_TRAINS)
async def try_trains(ctx: Context, checksum: int) -> Reply:
    draft = await _plan(ctx, checksum)
    choices = _trains_to_try(draft.view)
    picked = ctx.selected_numbers if ctx.selected else range(len(draft.view.company.trains))
    if len(picked) > _MOST_TRAINS and ctx.selected:
        raise Refused("Try at most {most} trains at once.", most=_MOST_TRAINS)
    return await show(draft, partial(_trains_page, choices=choices, picked=picked))


async def _plan(ctx: Context, checksum: int) -> PlanDraft:
    if not isinstance(draft := await open_draft(ctx, checksum), PlanDraft):
        raise Refused(PLAN_OUTDATED)
    return draft


def _trains_to_try(view: View) -> list[str]:
    """The company's own, then one more of each kind that has not been scrapped."""
    scrapped = {phase.scraps for phase in view.setup.phases[: view.position.phase + 1]}
    kinds = (name for name in view.setup.trains if name in view.position.bank_trains)
    return [*view.company.trains, *(name for name in kinds if name not in scrapped)]


def _trains_page(draft: Draft, choices: Sequence[str], picked: Sequence[int]) -> Page:
    view, company, owned = draft.view, draft.view.turn.company, len(draft.view.company.trains)
    say, trains = draft.say, [nth(choices, number) for number in picked]
    best = finder.best_routes(surveyed(view), company, view.setup.trains, trains)
    ran = ev.Ran(company, best.routes, earnings.revenues(view, do.Run(best.routes)))
    menu = tuple(
        Option(
            say("A {train}-train", train=train),
            str(number),
            say("It has this one")
            if number < owned
            else say(money(view.setup.trains[train].price)),
            selected=number in picked,
        )
        for number, train in enumerate(choices)
    )
    select = Select(
        say("Trains to try…"), try_trains.custom_id(draft.ref, draft.checksum), menu, True
    )
    rows: list[Row] = [(select,)]
    advice = phrase("Tick other trains to compare. This buys nothing.")
    text = sentences(_earnings_with(trains, best.revenue), advice)
    laid = [event for event in draft.sketch.events if isinstance(event, ev.TileLaid)]
    return Page(text, rows, pictures=[close_up(draft.say, view, [*laid, ran])], is_submenu=True)


def _earnings_with(trains: Sequence[str], revenue: int) -> Phrase:
    if not trains:
        return phrase("**With no train, the best run earns {revenue}.**", revenue=money(revenue))
    # Translators: {trains} is a type of train, or a list of types.
    return plural(
        "**With a {trains}-train, the best run earns {revenue}.**",
        "**With trains {trains}, the best run earns {revenue}.**",
        len(trains),
        trains=listed(sorted(trains)),
        revenue=money(revenue),
    )


@app_commands.autocomplete(company=info_commands.suggest_companies)
@command(
    "plan",
    "try out or queue a turn in private while you wait",
    company="Any company; if left out, all your plans and your stock turn",
)
async def plan_command(ctx: Context, company: Typed | None = None) -> Reply:
    table = await as_player(ctx)
    if company is None:
        return _overview(table)
    return await _open(table, read_company(table.view, company))
