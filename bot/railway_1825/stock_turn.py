"""A stock turn by buttons and selects. Sales wait in the draft; buying or passing posts it."""

from functools import partial

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import Button, Option, Reply, Row, Select
from bot.messages.custom_ids import ControlRef
from bot.messages.matching import nth
from bot.messages.paging import page_of, turned_to
from bot.railway_1825 import panel
from bot.railway_1825.draft import Draft, chosen_action, option_value
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.panel import Page, page_for, show
from bot.railway_1825.plan_draft import PlanDraft
from engine.core.money import money
from engine.core.phrases import Language, Phrase, Template, Text, phrase, plural, sentences
from engine.railway_1825 import View, legality, shares, stock
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.stock import Purchase, Sale
from engine.railway_1825.turns import Sketch
from renders.railway_1825.holdings import draw_holdings

routes = Routes()


_EMPTY_DRAFT = 0  # the checksum of an empty draft, which the public prompt's controls carry
_ANY_PAR = 0
_SHARES = Template("{company}: {percent}% for {price}")
_FROM_THE_POOL = Template("{company}: {percent}% from the pool for {price}")


def purchases(view: View) -> list[Purchase]:
    return [purchase for purchase in stock.purchases(view) if legality.allowed(view, purchase)]


def sales(view: View) -> list[Sale]:
    return [sale for sale in stock.sales(view) if legality.allowed(view, sale)]


def label(view: View, action: Purchase | Sale) -> Text:
    setup, price = view.setup, money(stock.price(view, action))
    match action:
        case do.Start(name, par):
            return phrase(
                "Start {company} at {par}: {percent}% for {price}",
                company=name,
                par=money(par),
                percent=2 * setup.charters[name].share,
                price=price,
            )
        case do.Buy(name, source):
            wording = _FROM_THE_POOL if source == "pool" else _SHARES
            return wording(company=name, percent=setup.charters[name].share, price=price)
        case do.Sell(name, percent):
            return _SHARES(company=name, percent=percent, price=price)
        case do.BuyPrivate(name):
            return phrase(
                "Private {private} for {price}, paying {income} a round",
                private=name,
                price=price,
                income=money(setup.privates[name].income),
            )
        case do.SellPrivate(name):
            return phrase("Private {private} for {price}", private=name, price=price)


def effect(view: View, action: Purchase | Sale) -> Text:
    """The cash and certificate room left after this action, and what else it would cause."""
    seat, sketch = view.stock_turn.seat, Sketch(view).then(action)
    position = sketch.view.position
    room = position.certificate_limit - shares.certificates(sketch.view, seat)
    parts = [
        # Translators: keep it short. With "It floats." and the like, it has 100 characters.
        plural(
            "Leaves {cash} and room for {count} more certificate.",
            "Leaves {cash} and room for {count} more certificates.",
            max(room, 0),
            cash=money(position.players[seat].cash),
        )
    ]
    for event in sketch.events:
        match event:
            case ev.Floated():
                parts.append(phrase("It floats."))
            case ev.DirectorChanged(director=director) if director == seat:
                parts.append(phrase("You take it over."))
            case ev.DirectorChanged():
                parts.append(phrase("You stop directing it."))
            case ev.BandOpened():
                parts.append(phrase("The next band opens."))
            case _:
                pass
    return sentences(*parts)


def prompt_rows(say: Language, view: View, ref: ControlRef) -> tuple[Row, ...]:
    """The stock turn's controls for the public prompt."""
    buttons = [Button(say("Sell…"), panel.open_panel.custom_id(ref))] if sales(view) else []
    if legality.allowed(view, do.EndTurn()):
        buttons.append(Button(say(panel.PASS), pass_.custom_id(ref)))
    return (*_buy_rows(say, view, ref, _EMPTY_DRAFT, 0), tuple(buttons))


@page_for("stock")
def _stock_page(draft: Draft, buy_page: int = 0, sell_page: int = 0) -> Page:
    say, view, ref, checksum = draft.say, draft.view, draft.ref, draft.checksum
    rows = _buy_rows(say, view, ref, checksum, buy_page)
    if menu := [_option(say, view, sale) for sale in sales(view)]:
        select = Select(say("Sell…"), sell.custom_id(ref, checksum), page_of(say, menu, sell_page))
        rows.insert(0, (select,))
    if (over := stock.excess(view)) > 0:
        text = phrase("You are {number} over the certificate limit, so you must sell.", number=over)
        return Page(text, rows)
    text, buttons = _advice(draft), (panel.post_button(draft, is_pass=not draft.sketch.actions),)
    return Page(text, rows, buttons, [draw_holdings(draft.say, view, draft.table.row.names)])


