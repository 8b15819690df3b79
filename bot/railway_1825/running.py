"""Running trains and sharing out what they earn."""

import asyncio
from functools import partial
from itertools import islice

from bot.railway_1825 import panel
from bot.railway_1825.desk import OUTDATED, Desk, as_value, open_desk
from bot.railway_1825.narration import payouts
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.pictures import close_up
from bot.railway_1825.words import calling_at, haul
from bot.ui.choices import nth
from bot.ui.controls import Button, Option, Reply, Row, Select
from bot.ui.paging import A_PAGE, page_of, turned_to
from bot.ui.routes import Routes
from bot.ui.visit import Visit
from engine.core import Refused
from engine.core.words import money
from engine.railway_1825 import View, earnings, legality, receivership
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.timetables import further_routes
from engine.railway_1825.turns import Sketch

routes = Routes()

_MOST_ROUTES = 20 * A_PAGE  # to choose among; any other can be typed
_NONE = -1


def leases(desk: Desk) -> Row:
    view, price = desk.view, money(desk.view.setup.edition.lease_price)
    menu = tuple(
        Option(f"A {lease.train}-train", as_value(lease))
        for lease in map(do.Lease, receivership.leasable(view))
        if legality.allowed(view, lease)
    )
    select = Select(f"Lease for {price}…", panel.pick.at(desk.anchor, desk.mark), menu)
    return (select,) if menu else ()


def run_buttons(desk: Desk) -> Row:
    anchor, mark = desk.anchor, desk.mark
    best = earnings.best_routes(desk.view)
    if not best.routes:
        closing = desk.view.company.price == desk.view.setup.ladder[1]
        label = "Go on: it earns nothing and closes" if closing else "Go on: nothing can run"
        return (Button(label, run_best.at(anchor, mark, False), "success"),)
    return (
        Button(f"Run the best: {money(best.revenue)}", run_best.at(anchor, mark, False), "success"),
        Button("Other routes…", run_best.at(anchor, mark, True)),
    )


def reroute_buttons(desk: Desk) -> Row:
    """While the run is the last thing chosen, it can be changed."""
    ran = desk.sketch.actions and isinstance(desk.sketch.actions[-1], do.Run)
    return (Button("Other routes…", reroute.at(desk.anchor, desk.mark)),) if ran else ()


def best(sketch: Sketch) -> Sketch:
    return sketch.skipping_to(do.Run(earnings.best_routes(sketch.view).routes))


@page_for("run")
def _running(desk: Desk) -> Page:
    text = "**Run.** Each train runs one route through a token, and earns the value of its stops."
    return Page(text, [leases(desk)], run_buttons(desk), [close_up(desk.view, desk.sketch.events)])


@page_for("dividend")
def _dividend(desk: Desk) -> Page:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    revenue, company = money(view.turn.revenue), view.company
    paid, kept = (desk.sketch.then(do.Dividend(pay)) for pay in (True, False))
    dividends = next(one for one in reversed(paid.events) if isinstance(one, ev.Paid)).dividends
    text = (
        f"**Pay {revenue}:** {payouts(desk.stage, dividends)}. {_price(view, paid.view)}\n"
        f"**Withhold:** the treasury grows to {money(company.cash + view.turn.revenue)}. "
        f"{_price(view, kept.view)}"
    )
    buttons = (
        Button(f"Pay {revenue}", dividend.at(anchor, mark, True), "success"),
        Button("Withhold", dividend.at(anchor, mark, False), "primary"),
        *reroute_buttons(desk),
    )
    return Page(text, buttons=buttons, pictures=[close_up(view, desk.sketch.events)])


def _price(before: View, after: View) -> str:
    was, now = before.company.price, after.position.companies[before.turn.company].price
    if now == was:
        return f"The price stays at {money(was)}."
    ending = {0: ", and the company closes", before.setup.ladder[-1]: ", and the game ends"}
    return f"The price {'rises' if now > was else 'falls'} to {money(now)}{ending.get(now, '')}."


