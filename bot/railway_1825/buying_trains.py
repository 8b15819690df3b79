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
from bot.railway_1825.plan_draft import PlanDraft
from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import Language, Phrase, Template, Text, lines, phrase, sentences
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
    say, view, ref, checksum = draft.say, draft.view, draft.ref, draft.checksum
    on_sale, buttons = [], []
    for number, purchase in enumerate(depot.on_sale(view)):
        if legality.allowed(view, purchase):
            line, label = _for_sale(view, purchase)
            on_sale.append(sentences(line, _purchase_effect(view, purchase)))
            buttons.append(Button(say(label), buy.custom_id(ref, checksum, number), "primary"))
    rows: list[Row] = list(in_rows(buttons))
    if menu := [_offer_option(draft, offer) for offer in possible_offers(view)]:
        select = Select(
            say("Another company's train…"),
            ask_price.custom_id(ref, checksum),
            page_of(say, menu, page),
        )
        rows.append((select,))
    ending = running.reroute_buttons(draft)
    if legality.allowed(view, do.EndTurn()):
        advice = _buying_advice(draft) if on_sale else _why_none_for_sale(view)
        ending = (panel.post_button(draft), *ending)
    else:
        advice = phrase("A receiver must buy a train when it can.")
    text = lines(sentences(phrase("**Trains.**"), advice), *on_sale)
    return Page(text, rows, ending, [close_up(draft.say, view, draft.sketch.events)])


def offer_buttons(say: Language, ref: ControlRef) -> Row:
    return (
        Button(say("Accept"), ask_to_accept.custom_id(ref), "success"),
        Button(say("Decline"), answer.custom_id(ref, False), "danger"),
    )


def offer_question(view: View) -> Phrase:
    offer = view.turn.offer
    assert offer
    return phrase(
        "Will **{seller}** sell a {train}-train to **{buyer}** for {price}? A new one costs {new}.",
        seller=offer.seller,
        train=offer.train,
        buyer=view.turn.company,
        price=money(offer.price),
        new=money(view.setup.trains[offer.train].price),
    )


@page_for("offer")
def _offer_page(draft: Draft) -> Page:
    return Page(offer_question(draft.view), buttons=offer_buttons(draft.say, draft.ref))


@page_for("discard")
def _discard_page(draft: Draft) -> Page:
    say, view = draft.say, draft.view
    menu = tuple(
        Option(say(_train_of(discard.company, discard.train)), option_value(discard))
        for discard in possible_discards(view)
    )
    select = Select(say("Discard…"), panel.pick.custom_id(draft.ref, draft.checksum), menu)
    text = phrase(
        "**Discard.** The limit is now {limit} trains. The one that you pick goes to the pool, "
        "unpaid.",
        limit=view.phase.train_limit or 0,
    )
    return Page(text, [(select,)])


def _for_sale(view: View, purchase: do.BuyTrain) -> tuple[Phrase, Phrase]:
    """A train's line on the page, and its button's label."""
    train, price = purchase.train, money(view.setup.trains[purchase.train].price)
    if purchase.source == "pool":
        return (
            phrase("- A **{train}-train from the pool** costs {price}.", train=train, price=price),
            phrase("Buy a {train}-train from the pool: {price}", train=train, price=price),
        )
    return (
        phrase("- A **{train}-train** costs {price}.", train=train, price=price),
        phrase("Buy a {train}-train: {price}", train=train, price=price),
    )


def _purchase_effect(view: View, purchase: do.BuyTrain) -> Text:
    sketch = Sketch(view).then(purchase)
    now, then = (prospects.best_run(view, state.company.trains) for state in (view, sketch.view))
    if then == now:
        change = Template("On today's track, the best run would stay at {now}.")
    else:
        change = Template("On today's track, the best run would go from {now} to {then}.")
    parts = [change(now=money(now), then=money(then))]
    for event in sketch.events:
        match event:
            case ev.PhaseBegan(phase):
                terms = phase_in_words(view, phase)
                parts.append(phrase("It starts phase {phase}: {terms}.", phase=phase, terms=terms))
            case ev.Scrapped(train):
                parts.append(phrase("**Every {train}-train is scrapped.**", train=train))
            case _:
                pass
    return sentences(*parts)


def _buying_advice(draft: Draft) -> Phrase:
    if not draft.view.company.trains:
        return phrase("With no train a company earns nothing, and its price falls each turn.")
    if isinstance(draft, PlanDraft):
        return phrase("Buy any that you want, then queue the turn.")
    return phrase("Buy any that you want, then post the turn.")


def _why_none_for_sale(view: View) -> Phrase:
    prices = [view.setup.trains[purchase.train].price for purchase in depot.on_sale(view)]
    if view.company.closed:
        return phrase("{company} has closed.", company=view.turn.company)
    if not depot.has_room(view):
        return phrase("{company} is at the train limit.", company=view.turn.company)
    if prices and min(prices) > view.company.cash:
        return phrase("The cheapest on sale costs {price}.", price=money(min(prices)))
    return phrase("None can be bought from the bank.")


def _train_of(company: str, train: str) -> Phrase:
    return phrase("{company}'s {train}-train", company=company, train=train)


def _offer_option(draft: Draft, offer: do.OfferForTrain) -> Option:
    say, table, operator = draft.say, draft.table, draft.view.position.operator(offer.seller)
    who = say("Yours: you name the price") if operator == table.seat else table.row.names[operator]
    return Option(say(_train_of(offer.seller, offer.train)), option_value(offer), who)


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
    say, new = draft.say, money(draft.view.setup.trains[offer.train].price)
    price = TextField(
        "price",
        say("Price"),
        say(
            "In tens, up to {cash}. A new one costs {new}",
            cash=money(draft.view.company.cash),
            new=new,
        ),
        longest=12,
    )
    return Form(
        say("Offer for {company}'s {train}-train", company=offer.seller, train=offer.train),
        make_offer.custom_id(draft.ref, checksum, offers.index(offer)),
        [price],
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
    asked = sentences(
        phrase(
            "Sell **{seller}**'s {train}-train to **{buyer}** for {price}?",
            seller=offer.seller,
            train=offer.train,
            buyer=table.view.turn.company,
            price=money(offer.price),
        ),
        phrase("It has no other.", context="train") if last else None,
    )
    return confirmation(
        ctx.say, ctx.say(asked), ctx.say("Sell it"), answer.custom_id(ref, True), ref
    )


@routes.add("rail.answer")
async def answer(ctx: Context, accept: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Answer(bool(accept)), confirmed=True)