def _advice(draft: Draft) -> Phrase:
    has_bought = draft.view.stock_turn.bought
    if isinstance(draft, PlanDraft):
        if has_bought:
            return phrase("You may still sell other shares before you queue your turn.")
        return phrase("Sell what you like first. Buying one certificate queues your turn.")
    if has_bought:
        return phrase("You may still sell other shares before you post your turn.")
    return phrase("Sell what you like first. Buying one certificate posts your turn.")


def _par_page(draft: Draft, company: str, page: int = 0) -> Page:
    say, view = draft.say, draft.view
    starts = (purchase for purchase in purchases(view) if isinstance(purchase, do.Start))
    menu = [_option(say, view, start) for start in starts if start.company == company]
    train = view.setup.charters[company].train or ""
    text = phrase(
        "**{company}** is a minor, so you choose its par, the price of 10%. What is paid for its "
        "shares goes to its treasury, and it floats once that buys its {train}-train for "
        "{price}.",
        company=company,
        train=train,
        price=money(view.setup.trains[train].price),
    )
    number = list(view.setup.charters).index(company)
    select = Select(
        say("Par…"),
        choose_par.custom_id(draft.ref, draft.checksum, number),
        page_of(say, menu, page),
    )
    return Page(text, [(select,)], is_submenu=True)


def _buy_rows(say: Language, view: View, ref: ControlRef, checksum: int, page: int) -> list[Row]:
    menu: dict[str, Option] = {}
    for purchase in purchases(view):
        if isinstance(purchase, do.Start) and view.setup.charters[purchase.company].minor:
            option = Option(
                say("Start {company}…", company=purchase.company),
                option_value(do.Start(purchase.company, _ANY_PAR)),
                say("A minor: you choose its par next."),
            )
        else:
            option = _option(say, view, purchase)
        menu[option.value] = option
    select = Select(
        say("Buy…"), buy.custom_id(ref, checksum), page_of(say, list(menu.values()), page)
    )
    return [(select,)] if menu else []


def _option(say: Language, view: View, action: Purchase | Sale) -> Option:
    return Option(say(label(view, action)), option_value(action), say(effect(view, action)))


@routes.add("rail.buy")
async def buy(ctx: Context, checksum: int) -> Reply | None:
    draft = await open_draft(ctx)
    # The public prompt ignores sales that are in the draft, so show them before buying.
    if checksum != draft.checksum or draft.sketch.step != "stock":
        return await show(draft)
    if (page := turned_to(ctx.selected)) is not None:
        return await show(draft, partial(_stock_page, buy_page=page))
    action = chosen_action(ctx)
    if isinstance(action, do.Start) and action.par == _ANY_PAR:
        return await ask_par(draft, action.company)
    return await draft.post(action)


async def ask_par(draft: Draft, company: str, page: int = 0) -> Reply:
    legality.check(draft.view, do.Start(company, min(_possible_pars(draft.view, company))))
    return await show(draft, partial(_par_page, company=company, page=page))


def _possible_pars(view: View, company: str) -> list[int]:
    charter = view.setup.charters.get(company)
    return view.setup.pars(company) if charter and charter.minor else [_ANY_PAR]


@routes.add("rail.par")
async def choose_par(ctx: Context, checksum: int, company: int) -> Reply | None:
    draft = await open_draft(ctx, checksum)
    if (page := turned_to(ctx.selected)) is not None:
        return await ask_par(draft, nth(list(draft.view.setup.charters), company), page)
    return await draft.post(chosen_action(ctx))


@routes.add("rail.sell")
async def sell(ctx: Context, checksum: int) -> Reply | None:
    if (page := turned_to(ctx.selected)) is not None:
        return await show(
            await open_draft(ctx, checksum, "stock"), partial(_stock_page, sell_page=page)
        )
    return await panel.pick(ctx, checksum)


@routes.add("rail.pass")
async def pass_(ctx: Context) -> Reply | None:
    """End a stock or operating turn. If the user has a draft, show that instead."""
    draft = await open_draft(ctx)
    return await (show(draft) if draft.stored else draft.post())
