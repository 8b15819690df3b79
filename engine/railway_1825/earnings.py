"""A company's run, its dividend, and what that does to its price."""

from dataclasses import replace

from engine.core import Refused
from engine.core.money import money
from engine.railway_1825 import actions as do
from engine.railway_1825 import finder, receivership, routes, shares
from engine.railway_1825.events import Closed, Paid, PriceMoved, Ran, Withheld
from engine.railway_1825.play import Play
from engine.railway_1825.state import Company, View
from engine.railway_1825.survey import surveyed


def best_routes(view: View) -> finder.Timetable:
    """What earns the operating company the most, as the board stands."""
    trains = () if receivership.idle(view) else view.trains
    return finder.best_routes(surveyed(view), view.turn.company, view.setup.trains, trains)


def can_run(view: View) -> bool:
    trains = () if receivership.idle(view) else view.trains
    return finder.can_run(surveyed(view), view.turn.company, view.setup.trains, trains)


def revenues(view: View, action: do.Run) -> tuple[int, ...]:
    survey, company, types = surveyed(view), view.turn.company, view.setup.trains
    return tuple(routes.revenue(survey, company, types, route) for route in action.routes)


def check_run(view: View, action: do.Run) -> None:
    turn = view.turn
    if action.routes:
        receivership.check_not_idle(view)
    routes.check_routes(surveyed(view), turn.company, view.setup.trains, view.trains, action.routes)
    if turn.debt and sum(revenues(view, action)) < turn.debt:
        raise Refused(
            "The revenue must cover the {debt} spent beyond the treasury.", debt=money(turn.debt)
        )


def run(play: Play, action: do.Run) -> None:
    earned = revenues(play.view, action)
    play.tell(Ran(play.view.turn.company, action.routes, earned))
    play.update_turn(step="dividend", revenue=sum(earned))


def check_dividend(view: View, action: do.Dividend) -> None:
    if action.pay and view.company.director is None:
        raise Refused("A company in receivership always withholds.")
    if action.pay and not view.turn.revenue:
        raise Refused("There is no revenue to pay out.")


def price_steps(paid: int, price: int) -> int:
    """
    >>> [price_steps(paid, 100) for paid in (0, 50, 60, 190, 200, 300, 400, 900)]
    [-1, 0, 1, 1, 2, 3, 4, 4]
    """
    if paid == 0:
        return -1
    return 0 if 2 * paid <= price else min(max(paid // price, 1), 4)


def dividend(play: Play, action: do.Dividend) -> None:
    turn, company, ladder = play.view.turn, play.view.company, play.setup.ladder
    name, revenue, cash = turn.company, turn.revenue, company.cash
    if action.pay:
        players = play.position.players
        dividends = tuple(revenue * player.holding(name) // 100 for player in players)
        play.update(
            players=tuple(
                replace(player, cash=player.cash + due) if due else player
                for player, due in zip(players, dividends, strict=True)
            )
        )
        play.tell(Paid(name, revenue, dividends))
    else:
        cash += revenue - turn.debt
        play.tell(Withheld(name, revenue))
    rung = ladder.index(company.price) + price_steps(revenue if action.pay else 0, company.price)
    price = ladder[min(rung, len(ladder) - 1)]
    play.update_company(name, price=price, cash=cash, last_revenue=revenue)
    if price != company.price:
        play.tell(PriceMoved(name, company.price, price))
    play.update_turn(step="trains", debt=0)
    play.audit_bank()
    if price == 0:
        _close(play, name)


def _close(play: Play, name: str) -> None:
    position = play.position
    company, board = position.companies[name], position.board
    for seat, player in enumerate(position.players):
        kept = {other: percent for other, percent in player.shares.items() if other != name}
        play.update_player(seat, shares=kept)
    play.update(
        companies={**position.companies, name: Company(company.par, 0, None, unsold=0)},
        active=tuple(other for other in position.active if other != name),
        board=board._replace(
            tokens=tuple(token for token in board.tokens if token.company != name),
            homes=tuple(home for home in board.homes if home.company != name),
        ),
    )
    play.tell(Closed(name, company.trains))
    shares.open_band_after(play, name)
