"""The opponents of a lesson, who say lines that were written for its line-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.casting import actions as do
from engine.casting.state import Phase, View
from engine.core import Seat


@dataclass(frozen=True, slots=True)
class Rehearsed:
    """Plays one round, in any seat. It cannot read, so it knows an answer only by its number."""

    question: int  # its place on the Director's card
    answers: Mapping[Seat, int]
    bets: Mapping[Seat, int]
    sounds_like: Sequence[int]  # the face under which the Director puts each prepared answer
    other_face: int  # for an answer that was not prepared

    def choose(self, view: View, decision: int) -> do.Action:
        assert view.seat is not None
        match view.position.phase:
            case Phase.QUESTION:
                return do.Ask(view.card[self.question])
            case Phase.ANSWERS:
                return do.Answer(self.answers[view.seat])
            case Phase.BETS:
                return do.Bet(self.bets[view.seat])
            case _:
                return self._place(view, view.unplaced[0]) if view.unplaced else do.Box()

    def _place(self, view: View, agent: Seat) -> do.Place:
        text = view.position.answers[agent]
        is_prepared = text < len(self.sounds_like)
        return do.Place(agent, self.sounds_like[text] if is_prepared else self.other_face)
