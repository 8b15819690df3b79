"""The real services, commands and routes on a SQLite file, with a manual clock and no Discord."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from math import inf

from discord import app_commands

from bot import commands
from bot.commands import my_move
from bot.following.service import Bulletin
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Router, Routes
from bot.handlers.table_context import any_game
from bot.messages.controls import Prompt
from bot.registry import GAMES, PACKAGES
from bot.store.database import Store
from bot.tables.clocks import storage
from bot.tables.posts.placeholders import spelled_out
from bot.wiring import create_services
from tests.bot.state_machine.fake_discord import FakeGuild, FakeInteraction, FakeMember

RESULTS_CHANNEL = 99
_START = 1_800_000_000
_PLAYERS = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal")

COMMANDS = {
    command.qualified_name: command
    for top in commands.all_commands(PACKAGES)
    for command in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
}

# 1825's simpler computer stands in, for the usual one would take four fifths of a run.
_GAMES = {**GAMES, "1825": copy(GAMES["1825"])}
_FINANCIER = GAMES["1825"].computers.players["financier"]
_GAMES["1825"].computers = replace(
    GAMES["1825"].computers, players={"financier": _FINANCIER, "magnate": _FINANCIER}
)

_routes = Routes()
_read_prompt = lru_cache(maxsize=64)(Prompt.read)


@_routes.add("test.move", FirstResponse.PRIVATE)
async def _make_move(ctx):
    """What every game's handlers do once they have read their options."""
    return await (await any_game.as_player(ctx)).play(ctx.interaction.extras["action"])


class ManualClock:
    """The host's clock. Setting `seconds` moves it alone, and `advance` is real waiting."""

    def __init__(self):
        self.seconds = _START
        self.alarms = {}  # when each sleep ends, by the event loop's steady time

    def now(self):
        return datetime.fromtimestamp(self.seconds, UTC)

    async def sleep(self, seconds):
        loop = asyncio.get_running_loop()
        self.alarms[alarm := loop.create_future()] = loop.time() + seconds
        try:
            await alarm
        finally:
            self.alarms.pop(alarm, None)

    def until_alarm(self):
        """The seconds until the first sleep ends."""
        return min(self.alarms.values(), default=inf) - asyncio.get_running_loop().time()

    def advance(self, seconds):
        self.seconds += int(seconds)
        asyncio.get_running_loop().steady += int(seconds)

    def end_due_sleeps(self):
        for alarm, moment in list(self.alarms.items()):
            if moment <= asyncio.get_running_loop().time() and not alarm.done():
                del self.alarms[alarm]
                alarm.set_result(None)


