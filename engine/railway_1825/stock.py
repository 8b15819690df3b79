"""A turn in a stock round: sell, make one purchase, sell again."""

from collections.abc import Iterator
from typing import TypeAlias

from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import either, listed
from engine.core.rules import passes
from engine.railway_1825 import actions as do
from engine.railway_1825 import shares
from engine.railway_1825.events import PrivateSold, SharesSold
from engine.railway_1825.play import Play, without
from engine.railway_1825.state import Company, View

Purchase: TypeAlias = do.Start | do.Buy | do.BuyPrivate
Sale: TypeAlias = do.Sell | do.SellPrivate


def purchases(view: View) -> Iterator[Purchase]:
    """What is on offer, whether or not this player may have it."""
    position = view.position
    if view.stock_turn.bought:
        return
    yield from map(do.BuyPrivate, position.undealt[:1] or position.returned)
    for name, company in position.companies.items():
        if company.unsold:
            yield do.Buy(name, "unsold")
        if company.pool:
            yield do.Buy(name, "pool")
    for band in view.setup.bands[: position.open_bands]:
        for name in band:
            if name not in position.companies:
                yield from (do.Start(name, par) for par in view.setup.pars(name))


def sales(view: View) -> Iterator[Sale]:
    """What this player holds, whether or not it may be sold."""
    for name, held in view.trader.shares.items():
        share = view.setup.charters[name].share
        yield from (do.Sell(name, percent) for percent in range(share, held + 1, share))
    yield from map(do.SellPrivate, view.trader.privates)


def price(view: View, action: Purchase | Sale) -> int:
    setup, companies = view.setup, view.position.companies
    match action:
        case do.Start(name, par):
            return par * 2 * setup.charters[name].share // 10
        case do.Buy(name, source):
            return shares.cost(companies[name], source, setup.charters[name].share)
        case do.Sell(name, percent):
            return shares.cost(companies[name], "pool", percent)
        case do.BuyPrivate(name):
            return setup.privates[name].value
        case do.SellPrivate(name):
            return setup.privates[name].value - setup.edition.private_discount


def cheapest(view: View, name: str) -> do.Buy:
    """The cheaper of a started company's unsold and pool shares, if there is a choice."""
    company = view.position.companies[name]
    pooled, unsold = do.Buy(name, "pool"), do.Buy(name, "unsold")
    if not company.unsold:
        return pooled if company.pool else unsold
    return pooled if company.price < company.par and passes(check_buy, view, pooled) else unsold


def excess(view: View) -> int:
    """How far this player is over the certificate limit: 0 at it, and less below it."""
    return shares.certificates(view, view.stock_turn.seat) - view.position.certificate_limit


def check_start(view: View, action: do.Start) -> None:
    setup, position, name = view.setup, view.position, action.company
    if name not in setup.charters:
        raise Refused(
            "The companies in this game are {companies}.", companies=listed(setup.charters)
        )
    if name in position.companies:
        raise Refused(
            "{company} has been started already, and a company is started only once.", company=name
        )
    if position.undealt:
        raise Refused("No company can be started until every private has been bought.")
    if setup.band[name] >= position.open_bands:
        raise Refused(
            "Companies come in bands. {company}'s band opens once {any_of} is sold out.",
            company=name,
            any_of=either(setup.bands[setup.band[name] - 1]),
        )
    if action.par not in (pars := setup.pars(name)):
        raise Refused(
            "{company}'s par can be {prices}.", company=name, prices=either(map(money, pars))
        )
    _check_purchase(
        view, name, price(view, action), exempt=action.par <= setup.edition.exempt_price
    )


def check_buy(view: View, action: do.Buy) -> None:
    name = action.company
    company = _trading(view, name)
    share = view.setup.charters[name].share
    if action.source == "unsold" and not company.unsold:
        raise Refused("{company} has no unsold shares.", company=name)
    if action.source == "pool" and not company.pool:
        raise Refused("The pool has no {company} shares.", company=name)
    last_in_pool = action.source == "pool" and company.pool == 2 * share
    if last_in_pool and company.director is None and not view.trader.holding(name):
        raise Refused(
            "The pool has only {company}'s director's certificate. "
            "To take it you need an ordinary one to swap.",
            company=name,
        )
    exempt = company.price <= view.setup.edition.exempt_price
    _check_purchase(view, name, price(view, action), exempt=exempt)


def check_buy_private(view: View, action: do.BuyPrivate) -> None:
    position, name = view.position, action.private
    if position.undealt and name != position.undealt[0]:
        raise Refused(
            "Privates are sold cheapest first, and {private} is next.", private=position.undealt[0]
        )
    if not position.undealt and name not in position.returned:
        raise Refused(
            "The bank does not have that private. It has {privates}.",
            privates=listed(position.returned),
        )
    _check_purchase(view, name, price(view, action), exempt=False)


