"""One change to a table, in the making: all that happens between two moments of rest."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot import faults
from bot.store import Agent, Entry, Member, Named, Status, Store, Table, Timer
from bot.tables import history
from bot.tables.shelf import Session
from bot.ui.controls import Prompt
from engine.core import Chance, Refused, Seat

MOST_TEXTS = 5000  # names, answers and lines written in one game
BROKEN = (
    "🛠️ I hit a fault, so the game is paused. Nothing is lost. A moderator can try `/mod resume`, "
    "or `/mod rewind` and then that. The bot's host can find it in the log as `{}`."
)


@dataclass(slots=True)
class Beat:
    """What one message tells, and the scenes to draw for it."""

    lines: list[str]
    scenes: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Nudge:
    """A word to one person about an open decision."""

    decision: int
    seat: Seat
    text: str


@dataclass(frozen=True, slots=True)
class Call:
    """A prompt that should stand in the channel. A game's have ids above 0, the table's own not."""

    id: int
    prompt: Prompt
    seats: Sequence[Seat] = ()
    fresh: Sequence[Seat] = ()  # those of them who were not awaited before
    ping: Sequence[int] = ()  # user ids


class Change:
    """Held in memory under its table's lock. The table service saves it whole when it ends."""

    def __init__(self, store: Store, session: Session, timers: Sequence[Timer], now: int) -> None:
        self.store = store
        self.before = self.session = session
        self.now = now
        self.timers = {(timer.decision, timer.seat): timer for timer in timers}
        self.old_timers = timers
        self.new_entries: list[Entry] = []
        self.reposting = False
        self.rechecking = False  # whether the prompts' messages are still there
        self.beats: list[Beat] = []
        self.nudges: list[Nudge] = []
        self.guests: Sequence[int] = ()  # users with no seat, to be pinged with a new lobby
        self.new_texts: list[tuple[int, int | None, str]] = []
        self.calls: Sequence[Call] = ()  # known once the change has ended
        self.visitor: int | None = None  # the user who acted, if one did

    @property
    def table(self) -> Table:
        return self.session.table

    async def entries(self) -> list[Entry]:
        """The whole log, with what this change has added."""
        async with self.store.transaction() as db:
            return await db.log.entries(self.table.id) + self.new_entries

    def update(self, **fields: Any) -> None:
        self.session = replace(self.session, table=replace(self.table, **fields))

    def reseat(self, seat: Seat, member: Member) -> None:
        members = self.table.members
        self.update(members=(*members[:seat], member, *members[seat + 1 :]))

    def amend(self, seat: Seat, **fields: Any) -> None:
        self.reseat(seat, replace(self.table.members[seat], **fields))

    def named(self, seat: Seat) -> Named:
        return Named(self.table.members[seat].user_id, self.table.members[seat].name)

    def attend(self, user_id: int) -> None:
        """A person has acted, so the table wakes and automatic moves may run again."""
        self.visitor = user_id
        self.update(held=False, halt=None if self.table.halt == "asleep" else self.table.halt)
        if self.table.status is Status.PLAYING:
            self.update(attended=self.session.rules.rounds(self.session.stage().view))
        if (seat := self.table.seat_of(user_id)) is not None:
            self.amend(seat, misses=0)

    def keep(self, text: str, author: int | None = None) -> int:
        """Store something that a person wrote, the visitor unless told, and return its number."""
        if len(self.table.texts) >= MOST_TEXTS:
            raise Refused(f"A game holds {MOST_TEXTS:,} pieces of writing, and this one is full.")
        self.new_texts.append((len(self.table.texts), author or self.visitor, text))
        self.update(texts=(*self.table.texts, text))
        return len(self.table.texts) - 1

    def say(self, *lines: str) -> None:
        """Tell the table something that is not for the log."""
        if self.beats and not self.beats[-1].scenes:
            self.beats[-1].lines += lines
        else:
            self.beats.append(Beat(list(lines)))

    async def note(self, text: str, *named: Named, back_to: int | None = None) -> None:
        """Announce and log something done to the table. {0}, {1}, ... are the people named."""
        self._log(note=text, named=named, back_to=back_to)
        self.say(history.worded(text, named))

    async def start(self, interaction_id: int) -> None:
        """Deal the game. Nobody could know the interaction's id when the seed was fixed."""
        rules, salt = self.session.rules, str(interaction_id)
        step = rules.start(len(self.table.members), Chance.seeded(self.table.seed, salt))
        self.update(status=Status.PLAYING, salt=salt)
        self.session = replace(self.session, state=step.state)
        self._log(events=self._stored(step.events), interaction_id=interaction_id)
        self._tell(step.events, "person")

    async def move(
        self, seat: Seat, action: Any, agent: Agent, interaction_id: int | None = None
    ) -> None:
        rules = self.session.rules
        step = rules.apply(self.session.state, seat, action)
        # A secret choice can be changed, so its button stays live and may be tapped twice.
        if agent == "person" and not step.events and step.state == self.session.state:
            raise Refused("That is what you had chosen already, and it stands.")
        self.session = replace(self.session, state=step.state)
        self._log(
            seat=seat,
            action=rules.actions.dump_json(action).decode(),
            events=self._stored(step.events),
            agent=agent,
            interaction_id=interaction_id,
        )
        if agent == "person":
            self.amend(seat, last_move=self.table.moves)
        if rules.outcome(self.session.stage().view):
            self.update(status=Status.FINISHED)
        self._tell(step.events, agent)

    async def take_default(self, seat: Seat, decision: int) -> None:
        """Do what the rules do for an absent player, until the decision awaits them no more."""
        while any(one.id == decision and seat in one.seats for one in self.session.decisions()):
            await self.move(seat, await self.session.default(seat, decision), "default")

    async def take_back(self, back_to: int, text: str, *named: Named) -> None:
        """Return to how things stood after an entry of the log, and void every button."""
        await self.note(text, *named, back_to=back_to)
        state = await history.rebuild(self.session, await self.entries())
        self.session = replace(self.session, state=state)
        self.update(epoch=self.table.epoch + 1, held=True)
        # A seat that was emptied since then has nobody to come back to it.
        for seat, member in enumerate(self.table.members):
            if member.user_id is None and not member.computer:
                await self.resign(seat)
        self.start_afresh()

    async def resign(self, seat: Seat) -> None:
        """Take a seat out of play for a player who has gone."""
        if self.table.live and seat in self.session.in_play():
            await self.move(seat, self.session.rules.resignation(), "table")

    async def retire_prompts(self) -> None:
        """Whichever are still wanted are posted anew when the change ends."""
        self.reposting = True

    def start_afresh(self) -> None:
        """Show the game again, and give everyone who is awaited a new call and a full clock."""
        self.timers.clear()
        if self.table.status is Status.PLAYING:
            self.say()
            self.beats[-1].scenes.append(self._scene(()))

    async def stop(self, text: str, *named: Named) -> None:
        await self.note(text, *named)
        self.update(status=Status.STOPPED)

    async def break_down(self, error: Exception) -> None:
        """Pause a game that a fault of ours stops from going on by itself."""
        await self.note(BROKEN.format(faults.report(error, self.table.id)))
        self.update(halt="paused")

    def _tell(self, events: Sequence[Any], agent: Agent) -> None:
        game = self.session.game
        lines = history.marked(game.narrate(self.session.stage(), events), agent)
        scenes = [self._scene(events)] if game.illustrated(events) else []
        # A move with a picture starts a message. One without joins the message before it.
        if self.beats and not (scenes and self.beats[-1].scenes):
            self.beats[-1].lines += lines
            self.beats[-1].scenes += scenes
        elif lines:
            self.beats.append(Beat(lines, scenes))

    def _scene(self, events: Sequence[Any]) -> dict[str, Any]:
        """What a picture is drawn from, later: only what a spectator may see."""
        rules = self.session.rules
        told = rules.events.dump_python(tuple(events), mode="json")
        position, fleeting = rules.publish(self.session.state), self.session.game.fleeting(events)
        return {"position": position, "events": told, "fleeting": fleeting}

    def _stored(self, events: tuple[Any, ...]) -> str:
        return self.session.rules.events.dump_json(events).decode()

    def _log(self, **fields: Any) -> None:
        if self.table.vote:
            self.say("-# The request to undo has lapsed.")
            self.update(vote=None, held=False)
        self.update(moves=self.table.moves + 1)
        self.new_entries.append(Entry(self.table.id, self.table.moves, self.now, **fields))
