"""The names that seats go by: each player's present nickname, and never two alike."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from bot.messages.text import bold, clip
from bot.store import Member, Table
from bot.store.database import Transaction
from bot.tables.posts import placeholders
from engine.core import Seat

_LONGEST_SHARED = 12  # characters, so that a picture never cuts off the number that follows


def distinct_name(nickname: str, taken: Iterable[str]) -> str:
    """
    >>> distinct_name("ann", ["Ann", "Ann (2)", "Bob"])
    'ann (3)'
    """
    seen = {_comparable(name) for name in taken}
    name, number = nickname, 1
    while _comparable(name) in seen:
        number += 1
        name = f"{clip(nickname, _LONGEST_SHARED)} ({number})"
    return name


def name_for(table: Table, seat: Seat, nickname: str) -> str:
    return distinct_name(nickname, table.names[:seat] + table.names[seat + 1 :])


def told_apart(members: Iterable[Member]) -> tuple[Member, ...]:
    """Of two with one name, the later is given a number."""
    distinct: list[Member] = []
    for member in members:
        name = distinct_name(member.name, (earlier.name for earlier in distinct))
        distinct.append(member if name == member.name else replace(member, name=name))
    return tuple(distinct)


def renamed(table: Table, user_id: int, nickname: str) -> tuple[Member, ...]:
    """The members, with this user's nickname up to date. Whoever had a name first keeps it."""
    return told_apart(
        replace(member, name=name_for(table, seat, nickname))
        if member.user_id == user_id and member.name != nickname
        else member
        for seat, member in enumerate(table.members)
    )


async def save_names(db: Transaction, table: Table, members: tuple[Member, ...]) -> None:
    """Rename seats wherever the table holds their names, so that no old one is left behind."""
    vote, after = table.vote, replace(table, members=members)
    for old, new in zip(table.members, members, strict=True):
        if old.name != new.name and new.user_id:
            await db.log.rename(table.id, new.user_id, new.name)
            await db.posts.replace_in_stories(bold(old.name), bold(new.name), table.id)
            # A story that still grows is measured by the length of its placeholders.
            was, now = (
                placeholders.for_name(table, old.name),
                placeholders.for_name(after, new.name),
            )
            await db.posts.replace_in_stories(bold(was), bold(now), table.id)
            vote = vote and replace(vote, what=vote.what.replace(bold(old.name), bold(new.name)))
    await db.tables.save(replace(after, vote=vote, log_size=None))


def _comparable(name: str) -> str:
    """Without what a reader would not notice: case, and characters that do not show."""
    if name.isascii():
        return name.casefold()
    shown = (c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf")
    return "".join(shown).casefold()
