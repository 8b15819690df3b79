"""Running trains, and paying out or withholding the revenue."""

from functools import partial

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import Button, Option, Reply, Row, Select
from bot.messages.matching import nth
from bot.messages.paging import A_PAGE, page_of, turned_to
from bot.railway_1825 import panel
from bot.railway_1825.buttons import TurnButton
from bot.railway_1825.draft import OUTDATED, Draft, option_value
from bot.railway_1825.formatting import route_stops, route_trains
from bot.railway_1825.narration import payouts
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.pictures import close_up
from engine.core import Refused, long_work
from engine.core.words import money
from engine.railway_1825 import View, earnings, legality, receivership
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.timetables import best_further_routes
from engine.railway_1825.turns import Sketch

routes = Routes()

_MOST_ROUTES = 20 * A_PAGE  # to choose among; any other can be typed
_NO_ROUTE = -1


def lease_row(draft: Draft) -> Row:
    view, price = draft.view, money(draft.view.setup.edition.lease_price)
    menu = tuple(
        Option(f"A {lease.train}-train", option_value(lease))
        for lease in map(do.Lease, receivership.leasable(view))
        if legality.allowed(view, lease)
    )
    select = Select(f"Lease for {price}…", panel.pick.custom_id(draft.ref, draft.checksum), menu)
    return (select,) if menu else ()


def run_buttons(draft: Draft) -> Row:
    run_id = partial(run_best.custom_id, draft.ref, draft.checksum)
    best = earnings.best_routes(draft.view)
    if not best.routes:
        closing = draft.view.company.price == draft.view.setup.ladder[1]
        label = "Go on: it earns nothing and closes" if closing else "Go on: nothing can run"
        return (Button(label, run_id(False), "success"),)
    return (
        Button(f"Run the best: {money(best.revenue)}", run_id(False), "success"),
        Button("Other routes…", run_id(True)),
    )


def reroute_buttons(draft: Draft) -> Row:
    """A button to change the routes, if the run is the draft's last action."""
    ran = draft.sketch.actions and isinstance(draft.sketch.actions[-1], do.Run)
    return (Button("Other routes…", reroute.custom_id(draft.ref, draft.checksum)),) if ran else ()


def with_best_run(sketch: Sketch) -> Sketch:
    return sketch.skipping_to(do.Run(earnings.best_routes(sketch.view).routes))


@page_for("run")
def _run_page(draft: Draft) -> Page:
    text = "**Run.** Each train runs one route through a token, and earns the value of its stops."
    return Page(
        text, [lease_row(draft)], run_buttons(draft), [close_up(draft.view, draft.sketch.events)]
    )


@page_for("dividend")
def _dividend_page(draft: Draft) -> Page:
    view, ref, checksum = draft.view, draft.ref, draft.checksum
    revenue, company = money(view.turn.revenue), view.company
    paid, kept = (draft.sketch.then(do.Dividend(pay)) for pay in (True, False))
    dividends = next(
        event for event in reversed(paid.events) if isinstance(event, ev.Paid)
    ).dividends
    text = (
        f"**Pay {revenue}:** {payouts(draft.table_view, dividends)}. "
        f"{_price_change_text(view, paid.view)}\n"
        f"**Withhold:** the treasury grows to {money(company.cash + view.turn.revenue)}. "
        f"{_price_change_text(view, kept.view)}"
    )
    buttons = (
        Button(f"Pay {revenue}", dividend.custom_id(ref, checksum, True), "success"),
        Button("Withhold", dividend.custom_id(ref, checksum, False), "primary"),
        *reroute_buttons(draft),
    )
    return Page(text, buttons=buttons, pictures=[close_up(view, draft.sketch.events)])


def _price_change_text(before: View, after: View) -> str:
    was, now = before.company.price, after.position.companies[before.turn.company].price
    if now == was:
        return f"The price stays at {money(was)}."
    ending = {0: ", and the company closes", before.setup.ladder[-1]: ", and the game ends"}
    return f"The price {'rises' if now > was else 'falls'} to {money(now)}{ending.get(now, '')}."


