"""What a seat may do, judged from its own view. Buttons, refusals and players all ask here."""

from collections.abc import Iterator

from engine.casting import actions as do
from engine.casting.edition import LETTERS
from engine.casting.state import Phase, View
from engine.core import Refused
from engine.core.phrases import phrase, plural
from engine.core.rules import passes

_DIRECTOR = "{player}"  # which `Refused` fills in
_WAITING_FOR = {
    Phase.QUESTION: phrase("Not now. {player} is still choosing a question.", player=_DIRECTOR),
    Phase.ANSWERS: phrase("Not now. The agents are still answering."),
    Phase.CASTING: phrase("Not now. {player} is placing the answers.", player=_DIRECTOR),
    Phase.BETS: phrase("Not now. The placement is final, and the agents are betting."),
}
_ONLY_AGENTS = {
    Phase.ANSWERS: phrase("You are directing this round, and only agents answer."),
    Phase.BETS: phrase("You are directing this round, and only agents bet."),
}


def check(view: View, action: do.Action) -> None:
    position = view.position
    if position.phase is Phase.OVER:
        raise Refused("The game is over.")
    if view.seat not in position.playing:
        raise Refused("You are not playing in this game.")
    match action:
        case do.Ask(question):
            check_directing(view, Phase.QUESTION)
            if question not in view.card:
                raise Refused("That question is not on your card.")
        case do.Answer():
            if view.seat in position.answers:
                raise Refused("You have answered, and an answer is final.")
            _check_agent(view, Phase.ANSWERS)
            if view.seat not in position.waiting:
                raise Refused("Your time to answer ran out. You can still bet in this round.")
        case do.Place(agent, face):
            check_directing(view, Phase.CASTING)
            if agent not in position.answers:
                raise Refused("There is no such answer in this round.")
            if face not in range(len(LETTERS)):
                raise Refused("The faces are {letters}.", letters=", ".join(LETTERS))
        case do.Box():
            check_directing(view, Phase.CASTING)
            if view.unplaced:
                raise Refused(
                    plural(
                        "You have {count} answer still to place.",
                        "You have {count} answers still to place.",
                        len(view.unplaced),
                    )
                )
        case do.Bet(correct):
            _check_agent(view, Phase.BETS)
            if view.seat not in position.waiting and view.bet is None:
                raise Refused("Your time to bet ran out.")
            if correct not in possible_bets(view):
                raise Refused("Bet a number from 0 to {most}.", most=len(position.answers))
        case do.Miss():
            if view.seat not in position.waiting:
                raise Refused("The game is not waiting for you.")
        case do.Resign():
            pass


def check_directing(view: View, phase: Phase) -> None:
    if view.seat != view.position.director:
        raise Refused("That is for the Director, who is {player}.", about=view.position.director)
    _check_phase(view, phase)


def possible_bets(view: View) -> range:
    return range(len(view.position.answers) + 1)


def legal(view: View) -> list[do.Action]:
    """The viewer's legal actions, without missing a deadline. `Answer(0)` stands for any answer."""
    return [action for action in _conceivable(view) if _allowed(view, action)]


def _conceivable(view: View) -> Iterator[do.Action]:
    yield from map(do.Ask, view.card)
    yield do.Answer(0)
    for agent in view.position.answers:
        yield from (do.Place(agent, face) for face in range(len(LETTERS)))
    yield do.Box()
    yield from map(do.Bet, possible_bets(view))


def _allowed(view: View, action: do.Action) -> bool:
    return passes(check, view, action)


def _check_agent(view: View, phase: Phase) -> None:
    if view.seat == view.position.director:
        raise Refused(_ONLY_AGENTS[phase])
    _check_phase(view, phase)


def _check_phase(view: View, phase: Phase) -> None:
    position = view.position
    if position.phase is not phase:
        raise Refused(_WAITING_FOR[position.phase], about=position.director)
