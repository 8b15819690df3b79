"""Filling a database and the fake Discord's channels with games in progress."""

import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from pydantic import JsonValue

from bot.bench.fake_discord import Channel, FakeDiscord, Message, User
from bot.game import AnyGame
from bot.messages import to_discord
from bot.store import Entry, Member, Post, Status, Table
from bot.store.checkpoints import Checkpoint
from bot.store.database import Store, Transaction
from bot.store.editions import StoredEdition
from bot.store.texts import Text
from bot.tables import table_options
from bot.tables.clocks import storage
from bot.tables.clocks.table_clock import Allowance, TableClock, Told
from bot.tables.clocks.timing import timing_of
from bot.tables.clocks.waits import waits_at
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.log_size import EMPTY_LOG
from bot.tables.log.replay import CHECKPOINT_EVERY
from bot.tables.prompts.table import OpenPrompt, open_prompts
from engine.core import Match, Player
from engine.core.export import AnyRules

WHOLE_GAME = 100_000  # moves: more than any game takes

_TABLES_A_SERVER = 20
_NAMES = ("Ann", "Bartholomew", "Cleo", "Dmitri", "Émile", "Farah", "Gus", "Hana", "Ines")


class ComputerGame:
    """A game played by computers, which tables can be copies of up to any move."""

    def __init__(
        self,
        game: AnyGame,
        players: int,
        seed: str,
        options: Mapping[str, str],
        moves: int,
        edition: JsonValue = None,
        computer: Callable[[AnyRules, Random], Player[Any, Any]] | None = None,
    ) -> None:
        self.game = game
        self.players = players
        self.rules = rules = game.rules.load(edition or game.edition(), options)
        self.match: Match[Any, Any, Any, Any] = Match(rules, players, seed)
        self.states = [self.match.state]  # after each number of moves
        if moves:
            computer = computer or next(iter(game.computers.players.values()))
            self.match.play_out([computer(rules, Random(seed)) for _ in range(players)], moves)
        for move in self.match.moves:
            self.states.append(rules.apply(self.states[-1], move.seat, move.action).state)

    def __len__(self) -> int:
        return len(self.match.moves)


@dataclass(frozen=True, slots=True)
class SeededTable:
    """A table as it was seeded."""

    id: int
    game: AnyGame
    entries: int  # in its log
    channel: Channel
    users: tuple[User, ...]
    prompt: Message  # of the decision that holds up play
    awaited: tuple[User, ...]


@asynccontextmanager
async def opened(database: Path) -> AsyncIterator[Transaction]:
    """Open a transaction on a database that no bot is using."""
    async with Store(database) as store, store.transaction() as db:
        yield db


async def seed(
    database: Path,
    discord: FakeDiscord,
    points: Sequence[tuple[ComputerGame, int]],
    guild_id: int | None = None,
) -> list[SeededTable]:
    """Add a table for each game and number of moves, with its log, timers and posted prompts.

    They are spread over many servers, unless one is named.
    """
    # The table that goes furthest in a game has its log written, and the others copy from it.
    by_moves = sorted(range(len(points)), key=lambda index: points[index][1])
    furthest = {points[index][0]: index for index in by_moves}
    async with opened(database) as db:
        templates = {played: await template(db, played, guild_id or 0) for played in furthest}
        tables = [
            await _add_table(db, discord, templates[played], played, moves)
            for played, moves in points
        ]
        for played, index in furthest.items():
            await db.log.append(log_of(played, tables[index].id)[: tables[index].entries])
        for (played, _), table in zip(points, tables, strict=True):
            if (source := tables[furthest[played]]) is not table:
                await db.log.copy(source.id, table.id, table.entries)
    return tables


async def template(db: Transaction, played: ComputerGame, guild_id: int) -> Table:
    """Store a game's edition, and return a table of it that has no channel, players or moves."""
    edition = StoredEdition.of(played.rules.pinned()[0])
    await db.editions.add(edition)
    table = Table(
        guild_id=guild_id,
        channel_id=0,
        game=played.game.id,
        rules_version=played.rules.version,
        edition=edition.digest,
        options=played.rules.pinned()[1],
        table_options=table_options.DEFAULTS,
        creator_id=None,
        seed=played.match.seed,
        status=Status.PLAYING,
        log_size=EMPTY_LOG,  # wrong, but it makes a move keep the count as it really would
    )
    if any(table.options.get(setting.key) in setting.gathers for setting in played.game.settings):
        return replace(table, table_options=table_options.with_gathering(table))
    return table


