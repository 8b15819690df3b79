"""The game as if a later turn had come already, with all else as it stands now."""

from collections.abc import Sequence

from engine.core import Refused, Seat
from engine.railway_1825 import income, tokens
from engine.railway_1825.play import Play
from engine.railway_1825.state import Company, CompanyTurn, Position, StockTurn, View
from engine.railway_1825.turns import take_forced_steps


def next_turn(view: View, company: str | None, withheld: Sequence[str] = ()) -> View:
    """The viewer's next stock turn, or a company's next turn with the viewer directing it.

    A stock turn has the income that the viewer can expect by then, less what is `withheld`.
    """
    assert view.seat is not None
    play = Play(view.setup, view.position)
    if company is None:
        _begin_stock_turn(play, view.seat, withheld)
    else:
        _begin_company_turn(play, view.seat, company)
    return View(view.setup, play.position, view.seat)


def company_of(view: View) -> str | None:
    """The company whose turn it is, or None in a stock round."""
    turn = view.position.turn
    return turn.company if isinstance(turn, CompanyTurn) else None


def directed(position: Position, seat: Seat | None) -> list[str]:
    """The seat's companies that have floated."""
    return [name for name in position.active if position.companies[name].director == seat]


def _begin_stock_turn(play: Play, seat: Seat, withheld: Sequence[str]) -> None:
    position, turn = play.position, play.position.turn
    if isinstance(turn, StockTurn):
        play.update(turn=StockTurn(seat, sold=turn.sold))
    else:
        cash = position.players[seat].cash + income.expected(play.view, seat, withheld)
        play.update_player(seat, cash=cash)
        play.update(stock_round=position.stock_round + 1, operating_round=0, turn=StockTurn(seat))


def _begin_company_turn(play: Play, seat: Seat, company: str) -> None:
    position, turn = play.position, play.position.turn
    if not (isinstance(turn, CompanyTurn) and company in turn.waiting):
        if position.operating_round < position.operating_rounds:
            play.update(operating_round=position.operating_round + 1)
        else:
            play.update(stock_round=position.stock_round + 1, operating_round=1)
    if company not in position.active:
        _suppose_floated(play, company)
    play.update_company(company, director=seat)
    play.update(turn=CompanyTurn(company, ()))
    tokens.place_homes(play, company)
    take_forced_steps(play, seat)


def _suppose_floated(play: Play, name: str) -> None:
    position, train = play.position, play.setup.charters[name].train
    par = play.setup.pars(name)[0]
    company = position.companies.get(name) or Company(par, par, None)
    if company.closed:
        raise Refused("{company} has closed.", company=name)
    play.update(companies={**position.companies, name: company}, active=(*position.active, name))
    if train:
        play.update_company(name, cash=0, trains=(train,), own_train=train)
    else:
        play.update_company(name, cash=10 * company.par)
