"""Slash commands for a turn. Each is a step of the same draft that the buttons build."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.handlers.context import Context
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.text import quoted
from bot.railway_1825 import building, buying_trains, panel, running, stock_turn, suggestions
from bot.railway_1825.context import command
from bot.railway_1825.draft import Draft
from bot.railway_1825.kept_plans import KeptPlans
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.panel import add_action, show
from bot.railway_1825.parsing import (
    BEST_RUN,
    read_certificate,
    read_city,
    read_company,
    read_hex,
    read_routes,
    read_tile,
    read_train,
    without_note,
)
from bot.railway_1825.plan_draft import PlanDraft
from engine.core import Refused, long_work
from engine.railway_1825 import actions as do
from engine.railway_1825 import prospects, stock
from engine.railway_1825.depot import on_sale
from engine.railway_1825.next_turns import company_of
from engine.railway_1825.orders import is_own_turn
from engine.railway_1825.steps import DUTIES, StepName
from engine.railway_1825.timetables import resolve
from engine.railway_1825.turns import Sketch


async def _draft_at_step(ctx: Context, *steps: StepName) -> Draft:
    """The user's draft, for a command whose options make sense only at these steps."""
    draft = await open_draft(ctx)
    if draft.sketch.step is None:
        raise Refused(
            "Your turn is ready. `/1825 done` posts it, and `/1825 back` takes a step back."
        )
    if draft.sketch.step not in steps:
        raise Refused(DUTIES[draft.sketch.step].not_now)
    return draft


async def _post(draft: Draft, *last: do.Action) -> Reply | None:
    """Post or queue the draft, unless it lacks steps that its player believes are in it.

    The game may change, or the turn come, between two typed steps.
    """
    if draft.left_out:
        return await show(await draft.revise(lambda sketch: sketch))
    if not (isinstance(draft, PlanDraft) or draft.sketch.actions):
        kept, view = await KeptPlans.load(draft.table), draft.view
        steps = kept.get(company_of(view), view.position.round)
        if steps and steps.actions and steps == kept.open and is_own_turn(view):
            await kept.close()
            raise Refused(
                "Your turn has come, and the plan that you had open is not part of it, so nothing "
                "was posted. `/1825 turn` offers its steps. To go without them, repeat the "
                "command."
            )
    return await draft.post(*last)


command("turn", "your turn as it stands, with its buttons")(panel.open_panel.handler)


@command("back", "take back the last step of the turn that you are building")
async def back(ctx: Context) -> Reply:
    return await show(await (await open_draft(ctx)).take_back())


@command("done", "post your turn; in a stock round with no purchase, this passes")
async def done(ctx: Context) -> Reply | None:
    draft = await open_draft(ctx)
    # It may have been typed to queue the plan for another turn, and would then pass this one.
    if not (isinstance(draft, PlanDraft) or draft.stored):
        kept = await KeptPlans.load(draft.table)
        if (steps := kept.open) and steps.actions and steps.company != company_of(draft.view):
            await kept.close()
            raise Refused(
                "A turn awaits you, and the plan that you had open is for another, so nothing was "
                "posted or queued. `/1825 plan` reopens the plan. To end the turn that awaits "
                "you, "
                "repeat the command."
            )
    return await _post(draft)


@command("pass", "buy nothing this stock turn")
async def pass_(ctx: Context) -> Reply | None:
    return await _post(await _draft_at_step(ctx, "stock"))


@app_commands.autocomplete(what=suggestions.purchases)
@command(
    "buy",
    "buy a certificate or a private, or start a company, and post your turn",
    what="A company or a private",
    source="Which shares; if left out, the cheaper",
    par="For starting a minor: the price of 10%",
    more="Keep the turn open, to sell afterwards",
)
async def buy(
    ctx: Context,
    what: Typed,
    source: Literal["unsold", "pool"] | None = None,
    par: int | None = None,
    more: bool = False,
) -> Reply | None:
    draft = await _draft_at_step(ctx, "stock")
    view, name = draft.view, read_certificate(draft.view, what)
    action: do.Action
    if name in view.setup.privates:
        action = do.BuyPrivate(name)
    elif name not in view.position.companies:
        if par is None and view.setup.charters[name].minor:
            return await stock_turn.ask_par(draft, name)
        action = do.Start(name, view.setup.charters[name].par if par is None else par)
    elif par is not None:
        raise Refused("{company} has been started already, so it has its par.", company=name)
    else:
        action = do.Buy(name, source) if source else stock.cheapest(view, name)
    return await (add_action(draft, action) if more else _post(draft, action))


@app_commands.autocomplete(what=suggestions.sales)
@command(
    "sell",
    "sell shares or a private, before you buy or pass",
    what="A company or a private",
    percent="How much; if left out, one certificate",
)
async def sell(
    ctx: Context, what: Typed, percent: app_commands.Range[int, 1, 100] | None = None
) -> Reply | None:
    draft = await _draft_at_step(ctx, "stock")
    if (name := read_certificate(draft.view, what)) in draft.view.setup.privates:
        return await add_action(draft, do.SellPrivate(name))
    return await add_action(draft, do.Sell(name, percent or draft.view.setup.charters[name].share))


