"""Who earns what at the end of a round, in millions of dollars."""

from engine.casting.state import Contract, Reveal, State
from engine.core import Seat

DIRECTORS_FEE = 1  # for each correct placement
AGENTS_FEE = 2


def bet_prize(players: int) -> int:
    """The prize for an exact bet, given the number of players who began the game.

    >>> [bet_prize(players) for players in range(4, 9)]
    [1, 2, 2, 3, 3]
    """
    return (players - 1) // 2


def settle(state: State) -> Reveal:
    """The answer of one who has left still counts for the others, but they earn nothing."""
    position, tickets = state.position, state.tickets
    recognised = {agent for agent, face in position.placement.items() if face == tickets[agent]}

    def earned(seat: Seat, amount: int) -> int:
        return amount if seat in position.playing else 0

    prize = bet_prize(len(position.money))
    contracts = tuple(
        Contract(
            agent,
            ticket,
            text=position.answers.get(agent),
            face=position.placement.get(agent),
            bet=state.bets.get(agent),
            fee=earned(agent, AGENTS_FEE) if agent in recognised else 0,
            prize=earned(agent, prize) if state.bets.get(agent) == len(recognised) else 0,
        )
        for agent, ticket in tickets.items()
        if agent in position.playing or agent in position.answers
    )
    fee = earned(position.director, DIRECTORS_FEE * len(recognised))
    pay = {position.director: fee} | {one.agent: one.fee + one.prize for one in contracts}
    money = tuple(had + pay.get(seat, 0) for seat, had in enumerate(position.money))
    return Reveal(
        position.round, position.director, position.tiles, position.asked[-1], contracts, fee, money
    )
