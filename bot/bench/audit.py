"""Comparing what players were told with the database and the channels.

The log is replayed and told again in the game's own words. A channel must hold exactly those
lines, in order, and then the prompts that are open. Every private receipt must have its entry.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from bot.bench.loopback import Channel, Click
from bot.bench.seeding import Seeded
from bot.registry import GAMES
from bot.store import Entry, Post, Store, Transaction
from bot.tables import history
from bot.tables.shelf import Session, Shelf
from bot.ui.controls import Prompt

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


async def audit(database: Path, clicks: Collection[Click], tables: Sequence[Seeded]) -> Findings:
    findings, shelf = Findings(), Shelf(GAMES)
    async with Store(database, "read") as store, store.transaction() as db:
        records = [await _record(db, shelf, table) for table in tables]
    # A receipt is told from a refusal or a panel by beginning as some logged move's does.
    openings = {_opening(text) for one in records for text in one.receipts.values() if text}
    for table, record in zip(tables, records, strict=True):
        here = [one for one in clicks if one.channel is table.channel]
        findings.moves[table.game.id] += sum(one.action is not None for one in record.entries)
        findings.snapshots_wrong += not record.replays_to_snapshot
        _check_once(findings, record, here)
        _check_receipts(findings, record, here, openings)
        _check_channel(findings, record, table.channel)
    return findings


async def _record(db: Transaction, shelf: Shelf, seeded: Seeded) -> Record:
    table = await db.tables.get(seeded.id)
    assert table, "nothing in a benchmark deletes a table"
    # Not through `Shelf.open`, which may mend a snapshot.
    rules = await shelf.rules(db, table)
    session, log = Session(table, seeded.game, rules, None), await db.log.entries(table.id)
    states = history.replay(session, history.standing(log))
    session = replace(session, state=next(states))
    lines: list[str] = []
    receipts = {}
    for entry in log:
        before = session
        if entry.action is not None:
            session = replace(session, state=next(states))
        if entry.number <= seeded.entries:
            continue
        lines += "\n".join(history.told(session, entry)).splitlines()
        if entry.action is not None and entry.interaction_id is not None:
            was, now = (one.stage(entry.seat).view for one in (before, session))
            action = rules.actions.validate_json(entry.action)
            receipts[entry.interaction_id] = seeded.game.aside(was, action, now)
    stored = rules.states.validate_json(table.snapshot) if table.snapshot else None
    return Record(
        session,
        log[seeded.entries :],
        [line for line in lines if line],
        receipts,
        table.moves == len(log) and session.state == stored,
        list((await db.posts.prompting(table.id)).values()),
        await db.posts.next_due(table.id) is not None,
    )


def _check_once(findings: Findings, record: Record, clicks: Sequence[Click]) -> None:
    made = Counter(one.interaction_id for one in record.entries if one.agent == "person")
    findings.duplicated += (made - Counter(click.id for click in clicks)).total()
    findings.duplicated += sum(click.id in made and click.doubles in made for click in clicks)
    skips = Counter(tuple(one.named) for one in record.entries if one.named)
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
    prompts = {one.message_id: Prompt.read(one.prompt or "") for one in record.prompts}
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

    live = {one.id for one in channel.messages.values() if one.components}
    parting = not record.session.table.live  # a finished game's last buttons stay
    findings.doubled_messages += max(0, len(live - prompts.keys()) - parting)
    remaining = iter(shown)
    told_in_order = all(line in remaining for line in record.lines)
    asked = {post.decision for post in record.prompts if post.message_id in channel.messages}
    all_asked = all(decision.id in asked for decision in record.session.decisions())
    current = all(
        message.content.endswith(prompts[message.id].text)
        for message in channel.messages.values()
        if message.id in prompts
    )
    findings.channels_behind += record.undelivered or not (told_in_order and all_asked and current)


def _stories(
    record: Record, channel: Channel, prompts: Mapping[int | None, Prompt]
) -> Iterator[tuple[str, ...]]:
    """Each message's lines, without its prompt, up to the showing of the seed at the end."""
    for message in channel.messages.values():
        text = message.content.removesuffix(prompts.get(message.id, Prompt("")).text)
        text, ended, _ = text.partition(f"`{record.session.table.seed}`")
        lines = tuple(line for line in text.splitlines() if line)
        yield lines[:-1] if ended else lines
        if ended:
            return
