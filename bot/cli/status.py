"""`backlot status`: tell a host how the bot is doing."""

import argparse
import asyncio
import time
from collections.abc import Iterator, Sequence

from pydantic import TypeAdapter

from bot.cli.common import AddParser
from bot.hosting.english import count
from bot.hosting.status import Report, report
from bot.settings import Settings

_MOST_LISTED = 5


def declare(add: AddParser) -> None:
    parser = add("status", help="show games, unsent messages, faults, disk and backups")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings, now = Settings(), int(time.time())
    found = asyncio.run(report(settings, now))
    if options.json:
        print(TypeAdapter(Report).dump_json(found, indent=2, ensure_ascii=True).decode())
    else:
        print(*_lines(found, settings, now), sep="\n")


def _lines(found: Report, settings: Settings, now: int) -> Iterator[str]:
    yield f"Bot: {found.problem or 'running, connected, saving and sending'}"

    servers = "not known until the bot connects" if found.servers is None else f"{found.servers:,}"
    if found.removed_servers:
        servers += f", and the data of {found.removed_servers:,} that removed the bot"
    yield f"Servers: {servers}"

    games = (
        f"{number:,} {'in the lobby' if status == 'lobby' else status}"
        for status, number in found.games.items()
        if number
    )
    yield f"Games: {', '.join(games) or 'none'}"
    yield (
        f"Moves: {found.moves_last_day:,} in the last 24 hours; "
        f"{found.moves_per_day:,.1f} a day over the last week"
    )

    waited = found.oldest_unsent_seconds
    oldest = "" if waited is None else f"; the oldest has waited {_duration(waited)}"
    yield f"Unsent messages: {found.unsent_messages:,}{oldest}"

    held = f", holding {count(found.held_messages, 'message')}" if found.held_messages else ""
    yield f"Blocked channels: {len(found.blocked_channels):,}{held}"
    yield from _listed(
        [
            f"Table {blocked.table} ({blocked.cause}): "
            f"https://discord.com/channels/{blocked.server}/{blocked.channel}"
            for blocked in found.blocked_channels
        ]
    )

    yield f"Faults in the last week: {len(found.recent_faults)}"
    yield from _listed(
        [
            f"{_duration(now - fault.at.timestamp())} ago: {fault.summary}"
            for fault in found.recent_faults
        ]
    )

    yield (
        f"Disk: {found.free_disk_bytes // 10**6:,} MB free; "
        f"the database takes {found.database_bytes / 10**6:,.1f} MB"
    )
    if found.disk_problem:
        yield f"  Warning: {found.disk_problem}"
    made = found.last_backup
    backup = f"{_duration(now - made.timestamp())} ago" if made else "none"
    off = "" if settings.backlot_keep_backups else " (they are turned off)"
    yield f"Last automatic backup: {backup}, in {settings.backup_folder}{off}"


def _listed(lines: Sequence[str]) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:_MOST_LISTED])
    if len(lines) > _MOST_LISTED:
        yield f"  and {len(lines) - _MOST_LISTED:,} more, which --json lists"


def _duration(seconds: float) -> str:
    """
    >>> _duration(59), _duration(7300), _duration(200_000)
    ('59 seconds', '2 hours', '2 days')
    """
    for unit, length in (("day", 86_400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return count(int(seconds // length), unit)
    return count(max(0, int(seconds)), "second")
