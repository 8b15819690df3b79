"""Buying trains from the bank and from other companies, and discarding them."""

from functools import partial

from bot.railway_1825 import panel, running
from bot.railway_1825.desk import Desk, as_value, chosen_action, open_desk
from bot.railway_1825.narration import phase_in_words
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.pictures import close_up
from bot.railway_1825.table import sit
from bot.ui.amounts import read_amount
from bot.ui.anchor import Anchor
from bot.ui.choices import nth
from bot.ui.confirm import confirmation
from bot.ui.controls import Blank, Button, Form, Option, Reply, Row, Select, in_rows
from bot.ui.paging import page_of, turned_to
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit
from engine.core import Refused
from engine.core.words import money
from engine.railway_1825 import View, depot, legality, prospects, trains
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.turns import Sketch

routes = Routes()


def for_sale(view: View) -> list[do.OfferForTrain]:
    """The other companies' trains that could be bid for, each at the least price."""
    least = (one for one in trains.offers(view) if one.price == trains.PRICE_STEP)
    return [offer for offer in least if legality.allowed(view, offer)]


@page_for("trains")
def _shopping(desk: Desk, page: int = 0) -> Page:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    lines, buttons = [], []
    for number, purchase in enumerate(depot.on_sale(view)):
        name = f"{purchase.train}-train{' from the pool' * (purchase.source == 'pool')}"
        price = money(view.setup.trains[purchase.train].price)
        if legality.allowed(view, purchase):
            lines.append(f"- A **{name}** costs {price}. {_effect(view, purchase)}")
            buttons.append(
                Button(f"Buy a {name}: {price}", buy.at(anchor, mark, number), "primary")
            )
    rows: list[Row] = list(in_rows(buttons))
    if menu := [_wanted(desk, offer) for offer in for_sale(view)]:
        select = Select("Another company's train…", ask_price.at(anchor, mark), page_of(menu, page))
        rows.append((select,))
    if not legality.allowed(view, do.EndTurn()):
        lead, ending = "A receiver must buy a train when it can.", running.reroute_buttons(desk)
    else:
        lead = "Buy any that you want, then post the turn." if lines else _why_none(view)
        if lines and not view.company.trains:
            lead = "With no train a company earns nothing, and its price falls each turn."
        ending = (panel.post_button(desk), *running.reroute_buttons(desk))
    text = "\n".join([f"**Trains.** {lead}", *lines])
    return Page(text, rows, ending, [close_up(view, desk.sketch.events)])


def answers(anchor: Anchor) -> Row:
    return (
        Button("Accept", ask_to_accept.at(anchor), "success"),
        Button("Decline", answer.at(anchor, False), "danger"),
    )


def question(view: View) -> str:
    offer = view.turn.offer
    assert offer
    return (
        f"Will **{offer.seller}** sell a {offer.train}-train to **{view.turn.company}** for "
        f"{money(offer.price)}? A new one costs {money(view.setup.trains[offer.train].price)}."
    )


@page_for("offer")
def _offered(desk: Desk) -> Page:
    return Page(question(desk.view), buttons=answers(desk.anchor))


@page_for("discard")
def _discarding(desk: Desk) -> Page:
    view = desk.view
    menu = [
        Option(f"{one.company}'s {one.train}-train", as_value(one))
        for one in trains.discards(view)
        if legality.allowed(view, one)
    ]
    select = Select("Discard…", panel.pick.at(desk.anchor, desk.mark), tuple(menu))
    limit = f"The limit is now {view.phase.train_limit} trains."
    return Page(
        f"**Discard.** {limit} The one that you pick goes to the pool, unpaid.", [(select,)]
    )


def _effect(view: View, purchase: do.BuyTrain) -> str:
    sketch = Sketch(view).then(purchase)
    now, then = (prospects.best_run(view, one.company.trains) for one in (view, sketch.view))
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


def _why_none(view: View) -> str:
    prices = [view.setup.trains[one.train].price for one in depot.on_sale(view)]
    if view.company.closed:
        return f"{view.turn.company} has closed."
    if not depot.has_room(view):
        return f"{view.turn.company} is at the train limit."
    if prices and min(prices) > view.company.cash:
        return f"The cheapest on sale costs {money(min(prices))}."
    return "None can be bought from the bank."


def _wanted(desk: Desk, offer: do.OfferForTrain) -> Option:
    operator = desk.view.position.operator(offer.seller)
    who = "Yours: you name the price" if operator == desk.at.seat else desk.at.table.names[operator]
    return Option(f"{offer.seller}'s {offer.train}-train", as_value(offer), who)


@routes.add("rail.train")
async def buy(visit: Visit, mark: int, number: int) -> Reply | None:
    desk = await open_desk(visit, mark, "trains")
    return await panel.act(desk, nth(depot.on_sale(desk.view), number))


@routes.add("rail.price", First.MODAL)
async def ask_price(visit: Visit, mark: int) -> Form | Reply:
    desk = await open_desk(visit, mark, "trains")
    if (page := turned_to(visit)) is not None:
        return await show(desk, partial(_shopping, page=page))
    offer, offers = chosen_action(visit), for_sale(desk.view)
    if not isinstance(offer, do.OfferForTrain) or offer not in offers:
        raise Refused("That train cannot be bought.")
    new = money(desk.view.setup.trains[offer.train].price)
    hint = f"In tens, up to {money(desk.view.company.cash)}. A new one costs {new}"
    return Form(
        f"Offer for {offer.seller}'s {offer.train}-train",
        make_offer.at(desk.anchor, mark, offers.index(offer)),
        [Blank("price", "Price", hint, longest=12)],
    )


@routes.add("rail.offer")
async def make_offer(visit: Visit, mark: int, number: int) -> Reply | None:
    desk = await open_desk(visit, mark, "trains")
    wanted, price = (
        nth(for_sale(desk.view), number),
        read_amount(visit.written("price"), small=True),
    )
    return await panel.act(desk, do.OfferForTrain(wanted.seller, wanted.train, price))


@routes.add("rail.sell-ask", First.PRIVATE)
async def ask_to_accept(visit: Visit) -> Reply:
    at = await sit(visit)
    at.check(do.Answer(accept=True))
    offer, anchor = at.view.turn.offer, at.anchor(at.view.position.decision)
    assert offer
    last = len(at.view.position.companies[offer.seller].trains) == 1
    asked = (
        f"Sell **{offer.seller}**'s {offer.train}-train to **{at.view.turn.company}** for "
        f"{money(offer.price)}?{' It has no other.' * last}"
    )
    return confirmation(asked, "Sell it", answer.at(anchor, True), anchor)


@routes.add("rail.answer")
async def answer(visit: Visit, accept: int) -> Reply | None:
    return await (await sit(visit)).play(do.Answer(bool(accept)))
