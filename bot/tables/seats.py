"""Who plays a seat: standing in, coming back, leaving it open and taking it over."""

import hmac
from string import ascii_uppercase

from bot.store import Member, Named, Table
from bot.tables.change import Change
from bot.tables.shelf import Session
from engine.core import Refused, Seat

MISSES_BEFORE_STAND_IN = 2


async def stand_in(change: Change, seat: Seat, by: Named) -> None:
    if change.table.members[seat].computer:
        raise Refused("The computer is already playing that seat.")
    if change.session.game.stand_in is None:
        await change.note("🚪 {0} chose to play on without {1}.", by, change.named(seat))
        await change.resign(seat)
        return
    await change.note("🤖 {0} asked the computer to stand in for {1}.", by, change.named(seat))
    change.amend(seat, computer=change.session.game.stand_in, misses=0)


async def come_back(change: Change, seat: Seat) -> None:
    """Return a seat to its owner, if the computer has been standing in."""
    if change.table.members[seat].computer:
        await change.note("👋 {0} is back.", change.named(seat))
        change.amend(seat, computer=None)
        _call_afresh(change, seat)


async def vacate(change: Change, seat: Seat) -> None:
    """The computer minds the seat until somebody takes it over. With no computer, it resigns."""
    if (stand_in := change.session.game.stand_in) and seat in change.session.in_play():
        _hand_over(
            change, seat, Member(None, computer_name(change.table), computer=stand_in, open=True)
        )
    else:
        await change.resign(seat)
        _hand_over(change, seat, Member(None, f"Player {seat + 1}"))


async def take_over(change: Change, seat: Seat, newcomer: Named, by: Named | None = None) -> None:
    table = change.table
    # Only a moderator can let somebody back, and only into the seat that was theirs.
    earlier = seats_left(table, newcomer.user_id) - ({seat} if by else set())
    if earlier or any(member.user_id == newcomer.user_id for member in table.members):
        raise Refused("Nobody may play two seats in one game, even one after the other.")
    if seat not in change.session.in_play():
        raise Refused("That seat is out of the game.")
    if by:
        await change.note("🔁 {2} gave {0} the seat of {1}.", newcomer, change.named(seat), by)
    else:
        await change.note("🔁 {0} takes over from {1}.", newcomer, change.named(seat))
    _hand_over(change, seat, Member(newcomer.user_id, newcomer.name, last_move=change.table.moves))


def computer_name(table: Table) -> str:
    """Lettered, because the seats are numbered."""
    names = (f"Computer {letter}" for letter in ascii_uppercase)
    return next(name for name in names if name not in table.names)


def is_last_person(session: Session, seat: Seat) -> bool:
    return session.people() == [seat]


def check_no_secrets(session: Session, seat: Seat) -> None:
    """A moderator can empty any seat, so may not sit down in one and read its secrets."""
    if session.rules.has_secrets(session.stage(seat).view):
        raise Refused("That seat holds a secret just now, so a moderator cannot take it yet.")


def seats_left(table: Table, user_id: int | None) -> set[Seat]:
    return {seat for seat, mark in table.former if mark == _mark(table, user_id)}


def _mark(table: Table, user_id: int | None) -> str:
    """Recognises a user without holding their id, so that erasing it does not lift a kick."""
    return hmac.digest(table.seed.encode(), f"user:{user_id}".encode(), "sha256").hex()[:16]


def _hand_over(change: Change, seat: Seat, member: Member) -> None:
    if leaver := change.table.members[seat].user_id:
        change.update(former=(*change.table.former, (seat, _mark(change.table, leaver))))
    change.reseat(seat, member)
    _call_afresh(change, seat)


def _call_afresh(change: Change, seat: Seat) -> None:
    change.timers = {key: timer for key, timer in change.timers.items() if timer.seat != seat}