def _timetable(desk: Desk, page: int = 0, replacing: int = _NONE) -> Page:
    """A receiver in debt must keep earning, so a route that it cannot drop is replaced."""
    anchor, mark = desk.anchor, desk.mark
    before, run = _last_run(desk)
    view, rows = before.view, list[Row]()
    running = zip(run.routes, earnings.revenues(view, run), strict=True)
    labels = [_label(view, *one) for one in running]
    if menu := [Option(label, str(number)) for number, label in enumerate(labels)]:
        rows.append((Select("Drop a route…", drop_route.at(anchor, mark), page_of(menu)),))
    # Only as many as this page needs are found: there can be millions.
    found = _further(view, run, replacing, (page + 1) * A_PAGE + 2)
    if menu := [
        Option(_label(view, *one), str(number), " ".join(one[0].hexes))
        for number, one in enumerate(found)
    ]:
        title = "Add a route…" if replacing == _NONE else "Replace it with…"
        rows.append((Select(title, add_route.at(anchor, mark, replacing), page_of(menu, page)),))
    advice = "Drop a route to free its train and track, then add another."
    if replacing != _NONE:
        advice = f"The run must cover {money(view.turn.debt)} of debt, so pick a replacement."
    text = "\n- ".join([f"**Routes.** {advice}", *(labels or ["No train is running."])])
    return Page(text, rows, pictures=[close_up(desk.view, desk.sketch.events)], aside=True)


def _without(run: do.Run, number: int) -> tuple[do.Route, ...]:
    return tuple(route for place, route in enumerate(run.routes) if place != number)


def _further(view: View, run: do.Run, replacing: int, most: int) -> list[tuple[do.Route, int]]:
    return list(islice(further_routes(view, _without(run, replacing)), min(most, _MOST_ROUTES)))


def _label(view: View, route: do.Route, revenue: int) -> str:
    return f"{money(revenue)}, {haul(route.trains)}: {calling_at(view, route)}"


def _last_run(desk: Desk) -> tuple[Sketch, do.Run]:
    """The draft as it stood before its run, and that run."""
    *earlier, run = desk.sketch.actions or (None,)
    if not isinstance(run, do.Run):
        raise Refused(OUTDATED)
    return Sketch.of(desk.at.view, desk.sketch.actions[: len(earlier)]), run


@routes.add("rail.run")
async def run_best(visit: Visit, mark: int, to_change: int) -> Reply:
    desk = await open_desk(visit, mark)
    if desk.sketch.step not in ("build", "run"):
        raise Refused(OUTDATED)
    return await show(await desk.revise(best), _timetable if to_change else None)


@routes.add("rail.routes")
async def reroute(visit: Visit, mark: int) -> Reply:
    return await show(await open_desk(visit, mark), _timetable)


@routes.add("rail.drop")
async def drop_route(visit: Visit, mark: int) -> Reply:
    desk, number = await open_desk(visit, mark), sum(visit.numbers)
    before, run = await asyncio.to_thread(_last_run, desk)
    shorter = do.Run(_without(run, number))
    if not legality.allowed(before.view, shorter):
        return await show(desk, partial(_timetable, replacing=number))
    return await show(await desk.revise(lambda _: before.then(shorter)), _timetable)


@routes.add("rail.add")
async def add_route(visit: Visit, mark: int, replacing: int) -> Reply:
    desk, number = await open_desk(visit, mark), sum(visit.numbers)
    if (page := turned_to(visit)) is not None:
        return await show(desk, partial(_timetable, page=page, replacing=replacing))

    def edit(sketch: Sketch) -> Sketch:
        before, run = _last_run(desk)
        route, _ = nth(_further(before.view, run, replacing, number + 1), number)
        return before.then(do.Run((*_without(run, replacing), route)))

    return await show(await desk.revise(edit), _timetable)


@routes.add("rail.dividend")
async def dividend(visit: Visit, mark: int, pay: int) -> Reply | None:
    return await panel.act(await open_desk(visit, mark), do.Dividend(bool(pay)))