def _routes_page(draft: Draft, page: int = 0, replacing: int = _NO_ROUTE) -> Page:
    """The page for adding and dropping routes.

    A receiver in debt must keep earning, so a route that it cannot drop is replaced.
    """
    ref, checksum = draft.ref, draft.checksum
    before, run = _last_run(draft)
    view, rows = before.view, list[Row]()
    current = zip(run.routes, earnings.revenues(view, run), strict=True)
    labels = [_label(view, *route_and_revenue) for route_and_revenue in current]
    if menu := [Option(label, str(number)) for number, label in enumerate(labels)]:
        rows.append(
            (
                Select(
                    "Drop a route…",
                    drop_route.custom_id(ref, checksum),
                    page_of(draft.table.say, menu),
                ),
            )
        )
    # Only as many as this page needs are found: there can be millions.
    found = _addable_routes(view, run, replacing, (page + 1) * A_PAGE + 2)
    if menu := [
        Option(_label(view, *route_and_revenue), str(number), " ".join(route_and_revenue[0].hexes))
        for number, route_and_revenue in enumerate(found)
    ]:
        title = "Add a route…" if replacing == _NO_ROUTE else "Replace it with…"
        rows.append(
            (
                Select(
                    title,
                    add_route.custom_id(ref, checksum, replacing),
                    page_of(draft.table.say, menu, page),
                ),
            )
        )
    advice = "Drop a route to free its train and track, then add another."
    if replacing != _NO_ROUTE:
        advice = f"The run must cover {money(view.turn.debt)} of debt, so pick a replacement."
    text = "\n- ".join([f"**Routes.** {advice}", *(labels or ["No train is running."])])
    return Page(text, rows, pictures=[close_up(draft.view, draft.sketch.events)], is_submenu=True)


def _routes_without(run: do.Run, number: int) -> tuple[do.Route, ...]:
    return tuple(route for index, route in enumerate(run.routes) if index != number)


def _addable_routes(
    view: View, run: do.Run, replacing: int, most: int
) -> list[tuple[do.Route, int]]:
    running, most = _routes_without(run, replacing), min(most, _MOST_ROUTES)
    return long_work.result_of((running, most), partial(best_further_routes, view, running, most))


def _label(view: View, route: do.Route, revenue: int) -> str:
    return f"{money(revenue)}, {route_trains(route.trains)}: {route_stops(view, route)}"


def _last_run(draft: Draft) -> tuple[Sketch, do.Run]:
    """The draft as it stood before its run, and that run."""
    actions = draft.sketch.actions
    if not (actions and isinstance(run := actions[-1], do.Run)):
        raise Refused(OUTDATED)
    return Sketch.of(draft.table.view, actions[:-1]), run


@routes.add("rail.run")
async def run_best(ctx: Context, checksum: int, to_change: int) -> Reply:
    draft = await open_draft(ctx, checksum)
    if draft.sketch.step not in ("build", "run"):
        raise Refused(OUTDATED)
    return await show(await draft.revise(with_best_run), _routes_page if to_change else None)


@routes.add("rail.routes")
async def reroute(ctx: Context, checksum: int) -> Reply:
    return await show(await open_draft(ctx, checksum), _routes_page)


@routes.add("rail.drop")
async def drop_route(ctx: Context, checksum: int) -> Reply:
    draft, number = await open_draft(ctx, checksum), sum(ctx.selected_numbers)
    before, run = await draft.table.think(partial(_last_run, draft))
    shorter = do.Run(_routes_without(run, number))
    if not await draft.table.think(partial(legality.allowed, before.view, shorter)):
        return await show(draft, partial(_routes_page, replacing=number))
    return await show(await draft.revise(lambda _: before.then(shorter)), _routes_page)


@routes.add("rail.add")
async def add_route(ctx: Context, checksum: int, replacing: int) -> Reply:
    draft, number = await open_draft(ctx, checksum), sum(ctx.selected_numbers)
    if (page := turned_to(ctx.selected)) is not None:
        return await show(draft, partial(_routes_page, page=page, replacing=replacing))

    def edit(sketch: Sketch) -> Sketch:
        before, run = _last_run(draft)
        route, _ = nth(_addable_routes(before.view, run, replacing, number + 1), number)
        return before.then(do.Run((*_routes_without(run, replacing), route)))

    return await show(await draft.revise(edit), _routes_page)


@routes.add(TurnButton.DIVIDEND)
async def dividend(ctx: Context, checksum: int, pay: int) -> Reply | None:
    return await panel.add_action(await open_draft(ctx, checksum), do.Dividend(bool(pay)))
