"""Buying trains from the bank and from other companies, and discarding them."""

import asyncio
from functools import partial

from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Button, Form, Option, Reply, Row, Select, TextField, in_rows
from bot.messages.custom_ids import ControlRef
from bot.messages.matching import nth
from bot.messages.paging import page_of, turned_to
from bot.railway_1825 import panel, running
from bot.railway_1825.buttons import TurnButton
from bot.railway_1825.context import as_player
from bot.railway_1825.draft import Draft, chosen_action, option_value
from bot.railway_1825.narration import phase_in_words
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.pictures import close_up
from engine.core import Refused
from engine.core.words import money
from engine.railway_1825 import View, depot, legality, prospects, trains
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.turns import Sketch

routes = Routes()


def possible_offers(view: View) -> list[do.OfferForTrain]:
    """An offer at the lowest price for each train that could be bought from another company."""
    least = (offer for offer in trains.offers(view) if offer.price == trains.PRICE_STEP)
    return [offer for offer in least if legality.allowed(view, offer)]


def possible_discards(view: View) -> list[do.Discard]:
    return [discard for discard in trains.discards(view) if legality.allowed(view, discard)]


@page_for("trains")
def _trains_page(draft: Draft, page: int = 0) -> Page:
    view, ref, checksum = draft.view, draft.ref, draft.checksum
    lines, buttons = [], []
    for number, purchase in enumerate(depot.on_sale(view)):
        name = f"{purchase.train}-train{' from the pool' * (purchase.source == 'pool')}"
        price = money(view.setup.trains[purchase.train].price)
        if legality.allowed(view, purchase):
            lines.append(f"- A **{name}** costs {price}. {_purchase_effect(view, purchase)}")
            buttons.append(
                Button(f"Buy a {name}: {price}", buy.custom_id(ref, checksum, number), "primary")
            )
    rows: list[Row] = list(in_rows(buttons))
    if menu := [_offer_option(draft, offer) for offer in possible_offers(view)]:
        select = Select(
            "Another company's train…",
            ask_price.custom_id(ref, checksum),
            page_of(draft.table.say, menu, page),
        )
        rows.append((select,))
    if not legality.allowed(view, do.EndTurn()):
        instruction, ending = (
            "A receiver must buy a train when it can.",
            running.reroute_buttons(draft),
        )
    else:
        instruction = (
            f"Buy any that you want, then {panel.posts(draft)} the turn."
            if lines
            else _why_none_for_sale(view)
        )
        if lines and not view.company.trains:
            instruction = "With no train a company earns nothing, and its price falls each turn."
        ending = (panel.post_button(draft), *running.reroute_buttons(draft))
    text = "\n".join([f"**Trains.** {instruction}", *lines])
    return Page(text, rows, ending, [close_up(view, draft.sketch.events)])


def offer_buttons(ref: ControlRef) -> Row:
    return (
        Button("Accept", ask_to_accept.custom_id(ref), "success"),
        Button("Decline", answer.custom_id(ref, False), "danger"),
    )


def offer_question(view: View) -> str:
    offer = view.turn.offer
    assert offer
    return (
        f"Will **{offer.seller}** sell a {offer.train}-train to **{view.turn.company}** for "
        f"{money(offer.price)}? A new one costs {money(view.setup.trains[offer.train].price)}."
    )


@page_for("offer")
def _offer_page(draft: Draft) -> Page:
    return Page(offer_question(draft.view), buttons=offer_buttons(draft.ref))


@page_for("discard")
def _discard_page(draft: Draft) -> Page:
    view = draft.view
    menu = [
        Option(f"{discard.company}'s {discard.train}-train", option_value(discard))
        for discard in possible_discards(view)
    ]
    select = Select("Discard…", panel.pick.custom_id(draft.ref, draft.checksum), tuple(menu))
    limit = f"The limit is now {view.phase.train_limit} trains."
    return Page(
        f"**Discard.** {limit} The one that you pick goes to the pool, unpaid.", [(select,)]
    )


