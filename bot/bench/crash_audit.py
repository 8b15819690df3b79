"""Comparing what players were told with the database and the channels.

The log is replayed and told again in the game's own words. A channel must hold exactly those
lines, in order, and then the prompts that are open. Every private receipt must have its entry.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.bench.fake_discord import Channel, Click
from bot.bench.seeding import SeededTable
from bot.messages.controls import Prompt
from bot.messages.text import headed
from bot.registry import GAMES
from bot.store import Entry, Post
from bot.store.database import Store
from bot.tables import narration, replay
from bot.tables.loader import GameLoader
from bot.tables.session import Session

_DONE = "Done."  # how a moderator's command is confirmed


@dataclass
class Findings:
    moves: Counter[str] = field(default_factory=Counter)  # by game
    receipts: int = 0  # private confirmations that were checked
    lines: int = 0  # public ones
    lost: int = 0  # receipts and public lines with nothing in the log to match
    duplicated: int = 0  # moves and skips beyond one for each interaction or double tap
    doubled_messages: int = 0
    channels_behind: int = 0
    snapshots_wrong: int = 0

    def figures(self) -> dict[str, float]:
        by_game = {f"moves_{game}": moves for game, moves in self.moves.items()}
        return {**by_game, **vars(self), "moves": self.moves.total()}


@dataclass(frozen=True, slots=True)
class Record:
    """What the database holds of a table, since it was seeded."""

    session: Session
    entries: Sequence[Entry]
    lines: Sequence[str]
    receipts: Mapping[int, str | None]  # by interaction
    replays_to_snapshot: bool
    prompts: Sequence[Post]
    undelivered: bool


async def audit(
    database: Path, clicks: Collection[Click], tables: Sequence[SeededTable]
) -> Findings:
    findings = Findings()
    async with Store(database, "read") as store:
        loader = GameLoader(store, GAMES)
        records = [await _record(store, loader, table) for table in tables]
    # A receipt is told from a refusal or a panel by beginning as some logged move's does.
    openings = {_opening(text) for record in records for text in record.receipts.values() if text}
    for table, record in zip(tables, records, strict=True):
        here = [click for click in clicks if click.channel is table.channel]
        findings.moves[table.game.id] += sum(entry.action is not None for entry in record.entries)
        findings.snapshots_wrong += not record.replays_to_snapshot
        _check_once(findings, record, here)
        _check_receipts(findings, record, here, openings)
        _check_channel(findings, record, table.channel)
    return findings


async def _record(store: Store, loader: GameLoader, seeded: SeededTable) -> Record:
    async with store.transaction() as db:
        table, log = await db.tables.get(seeded.id), await db.log.entries(seeded.id)
        prompts, due = await db.posts.with_prompts(seeded.id), await db.posts.next_due(seeded.id)
    assert table, "nothing in a benchmark deletes a table"
    # Not through `GameLoader.load`, which may rebuild a snapshot.
    rules = await loader.rules(table)
    session = Session(table, seeded.game, rules, texts=await loader.texts(table))
    states = replay.states(session, replay.standing(log))
    session = replace(session, state=next(states))
    lines: list[str] = []
    receipts = {}
    for entry in log:
        before = session
        if entry.action is not None:
            session = replace(session, state=next(states))
        if entry.number <= seeded.entries:
            continue
        lines += "\n".join(narration.entry_lines(session, entry)).splitlines()
        if entry.action is not None and entry.interaction_id is not None:
            was, now = before.view(entry.seat), session.view(entry.seat)
            action = rules.actions.validate_json(entry.action)
            receipts[entry.interaction_id] = seeded.game.receipt(was, action, now)
    stored = rules.states.validate_json(table.snapshot) if table.snapshot else None
    return Record(
        session,
        log[seeded.entries :],
        [line for line in lines if line],
        receipts,
        table.moves == len(log) and session.state == stored,
        list(prompts.values()),
        due is not None,
    )


def _check_once(findings: Findings, record: Record, clicks: Sequence[Click]) -> None:
    made = Counter(entry.interaction_id for entry in record.entries if entry.made_by == "person")
    findings.duplicated += (made - Counter(click.id for click in clicks)).total()
    findings.duplicated += sum(click.id in made and click.doubles in made for click in clicks)
    skips = Counter(tuple(entry.named) for entry in record.entries if entry.named)
    findings.duplicated += skips.total() - len(skips)


def _check_receipts(
    findings: Findings, record: Record, clicks: Sequence[Click], openings: set[str]
) -> None:
    noted = {person.user_id for entry in record.entries for person in entry.named}
    for click in clicks:
        for text in (reply.content for reply in click.replies):
            if click.user.moderator and text.startswith(_DONE):
                findings.receipts += 1
                findings.lost += click.user.id not in noted
            elif _opening(text) in openings:
                findings.receipts += 1
                findings.lost += click.id not in record.receipts


def _opening(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+", text)[:3])


def _check_channel(findings: Findings, record: Record, channel: Channel) -> None:
    prompts = {post.message_id: Prompt.read(post.prompt or "") for post in record.prompts}
    stories = list(_stories(record, channel, prompts))
    shown = [line for story in stories for line in story]
    surplus = Counter(shown) - Counter(record.lines)
    findings.lines += len(shown)

    seen = set()
    for story in stories:
        if story and story in seen and Counter(story) <= surplus:
            findings.doubled_messages += 1
            surplus -= Counter(story)
        seen.add(story)
    findings.lost += surplus.total()

    live = {message.id for message in channel.messages.values() if message.components}
    final_prompts = not record.session.table.live  # a finished game's last buttons stay
    findings.doubled_messages += max(0, len(live - prompts.keys()) - final_prompts)
    remaining = iter(shown)
    told_in_order = all(line in remaining for line in record.lines)
    asked = {post.decision for post in record.prompts if post.message_id in channel.messages}
    all_asked = all(decision.id in asked for decision in record.session.decisions())
    current = all(
        message.text.endswith(prompts[message.id].text)
        for message in channel.messages.values()
        if message.id in prompts
    )
    findings.channels_behind += record.undelivered or not (told_in_order and all_asked and current)


def _stories(
    record: Record, channel: Channel, prompts: Mapping[int | None, Prompt]
) -> Iterator[tuple[str, ...]]:
    """Each message's lines, without its call or its prompt, up to the showing of the seed."""
    headline = re.escape(headed(record.session.table.name, ""))
    call = re.compile(rf"\A{headline}.*(\n\n<@.*)?")
    for message in channel.messages.values():
        text = message.text.removesuffix(prompts.get(message.id, Prompt("")).text)
        text = call.sub("", text)
        text, ended, _ = text.partition(f"`{record.session.table.seed}`")
        lines = tuple(line for line in text.splitlines() if line)
        yield lines[:-1] if ended else lines
        if ended:
            return