def check_sell(view: View, action: do.Sell) -> None:
    _check_selling_is_open(view)
    name = action.company
    if name in view.setup.charters and not view.trader.holding(name):
        raise Refused("You hold no {company}.", company=name)
    company = _trading(view, name)
    share, held = view.setup.charters[name].share, view.trader.holding(name)
    if action.percent <= 0 or action.percent % share:
        raise Refused("{company} is sold in steps of {percent}%.", company=name, percent=share)
    if action.percent > held:
        raise Refused("You hold only {percent}% of {company}.", percent=held, company=name)
    if view.stock_turn.bought == name:
        raise Refused("You cannot sell {company} in the turn in which you bought it.", company=name)
    if company.director == view.stock_turn.seat and (held, action.percent) == (2 * share, share):
        able = sum(player.holding(name) >= 2 * share for player in view.position.players)
        if not company.pool and able == 1:
            raise Refused(
                "To sell half of a director's certificate you need an ordinary one in exchange, "
                "from the pool or a new director."
            )


def check_sell_private(view: View, action: do.SellPrivate) -> None:
    _check_selling_is_open(view)
    if not (owned := view.trader.privates):
        raise Refused("You do not own that private. You have none.")
    if action.private not in owned:
        raise Refused("You do not own that private. You have {privates}.", privates=listed(owned))
    if view.stock_turn.bought:
        raise Refused("A private cannot be sold after the turn's purchase.")


def check_end_turn(view: View) -> None:
    _check_within_limit(view, excess(view))


def start(play: Play, action: do.Start) -> None:
    shares.found(play, play.view.stock_turn.seat, action.company, action.par)
    play.update_turn(bought=action.company)


def buy(play: Play, action: do.Buy) -> None:
    share = play.setup.charters[action.company].share
    shares.take(play, play.view.stock_turn.seat, action.company, action.source, share)
    play.update_turn(bought=action.company)


def buy_private(play: Play, action: do.BuyPrivate) -> None:
    shares.take_private(play, play.view.stock_turn.seat, action.private)
    play.update_turn(bought=action.private)


def sell(play: Play, action: do.Sell) -> None:
    seat, name = play.view.stock_turn.seat, action.company
    proceeds = price(play.view, action)
    play.tell(SharesSold(seat, name, action.percent, proceeds))
    shares.give_up(play, seat, name, action.percent, proceeds)
    _note_sale(play, name)


def sell_private(play: Play, action: do.SellPrivate) -> None:
    seat, player, name = play.view.stock_turn.seat, play.view.trader, action.private
    proceeds = price(play.view, action)
    play.update_player(seat, cash=player.cash + proceeds, privates=without(player.privates, name))
    play.update(returned=(*play.position.returned, name))
    play.tell(PrivateSold(seat, name, proceeds))
    _note_sale(play, name)


def _note_sale(play: Play, name: str) -> None:
    turn = play.view.stock_turn
    play.update_turn(sold=(*turn.sold, (turn.seat, name)))
    play.audit_bank()


def _trading(view: View, name: str) -> Company:
    company = view.position.companies.get(name)
    if company is None:
        raise Refused("That company has not been started: its director's certificate goes first.")
    if company.closed:
        raise Refused("{company} has closed.", company=name)
    return company


def _check_selling_is_open(view: View) -> None:
    if view.position.stock_round == 1:
        raise Refused("Nothing may be sold in the first stock round.")


def _check_within_limit(view: View, over: int) -> None:
    if over > 0:
        limit = view.position.certificate_limit
        raise Refused(
            "You are {over} over the limit of {limit} certificates. Sell down first.",
            over=over,
            limit=limit,
        )


def _check_purchase(view: View, name: str, cost: int, *, exempt: bool) -> None:
    turn = view.stock_turn
    if turn.bought:
        raise Refused("You may make only one purchase a turn.")
    if (turn.seat, name) in turn.sold:
        raise Refused(
            "You sold {company} in this stock round, so you cannot buy it until the next.",
            company=name,
        )
    if cost > view.trader.cash:
        raise Refused(
            "That costs {cost}, and you have only {cash}.",
            cost=money(cost),
            cash=money(view.trader.cash),
        )
    _check_within_limit(view, over := excess(view))
    if over == 0 and not exempt:
        raise Refused(
            "You are at the limit of {limit} certificates, so you may "
            "buy only shares priced {price} or less.",
            limit=view.position.certificate_limit,
            price=money(view.setup.edition.exempt_price),
        )
