"""Starting the game, and moving it on from one turn to the next."""

from dataclasses import replace

from engine.core import Chance, Seat
from engine.core.frozen import copy_with
from engine.movie_maker import auctions, ending, holdings, questions, trades
from engine.movie_maker.edition import Edition
from engine.movie_maker.events import Dealt, MissedTurn, Reshuffled, RolledForStart, TurnEnded
from engine.movie_maker.play import Play
from engine.movie_maker.state import (
    Goods,
    Options,
    Over,
    Position,
    Producer,
    State,
    ToRoll,
    UnderAuction,
)

_TO_ROLL = ToRoll()


def set_up(edition: Edition, options: Options, players: int, chance: Chance, version: int) -> Play:
    producers = tuple(Producer(seat, edition.prices.starting_cash) for seat in range(players))
    position = Position(producers, 0, edition.locations, edition.oscars)
    play = Play(edition, options, State(position, (), (), chance), version)
    play.shuffle_deck(tuple(edition.cards))
    first = _roll_for_start(play)
    if options.variant == "short":
        for seat in range(players):
            cards = play.draw(edition.short_deal)
            play.give(seat, Goods(cards=cards))
            play.tell(Dealt(seat, cards))
    _begin_turn(play, first)
    return play


def settle(play: Play) -> None:
    """Do all that follows from an action by itself, until somebody has a real choice."""
    while not isinstance(play.position.question, Over):
        position = play.position
        if len(position.playing) == 1:
            ending.wrap(play, "last producer")
        elif auctions.settle(play) or trades.settle(play) or questions.settle(play):
            continue
        elif position.question is not None:
            return
        elif position.rolls_left and (play.deck or _reshuffle(play)):
            _begin_roll(play, position.rolls_left - 1)
        elif position.rolls_left or position.new_companies:
            play.position = copy_with(position, rolls_left=0, new_companies=())
        elif play.deck or _reshuffle(play):
            _end_turn(play)
        elif position.drawn_lots:
            play.ask(UnderAuction())
        else:
            ending.wrap(play, "last card")


def next_seat(options: Options, position: Position) -> Seat:
    """Whose turn follows this one. Long turns snake: A B C, C B A."""
    players, step = len(position.producers), 1
    if options.turns == "long":
        lap, played = divmod(position.turn_number, players)
        step = 0 if not played else -1 if lap % 2 else 1
    return (position.turn + step) % players


def missed(options: Options) -> str:
    """The word for what a penalty makes a producer miss."""
    return "roll" if options.turns == "long" else "turn"


def _roll_for_start(play: Play) -> Seat:
    contenders = [producer.seat for producer in play.position.producers]
    while len(contenders) > 1:
        totals = {}
        for seat in contenders:
            dice, play.chance = play.chance.two_dice("start")
            totals[seat] = sum(dice)
        play.tell(RolledForStart(tuple(totals.items())))
        contenders = [seat for seat, total in totals.items() if total == max(totals.values())]
    return contenders[0]


def _end_turn(play: Play) -> None:
    position, seat = play.position, play.position.turn
    if play.options.turns == "long" and play.version >= 2 and not play[seat].out:
        play.tell(TurnEnded(seat, holdings.usable(position, seat), position.cards_left))
    _begin_turn(play, next_seat(play.options, position))


def _begin_turn(play: Play, seat: Seat) -> None:
    play.position = copy_with(play.position, turn=seat, turn_number=play.position.turn_number + 1)
    if play[seat].new_company:
        play.put(copy_with(play[seat], new_company=None))
    _begin_roll(play, play.edition.long_turn - 1 if play.options.turns == "long" else 0)


def _begin_roll(play: Play, rolls_left: int) -> None:
    """Ask for a roll, unless the producer on turn is out or must miss it."""
    if rolls_left != play.position.rolls_left:
        play.position = copy_with(play.position, rolls_left=rolls_left)
    mover = play[play.position.turn]
    if mover.turns_to_miss:
        play.put(copy_with(mover, turns_to_miss=mover.turns_to_miss - 1))
        play.tell(MissedTurn(mover.seat))
    elif not mover.out:
        play.ask(_TO_ROLL)


def _reshuffle(play: Play) -> bool:
    box = play.position.box
    if play.options.variant != "extended" or play.position.reshuffled or not box.cards:
        return False
    play.position = copy_with(play.position, box=replace(box, cards=()), reshuffled=True)
    play.shuffle_deck(box.cards)
    play.tell(Reshuffled(len(box.cards)))
    return True
