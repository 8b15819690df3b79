"""A turn by typing. Each command is a step of the same draft that the buttons build."""

import asyncio
from functools import partial
from typing import Literal

from discord import app_commands

from bot.railway_1825 import building, depot, hints, market, panel, running
from bot.railway_1825.desk import Desk, open_desk
from bot.railway_1825.panel import act, show
from bot.railway_1825.table import command
from bot.railway_1825.typed import (
    read_certificate,
    read_city,
    read_company,
    read_hex,
    read_routes,
    read_train,
)
from bot.ui.amounts import read_amount
from bot.ui.choices import Typed
from bot.ui.controls import Reply
from bot.ui.text import quoted
from bot.ui.visit import Visit
from engine.core import Refused
from engine.railway_1825 import actions as do
from engine.railway_1825 import legality, prospects, stock, trains
from engine.railway_1825.depot import on_sale
from engine.railway_1825.steps import DUTIES, StepName
from engine.railway_1825.timetables import resolve
from engine.railway_1825.turns import Sketch


async def _desk_for(visit: Visit, *steps: StepName) -> Desk:
    """For a command that cannot even be read except at these steps."""
    desk = await open_desk(visit)
    if desk.sketch.step is None:
        raise Refused(
            "Your turn is ready. `/1825 done` posts it, and `/1825 back` takes a step back."
        )
    if desk.sketch.step not in steps:
        raise Refused(f"That cannot be done now: it is time to {DUTIES[desk.sketch.step].task}.")
    return desk


@command("turn", "your turn as it stands, with its buttons")
async def turn(visit: Visit) -> Reply:
    return await panel.open_panel(visit)


@command("back", "take back the last step of the turn that you are building")
async def back(visit: Visit) -> Reply:
    return await show(await (await open_desk(visit)).take_back())


@command("done", "post your turn; in a stock round with no purchase, this passes")
async def done(visit: Visit) -> Reply | None:
    return await (await open_desk(visit)).post()


@command("pass", "buy nothing this stock turn")
async def pass_(visit: Visit) -> Reply | None:
    return await (await _desk_for(visit, "stock")).post()


@app_commands.autocomplete(what=hints.purchases)
@command(
    "buy",
    "buy a certificate or a private, or start a company, and post your turn",
    what="A company or a private",
    source="Which shares; if left out, the cheaper",
    par="For starting a minor: the price of 10%",
    more="Keep the turn open, to sell afterwards",
)
async def buy(
    visit: Visit,
    what: Typed,
    source: Literal["unsold", "pool"] | None = None,
    par: int | None = None,
    more: bool = False,
) -> Reply | None:
    desk = await _desk_for(visit, "stock")
    view, name = desk.view, read_certificate(desk.view, what)
    action: do.Action
    if name in view.setup.privates:
        action = do.BuyPrivate(name)
    elif name not in view.position.companies:
        if par is None and view.setup.charters[name].minor:
            return await market.ask_par(desk, name)
        action = do.Start(name, view.setup.charters[name].par if par is None else par)
    elif par is not None:
        raise Refused(f"{name} has been started already, so it has its par.")
    else:
        action = do.Buy(name, source) if source else stock.cheapest(view, name)
    return await (act(desk, action) if more else desk.post(action))


@app_commands.autocomplete(what=hints.sales)
@command(
    "sell",
    "sell shares or a private, before you buy or pass",
    what="A company or a private",
    percent="How much; if left out, one certificate",
)
async def sell(
    visit: Visit, what: Typed, percent: app_commands.Range[int, 1, 100] | None = None
) -> Reply | None:
    desk = await _desk_for(visit, "stock")
    if (name := read_certificate(desk.view, what)) in desk.view.setup.privates:
        return await act(desk, do.SellPrivate(name))
    return await act(desk, do.Sell(name, percent or desk.view.setup.charters[name].share))


