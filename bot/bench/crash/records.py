"""All that is known of one table: its rows, its log told again, its channel and its clicks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.bench.crash.channels import uses
from bot.bench.fake_discord import Channel, Click
from bot.registry import GAMES
from bot.store import Entry, Post, Status, Table
from bot.store.database import Store
from bot.store.posts import PromptId
from bot.tables.clocks import storage
from bot.tables.clocks.table_clock import TableClock
from bot.tables.loaded_table import LoadedTable
from bot.tables.loader import GameLoader
from bot.tables.log import narration, replay
from bot.tables.results.ending import award_lines
from engine.core.phrases import ENGLISH


@dataclass(frozen=True, slots=True)
class Replayed:
    entry: Entry
    before: LoadedTable
    after: LoadedTable

    @property
    def lines(self) -> list[str]:
        told = "\n".join(narration.entry_lines(self.after, self.entry))
        return [line for line in told.splitlines() if line]

    @property
    def receipt(self) -> str | None:
        seat, loaded = self.entry.seat, self.after
        action = loaded.action_of(self.entry)
        receipt = loaded.game.wording.receipt(self.before.view(seat), action, loaded.view(seat))
        return loaded.say(receipt) if receipt else None


@dataclass(frozen=True, slots=True)
class Record:
    loaded: LoadedTable  # as the log leaves it
    log: Sequence[Replayed]  # since the table was seeded, if it was
    awards: Sequence[str]  # the lines that follow a result, which the log does not have
    replays_to_snapshot: bool
    prompts: Mapping[PromptId, Post]
    clock: TableClock
    undelivered: bool
    channel: Channel
    clicks: Sequence[Click]

    @property
    def entries(self) -> list[Entry]:
        return [replayed.entry for replayed in self.log]

    @property
    def undo_requests(self) -> list[Click]:
        return uses(self.clicks, "game undo")

    def notes(self, words: str) -> list[Entry]:
        return [entry for entry in self.entries if words in ENGLISH(entry.note or "")]


async def read_records(
    store: Store, channels: Iterable[Channel], clicks: Iterable[Click], seeded: Mapping[int, int]
) -> dict[int, Record]:
    """Read each table's record, by channel. `seeded` has how long each log was to begin with."""
    loader, records = GameLoader(store, GAMES), {}
    clicks_in: dict[int, list[Click]] = {}
    for click in clicks:
        clicks_in.setdefault(click.channel.id, []).append(click)
    for channel in channels:
        async with store.transaction() as db:
            if (table := await db.tables.latest_in(channel.id)) is None:
                continue
            log, clock = await db.log.entries(table.id), await storage.last_saved(db, table.id)
            prompts, due = await db.posts.with_prompts(table.id), await db.posts.next_due(table.id)
        # Not through `GameLoader.load`, which may rebuild a snapshot.
        rules, texts = await loader.rules(table), await loader.texts(table)
        loaded = LoadedTable(table, GAMES[table.game], rules, texts=texts)
        if table.snapshot is not None:  # it has started
            loaded = replace(loaded, state=next(replay.states(loaded, ())))
        replayed = list(_replay(loaded, log))
        loaded = replayed[-1].after if replayed else loaded
        records[channel.id] = Record(
            loaded,
            replayed[seeded.get(table.id, 0) :],
            award_lines(loaded, log) if table.status is Status.FINISHED and table.result else [],
            table.moves == len(log) and loaded.state == _snapshot(loaded, table),
            prompts,
            clock,
            due is not None,
            channel,
            clicks_in.get(channel.id, []),
        )
    return records


def _snapshot(loaded: LoadedTable, table: Table) -> Any:
    return loaded.rules.states.validate_json(table.snapshot) if table.snapshot else None


def _replay(loaded: LoadedTable, log: Sequence[Entry]) -> Iterator[Replayed]:
    """Every entry, undone or not. An undo is taken by its word, with no checkpoint."""
    states = {0: loaded.state}
    for entry in log:
        state = loaded.state
        if entry.back_to is not None:
            state = states[entry.back_to]
        elif entry.action is not None:
            state = loaded.rules.apply(state, entry.seat or 0, loaded.action_of(entry)).state
        states[entry.number] = state
        before, loaded = loaded, replace(loaded, state=state)
        yield Replayed(entry, before, loaded)
