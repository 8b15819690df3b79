"""Who plays a seat: standing in, coming back, leaving it open and taking it over."""

import hmac
from string import ascii_uppercase

from bot.store import Member, NamedPerson, Table
from bot.tables import moves
from bot.tables.change import Change
from bot.tables.session import Session
from engine.core import Refused, Seat

MISSES_BEFORE_STAND_IN = 2


async def stand_in(change: Change, seat: Seat, by: NamedPerson) -> None:
    if change.table.members[seat].computer:
        raise Refused("The computer is already playing that seat.")
    if change.session.game.stand_in is None:
        change.note("🚪 {0} chose to play on without {1}.", by, change.table.person_in(seat))
        await moves.resign(change, seat)
        return
    change.note("🤖 {0} asked the computer to stand in for {1}.", by, change.table.person_in(seat))
    change.update_seat(seat, computer=change.session.game.stand_in, misses=0)


def come_back(change: Change, seat: Seat) -> None:
    """Return a seat to its owner, if the computer has been standing in."""
    if change.table.members[seat].computer:
        change.note("👋 {0} is back.", change.table.person_in(seat))
        change.update_seat(seat, computer=None)
        _clear_timers(change, seat)


async def vacate(change: Change, seat: Seat) -> None:
    """The computer plays the seat until somebody takes it over. With no computer, it resigns."""
    if (stand_in := change.session.game.stand_in) and seat in change.session.in_play():
        _hand_over(
            change, seat, Member(None, computer_name(change.table), computer=stand_in, open=True)
        )
    else:
        await moves.resign(change, seat)
        _hand_over(change, seat, Member(None, f"Player {seat + 1}"))


def take_over(
    change: Change, seat: Seat, newcomer: NamedPerson, by: NamedPerson | None = None
) -> None:
    table = change.table
    # Only a moderator can let somebody back, and only into the seat that was theirs.
    earlier = seats_left(table, newcomer.user_id) - ({seat} if by else set())
    if earlier or any(member.user_id == newcomer.user_id for member in table.members):
        raise Refused("Nobody may play two seats in one game, even one after the other.")
    if seat not in change.session.in_play():
        raise Refused("That seat is out of the game.")
    if by:
        change.note("🔁 {2} gave {0} the seat of {1}.", newcomer, change.table.person_in(seat), by)
    else:
        change.note("🔁 {0} takes over from {1}.", newcomer, change.table.person_in(seat))
    _hand_over(change, seat, Member(newcomer.user_id, newcomer.name, last_move=change.table.moves))


def computer_name(table: Table) -> str:
    """Lettered, because the seats are numbered."""
    names = (f"Computer {letter}" for letter in ascii_uppercase)
    return next(name for name in names if name not in table.names)


def is_last_person(session: Session, seat: Seat) -> bool:
    return session.people() == [seat]


def is_absent(session: Session, seat: Seat) -> bool:
    """Whether the others may play on without this seat's player."""
    missing = session.table.members[seat].misses >= MISSES_BEFORE_STAND_IN
    return missing and not is_last_person(session, seat)


def check_no_secrets(session: Session, seat: Seat) -> None:
    """A moderator can empty any seat, so may not sit down in one and read its secrets."""
    if session.rules.has_secrets(session.view(seat)):
        raise Refused("That seat holds a secret just now, so a moderator cannot take it yet.")


def seats_left(table: Table, user_id: int | None) -> set[Seat]:
    return {seat for seat, hashed in table.former if hashed == _hash_of(table, user_id)}


def _hash_of(table: Table, user_id: int | None) -> str:
    """Recognises a user without holding their id, so that erasing it does not lift a kick."""
    return hmac.digest(table.seed.encode(), f"user:{user_id}".encode(), "sha256").hex()[:16]


def _hand_over(change: Change, seat: Seat, member: Member) -> None:
    if leaver := change.table.members[seat].user_id:
        change.update(former=(*change.table.former, (seat, _hash_of(change.table, leaver))))
    change.set_member(seat, member)
    change.update(log_size=None)  # old lines now show another name
    _clear_timers(change, seat)


def _clear_timers(change: Change, seat: Seat) -> None:
    """Whoever plays the seat now is called anew, with a full clock."""
    for key in [key for key, timer in change.timers.items() if timer.seat == seat]:
        del change.timers[key]
