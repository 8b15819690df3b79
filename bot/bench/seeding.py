"""Filling a database and the stand-in's channels with games in progress."""

import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from bot.bench.loopback import Channel, Loopback, Message, User
from bot.commands import notices
from bot.game import AnyGame
from bot.store import Entry, Member, Post, Status, Store, Table, Timer, Transaction
from bot.store.copying import copy_logs
from bot.tables import house
from bot.tables.calls import IDLE, IDLE_TIMER
from bot.tables.change import Call
from bot.tables.schedule import DAY
from bot.tables.shelf import Session
from bot.ui import wire
from engine.core import Match

_TABLES_A_SERVER = 20
_NAMES = ("Ann", "Bartholomew", "Cleo", "Dmitri", "Émile", "Farah", "Gus", "Hana", "Ines")


class Script:
    """A game played by computers, which tables can be copies of up to any move."""

    def __init__(
        self, game: AnyGame, players: int, seed: str, options: Mapping[str, str], moves: int
    ) -> None:
        self.game = game
        self.players = players
        self.rules = rules = game.rules.load(game.edition(), options)
        self.match: Match[Any, Any, Any, Any] = Match(rules, players, seed)
        self.states = [self.match.state]  # after each number of moves
        if moves:
            computer = next(iter(game.players.values()))
            self.match.play_out([computer(rules, Random(seed)) for _ in range(players)], moves)
        for move in self.match.moves:
            self.states.append(rules.apply(self.states[-1], move.seat, move.action).state)

    def __len__(self) -> int:
        return len(self.match.moves)


@dataclass(frozen=True, slots=True)
class Seeded:
    """A table as it was set down."""

    id: int
    game: AnyGame
    entries: int  # in its log
    channel: Channel
    users: tuple[User, ...]
    prompt: Message  # of the decision that holds up play
    awaited: tuple[User, ...]


@asynccontextmanager
async def opened(database: Path) -> AsyncIterator[Transaction]:
    """One transaction on a database that no bot is using."""
    async with Store(database) as store, store.transaction() as db:
        yield db


async def seed(
    database: Path, discord: Loopback, stops: Sequence[tuple[Script, int]]
) -> list[Seeded]:
    """Add a table for each script and number of moves, with its log, timers and posted prompts."""
    # The table that goes furthest in a script has its log written, and the others copy from it.
    furthest = {stops[n][0]: n for n in sorted(range(len(stops)), key=lambda n: stops[n][1])}
    async with opened(database) as db:
        editions = {one: await db.tables.keep_edition(one.rules.pinned()[0]) for one in furthest}
        blanks = {script: _blank(script, edition) for script, edition in editions.items()}
        tables = [await _set_down(db, discord, blanks[one], one, moves) for one, moves in stops]
        for script, n in furthest.items():
            await _write_log(db, tables[n], script)
    sources = (tables[furthest[script]] for script, _ in stops)
    pairs = zip(sources, tables, strict=True)
    copy_logs(database, ((one.id, copy.id, copy.entries) for one, copy in pairs if one is not copy))
    return tables


def _blank(script: Script, edition: str) -> Table:
    return Table(
        guild_id=0,
        channel_id=0,
        game=script.game.id,
        rules_version=script.rules.version,
        edition=edition,
        options=script.rules.pinned()[1],
        house=house.DEFAULTS,
        host_id=None,
        seed=script.match.seed,
        status=Status.PLAYING,
    )


async def _set_down(
    db: Transaction, discord: Loopback, blank: Table, script: Script, moves: int
) -> Seeded:
    number, state = len(discord.rest.channels), script.states[moves]
    guild_id = (1 + number // _TABLES_A_SERVER) << 22
    channel = Channel(discord.rest.new_id(), guild_id)
    discord.rest.channels[channel.id] = channel
    # No two people share a name, so no picture is helped by another table's labels.
    users = tuple(
        User(discord.rest.new_id(), f"{name} {number}") for name in _NAMES[: script.players]
    )
    table = replace(
        blank,
        guild_id=guild_id,
        channel_id=channel.id,
        host_id=users[0].id,
        members=tuple(Member(user.id, user.name) for user in users),
        moves=1 + moves,
        snapshot=script.rules.states.dump_json(state).decode(),
    )
    table = await db.tables.add(table)
    if moves and not script.game.stand_in:
        # Computers that people never meet write nothing, and give text 0 where words are wanted.
        await db.tables.add_text(table.id, 0, None, "Who can say?")
        table = replace(table, texts=("Who can say?",))
    calls = notices.calls(Session(table, script.game, script.rules, state))
    prompts = [await _post(db, discord, table, call) for call in calls]
    now = int(time.time())
    timers = [Timer(table.id, *IDLE_TIMER, now, "idle", now + IDLE[table.status])]
    for call in calls:
        timers += (Timer(table.id, call.id, seat, now, "remind", now + DAY) for seat in call.seats)
    await db.timers.revise((), timers)
    awaited = tuple(users[seat] for seat in calls[0].seats)
    return Seeded(table.id, script.game, table.moves, channel, users, prompts[0], awaited)


async def _post(db: Transaction, discord: Loopback, table: Table, call: Call) -> Message:
    prompt = call.prompt
    components: Any = wire.view((*prompt.rows, *prompt.extras)).to_components()
    message = Message(discord.rest.new_id(), table.channel_id, prompt.text, components)
    discord.rest.channels[table.channel_id].messages[message.id] = message
    await db.posts.add(
        Post(
            table_id=table.id,
            channel_id=table.channel_id,
            story="",
            decision=call.id,
            prompt=prompt.stored(),
        )
    )
    await db.posts.mark_delivered((await db.posts.prompting(table.id))[call.id], message.id)
    return message


async def _write_log(db: Transaction, table: Seeded, script: Script) -> None:
    rules, now = script.rules, int(time.time())
    opening = rules.events.dump_json(script.match.opening).decode()
    await db.log.append(Entry(table.id, 1, now, events=opening))
    for number, move in enumerate(script.match.moves[: table.entries - 1], 2):
        action = rules.actions.dump_json(move.action).decode()
        events = rules.events.dump_json(move.events).decode()
        await db.log.append(Entry(table.id, number, now, move.seat, action, events, "person"))
