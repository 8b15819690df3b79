"""How near the bank is to breaking. This is advice for players, and no rule depends on it."""

from engine.railway_1825.state import CompanyTurn, View


def payout(view: View) -> int:
    """What an operating round takes from the bank, if each company pays out its last run."""
    players, privates = view.position.players, view.setup.privates
    income = sum(privates[name].income for player in players for name in player.privates)
    return income + sum(_dividends(view, name) for name in view.position.active)


def rounds_left(view: View) -> int | None:
    """The operating rounds, after any under way, until `payout` breaks the bank.

    It is 0 if the one under way would, and None if nothing is being paid.
    """
    bank, turn = view.position.bank, view.position.turn
    if isinstance(turn, CompanyTurn):
        to_pay = turn.waiting if turn.step == "trains" else (turn.company, *turn.waiting)
        if (bank := bank - sum(_dividends(view, name) for name in to_pay)) < 0:
            return 0
    each_round = payout(view)
    return max(bank, 0) // each_round + 1 if each_round else None


def _dividends(view: View, name: str) -> int:
    company = view.position.companies[name]
    if company.director is None or not company.trains:
        return 0
    return sum(company.last_revenue * one.holding(name) // 100 for one in view.position.players)