@app_commands.autocomplete(
    hex_=suggestions.hexes, tile=suggestions.tiles, rotation=suggestions.rotations
)
@app_commands.rename(hex_="hex")
@command(
    "lay",
    "lay or upgrade a tile",
    hex_="A coordinate or a place",
    tile="Its number; if left out, you are shown all that fit",
    rotation="0 to 5, clockwise; it may be left out if only one is legal",
)
async def lay(
    ctx: Context, hex_: Typed, tile: Typed | None = None, rotation: Typed | None = None
) -> Reply | None:
    draft = await _draft_at_step(ctx, "build")
    where, number = read_hex(draft.view, hex_), read_tile(tile)
    if tile and rotation:
        turned = without_note(rotation)
        if turned not in [str(edge) for edge in range(6)]:
            raise Refused(
                "{typed} is not a rotation. They run from 0 to 5.", typed=quoted(rotation)
            )
        return await add_action(draft, do.Lay(where, number, int(turned)))
    fitting = await draft.table.think(partial(prospects.lays, draft.view, where, number or None))
    if tile and len(fitting) == 1:
        return await add_action(draft, fitting[0])
    return await show(draft, partial(building.tiles_page, hex_=where))


@app_commands.autocomplete(city=suggestions.cities)
@command("token", "place a token, or choose a home city", city="If left out, you are shown each")
async def token(ctx: Context, city: Typed | None = None) -> Reply | None:
    draft = await _draft_at_step(ctx, "build", "home")
    choosing_home = draft.sketch.step == "home"
    if city is None:
        return await show(draft, None if choosing_home else building.tokens_page)
    cities = await draft.table.think(partial(suggestions.open_cities, draft.view))
    stop = read_city(draft.view, city, cities)
    return await add_action(draft, do.ChooseHome(stop) if choosing_home else do.PlaceToken(stop))


@app_commands.autocomplete(train=suggestions.leases)
@command("lease", "as a receiver, lease a train for this turn", train="A type that is on sale")
async def lease(ctx: Context, train: Typed) -> Reply | None:
    draft = await open_draft(ctx)
    return await add_action(draft, do.Lease(read_train(draft.say, draft.view, train)))


@app_commands.autocomplete(routes=suggestions.runs)
@command(
    "run",
    "finish building and run the trains",
    routes="Each stop's hex, with commas between routes; if left out, the best",
)
async def run(ctx: Context, routes: app_commands.Range[str, 1, 1000] | None = None) -> Reply:
    draft = await _draft_at_step(ctx, "build", "run")

    def as_typed(sketch: Sketch) -> Sketch:
        job = partial(resolve, sketch.view, read_routes(sketch.view, routes or ""))
        return sketch.skipping_to(long_work.result_of("typed routes", job))

    is_best = without_note(routes or BEST_RUN).lower() == BEST_RUN
    return await show(await draft.revise(running.with_best_run if is_best else as_typed))


@command("pay", "pay out the revenue, running the best routes if you have not run")
async def pay(ctx: Context) -> Reply | None:
    return await add_action(await open_draft(ctx), do.Dividend(pay=True))


@command("withhold", "keep the revenue, running the best routes if you have not run")
async def withhold(ctx: Context) -> Reply | None:
    return await add_action(await open_draft(ctx), do.Dividend(pay=False))


@app_commands.autocomplete(train=suggestions.new_trains)
@command(
    "train",
    "buy a train from the bank or the pool",
    train="Its type",
    source="If left out, the bank, unless only the pool has one",
)
async def train_(
    ctx: Context, train: Typed, source: Literal["bank", "pool"] | None = None
) -> Reply | None:
    draft = await open_draft(ctx)
    name = read_train(draft.say, draft.view, train)
    offered = (purchase for purchase in on_sale(draft.view) if purchase.train == name)
    return await add_action(
        draft, do.BuyTrain(name, source) if source else next(offered, do.BuyTrain(name))
    )


@app_commands.autocomplete(company=suggestions.sellers, train=suggestions.their_trains)
@command(
    "offer",
    "offer for another company's train",
    company="Whose train",
    train="Its type",
    price="A multiple of £10",
)
async def offer(ctx: Context, company: Typed, train: Typed, price: Typed) -> Reply | None:
    draft = await open_draft(ctx)
    seller, name = read_company(draft.view, company), read_train(draft.say, draft.view, train)
    pounds = ctx.read_amount(price, small=True)
    return await add_action(draft, do.OfferForTrain(seller, name, pounds))


@command("answer", "accept, decline or withdraw an offer for a train", accept="Whether to sell")
async def answer(ctx: Context, accept: bool) -> Reply | None:
    return await (buying_trains.ask_to_accept(ctx) if accept else buying_trains.answer(ctx, False))


@app_commands.autocomplete(train=suggestions.discards)
@command(
    "discard",
    "discard a train that is over the limit",
    train="Its type",
    company="Whose, if several of yours are over",
)
async def discard(ctx: Context, train: Typed, company: Typed | None = None) -> Reply | None:
    draft = await _draft_at_step(ctx, "discard")
    view, name = draft.view, read_train(draft.say, draft.view, train)
    allowed = buying_trains.possible_discards(view)
    likely = next((action for action in allowed if action.train == name), allowed[0])
    return await add_action(
        draft, do.Discard(read_company(view, company) if company else likely.company, name)
    )
