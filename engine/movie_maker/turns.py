"""Starting the game, and moving it on from one turn to the next."""

from dataclasses import replace

from engine.core import Chance, Seat
from engine.core.frozen import copy_with
from engine.movie_maker import auctions, ending, questions, trades
from engine.movie_maker.edition import Edition
from engine.movie_maker.events import Dealt, MissedTurn, Reshuffled, RolledForStart
from engine.movie_maker.play import Play
from engine.movie_maker.state import Goods, Options, Over, Position, Producer, State, ToRoll

_TO_ROLL = ToRoll()


def set_up(edition: Edition, options: Options, players: int, chance: Chance) -> Play:
    producers = tuple(Producer(seat, edition.prices.starting_cash) for seat in range(players))
    position = Position(producers, 0, edition.locations, edition.oscars)
    play = Play(edition, options, State(position, (), (), chance))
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
        if len(play.position.playing) == 1:
            ending.wrap(play, "last producer")
        elif auctions.settle(play) or trades.settle(play) or questions.settle(play):
            continue
        elif play.position.question is not None:
            return
        elif play.deck or _reshuffle(play):
            _begin_turn(play, (play.position.turn + 1) % len(play.position.producers))
        else:
            ending.wrap(play, "last card")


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


def _begin_turn(play: Play, seat: Seat) -> None:
    """Pass the turn to a seat. If it is out or must miss it, the turn is over at once."""
    play.position = copy_with(play.position, turn=seat, turn_number=play.position.turn_number + 1)
    mover = play[seat]
    if mover.new_company:
        play.put(copy_with(mover, new_company=None))
    if mover.turns_to_miss:
        play.put(copy_with(play[seat], turns_to_miss=mover.turns_to_miss - 1))
        play.tell(MissedTurn(seat))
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