async def _add_table(
    db: Transaction, discord: FakeDiscord, template: Table, played: ComputerGame, moves: int
) -> SeededTable:
    number, state = len(discord.rest.channels), played.states[moves]
    guild_id = template.guild_id or (1 + number // _TABLES_A_SERVER) << 22
    channel = discord.rest.add_channel(guild_id)
    # No two people share a name, so no picture is helped by another table's labels.
    users = tuple(discord.new_user(f"{name} {number}") for name in _NAMES[: played.players])
    table = replace(
        template,
        guild_id=guild_id,
        channel_id=channel.id,
        creator_id=users[0].id,
        members=tuple(Member(user.id, user.name) for user in users),
        moves=1 + moves,
        snapshot=played.rules.states.dump_json(state).decode(),
    )
    table = await db.tables.add(table)
    if number := table.moves - table.moves % CHECKPOINT_EVERY:
        saved = played.rules.states.dump_json(played.states[number - 1])
        await db.checkpoints.add(table.id, [Checkpoint.of(number, saved)])
    texts = {}
    if moves and not played.game.computers.stand_in:
        # Computers that people never meet write nothing, and give text 0 where words are wanted.
        texts = {0: "Who can say?"}
        await db.texts.add(table.id, [Text(0, None, texts[0])])
    loaded = LoadedTable(table, played.game, played.rules, state, texts)
    prompts = open_prompts(loaded, loaded.decisions())
    messages = [await _post(db, discord, loaded, prompt) for prompt in prompts]
    now = int(time.time())
    waits = [
        Allowance(wait.key, wait.seat, table.moves, now, wait.prompt, called=True)
        for wait in waits_at(loaded, loaded.decisions())
    ]
    await storage.save(db, table, TableClock(now, await storage.last_gap(db), allowances=waits))
    awaited = tuple(users[seat] for seat in prompts[0].seats)
    return SeededTable(table.id, played.game, table.moves, channel, users, messages[0], awaited)


async def leave_one_person(database: Path, tables: Sequence[SeededTable]) -> None:
    """Give computers every seat but the awaited one."""
    async with opened(database) as db:
        for seeded in tables:
            table = await db.tables.get(seeded.id)
            assert table
            computer, person = seeded.game.computers.stand_in, seeded.awaited[0].id
            members = (
                member if member.user_id == person else Member(None, member.name, computer=computer)
                for member in table.members
            )
            await db.tables.save(replace(table, members=tuple(members)))


async def leave_seconds(db: Transaction, table_id: int, left: int, at: int) -> Allowance | None:
    """Have the first player whom a table awaits be warned, with so long left at a moment."""
    table, clock = await db.tables.get(table_id), await storage.last_saved(db, table_id)
    if table is None or not clock.waits:
        return None
    wait, clock.at = clock.waits[0], at
    wait.used, wait.told = (timing_of(table).default or 0) - left, Told.WARNED
    await storage.save(db, table, clock)
    return wait


async def _post(
    db: Transaction, discord: FakeDiscord, loaded: LoadedTable, open_prompt: OpenPrompt
) -> Message:
    table, prompt, turn = loaded.table, open_prompt.prompt, loaded.long_turn()
    components: Any = to_discord.view((*prompt.rows, *prompt.extras)).to_components()
    message = Message(discord.rest.new_id(), table.channel_id, prompt.text, components)
    discord.rest.channels[table.channel_id].messages[message.id] = message
    await db.posts.add(
        Post(
            table_id=table.id,
            channel_id=table.channel_id,
            story="",
            prompt_id=open_prompt.id,
            prompt=prompt.stored(),
            grows=turn is not None and turn.decision == open_prompt.id,
        )
    )
    await db.posts.mark_delivered(
        (await db.posts.with_prompts(table.id))[open_prompt.id], message.id
    )
    return message


def log_of(played: ComputerGame, table_id: int) -> list[Entry]:
    rules, now = played.rules, int(time.time())
    opening = rules.events.dump_json(played.match.opening).decode()
    entries = [Entry(table_id, 1, now, events=opening)]
    for number, move in enumerate(played.match.moves, 2):
        action = rules.actions.dump_json(move.action).decode()
        events = rules.events.dump_json(move.events).decode()
        entries.append(Entry(table_id, number, now, move.seat, action, events, "person"))
    return entries
