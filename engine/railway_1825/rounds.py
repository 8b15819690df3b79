"""The course of a game: the deal, whose turn is next, which round follows, and the end."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core import Seat
from engine.railway_1825 import shares, tokens, trains
from engine.railway_1825.events import (
    Ended,
    Passed,
    PrivatesPaid,
    Resigned,
    RoundBegan,
    Seated,
    TurnBegan,
)
from engine.railway_1825.play import Play
from engine.railway_1825.setup import Setup, Terms
from engine.railway_1825.state import (
    Board,
    CompanyTurn,
    Ending,
    Over,
    Player,
    Position,
    StockTurn,
    Token,
    View,
)


def deal(setup: Setup, terms: Terms, seating: Sequence[Seat]) -> Play:
    homes = (Token(name, home) for name, one in setup.charters.items() for home in one.homes)
    position = Position(
        seating=tuple(seating),
        players=(Player(terms.cash),) * len(seating),
        priority=seating[0],
        turn=StockTurn(seating[0]),
        board=Board(homes=tuple(homes)),
        bank_size=terms.bank,
        certificate_limit=terms.certificate_limit,
        bank_trains=terms.trains,
        undealt=tuple(setup.privates),
    )
    play = Play(setup, position)
    play.tell(Seated(position.seating, terms.cash))
    first = setup.bands[0][0]  # LNWR, wherever there can be more players than privates
    for seat in seating:
        if play.position.undealt:
            shares.take_private(play, seat, play.position.undealt[0])
        elif first not in play.position.companies:
            shares.found(play, seat, first, setup.charters[first].par)
        else:
            shares.take(play, seat, first, "unsold", setup.charters[first].share)
    play.tell(RoundBegan(position.round, position.priority))
    return play


def operating_order(view: View) -> list[str]:
    """Majors before minors, by par. The sort keeps equals in the order that they floated."""
    charters, companies = view.setup.charters, view.position.companies
    return sorted(
        view.position.active, key=lambda name: (charters[name].minor, -companies[name].par)
    )


def end_stock_turn(play: Play, *, forced: bool = False) -> None:
    position, turn = play.position, play.view.stock_turn
    following = position.after(turn.seat)
    if turn.bought:
        play.update(turn=StockTurn(following, last_buyer=turn.seat, sold=turn.sold))
        return
    play.tell(Passed(turn.seat, skipped=forced))
    if turn.passes + 1 < len(position.round_from(following)):
        play.update_turn(seat=following, passes=turn.passes + 1)
        return
    priority = position.priority if turn.last_buyer is None else position.after(turn.last_buyer)
    play.update(priority=priority, operating_rounds=play.view.phase.operating_rounds)
    _begin_operating_round(play)


def end_company_turn(play: Play) -> None:
    if waiting := play.view.turn.waiting:
        _begin_company_turn(play, waiting)
    else:
        _end_operating_round(play)


def end_if_price_is_top(play: Play) -> None:
    if play.view.company.price == play.setup.ladder[-1]:
        _end(play, "price")


def resign(play: Play, seat: Seat) -> None:
    """The player's shares go to the pool, and their cash and privates to the bank."""
    position = play.position
    player, turn = position.players[seat], position.turn
    play.tell(Resigned(seat))
    if isinstance(turn, CompanyTurn) and turn.offer:
        parties = position.operator(turn.company), position.operator(turn.offer.seller)
        if seat in parties:
            trains.answer(play, accept=False)
    for name, percent in player.shares.items():
        shares.give_up(play, seat, name, percent, proceeds=0)
    play.update_player(seat, cash=0, privates=(), resigned=True)
    playing = play.position.round_from(position.priority)
    play.update(priority=playing[0], returned=(*position.returned, *player.privates))
    if len(playing) == 1:
        _end(play, "resignation")
    elif isinstance(turn, StockTurn):
        # The pool has changed, so everyone gets another look at it.
        turn = replace(turn, passes=0)
        if turn.seat == seat:
            buyer = seat if turn.bought else turn.last_buyer
            turn = StockTurn(play.position.after(seat), last_buyer=buyer, sold=turn.sold)
        play.update(turn=turn)


def _begin_operating_round(play: Play) -> None:
    play.update(operating_round=play.position.operating_round + 1)
    play.tell(RoundBegan(play.position.round, play.position.priority))
    for seat, player in enumerate(play.position.players):
        if income := sum(play.setup.privates[name].income for name in player.privates):
            play.update_player(seat, cash=player.cash + income)
            play.tell(PrivatesPaid(seat, income))
    if order := operating_order(play.view):
        _begin_company_turn(play, order)
        for company in order:
            tokens.place_homes(play, company)
    else:
        _end_operating_round(play)


def _begin_company_turn(play: Play, order: Sequence[str]) -> None:
    company, *waiting = order
    play.update(turn=CompanyTurn(company, tuple(waiting)))
    play.tell(TurnBegan(company, play.position.operator(company)))
    tokens.place_homes(play, company)


def _end_operating_round(play: Play) -> None:
    position = play.position
    if position.bank_broken:
        _end(play, "bank")
    elif position.operating_round < position.operating_rounds:
        _begin_operating_round(play)
    else:
        turn = StockTurn(position.priority)
        play.update(stock_round=position.stock_round + 1, operating_round=0, turn=turn)
        play.tell(RoundBegan(play.position.round, position.priority))


def _end(play: Play, ending: Ending) -> None:
    play.update(turn=Over(ending))
    play.tell(Ended(ending, shares.scores(play.view)))
