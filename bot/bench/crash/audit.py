"""Comparing what any table's players were told with its log and its channel.

The log is replayed and told again in the game's own words. A channel must hold exactly those
lines, in order, and then the prompts that are open. Every private receipt must have its entry.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from bot.bench.crash.channels import private_replies
from bot.bench.crash.findings import Findings
from bot.bench.crash.records import Record, read_records
from bot.bench.crash.stories import is_call, logged_lines, stories
from bot.bench.fake_discord import Click
from bot.bench.seeding import SeededTable
from bot.messages.controls import Prompt
from bot.store.database import Store

_DONE = "Done."  # how a moderator's command is confirmed


async def audit(database: Path, clicks: Iterable[Click], tables: Sequence[SeededTable]) -> Findings:
    channels = [table.channel for table in tables]
    async with Store(database, "read") as store:
        records = await read_records(store, channels, clicks, seeded_entries(tables))
    return check_tables(records.values(), tables)


def seeded_entries(tables: Iterable[SeededTable]) -> dict[int, int]:
    return {table.id: table.entries for table in tables}


def check_tables(records: Collection[Record], seeded: Iterable[SeededTable]) -> Findings:
    findings = Findings()
    findings.lost += len(seeded_entries(seeded).keys() - {one.loaded.table.id for one in records})
    receipts = {
        move.entry.interaction_id: move.receipt
        for record in records
        for move in record.log
        if move.entry.action and move.entry.interaction_id
    }
    # A receipt is told from a refusal or a panel by beginning as some logged move's does.
    openings = {_opening(text) for text in receipts.values() if text}
    for record in records:
        findings.moves[record.loaded.game.id] += sum(bool(one.action) for one in record.entries)
        findings.snapshots_wrong += not record.replays_to_snapshot
        _check_once(findings, record)
        _check_receipts(findings, record, receipts.keys(), openings)
        _check_timers(findings, record)
        _check_lines(findings, record)
    return findings


def _check_once(findings: Findings, record: Record) -> None:
    clicks = record.clicks
    # The later rolls of one press on Roll on have no interaction.
    made = Counter(entry.interaction_id for entry in record.entries if entry.interaction_id)
    findings.duplicated += (made - Counter(click.id for click in clicks)).total()
    findings.duplicated += sum(click.id in made and click.doubles in made for click in clicks)
    moderators = {click.user.id for click in clicks if click.user.moderator}
    moderated = Counter(
        tuple(entry.named)
        for entry in record.entries
        if any(person.user_id in moderators for person in entry.named)
    )
    findings.duplicated += moderated.total() - len(moderated)


def _check_receipts(
    findings: Findings, record: Record, logged: Collection[int], openings: set[str]
) -> None:
    noted = {person.user_id for entry in record.entries for person in entry.named}
    for click in record.clicks:
        for text in private_replies(click):
            if click.user.moderator and text.startswith(_DONE):
                findings.checked["receipts"] += 1
                findings.lost += click.user.id not in noted
            elif _opening(text) in openings:
                findings.checked["receipts"] += 1
                findings.lost += click.id not in logged


def _opening(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d]+", text)[:3])


def _check_timers(findings: Findings, record: Record) -> None:
    """Without a timer, somebody who has been asked could hold the game up for ever."""
    awaited = {
        (decision.id, seat)
        for decision in record.loaded.decisions()
        for seat in decision.seats
        if decision.id in record.prompts and not record.loaded.table.halt
    }
    findings.lost += len(awaited - {(wait.prompt, wait.seat) for wait in record.clock.waits})


def _check_lines(findings: Findings, record: Record) -> None:
    told, logged = stories(record), [*logged_lines(record, record.log), *record.awards]
    shown = [line for story in told for line in story]
    surplus = Counter(shown) - Counter(logged)
    findings.checked["lines"] += len(shown)

    seen = set()
    for story in told:
        if story and story in seen and Counter(story) <= surplus:
            findings.doubled_messages += 1
            surplus -= Counter(story)
        seen.add(story)
    findings.lost += surplus.total()
    findings.doubled_messages += _stray_prompts(record)

    remaining = iter(shown)
    told_in_order = all(line in remaining for line in logged)
    findings.channels_behind += record.undelivered or not (told_in_order and _is_asked(record))


def _stray_prompts(record: Record) -> int:
    """Messages with buttons that no open prompt accounts for. A call keeps its own."""
    posted = {post.message_id for post in record.prompts.values()}
    strays = sum(
        bool(message.components) and message.id not in posted and not is_call(message)
        for message in record.channel.messages.values()
    )
    return max(0, strays - (not record.loaded.table.live))  # a finished game's last buttons stay


def _is_asked(record: Record) -> bool:
    """Whether every decision has a prompt, and the channel shows each as it now reads."""
    turn = record.loaded.long_turn()
    wanted = {one.id for one in record.loaded.decisions()} - set(turn.deferred if turn else ())
    return wanted <= record.prompts.keys() and all(
        (message := record.channel.messages.get(post.message_id or 0))
        and message.text.endswith(Prompt.read(post.prompt or "").text)
        and message.components
        for post in record.prompts.values()
    )
