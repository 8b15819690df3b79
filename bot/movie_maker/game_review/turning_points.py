"""The rolls after which the chances moved most, and what moved them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bot.movie_maker.game_review.choices import choice
from bot.movie_maker.moments import charge_told, flop_told
from bot.movie_maker.recap import Sentence
from engine.core import Seat
from engine.core.phrases import Template
from engine.movie_maker import Edition, Goods, View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.analysis import SURE, Analysis, Chances, JudgedMove
from engine.movie_maker.edition import Part, SquareKind
from engine.movie_maker.names import card_name, describe, square_name
from engine.movie_maker.slates import best_slate
from engine.movie_maker.state import Over, Position, Producer, one_card

MOST_TURNING_POINTS = 4
_LEAST_SWING = SURE // 20

_DREW = {
    Part.STORY: Template("{player} drew the story {thing}."),
    Part.DIRECTOR: Template("{player} drew the director {thing}."),
    Part.MALE_STAR: Template("{player} drew the star {thing}."),
    Part.FEMALE_STAR: Template("{player} drew the star {thing}."),
}


class Stretch(NamedTuple):
    """A roll and the moves up to the next. A game's first has the moves before any roll."""

    before: Chances
    moves: list[JudgedMove]

    @property
    def after(self) -> Chances:
        return self.moves[-1].chances if self.moves else self.before

    def swing(self, seat: Seat) -> int:
        return self.after[seat] - self.before[seat]


class TurningPoint(NamedTuple):
    roll: int
    sentence: Sentence
    seat: Seat  # whose chance is told
    before: int
    after: int | None  # None at the end of the game, when the seat is the richest


def stretches(analysis: Analysis) -> list[Stretch]:
    """By the number of the roll, which for the first is 0."""
    found = [Stretch(analysis.opening, [])]
    for move in analysis.moves:
        if isinstance(move.action, do.Roll):
            found.append(Stretch(found[-1].after, []))
        found[-1].moves.append(move)
    return found


def turning_points(view: View, analysis: Analysis) -> list[TurningPoint]:
    """The largest swings in the order of play, given the game's last view."""
    played, seats = stretches(analysis), range(len(analysis.opening))
    sizes = [max(abs(stretch.swing(seat)) for seat in seats) for stretch in played]
    largest = sorted(range(len(played)), key=lambda roll: -sizes[roll])[:MOST_TURNING_POINTS]
    rolls = sorted(roll for roll in largest if sizes[roll] >= _LEAST_SWING)
    last = len(played) - 1 if isinstance(view.position.question, Over) else None
    return [_turning_point(view.edition, roll, played[roll], roll == last) for roll in rolls]


def _turning_point(edition: Edition, roll: int, stretch: Stretch, is_end: bool) -> TurningPoint:
    seats = range(len(stretch.before))
    seat = max(seats, key=lambda seat: abs(stretch.swing(seat)))
    chances = [stretch.before[seat], *(move.chances[seat] for move in stretch.moves)]
    cause = max(
        range(len(stretch.moves)),
        key=lambda index: (chances[index + 1] - chances[index]) * stretch.swing(seat),
    )
    move = stretch.moves[cause]
    if isinstance(move.action, do.Roll):
        sentence = _roll_told(edition, stretch.moves, helped=stretch.swing(move.seat) > 0)
    else:
        sentence = choice(edition, move.position, move.seat, move.action).theirs
    if is_end:
        winner = max(seats, key=lambda seat: (stretch.after[seat], stretch.swing(seat)))
        return TurningPoint(roll, sentence, winner, stretch.before[winner], None)
    # It reads best as the mover's own gain or loss, unless it mattered far more to another.
    if 2 * abs(stretch.swing(move.seat)) >= abs(stretch.swing(seat)):
        seat = move.seat
    return TurningPoint(roll, sentence, seat, stretch.before[seat], stretch.after[seat])


def _roll_told(edition: Edition, moves: Sequence[JudgedMove], *, helped: bool) -> Sentence:
    """What mattered about the roll that these moves begin with."""
    position = moves[0].position
    mover = position.producers[position.turn]
    events = [event for move in moves for event in move.events]
    rolled = next(event for event in events if isinstance(event, ev.Rolled))
    drawn = [event.card for event in events if isinstance(event, ev.Drew)]
    # The square's own effect comes last among a roll's events, and counts for most.
    effects = (_gain if helped else _loss)(edition, mover, events[::-1])
    square = square_name(edition.board[rolled.square])
    ways = chain(
        effects,
        (_draw(edition, position, card, events) for card in drawn),
        (
            Sentence(Template("{player} collected {amount} in takings."), event.amount)
            for event in events
            if helped and isinstance(event, ev.Received)
        ),
        [Sentence(Template("{player} landed on {thing}."), thing=square)],
    )
    return replace(next(ways), player=mover.seat)


def _gain(edition: Edition, mover: Producer, events: Sequence[ev.Event]) -> Iterator[Sentence]:
    for event in events:
        match event:
            case ev.WonOscar(mover.seat, film):
                yield Sentence(Template("{film} won {player} an Oscar."), film=film)
            case ev.Bought(mover.seat, goods):
                thing = describe(edition, goods)
                if _adds_a_film(edition, mover.goods, goods):
                    said = Template("{player} bought {thing}, the last thing that a film needed.")
                    yield Sentence(said, thing=thing)
                elif not goods.cards:
                    yield Sentence(Template("{player} bought {thing}."), thing=thing)
            case ev.GivenLocation():
                yield Sentence(Template("{player} was given a location."))
            case ev.Received(_, amount, cause) if cause is not SquareKind.BOX_OFFICE:
                yield Sentence(Template("{player} collected {amount} from the bank."), amount)
            case _:
                pass


def _loss(edition: Edition, mover: Producer, events: Sequence[ev.Event]) -> Iterator[Sentence]:
    for event in events:
        match event:
            case ev.WentOut(mover.seat, "bankrupt"):
                yield Sentence(Template("{player} went bankrupt."))
            case ev.Flopped():
                yield flop_told(edition, event)
            case ev.Paid(mover.seat, debt) if charge := charge_told(mover.seat, debt):
                yield charge
            case ev.Lost(mover.seat, goods):
                yield Sentence(Template("{player} lost {thing}."), thing=describe(edition, goods))
            case _:
                pass


def _draw(edition: Edition, position: Position, card: str, events: Sequence[ev.Event]) -> Sentence:
    name, lot = card_name(edition.cards[card]), one_card(card)
    if position.cards_left == 1 and not any(isinstance(one, ev.Reshuffled) for one in events):
        return Sentence(Template("{player} drew the last card."))
    for event in events:
        if isinstance(event, ev.AuctionWon) and event.auction.lot == lot:
            said = Template("{player} drew {thing}, and {other} won the auction.")
            return Sentence(said, thing=name, other=event.seat)
        if isinstance(event, ev.Declined) and event.goods == lot:
            rivals = position.after(position.turn)
            for rival in (one for one in rivals if _adds_a_film(edition, one.goods, lot)):
                said = Template("{player} drew {thing}, just what {other} needed for a film.")
                return Sentence(said, thing=name, other=rival.seat)
    return Sentence(_DREW[edition.cards[card].part], thing=name)


def _adds_a_film(edition: Edition, held: Goods, more: Goods) -> bool:
    return len(best_slate(edition, held + more)) > len(best_slate(edition, held))
