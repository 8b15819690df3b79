"""Who has had each seat before its present player."""

import hmac
from dataclasses import replace

from bot.store import FormerPlayer, Member, Table
from bot.tables.players.names import name_for
from engine.core import Seat


def user_hash(table: Table, user_id: int | None) -> str:
    """Recognises a user at this table without holding their id."""
    return hmac.digest(table.seed.encode(), f"user:{user_id}".encode(), "sha256").hex()[:16]


def leaving(table: Table, seat: Seat) -> FormerPlayer:
    """The seat's present player, as they will be remembered if they leave it now."""
    member = table.members[seat]
    hashed = user_hash(table, member.user_id) if member.user_id else None
    return FormerPlayer(seat, table.moves, member.user_id, member.name, hashed)


def seats_left(table: Table, user_id: int | None) -> set[Seat]:
    return {gone.seat for gone in table.former if gone.user_hash == user_hash(table, user_id)}


def has_played(table: Table, user_id: int) -> bool:
    """Whether a user has a seat at a live table, or has had one."""
    return table.seat_of(user_id) is not None or bool(seats_left(table, user_id))


def last_person(table: Table, seat: Seat) -> FormerPlayer | None:
    people = (gone for gone in reversed(table.former) if gone.user_hash is not None)
    return next((gone for gone in people if gone.seat == seat), None)


def without_hashes(table: Table) -> tuple[FormerPlayer, ...]:
    """For a game that is over: its seed is then public, and so a hash could be traced."""
    return tuple(replace(gone, user_hash=gone.user_hash and "") for gone in table.former)


def anonymised(table: Table, user_id: int, name: str) -> Table:
    """The table with a user's seats, past and present, under this name and with no id."""
    members = list(table.members)
    for seat, member in enumerate(members):
        gone = last_person(table, seat)
        # A seat that resigned when its player was removed still has their name.
        is_left = gone and gone.user_id == user_id and not (member.user_id or member.computer)
        if member.user_id == user_id or (is_left and gone and gone.name == member.name):
            members[seat] = Member(None, name_for(table, seat, name), entrant=member.entrant)
    former = (
        replace(gone, user_id=None, name=name) if gone.user_id == user_id else gone
        for gone in table.former
    )
    return replace(table, members=tuple(members), former=tuple(former))
