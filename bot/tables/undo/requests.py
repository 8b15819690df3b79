"""Who may take moves back: a player freely, the table by a vote, or a moderator."""

import asyncio
from dataclasses import replace

from bot.store import Entry, NamedPerson, Status, Vote
from bot.tables import pausing
from bot.tables.access import check_not_paused, playing_seat
from bot.tables.change import Change, Undone
from bot.tables.clocks import waits
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log.digest import since_last_tap
from bot.tables.log.history import History
from bot.tables.players import seats
from bot.tables.players.orders import orders_of
from bot.tables.posts import placeholders
from bot.tables.undo import take_back
from bot.tables.undo.summary import summarise, summary_lines
from bot.tables.undo.take_back import TakeBack
from bot.tables.votes import answers
from bot.tables.votes.answers import Verdict
from bot.thinking.pool import ThinkingPool
from engine.core import Refused, Seat
from engine.core.phrases import Template, phrase, plural

_NOTHING_TO_UNDO = phrase("You have made no move of your own to take back.")


class Undo:
    def __init__(self, history: History, loader: GameLoader, thinking_pool: ThinkingPool) -> None:
        self._thinking_pool = thinking_pool
        self._history = history
        self._loader = loader

    async def request(self, change: Change, user_id: int) -> bool:
        """Take back a player's last choice, or else open a vote on that. True if it is taken back.

        It takes no vote if the move showed nothing hidden, the table has seen no move since, and
        the time that the player had for it has not run out. The others' secret moves have no say
        in that, or it would give them away, and they stand.
        """
        if change.table.practice:
            await self._take_back_tap(change)
            return True
        loaded, seat = change.loaded, playing_seat(change.loaded, user_id)
        check_not_paused(loaded.table)
        own = await self._last_choice(loaded, seat)
        if loaded.table.undo_vote:
            raise Refused("The table is already voting on an undo.")
        planned = await self._plan(loaded, own.number - 1)
        member = loaded.table.members[seat]
        later, undoes_to = planned.undone[1:], await self._known_move_before(loaded, own)
        free = (
            not any(move.has_events for move in later)
            and not loaded.rules.reveals(loaded.events_of(own))
            and not waits.has_run_out(change, planned.earlier, seat, own.number)
            # Or a player could have the next one called, and called again, at will.
            and member.undid_to != undoes_to
        )
        seats.come_back(change, seat)
        pausing.mark_active(change, user_id)
        seen = await self._history.seen_count(loaded.table)
        vote = Vote(seat=seat, asked_at=seen, back_to=own.number - 1)
        if free or not loaded.voters(vote):
            change.set_member(seat, replace(change.table.members[seat], undid_to=undoes_to))
            await self._carry_out(change, vote, planned)
            return True
        if member.asked_to_undo == own.number:
            raise Refused("You have already asked the table about that move.")
        change.let_vote_lapse(by=seat)
        summary = await asyncio.to_thread(summarise, loaded, planned)
        change.table = replace(change.table, vote=replace(vote, summary=summary), held=True)
        change.loaded = await self._loader.with_texts_of(change.loaded, summary.moves)
        return False

    async def vote(
        self, change: Change, voter: NamedPerson, *, agrees: bool, is_moderator: bool
    ) -> None:
        """Answer the open vote. A moderator who is not playing decides it alone."""
        vote, user_id = change.table.vote, voter.user_id
        assert vote
        assert user_id
        seat = change.table.seat_of(user_id)
        verdict = answers.count(change, seat, agrees=agrees, decides=seat is None and is_moderator)
        if not agrees:
            # Only an answer settles it. A request that lapses can be made again.
            change.set_member(
                vote.seat, replace(change.table.members[vote.seat], asked_to_undo=vote.back_to + 1)
            )
            withdrawn = Template("{player} no longer asks for the undo, so play goes on.")
            refused = Template("{player} said no to the undo, so play goes on.")
            change.note(withdrawn if verdict is Verdict.WITHDRAWN else refused, player=voter)
            pausing.mark_active(change, user_id)
        elif verdict is Verdict.CARRIED:
            change.made_by(user_id)
            planned = await self._plan(change.loaded, vote.back_to)
            await self._carry_out(change, vote, planned, voter if seat is None else None)

    async def propose_rewind(self, loaded: LoadedTable, wanted: int) -> tuple[int, str]:
        """The log number that is so many public moves back, and what would go, in words."""
        seen = 0
        async for move in self._history.latest_moves(loaded.table):
            seen += take_back.is_counted(loaded, move)
            if seen == wanted:
                planned = await self._plan(loaded, move.number - 1)
                summary = await asyncio.to_thread(summarise, loaded, planned)
                loaded = await self._loader.with_texts_of(loaded, summary.moves)
                lines = await asyncio.to_thread(summary_lines, loaded, summary)
                return move.number - 1, "\n".join(lines)
        raise Refused(
            plural(
                "That game has had only {count} move.",
                "That game has had only {count} moves.",
                seen,
            )
        )

    async def rewind(self, change: Change, back_to: int, moderator: NamedPerson) -> None:
        """Everyone who is then awaited has a full clock."""
        planned = await self._plan(change.loaded, back_to)
        seen = sum(take_back.is_counted(change.loaded, move) for move in planned.undone)
        note = Template(
            "⏪ {moderator} rewound the game by {count} move.",
            "⏪ {moderator} rewound the game by {count} moves.",
        )
        await take_back.carry_out(change, planned, note, moderator=moderator, count=seen)
        change.restarts_time = True

    async def take_back_all(self, change: Change) -> None:
        """Return a practice table to its first position."""
        await self._go_back_in_practice(change, 0, Template("⏮️ Every move so far was taken back."))

    async def _take_back_tap(self, change: Change) -> None:
        since = await since_last_tap(self._history, change.loaded)
        if not since.acted:
            raise Refused(_NOTHING_TO_UNDO)
        seat = (tap := since.moves[0]).seat or 0
        await self._go_back_in_practice(
            change, tap.number - 1, Template("↩️ A move was taken back.")
        )
        change.set_member(seat, replace(change.table.members[seat], orders_held=True))

    async def _go_back_in_practice(self, change: Change, back_to: int, note: Template) -> None:
        """In practice anything can be taken back: a roll, a resignation or the game's end."""
        change.table = replace(change.table, status=Status.PLAYING, thinking=False)
        await take_back.carry_out(change, await self._plan(change.loaded, back_to), note)
        change.table = replace(change.table, held=False)

    async def _last_choice(self, loaded: LoadedTable, seat: Seat) -> Entry:
        """Not what a deadline, a computer or a predecessor did, nor their orders' routine."""
        member = loaded.table.members[seat]
        orders = orders_of(loaded.game, member)
        async for move in self._history.latest_moves(loaded.table, member.seated_at):
            if move.seat == seat and (
                move.made_by == "person"
                or (move.made_by == "orders" and orders.is_choice(loaded.action_of(move)))
            ):
                return move
        raise Refused(_NOTHING_TO_UNDO)

    async def _known_move_before(self, loaded: LoadedTable, own: Entry) -> int:
        """The number of the last earlier move that its player made or saw, or else 0."""
        async for move in self._history.latest_moves(loaded.table):
            if move.number < own.number and (move.has_events or move.seat == own.seat):
                return move.number
        return 0

    async def _plan(self, loaded: LoadedTable, back_to: int) -> TakeBack:
        return await take_back.plan(
            self._history, self._loader, self._thinking_pool, loaded, back_to
        )

    async def _carry_out(
        self, change: Change, vote: Vote, planned: TakeBack, moderator: NamedPerson | None = None
    ) -> None:
        summary = await asyncio.to_thread(summarise, change.loaded, planned)
        later = await self._loader.with_texts_of(change.loaded, summary.moves)
        lines = await asyncio.to_thread(summary_lines, placeholders.for_texts(later), summary)
        note = Template("↩️ {player} undid a move.")
        named = {"player": change.table.person_in(vote.seat)}
        if moderator:
            note = Template("↩️ {player} undid a move, allowed by {moderator}.")
            named["moderator"] = moderator
        await take_back.carry_out(change, planned, note, **named)
        change.undo = Undone(vote.seat, vote.back_to)
        # Or the orders would make the choice that the player has asked to make again.
        change.set_member(vote.seat, replace(change.table.members[vote.seat], orders_held=True))
        change.announcements.add(lines)
        if all(move.is_secret for move in planned.undone[1:]):
            await take_back.repeat_secret_moves(change, planned.undone[1:])
