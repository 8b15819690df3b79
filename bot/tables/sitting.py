"""A visitor at a table: finding their game, their seat and their view, and making their move."""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, Generic

from bot.game import Stage
from bot.store import Status, StoreError, Table
from bot.tables import permissions
from bot.tables.change import Change
from bot.tables.service import OVER, STALE, WATCHING, check_anchor
from bot.tables.shelf import Session
from bot.ui.choices import Suggestions
from bot.ui.controls import Reply
from bot.ui.text import link, paragraphs, plain
from bot.ui.visit import Interaction, Visit
from engine.core import Refused, Rules, Seat
from engine.core.rules import ActionT, ViewT

_MOST_LINKS = 10


@dataclass(frozen=True, slots=True)
class Sitting(Stage[ViewT], Generic[ActionT, ViewT]):
    visit: Visit
    session: Session
    seat: Seat | None

    def check(self, action: ActionT) -> None:
        """Refuse now what would be refused after a confirmation or a form."""
        self.session.rules.check(self.view, action)

    async def play(self, action: ActionT | Callable[[Change], ActionT]) -> Reply | None:
        """Make the move. The table hears of it through the outbox; any reply is private.

        An action that carries a person's words is given as a function, which calls `change.keep`.
        """
        visit = self.visit
        played = await visit.bot.tables.play(
            visit.anchor or self.anchor(), visit.user_id, action, visit.interaction.id
        )
        visit.bot.throttle.forgive(visit.user_id)
        before, after = (one.stage(self.seat).view for one in (played.before, played.after))
        aside = self.session.game.aside(before, played.action, after)
        if problem := permissions.problem(visit.interaction):
            problem = f"Your move is saved, but the table may not see all of it yet. {problem}"
        text = paragraphs(aside or "", problem or "")
        return Reply(text) if text else None


async def find_table(visit: Visit, named: int | None = None) -> Table:
    """The table that is named, or that a control is anchored to, or else the channel's."""
    wanted = visit.anchor.table if visit.anchor else named
    async with visit.bot.store.transaction() as db:
        table = await (
            db.tables.latest_in(visit.channel_id) if wanted is None else db.tables.get(wanted)
        )
    if table is None or table.guild_id != visit.interaction.guild_id:
        raise await _elsewhere(visit, "There is no game in this channel.")
    visit.table_id, visit.names = table.id, [plain(name) for name in table.names]
    return table


@asynccontextmanager
async def changing(visit: Visit, table: Table | None = None) -> AsyncIterator[Change]:
    """Change the visitor's table, unless their control was voided by an undo or a restore."""
    async with visit.bot.tables.changing((table or await find_table(visit)).id) as change:
        if visit.anchor and visit.anchor.epoch != change.table.epoch:
            raise Refused(STALE)
        yield change


async def watch(
    visit: Visit, rules: type[Rules[Any, ActionT, Any, ViewT]] | None = None
) -> Sitting[ActionT, ViewT]:
    """Open the game here for anyone, playing or not, and even if it is over."""
    table = await find_table(visit)
    if rules and table.game != rules.game:
        title = visit.bot.shelf.games[table.game].title
        raise await _elsewhere(visit, f"This channel is playing **{title}** instead.")
    if table.status is Status.LOBBY:
        raise Refused("The game has not started yet. `/game status` shows its lobby.")
    if table.status is Status.STOPPED and table.snapshot is None:
        raise Refused(OVER)
    async with visit.bot.store.transaction() as db:
        session = await visit.bot.shelf.open(db, table)
    seat = table.seat_of(visit.user_id)
    return Sitting(table, session.stage(seat).view, visit, session, seat)


async def sit(
    visit: Visit, rules: type[Rules[Any, ActionT, Any, ViewT]] | None = None
) -> Sitting[ActionT, ViewT]:
    """Open the game here for one of its players."""
    sitting = await watch(visit, rules)
    if not sitting.table.live:
        raise await _elsewhere(visit, OVER)
    if sitting.seat is None:
        raise Refused(WATCHING)
    if visit.anchor:
        check_anchor(sitting.session, sitting.seat, visit.anchor)
    if sitting.seat not in sitting.session.in_play():
        raise Refused("You are out of this game. `/game status` shows how it stands.")
    return sitting


def completer(
    seat_visitor: Callable[[Visit], Awaitable[Sitting[ActionT, ViewT]]],
    offer: Callable[[Sitting[ActionT, ViewT], str], Suggestions],
) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    """An autocomplete callback that offers nothing to those who can do nothing."""

    async def complete(interaction: Interaction, typed: str) -> Suggestions:
        try:
            return offer(await seat_visitor(Visit(interaction)), typed)
        except (Refused, StoreError):
            return []

    return complete


async def _elsewhere(visit: Visit, problem: str) -> Refused:
    async with visit.bot.store.transaction() as db:
        mine = await db.tables.live_for(visit.user_id)
    if not mine:
        return Refused(f"{problem} `/game new` opens a new one, and `/help` says more.")
    games = visit.bot.shelf.games
    links = (
        f"- {games[one.game].title}: {link(one.guild_id, one.channel_id)}"
        for one in mine[:_MOST_LINKS]
    )
    return Refused("\n".join([f"{problem} Your games:", *links]))
