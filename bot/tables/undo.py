"""Taking moves back: freely, by a vote of the table, or by a moderator's rewind."""

from collections.abc import Sequence
from dataclasses import replace

from bot.store import Entry, NamedPerson, Table, Vote
from bot.tables import moves, pausing
from bot.tables.access import STALE, check_not_paused, seat_of
from bot.tables.change import Change
from bot.tables.history import History
from bot.tables.loader import GameLoader
from bot.tables.session import Session
from engine.core import Refused, Seat
from engine.core.words import count


class Undo:
    def __init__(self, history: History, loader: GameLoader) -> None:
        self._history = history
        self._loader = loader

    async def request(self, change: Change, user_id: int) -> bool:
        """Take back a player's last move, or else open a vote on that. True if it is taken back.

        It takes no vote if the move showed nothing hidden and nobody has acted since.
        """
        table, session = change.table, change.session
        seat = seat_of(table, user_id)
        check_not_paused(table)
        undone, last_standing = await self._since_own_move(table, seat)
        if table.vote:
            raise Refused("The table is already voting on an undo.")
        own, member = undone[0], table.members[seat]
        vote = Vote(seat, own.number - 1, table.moves, await self.describe(session, undone))
        free = len(undone) == 1 and not session.rules.reveals(session.events_of(own))
        pausing.mark_active(change, user_id)
        # An undo restarts the clock, so the same choice is not taken back freely twice.
        if (free and member.undid_to != last_standing) or not voters(session, vote):
            change.update_seat(seat, undid_to=last_standing)
            await self._carry_out(change, vote)
            return True
        if member.asked_to_undo == own.number:
            raise Refused("You have already asked the table about that move.")
        change.update_seat(seat, asked_to_undo=own.number)
        change.update(vote=vote, held=True)
        return False

    async def vote(
        self, change: Change, voter: NamedPerson, *, agrees: bool, is_moderator: bool
    ) -> None:
        """Answer the open vote. A moderator who is not playing decides it alone."""
        vote, user_id = change.table.vote, voter.user_id
        assert vote
        assert user_id
        seat, awaited = change.table.seat_of(user_id), voters(change.session, vote)
        withdraws = seat == vote.seat and not agrees
        if not ((seat is None and is_moderator) or withdraws or seat in awaited):
            raise Refused("The vote is not waiting for you.")
        change.update(vote=None)
        if not agrees:
            change.note("{0} said no to the undo, so play goes on.", voter)
            pausing.mark_active(change, user_id)
        elif seat is None:
            await self._carry_out(change, vote, voter)
        elif awaited == [seat]:
            await self._carry_out(change, vote)
        else:
            change.update(vote=replace(vote, agreed=(*vote.agreed, seat)))

    async def last_public_moves(self, table: Table, wanted: int) -> list[Entry]:
        """So many of the last moves that the table saw, oldest first."""
        seen: list[Entry] = []
        async for move in self._history.latest_moves(table):
            seen += [move] if move.has_events else []
            if len(seen) == wanted:
                return seen[::-1]
        raise Refused(f"That game has had only {count(len(seen), 'move')}.")

    async def rewind(self, change: Change, back_to: int, moderator: NamedPerson) -> None:
        undone = [move async for move in self._history.latest_moves(change.table, back_to)]
        if not undone:
            raise Refused(STALE)
        seen = sum(move.has_events for move in undone)
        note = f"⏪ {{0}} rewound the game by {count(seen, 'move')}."
        await self._take_back(change, undone[-1].number - 1, note, moderator)

    async def describe(self, session: Session, undone: Sequence[Entry]) -> str:
        """These moves in brief, from what the table saw of them."""
        (lines,) = await self._history.narrate(session, undone[:1])
        later = sum(move.has_events for move in undone[1:])
        rest = f", and {count(later, 'move')} after it" if later else ""
        return f"this move{rest}:\n> {lines[0].lstrip('#> ')}" if lines else f"a secret move{rest}."

    async def _since_own_move(self, table: Table, seat: Seat) -> tuple[list[Entry], int]:
        """A seat's last move with those after it, and the log number of the move before it."""
        undone: list[Entry] = []
        latest = self._history.latest_moves(table)
        async for move in latest:
            undone.append(move)
            if move.seat == seat and move.made_by not in ("computer", "table"):
                before = await anext(latest, None)
                return undone[::-1], before.number if before else 0
        raise Refused("You have made no move to take back.")

    async def _carry_out(
        self, change: Change, vote: Vote, moderator: NamedPerson | None = None
    ) -> None:
        named = [change.table.person_in(vote.seat), *([moderator] if moderator else [])]
        allowed = ", allowed by {1}" if moderator else ""
        await self._take_back(change, vote.back_to, f"↩️ {{0}} undid a move{allowed}.", *named)
        change.announcements.add([f"That takes back {vote.what}"])

    async def _take_back(
        self, change: Change, back_to: int, note: str, *named: NamedPerson
    ) -> None:
        """Return to the log entry just before a move that stands, and void every button."""
        replayed = await self._history.state_at(change.session, back_to)
        # Naming a move rather than an earlier undo lets a reader jump a run of undos at once.
        change.note(note, *named, back_to=replayed.last_move)
        change.checkpoints.extend(replayed.checkpoints)
        session = await self._loader.with_texts(replace(change.session, state=replayed.state))
        change.update_session(state=session.state, texts=session.texts)
        change.update(epoch=change.table.epoch + 1, held=True)
        # A seat that was emptied since then has nobody to come back to it.
        for seat, member in enumerate(change.table.members):
            if member.user_id is None and not member.computer:
                await moves.resign(change, seat)
        pausing.show_again(change)


def voters(session: Session, vote: Vote) -> list[Seat]:
    """Those who have yet to agree. A player with a stand-in keeps their say."""
    owned = (seat for seat in session.in_play() if session.table.members[seat].user_id)
    return [seat for seat in owned if seat != vote.seat and seat not in vote.agreed]
