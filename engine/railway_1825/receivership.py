"""A company with no director: leasing, and spending against the turn's revenue."""

from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import either
from engine.railway_1825 import actions as do
from engine.railway_1825.depot import on_sale
from engine.railway_1825.events import Leased
from engine.railway_1825.finder import can_earn
from engine.railway_1825.play import Play
from engine.railway_1825.state import Board, View
from engine.railway_1825.survey import survey


class Uncovered(Refused):
    """Spending that no run could cover as the board stands, though more building might."""


def idle(view: View) -> bool:
    """Whether the operating company is a minor that may do nothing for want of a director."""
    return (
        view.company.director is None and view.charter.minor and view.setup.minors_need_a_director
    )


def check_not_idle(view: View) -> None:
    if idle(view):
        raise Refused("With Unit 1 or 2 in play, a minor in receivership does nothing.")


def leasable(view: View) -> list[str]:
    if view.company.director is not None or view.turn.leased or idle(view):
        return []
    return list(dict.fromkeys(purchase.train for purchase in on_sale(view)))


def check_lease(view: View, action: do.Lease) -> None:
    if view.company.director is not None:
        raise Refused("Only a company in receivership may lease a train.")
    check_not_idle(view)
    if view.turn.leased:
        raise Refused("A receiver may lease only one train a turn.")
    if action.train not in (types := leasable(view)):
        raise Refused("A leased train is of a type on sale: {trains}.", trains=either(types))
    debt = _debt_after(view, view.setup.edition.lease_price)
    if debt and not _covers(view, view.position.board, debt, action.train):
        raise _uncovered(debt)


def check_affordable(view: View, cost: int, board: Board) -> None:
    """Whether the operating company can pay for building that leaves this board.

    A receiver may not run up more than it could then earn, or its turn could never end.
    """
    if not (debt := _debt_after(view, cost)):
        return
    if view.company.director is not None:
        raise Refused(
            "That costs {cost}, and {company} has only {cash}.",
            cost=money(cost),
            company=view.turn.company,
            cash=money(view.company.cash),
        )
    with_lease = debt + view.setup.edition.lease_price
    if not _covers(view, board, debt) and not any(
        _covers(view, board, with_lease, train) for train in leasable(view)
    ):
        raise _uncovered(debt)


def lease(play: Play, action: do.Lease) -> None:
    price = play.setup.edition.lease_price
    play.spend(price)
    play.update_turn(leased=action.train)
    play.tell(Leased(play.view.turn.company, action.train, price))


def _debt_after(view: View, cost: int) -> int:
    return view.turn.debt + max(cost - view.company.cash, 0)


def _covers(view: View, board: Board, debt: int, *leased: str) -> bool:
    setup, trains = view.setup, (*view.trains, *leased)
    return can_earn(survey(setup.map, board), view.turn.company, setup.trains, trains, debt)


def _uncovered(debt: int) -> Uncovered:
    return Uncovered(
        "A receiver may spend beyond its treasury only what this turn's revenue can cover, "
        "and it could not earn the {debt}.",
        debt=money(debt),
    )