def _purchase_effect(view: View, purchase: do.BuyTrain) -> str:
    sketch = Sketch(view).then(purchase)
    now, then = (prospects.best_run(view, state.company.trains) for state in (view, sketch.view))
    change = f"go from {money(now)} to" if then != now else "stay at"
    parts = [f"On today's track, the best run would {change} {money(then)}."]
    for event in sketch.events:
        match event:
            case ev.PhaseBegan(phase):
                parts.append(f"It starts phase {phase}: {phase_in_words(view, phase)}.")
            case ev.Scrapped(train):
                parts.append(f"**Every {train}-train is scrapped.**")
            case _:
                pass
    return " ".join(parts)


def _why_none_for_sale(view: View) -> str:
    prices = [view.setup.trains[purchase.train].price for purchase in depot.on_sale(view)]
    if view.company.closed:
        return f"{view.turn.company} has closed."
    if not depot.has_room(view):
        return f"{view.turn.company} is at the train limit."
    if prices and min(prices) > view.company.cash:
        return f"The cheapest on sale costs {money(min(prices))}."
    return "None can be bought from the bank."


def _offer_option(draft: Draft, offer: do.OfferForTrain) -> Option:
    operator = draft.view.position.operator(offer.seller)
    who = (
        "Yours: you name the price"
        if operator == draft.table.seat
        else draft.table.row.names[operator]
    )
    return Option(f"{offer.seller}'s {offer.train}-train", option_value(offer), who)


@routes.add(TurnButton.TRAIN)
async def buy(ctx: Context, checksum: int, number: int) -> Reply | None:
    draft = await open_draft(ctx, checksum, "trains")
    return await panel.add_action(draft, nth(depot.on_sale(draft.view), number))


@routes.add("rail.price", FirstResponse.MODAL)
async def ask_price(ctx: Context, checksum: int) -> Form | Reply:
    draft = await open_draft(ctx, checksum, "trains")
    if (page := turned_to(ctx.selected)) is not None:
        return await show(draft, partial(_trains_page, page=page))
    offer, offers = chosen_action(ctx), await asyncio.to_thread(possible_offers, draft.view)
    if not isinstance(offer, do.OfferForTrain) or offer not in offers:
        raise Refused("That train cannot be bought.")
    new = money(draft.view.setup.trains[offer.train].price)
    hint = f"In tens, up to {money(draft.view.company.cash)}. A new one costs {new}"
    return Form(
        f"Offer for {offer.seller}'s {offer.train}-train",
        make_offer.custom_id(draft.ref, checksum, offers.index(offer)),
        [TextField("price", "Price", hint, longest=12)],
    )


@routes.add("rail.offer")
async def make_offer(ctx: Context, checksum: int, number: int) -> Reply | None:
    draft = await open_draft(ctx, checksum, "trains")
    wanted = nth(await asyncio.to_thread(possible_offers, draft.view), number)
    price = ctx.read_amount(ctx.field("price"), small=True)
    return await panel.add_action(draft, do.OfferForTrain(wanted.seller, wanted.train, price))


@routes.add("rail.sell-ask", FirstResponse.PRIVATE)
async def ask_to_accept(ctx: Context) -> Reply:
    table = await as_player(ctx)
    await table.check(do.Answer(accept=True))
    offer, ref = table.view.turn.offer, table.ref(table.view.position.decision)
    assert offer
    last = len(table.view.position.companies[offer.seller].trains) == 1
    asked = (
        f"Sell **{offer.seller}**'s {offer.train}-train to **{table.view.turn.company}** for "
        f"{money(offer.price)}?{' It has no other.' * last}"
    )
    return confirmation(table.say, asked, "Sell it", answer.custom_id(ref, True), ref)


@routes.add("rail.answer")
async def answer(ctx: Context, accept: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Answer(bool(accept)), confirmed=True)
