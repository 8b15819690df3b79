"""A stock turn by buttons and selects. Sales wait in the draft; buying or passing posts it."""

from functools import partial

from bot.railway_1825 import panel
from bot.railway_1825.desk import Desk, as_value, chosen_action, open_desk
from bot.railway_1825.panel import Page, page_for, show
from bot.ui.anchor import Anchor
from bot.ui.choices import nth
from bot.ui.controls import Button, Option, Reply, Row, Select
from bot.ui.paging import page_of, turned_to
from bot.ui.routes import Routes
from bot.ui.visit import Visit
from engine.core.words import money
from engine.railway_1825 import View, legality, shares, stock
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.stock import Purchase, Sale
from engine.railway_1825.turns import Sketch
from renders.railway_1825.holdings import draw_holdings

routes = Routes()


_PUBLIC = 0  # the mark of an empty draft, which the table's prompt is made for
_ANY_PAR = 0


def purchases(view: View) -> list[Purchase]:
    return [one for one in stock.purchases(view) if legality.allowed(view, one)]


def sales(view: View) -> list[Sale]:
    return [one for one in stock.sales(view) if legality.allowed(view, one)]


def label(view: View, action: Purchase | Sale) -> str:
    setup, cost = view.setup, money(stock.price(view, action))
    match action:
        case do.Start(name, par):
            return f"Start {name} at {money(par)}: {2 * setup.charters[name].share}% for {cost}"
        case do.Buy(name, source):
            where = "from the pool " * (source == "pool")
            return f"{name}: {setup.charters[name].share}% {where}for {cost}"
        case do.Sell(name, percent):
            return f"{name}: {percent}% for {cost}"
        case do.BuyPrivate(name):
            return f"Private {name} for {cost}, paying {money(setup.privates[name].income)} a round"
        case do.SellPrivate(name):
            return f"Private {name} for {cost}"


def effect(view: View, action: Purchase | Sale) -> str:
    """What is left afterwards, and anything else that would follow."""
    seat, sketch = view.stock_turn.seat, Sketch(view).then(action)
    position = sketch.view.position
    room = position.certificate_limit - shares.certificates(sketch.view, seat)
    parts = [f"Leaves {money(position.players[seat].cash)} and room for {max(room, 0)} more"]
    for event in sketch.events:
        match event:
            case ev.Floated():
                parts.append("It floats")
            case ev.DirectorChanged(director=director):
                parts.append("You take it over" if director == seat else "You stop directing it")
            case ev.BandOpened():
                parts.append("The next band opens")
            case _:
                pass
    return ". ".join(parts) + "."


def controls(view: View, anchor: Anchor) -> tuple[Row, ...]:
    """For the table's prompt."""
    buttons = [Button("Sell…", panel.open_panel.at(anchor))] if sales(view) else []
    if legality.allowed(view, do.EndTurn()):
        buttons.append(Button("Pass", pass_.at(anchor)))
    return (*_buying(view, anchor, _PUBLIC, 0), tuple(buttons))


@page_for("stock")
def _trading(desk: Desk, buy_page: int = 0, sell_page: int = 0) -> Page:
    view, anchor, mark = desk.view, desk.anchor, desk.mark
    rows = _buying(view, anchor, mark, buy_page)
    text = "Sell what you like first. Buying one certificate posts your turn."
    if menu := [_option(view, one) for one in sales(view)]:
        rows.insert(0, (Select("Sell…", sell.at(anchor, mark), page_of(menu, sell_page)),))
    buttons = (panel.post_button(desk, "Post the turn" if desk.sketch.actions else "Pass"),)
    if (over := stock.excess(view)) > 0:
        return Page(f"You are {over} over the certificate limit, so you must sell.", rows)
    if view.stock_turn.bought:
        text = "You may still sell other shares before you post your turn."
    return Page(text, rows, buttons, [draw_holdings(view, desk.at.table.names)])


def _pars(desk: Desk, company: str, page: int = 0) -> Page:
    view = desk.view
    starts = (one for one in purchases(view) if isinstance(one, do.Start))
    menu = [_option(view, one) for one in starts if one.company == company]
    train = view.setup.charters[company].train or ""
    text = (
        f"**{company}** is a minor, so you choose its par, the price of 10%. What is paid for its "
        f"shares goes to its treasury, and it floats once that buys its {train}-train for "
        f"{money(view.setup.trains[train].price)}."
    )
    number = list(view.setup.charters).index(company)
    select = Select("Par…", choose_par.at(desk.anchor, desk.mark, number), page_of(menu, page))
    return Page(text, [(select,)], aside=True)


def _buying(view: View, anchor: Anchor, mark: int, page: int) -> list[Row]:
    menu: dict[str, Option] = {}
    for one in purchases(view):
        if isinstance(one, do.Start) and view.setup.charters[one.company].minor:
            value = as_value(do.Start(one.company, _ANY_PAR))
            option = Option(f"Start {one.company}…", value, "A minor: you choose its par next.")
        else:
            option = _option(view, one)
        menu[option.value] = option
    select = Select("Buy…", buy.at(anchor, mark), page_of(list(menu.values()), page))
    return [(select,)] if menu else []


def _option(view: View, action: Purchase | Sale) -> Option:
    return Option(label(view, action), as_value(action), effect(view, action))


@routes.add("rail.buy")
async def buy(visit: Visit, mark: int) -> Reply | None:
    desk = await open_desk(visit)
    # The table's prompt knows nothing of sales that wait in the draft, so they are shown first.
    if mark != desk.mark or desk.sketch.step != "stock":
        return await show(desk)
    if (page := turned_to(visit)) is not None:
        return await show(desk, partial(_trading, buy_page=page))
    action = chosen_action(visit)
    if isinstance(action, do.Start) and action.par == _ANY_PAR:
        return await ask_par(desk, action.company)
    return await desk.post(action)


async def ask_par(desk: Desk, company: str, page: int = 0) -> Reply:
    legality.check(desk.view, do.Start(company, min(_pars_of(desk.view, company))))
    return await show(desk, partial(_pars, company=company, page=page))


def _pars_of(view: View, company: str) -> list[int]:
    charter = view.setup.charters.get(company)
    return view.setup.pars(company) if charter and charter.minor else [_ANY_PAR]


@routes.add("rail.par")
async def choose_par(visit: Visit, mark: int, company: int) -> Reply | None:
    desk = await open_desk(visit, mark)
    if (page := turned_to(visit)) is not None:
        return await ask_par(desk, nth(list(desk.view.setup.charters), company), page)
    return await desk.post(chosen_action(visit))


@routes.add("rail.sell")
async def sell(visit: Visit, mark: int) -> Reply | None:
    if (page := turned_to(visit)) is not None:
        return await show(await open_desk(visit, mark, "stock"), partial(_trading, sell_page=page))
    return await panel.pick(visit, mark)


@routes.add("rail.pass")
async def pass_(visit: Visit) -> Reply | None:
    """Ends a stock turn or a company's, unless there is a draft to look at first."""
    desk = await open_desk(visit)
    return await (show(desk) if desk.sketch.actions else desk.post())
