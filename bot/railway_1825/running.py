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
from engine.core.money import money
from engine.core.phrases import Phrase, joined, lines, phrase, sentences
from engine.railway_1825 import View, earnings, legality, receivership
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.timetables import best_further_routes
from engine.railway_1825.turns import Sketch

routes = Routes()

_MOST_ROUTES = 20 * A_PAGE  # to choose among; any other can be typed
_NO_ROUTE = -1


def lease_row(draft: Draft) -> Row:
    say, view, price = draft.say, draft.view, money(draft.view.setup.edition.lease_price)
    menu = tuple(
        Option(say("A {train}-train", train=lease.train), option_value(lease))
        for lease in map(do.Lease, receivership.leasable(view))
        if legality.allowed(view, lease)
    )
    custom_id = panel.pick.custom_id(draft.ref, draft.checksum)
    return (Select(say("Lease for {price}…", price=price), custom_id, menu),) if menu else ()


def run_buttons(draft: Draft) -> Row:
    say, run_id = draft.say, partial(run_best.custom_id, draft.ref, draft.checksum)
    best = earnings.best_routes(draft.view)
    if best.routes:
        return (
            Button(
                say("Run the best: {revenue}", revenue=money(best.revenue)),
                run_id(False),
                "success",
            ),
            Button(say("Other routes…"), run_id(True)),
        )
    if draft.view.company.price == draft.view.setup.ladder[1]:
        return (Button(say("Go on: it earns nothing and closes"), run_id(False), "success"),)
    return (Button(say("Go on: nothing can run"), run_id(False), "success"),)


def reroute_buttons(draft: Draft) -> Row:
    """A button to change the routes, if the run is the draft's last action."""
    if not (draft.sketch.actions and isinstance(draft.sketch.actions[-1], do.Run)):
        return ()
    return (Button(draft.say("Other routes…"), reroute.custom_id(draft.ref, draft.checksum)),)


def with_best_run(sketch: Sketch) -> Sketch:
    return sketch.skipping_to(do.Run(earnings.best_routes(sketch.view).routes))


@page_for("run")
def _run_page(draft: Draft) -> Page:
    text = phrase(
        "**Run.** Each train runs one route through a token, and earns the value of its stops."
    )
    return Page(
        text,
        [lease_row(draft)],
        run_buttons(draft),
        [close_up(draft.say, draft.view, draft.sketch.events)],
    )


@page_for("dividend")
def _dividend_page(draft: Draft) -> Page:
    say, view, ref, checksum = draft.say, draft.view, draft.ref, draft.checksum
    revenue, company = money(view.turn.revenue), view.company
    paid, kept = (draft.sketch.then(do.Dividend(pay)) for pay in (True, False))
    dividends = next(
        event for event in reversed(paid.events) if isinstance(event, ev.Paid)
    ).dividends
    paying = phrase("**Pay {revenue}:** no player gets anything.", revenue=revenue)
    if any(dividends):
        dues = payouts(draft.table_view, enumerate(dividends))
        # Translators: {payouts} is like "Ann £20, Bob £10".
        paying = phrase("**Pay {revenue}:** {payouts}.", revenue=revenue, payouts=dues)
    treasury = money(company.cash + view.turn.revenue)
    withholding = phrase("**Withhold:** the treasury grows to {cash}.", cash=treasury)
    text = lines(
        sentences(paying, _price_change(view, paid.view)),
        sentences(withholding, _price_change(view, kept.view)),
    )
    buttons = (
        Button(
            say("Pay {revenue}", revenue=revenue),
            dividend.custom_id(ref, checksum, True),
            "success",
        ),
        Button(say("Withhold"), dividend.custom_id(ref, checksum, False), "primary"),
        *reroute_buttons(draft),
    )
    return Page(text, buttons=buttons, pictures=[close_up(draft.say, view, draft.sketch.events)])


def _price_change(before: View, after: View) -> Phrase:
    was, now = before.company.price, after.position.companies[before.turn.company].price
    if now == was:
        return phrase("The price stays at {price}.", price=money(now))
    if now == 0:
        return phrase("The price falls to {price}, and the company closes.", price=money(now))
    if now == before.setup.ladder[-1]:
        return phrase("The price rises to {price}, and the game ends.", price=money(now))
    if now > was:
        return phrase("The price rises to {price}.", price=money(now))
    return phrase("The price falls to {price}.", price=money(now))


def _routes_page(draft: Draft, page: int = 0, replacing: int = _NO_ROUTE) -> Page:
    """The page for adding and dropping routes.

    A receiver in debt must keep earning, so a route that it cannot drop is replaced.
    """
    say, ref, checksum = draft.say, draft.ref, draft.checksum
    before, run = _last_run(draft)
    view, rows = before.view, list[Row]()
    current = zip(run.routes, earnings.revenues(view, run), strict=True)
    labels = [say(_label(view, route, revenue)) for route, revenue in current]
    if menu := [Option(label, str(number)) for number, label in enumerate(labels)]:
        custom_id = drop_route.custom_id(ref, checksum)
        rows.append((Select(say("Drop a route…"), custom_id, page_of(say, menu)),))
    # Only as many as this page needs are found: there can be millions.
    found = _addable_routes(view, run, replacing, (page + 1) * A_PAGE + 2)
    if menu := [
        Option(say(_label(view, route, revenue)), str(number), " ".join(route.hexes))
        for number, (route, revenue) in enumerate(found)
    ]:
        title = say("Add a route…") if replacing == _NO_ROUTE else say("Replace it with…")
        custom_id = add_route.custom_id(ref, checksum, replacing)
        rows.append((Select(title, custom_id, page_of(say, menu, page)),))
    advice = phrase("**Routes.** Drop a route to free its train and track, then add another.")
    if replacing != _NO_ROUTE:
        advice = phrase(
            "**Routes.** The run must cover {debt} of debt, so pick a replacement.",
            debt=money(view.turn.debt),
        )
    text = joined("\n- ", [advice, *(labels or [say("No train is running.")])])
    return Page(
        text, rows, pictures=[close_up(draft.say, draft.view, draft.sketch.events)], is_submenu=True
    )


def _routes_without(run: do.Run, number: int) -> tuple[do.Route, ...]:
    return tuple(route for index, route in enumerate(run.routes) if index != number)


def _addable_routes(
    view: View, run: do.Run, replacing: int, most: int
) -> list[tuple[do.Route, int]]:
    running, most = _routes_without(run, replacing), min(most, _MOST_ROUTES)
    return long_work.result_of((running, most), partial(best_further_routes, view, running, most))


def _label(view: View, route: do.Route, revenue: int) -> Phrase:
    return phrase(
        "{revenue}, {trains}: {stops}",
        revenue=money(revenue),
        trains=route_trains(route.trains),
        stops=route_stops(view, route),
    )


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