@app_commands.autocomplete(hex_=hints.hexes, tile=hints.tiles, rotation=hints.rotations)
@app_commands.rename(hex_="hex")
@command(
    "lay",
    "lay or upgrade a tile",
    hex_="A coordinate or a place",
    tile="Its number; if left out, you are shown all that fit",
    rotation="0 to 5, clockwise; it may be left out if only one is legal",
)
async def lay(
    visit: Visit, hex_: Typed, tile: Typed | None = None, rotation: Typed | None = None
) -> Reply | None:
    desk = await _desk_for(visit, "build")
    where, number = read_hex(desk.view, hex_), (tile or "").partition("(")[0].strip(" #")
    if tile and rotation:
        turned = rotation.partition("(")[0].strip()
        if turned not in [str(edge) for edge in range(6)]:
            raise Refused(f"{quoted(rotation)} is not a rotation. They run from 0 to 5.")
        return await act(desk, do.Lay(where, number, int(turned)))
    fitting = await asyncio.to_thread(prospects.lays, desk.view, where, number or None)
    if tile and len(fitting) == 1:
        return await act(desk, fitting[0])
    return await show(desk, partial(building.tiles, hex_=where))


@app_commands.autocomplete(city=hints.cities)
@command("token", "place a token, or choose a home city", city="If left out, you are shown each")
async def token(visit: Visit, city: Typed | None = None) -> Reply | None:
    desk = await _desk_for(visit, "build", "home")
    at_home = desk.sketch.step == "home"
    if city is None:
        return await show(desk, None if at_home else building.cities)
    stop = read_city(desk.view, city, hints.open_cities(desk.view))
    return await act(desk, do.ChooseHome(stop) if at_home else do.PlaceToken(stop))


@app_commands.autocomplete(train=hints.leases)
@command("lease", "as a receiver, lease a train for this turn", train="A type that is on sale")
async def lease(visit: Visit, train: Typed) -> Reply | None:
    desk = await open_desk(visit)
    return await act(desk, do.Lease(read_train(desk.view, train)))


@app_commands.autocomplete(routes=hints.runs)
@command(
    "run",
    "finish building and run the trains",
    routes="Each stop's hex, with commas between routes; if left out, the best",
)
async def run(visit: Visit, routes: app_commands.Range[str, 1, 1000] | None = None) -> Reply:
    desk = await _desk_for(visit, "build", "run")

    def as_typed(sketch: Sketch) -> Sketch:
        return sketch.skipping_to(resolve(sketch.view, read_routes(sketch.view, routes or "")))

    return await show(await desk.revise(as_typed if routes else running.best))


@command("pay", "pay out the revenue, running the best routes if you have not run")
async def pay(visit: Visit) -> Reply | None:
    return await act(await open_desk(visit), do.Dividend(pay=True))


@command("withhold", "keep the revenue, running the best routes if you have not run")
async def withhold(visit: Visit) -> Reply | None:
    return await act(await open_desk(visit), do.Dividend(pay=False))


@app_commands.autocomplete(train=hints.new_trains)
@command(
    "train",
    "buy a train from the bank or the pool",
    train="Its type",
    source="If left out, the bank, unless only the pool has one",
)
async def train_(
    visit: Visit, train: Typed, source: Literal["bank", "pool"] | None = None
) -> Reply | None:
    desk = await open_desk(visit)
    name = read_train(desk.view, train)
    offered = (one for one in on_sale(desk.view) if one.train == name)
    return await act(
        desk, do.BuyTrain(name, source) if source else next(offered, do.BuyTrain(name))
    )


@app_commands.autocomplete(company=hints.sellers, train=hints.their_trains)
@command(
    "offer",
    "offer for another company's train",
    company="Whose train",
    train="Its type",
    price="A multiple of £10",
)
async def offer(visit: Visit, company: Typed, train: Typed, price: Typed) -> Reply | None:
    desk = await open_desk(visit)
    seller, name = read_company(desk.view, company), read_train(desk.view, train)
    return await act(desk, do.OfferForTrain(seller, name, read_amount(price, small=True)))


@command("answer", "accept, decline or withdraw an offer for a train", accept="Whether to sell")
async def answer(visit: Visit, accept: bool) -> Reply | None:
    return await (depot.ask_to_accept(visit) if accept else depot.answer(visit, False))


@app_commands.autocomplete(train=hints.discards)
@command(
    "discard",
    "discard a train that is over the limit",
    train="Its type",
    company="Whose, if several of yours are over",
)
async def discard(visit: Visit, train: Typed, company: Typed | None = None) -> Reply | None:
    desk = await _desk_for(visit, "discard")
    view, name = desk.view, read_train(desk.view, train)
    mine = [one for one in trains.discards(view) if legality.allowed(view, one)]
    likely = next((one for one in mine if one.train == name), mine[0])
    return await act(
        desk, do.Discard(read_company(view, company) if company else likely.company, name)
    )
