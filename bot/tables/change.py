"""One change to a table, held in memory until the table service saves it whole."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from bot.store import Entry, Member, NamedPerson, Table
from bot.store.checkpoints import Checkpoint
from bot.store.texts import Text
from bot.tables.clocks.table_clock import TableClock
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import log_size, narration
from bot.tables.posts.announcements import Announcements
from bot.thinking.fair_queue import Requester, Urgency
from bot.thinking.pool import ThinkingPool
from engine.core import Refused, Seat, phrases
from engine.core.phrases import Language, Number, Template

ResultT = TypeVar("ResultT")

MOST_TEXTS = 10_000  # names, answers and posts written in one game


class Undone(NamedTuple):
    """Moves have been taken back at a player's wish."""

    seat: Seat
    back_to: int  # the log number of the last move that stands


class Rewrite(NamedTuple):
    number: int
    text: str | None  # None erases it
    story: str  # how the message that it has to itself should now read, if at all


class Change:
    """A table being altered. No storage is touched, so the rules can work on it in a thread."""

    def __init__(
        self,
        loaded: LoadedTable,
        clock: TableClock,
        thinking_pool: ThinkingPool,
        *,
        is_blocked: bool = False,
    ) -> None:
        self.thinking_pool = thinking_pool
        self.before = replace(loaded, reader=None)  # what it announces is for the whole table
        self.loaded = self.before  # as the change has left it so far
        self.clock = clock  # for `bot.tables.clocks` alone to alter
        self.now = clock.at
        self.entries: list[Entry] = []
        self.texts: list[Text] = []
        self.rewrites: list[Rewrite] = []
        self.checkpoints: list[Checkpoint] = []
        self.announcements = Announcements()
        self.is_watched = True  # whoever makes the change sees what it asks of them
        self.watcher_id: int | None = None  # who has just moved, and is waiting for this reply
        self.scores_stand = False  # the game is being stopped, and its scores decide it
        # What the clock must be told, beyond what it can see from the table.
        self.is_blocked = is_blocked  # the channel refuses the bot
        self.undo: Undone | None = None
        self.restarts_time = False  # everyone has a whole allowance again
        self.calls_again = False  # everyone who is awaited is called anew
        self.is_step_held = False  # something is due that could not be done yet
        self.moves_round = False  # the clock has moved the end of its season's round
        self._user_id: int | None = None

    @property
    def table(self) -> Table:
        return self.loaded.table

    @table.setter
    def table(self, table: Table) -> None:
        self.loaded = replace(self.loaded, table=table)

    @property
    def say(self) -> Language:
        return self.loaded.say

    @property
    def user_id(self) -> int | None:
        """Who made the change, if a person did."""
        return self._user_id

    def made_by(self, user_id: int) -> None:
        self._user_id = user_id

    async def think(self, work: Callable[[], ResultT]) -> ResultT:
        """Ask the rules something that may take a search. `work` may be called more than once."""
        requester = Requester(self.table.guild_id, self.table.id, Urgency.MOVE)
        return await self.thinking_pool.run(requester, work)

    def set_member(self, seat: Seat, member: Member) -> None:
        members = self.table.members
        self.table = replace(self.table, members=(*members[:seat], member, *members[seat + 1 :]))

    def save_text(self, text: str, author_id: int | None = None) -> int:
        """Store what a person wrote, by default the one who acts, and return its number."""
        if (number := self.table.text_count) >= MOST_TEXTS:
            raise Refused(
                "A game holds {most} pieces of writing, and this one is full.",
                most=Number(MOST_TEXTS),
            )
        self.texts.append(Text(number, author_id or self._user_id, text))
        self.table = replace(self.table, text_count=number + 1)
        self.loaded = replace(self.loaded, texts={**self.loaded.texts, number: text})
        return number

    def rewrite_text(self, number: int, text: str | None, story: str = "") -> None:
        """Replace or erase what a person wrote, for good."""
        self.rewrites.append(Rewrite(number, text, story))
        self.table = replace(self.table, log_size=None)  # its lines have changed

    def note(
        self,
        wording: str | Template,
        /,
        *,
        back_to: int | None = None,
        **arguments: phrases.Text | NamedPerson,
    ) -> None:
        """Log and announce something done to the table, given as for `phrase`.

        People are stored apart from the words, so that they can be renamed and erased.
        """
        named = {key: one for key, one in arguments.items() if isinstance(one, NamedPerson)}
        places = {key: f"{{{place}}}" for place, key in enumerate(named)}
        given: dict[str, Any] = {**arguments, **places}
        people = tuple(named.values())
        note = (
            phrases.Phrase(wording, tuple(given.items()))
            if isinstance(wording, str)
            else wording(**given)
        )
        line = narration.note_line(self.say, note, people)
        self.log([line], replace(self.next_entry(), note=note, named=people, back_to=back_to))
        self.announcements.tell(line)

    def next_entry(self) -> Entry:
        return Entry(self.table.id, self.table.moves + 1, self.now)

    def log(self, lines: Sequence[str], entry: Entry) -> None:
        """Add an entry, which reads as these lines. Any that is seen ends a vote."""
        if not entry.is_secret:
            self.let_vote_lapse(by=entry.seat if entry.made_by == "person" else None)
        size = self.table.log_size and log_size.with_lines(self.table.log_size, lines)
        self.table = replace(self.table, moves=self.table.moves + 1, log_size=size)
        self.entries.append(entry)

    def let_vote_lapse(self, by: Seat | None) -> None:
        """A proposer who ends their own vote withdraws it, or nobody could ever refuse them."""
        if self.table.undo_vote:
            self.announcements.tell(self.say("-# The request to undo has lapsed."))
            self.table = replace(self.table, vote=None, held=False)
        elif self.table.vote:
            self.announcements.tell(self.say("-# The proposal to finish has lapsed."))
            if by == self.table.vote.seat:
                self.settle_proposal(by)
            self.table = replace(self.table, vote=None)

    def settle_proposal(self, seat: Seat) -> None:
        """The seat's next proposal to finish must wait for a round of play."""
        self.set_member(seat, replace(self.table.members[seat], may_propose_at=None))
