"""What each move of a game did to the producers' chances, and what the computer would have done.

A state is valued by letting the computer answer all that is open, up to the next roll, and asking
`Odds` about the position that results. So a roll is credited with the bargain that it turns up,
and a choice only with how it differs from the computer's. Nothing here rolls or draws.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from engine.core import Chance, Seat, long_work
from engine.core.frozen import copy_with
from engine.core.match import Record
from engine.movie_maker import actions as do
from engine.movie_maker import holdings
from engine.movie_maker.events import Event
from engine.movie_maker.legality import allowed
from engine.movie_maker.odds import Odds
from engine.movie_maker.rules import MovieMaker
from engine.movie_maker.state import Maximum, Position, State, ToRoll, View
from engine.movie_maker.strong import Strong

SURE = 10_000  # a chance of 1. Chances are whole numbers, so that their parts add up exactly

Chances: TypeAlias = tuple[int, ...]  # by seat

_MOVES_A_SLICE = 25
_ANSWERS_A_SLICE = 200  # by the computer, which take about a tenth of a second


@dataclass(frozen=True, slots=True)
class Advice:
    """What the computer would have done in place of a move."""

    action: do.Action | None  # None if it would have done nothing
    gain: int  # in the mover's chance, over the move that was made


@dataclass(frozen=True, slots=True)
class JudgedMove:
    seat: Seat
    action: do.Action
    events: tuple[Event, ...]
    position: Position  # before the move
    changed_bids: tuple[Maximum, ...]  # in auctions that stay open, at 0 if they are gone
    chances: Chances  # after it
    # What the choice did for the mover's chance, as far as they could know. A roll is no choice.
    merit: int
    advice: Advice | None  # None if the computer would have done the same


@dataclass(frozen=True, slots=True)
class Analysis:
    opening: Chances  # once the cards are dealt and the first player is known
    moves: Sequence[JudgedMove]

    @property
    def chances(self) -> list[Chances]:
        """Before the first move, and then after each."""
        return [self.opening, *(move.chances for move in self.moves)]


def analyse(odds: Odds, record: Record[State, do.Action, Event, View]) -> Analysis:
    """Judge every move, as `long_work` in slices."""
    rules = record.rules
    assert isinstance(rules, MovieMaker)
    players = len(record.state.position.producers)
    first = state = rules.start(players, Chance.seeded(record.seed, record.salt)).state
    judged: list[JudgedMove] = []
    while moves := record.moves[len(judged) : len(judged) + _MOVES_A_SLICE]:
        job = partial(_judge_slice, rules, odds, state, [(one.seat, one.action) for one in moves])
        more, state = long_work.result_of(("analysis", len(judged)), job)
        judged += more
    return Analysis(Judge(rules, odds).chances(first), judged)


def _judge_slice(
    rules: MovieMaker, odds: Odds, state: State, moves: Sequence[tuple[Seat, do.Action]]
) -> tuple[list[JudgedMove], State]:
    """The first few of these moves, and the state that they lead to."""
    judge, judged = Judge(rules, odds), []
    for seat, action in moves:
        move, state = judge.judge(state, seat, action)
        judged.append(move)
        if judge.answers >= _ANSWERS_A_SLICE:
            break
    return judged, state


class Judge:
    def __init__(self, rules: MovieMaker, odds: Odds) -> None:
        self._rules = rules
        self._odds = odds
        self._known: dict[tuple[Position, tuple[Maximum, ...]], Chances] = {}
        self.answers = 0  # that the computer has worked out, as a measure of effort

    def judge(self, state: State, seat: Seat, action: do.Action) -> tuple[JudgedMove, State]:
        """A move's verdict, and the state after it."""
        step, known = self._rules.apply(state, seat, action), self._as_known_to(state, seat)

        def chance_after(choice: do.Action | None) -> int:
            if choice is None or isinstance(choice, do.Roll):
                return self.chances(known)[seat]
            return self.chances(self._rules.apply(known, seat, choice).state)[seat]

        chosen, preferred = chance_after(action), self._preferred(state, seat, action)
        advice = Advice(preferred, chance_after(preferred) - chosen)
        judged = JudgedMove(
            seat,
            action,
            step.events,
            state.position,
            _changed_bids(state, step.state),
            self.chances(step.state),
            merit=chosen - chance_after(None),
            advice=None if preferred == action else advice,
        )
        return judged, step.state

    def chances(self, state: State) -> Chances:
        """The chances once the computer has answered all that is open, short of a roll."""
        passed = []
        while (key := (state.position, state.maximums)) not in self._known:
            passed.append(key)
            if asked := self._next_asked(state):
                state = self._rules.apply(state, asked[0], self._answer(state, *asked)).state
            else:
                chances = self._odds.chances(self._rules.view(state, None))
                self._known[key] = tuple(round(SURE * chance) for chance in chances)
        self._known |= dict.fromkeys(passed, self._known[key])
        return self._known[key]

    def _preferred(self, state: State, seat: Seat, action: do.Action) -> do.Action | None:
        """The computer's move in place of this one. None if it would have left the matter alone."""
        view = self._rules.view(state, seat)
        if decision := decision_of(state.position, seat, action):
            if any(one.id == decision and seat in one.seats for one in self._rules.decisions(view)):
                return self._answer(state, seat, decision)
            # The seat is changing its answer. A wish that is not allowed is to keep the old one.
            wishes = (wish.action for wish in Strong().wishes(view, decision))
            return next((wish for wish in wishes if allowed(view, wish)), None)
        if not state.position.asked(seat):
            return None
        # Of the things that can be done in any order during a turn, only like stands for like.
        preferred = self._answer(state, seat, state.position.question_id)
        return preferred if type(preferred) is type(action) else None

    def _next_asked(self, state: State) -> tuple[Seat, int] | None:
        """A seat and the decision that awaits it, auctions and offers first."""
        position = state.position
        for decision in reversed(self._rules.decisions(self._rules.view(state, None))):
            is_roll = decision.id == position.question_id and isinstance(position.question, ToRoll)
            if decision.seats and not is_roll:
                return decision.seats[0], decision.id
        return None

    def _answer(self, state: State, seat: Seat, decision: int) -> do.Action:
        self.answers += 1
        return Strong().choose(self._rules.view(state, seat), decision)

    def _as_known_to(self, state: State, seat: Seat) -> State:
        """The state without the other seats' secret bids, which the computer then makes anew."""
        position, bids = state.position, state.maximums
        if self._rules.options.auction == "open":
            prices = {auction.id: auction.price for auction in position.auctions}
            known = (
                bid if bid.seat == seat else replace(bid, amount=prices[bid.auction])
                for bid in bids
            )
            return replace(state, maximums=tuple(known))
        auctions = tuple(
            copy_with(auction, answered=(seat,) if seat in auction.answered else ())
            for auction in position.auctions
        )
        own = self._rules.view(state, seat).maximums
        return replace(state, position=copy_with(position, auctions=auctions), maximums=own)


def _changed_bids(before: State, after: State) -> tuple[Maximum, ...]:
    amounts = {(bid.auction, bid.seat): bid.amount for bid in after.maximums}
    still_open = {auction.id for auction in after.position.auctions}
    return tuple(
        replace(bid, amount=amounts.get((bid.auction, bid.seat), 0))
        for bid in before.maximums
        if bid.auction in still_open and bid not in after.maximums
    )


def decision_of(position: Position, seat: Seat, action: do.Action) -> int | None:
    """The decision that a move answers, or None for one that nobody asked for."""
    match action:
        case do.Bid(auction) | do.Pass(auction):
            return auction
        case do.Accept(offer) | do.Reject(offer) | do.Propose(counters=int(offer)):
            return offer
        case do.Roll() | do.Buy() | do.Decline() | do.Retake() | do.GiveUp() | do.PlaceOscar():
            return position.question_id
        case do.Sell() | do.Borrow() | do.MakeFilm() if holdings.owed(position, seat):
            return position.question_id
        case _:
            return None
