"""How firmly a player holds a directorship."""

from engine.railway_1825.state import View

_CONTESTED = 0.6  # the chance of losing a company in which a rival has drawn level
_WITHIN_REACH = 0.25  # the chance of taking one by drawing level


def grip(view: View, company: str) -> float:
    """Roughly, the chance that the seat goes on to direct a company."""
    position, seat = view.position, view.seat
    assert seat is not None
    if (state := position.companies.get(company)) is None:
        return 0
    share, on_sale = view.setup.charters[company].share, state.unsold + state.pool
    holdings = [player.holding(company) for player in position.players]
    lead = holdings.pop(seat) - max(holdings)
    if state.director != seat:
        return _WITHIN_REACH if lead == 0 and on_sale > share else 0
    return 1 if lead >= on_sale else 1 - _CONTESTED / (1 + lead / share) ** 2