class FaultLog(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.faults = []

    def emit(self, record):
        self.faults.append(self.format(record))


@dataclass(frozen=True)
class Observation:
    """A table as it is stored, between two steps."""

    loaded: object
    decisions: list
    in_play: list
    prompts: dict  # by id
    posts: dict  # that hold those prompts, by their own ids
    people: dict  # each member's preferences
    next_due: int | None  # when the table next has a step
    round_deadline: int | None  # as its season would show it
    new_entries: list  # of the log, since the last observation

    @property
    def table(self):
        return self.loaded.table

    def is_playing(self, user_id):
        """Whether they own a seat that is in the game, with or without a stand-in."""
        return self.table.seat_of(user_id) in self.in_play

    def awaited(self):
        """Each decision's id and seat for which a person is awaited.

        What a long turn has opened awaits nobody until it is announced, when the turn ends.
        """
        turn = self.loaded.long_turn()
        unannounced = set(turn.deferred if turn else ()) - set(self.prompts)
        return [
            (decision.id, seat)
            for decision in self.decisions
            if decision.id not in unannounced
            for seat in decision.seats
            if self.table.members[seat].person
        ]

    def buttons(self, route):
        controls = (control for prompt in self.prompts.values() for control in controls_of(prompt))
        return [control for control in controls if control.custom_id.startswith(f"{route}:")]


def controls_of(prompt):
    return [control for row in (*prompt.rows, *prompt.extras) for control in row]


class Harness:
    def __init__(self, path):
        self.path = path
        self.clock = ManualClock()
        self.fault_log = FaultLog()
        self.guild = FakeGuild()
        self.players = [self._add_member(name) for name in _PLAYERS]
        self.moderator = self._add_member("mod", is_moderator=True)
        self.name_users = defaultdict(set)  # who has shown the bot each name, and not erased it
        self.channel_id = 100
        self.seed = ""
        self.seen = None  # the latest `Observation`
        self.quiet_put_off = {}  # for each user, from their `/notify` until what its reply said
        self.last_user = None  # whose interaction was handled last
        self.trace = []
        self.sent = []  # the new messages and DMs since the invariants were last checked
        self.bulletins = []  # likewise, for followers
        self.wrote = False  # whether the last interaction changed the database
        self._seen_version = None
        self._ids = count(1)

    def _add_member(self, name, **fields):
        user_id = 1000 + len(self.guild.members)
        member = FakeMember(user_id, f"@{name}_zq", f"{name.title()}Zq0x", self.guild, **fields)
        self.guild.members[user_id] = member
        return member

    async def start(self):
        logging.getLogger().addHandler(self.fault_log)
        self.store = Store(self.path, "scratch")
        await self.store.open()
        self.services = create_services(
            self.store, self.clock, games=_GAMES, seeds=lambda: self.seed
        )
        self._router = Router(
            [*commands.all_routes(PACKAGES), *_routes], self.services, my_move.within_panel
        )
        self._reader = sqlite3.connect(self.path)
        await self.services.following.load()
        await self.services.tables.scheduler.start()
        await self.services.tables.background_moves.start()

    async def stop(self):
        await self.services.practice.close()
        await self.services.tables.background_moves.close()
        await self.services.tables.scheduler.stop()
        self._reader.close()
        await self.store.close()
        logging.getLogger().removeHandler(self.fault_log)

    def begin_game(self, seed):
        """An interaction's id salts the dice, which must not depend on the games before."""
        self.channel_id += 1
        self.seed = f"{seed:x}"
        self._ids = count(seed << 24)

    def show_name(self, user):
        """The bot is about to be told this user's names, and so may store them."""
        self.name_users[user.display_name].add(user.id)
        self.name_users[user.name.lstrip("@")].add(user.id)

    async def command(self, user, command_name, /, **options):
        typed = "".join(f" {name}:{value}" for name, value in options.items())
        interaction = self._interaction(user)
        handling = COMMANDS[command_name].callback(interaction, **options)
        return await self._handle(interaction, f"/{command_name}{typed}", handling)

    async def press(self, user, control, *, on_panel=False, on_my_move=False, values=()):
        data = {"custom_id": control.custom_id, "values": list(values)}
        interaction = self._interaction(user, data, on_panel=on_panel, on_my_move=on_my_move)
        what = f"chooses {values}" if values else f"presses [{getattr(control, 'label', '')}]"
        return await self._handle(interaction, what, self._router.dispatch(interaction))

    async def submit(self, user, custom_id, **typed):
        fields = [{"custom_id": name, "value": value} for name, value in typed.items()]
        data = {"custom_id": custom_id, "components": fields}
        interaction = self._interaction(user, data, on_panel=True)
        return await self._handle(interaction, f"sends {typed}", self._router.dispatch(interaction))

    def holds(self, words):
        """Whether these words are in any text, message or vote that is stored."""
        return any(
            self._reader.execute(
                f"SELECT 1 FROM {table} WHERE instr({column}, ?)", (words,)
            ).fetchall()
            for table, column in (
                ("texts", "text"),
                ("posts", "story"),
                ("posts", "prompt"),
                ("tables", "vote"),
            )
        )

    async def play(self, user, action):
        """An action that holds words is given as a function of `save_text`."""
        interaction = self._interaction(
            user, {"custom_id": _make_move.custom_id(self.seen.loaded.ref)}
        )
        interaction.extras["action"] = action
        what = f"plays {'with words' if callable(action) else action}"
        return await self._handle(interaction, what, self._router.dispatch(interaction))

    def _interaction(self, user, data=None, **options):
        self.show_name(user)
        self.last_user = user
        return FakeInteraction(
            next(self._ids), user, self.channel_id, self.services, data, **options
        )

    async def _handle(self, interaction, what, handling):
        self.trace.append(f"{interaction.user} {what}")
        version = self._data_version()
        await handling
        while self._is_thinking():  # noqa: ASYNC110 (no event tells of it)
            await asyncio.sleep(0)
        self.wrote = self._data_version() != version
        if interaction.text:
            self.trace.append(f"  reply: {interaction.text}")
        return interaction

    def _is_thinking(self):
        return self._reader.execute("SELECT 1 FROM tables WHERE thinking").fetchall()

    def _data_version(self):
        return self._reader.execute("PRAGMA data_version").fetchall()

    def is_settled(self):
        """Whether the scheduler is asleep, with nothing due yet."""
        return self._is_asleep() and self.clock.until_alarm() > 0

    def _is_asleep(self):
        return len(asyncio.all_tasks()) <= 1 + sum(not one.done() for one in self.clock.alarms)

    async def run_scheduler(self):
        """Let the scheduler do what is due, and go back to sleep."""
        self.clock.end_due_sleeps()
        while not self._is_asleep():  # noqa: ASYNC110 (no event tells of it)
            await asyncio.sleep(0)

    async def deliver(self):
        told = []
        async with self.store.transaction() as db:
            for table_id in await db.posts.tables_behind(self.clock.seconds):
                while post := await db.posts.next_due(table_id):
                    if post.message_id is None:
                        self.sent.append(post)
                    if post.message_id is None and post.story:
                        told.append(post)
                    await db.posts.mark_delivered(post, post.message_id or next(self._ids))
        for post in told:
            self.trace.append(f"  post: {(await spelled_out(self.store, post)).story}")

    async def tell_followers(self):
        following = self.services.following
        for table_id in list(following.followed):
            while isinstance(bulletin := await following.next_bulletin(table_id, 2), Bulletin):
                self.bulletins.append(bulletin)
                self.trace.append(f"  to {list(bulletin.readers)}: {bulletin.texts}")
                for user_id in bulletin.readers:
                    await following.mark_told(bulletin.table, user_id)

    async def practice_log(self, user, game):
        """A person's practice table and its whole log, if they have one."""
        return await self._with_log(await self.services.practice.find(user.id, game))

    async def copy_log(self, user):
        """The same of their copy of the real table."""
        return await self._with_log(
            await self.services.practice.find_copy(user.id, self.seen.table.id)
        )

    async def _with_log(self, table):
        loader, history = self.services.loader, self.services.history
        return table and (await loader.load(table), await history.entries(table))

    def followers(self):
        """The id of each table that is followed, with that of its follower."""
        return set(self._reader.execute("SELECT table_id, user_id FROM followers"))

    async def observe(self):
        old, version = self.seen, (self._reader, self._data_version())
        if version == self._seen_version:
            self.seen = replace(old, new_entries=[])
            return
        self._seen_version = version
        table = await self.services.lookup.latest_in(self.channel_id)
        same_table = old is not None and old.table.id == table.id
        unchanged = same_table and old.table == table
        loaded = old.loaded if unchanged else await self.services.loader.load(table)
        async with self.store.transaction() as db:
            posts = await db.posts.with_prompts(table.id)
            people = await db.people.get_many(self.guild.members)
            ends = table.season_id and (await storage.last_saved(db, table.id)).round_deadline
            next_due = await storage.earliest(db)
            first = old.table.moves + 1 if same_table else 0
            entries = [] if unchanged else await db.log.entries(table.id, first)
        prompts = {prompt_id: _read_prompt(post.prompt) for prompt_id, post in posts.items()}
        posts = {post.id: post for post in posts.values()}
        decisions, in_play = loaded.decisions(), loaded.in_play()
        self.seen = Observation(
            loaded, decisions, in_play, prompts, posts, people, next_due, ends, entries
        )

    def find_in_database(self, words):
        """Each of these words that is stored, with the table and the value that hold it."""
        tables = self._reader.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        for (table,) in tables.fetchall():
            rows = self._reader.execute(f'SELECT * FROM "{table}"').fetchall()
            values = [str(value) for row in rows for value in row if isinstance(value, str | bytes)]
            everything = "\n".join(values).lower()
            for word in words:
                if word.lower() in everything:
                    yield word, table, next(text for text in values if word.lower() in text.lower())
