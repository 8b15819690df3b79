"""`backlot doctor`: check the settings and the database. Only `--online` calls Discord."""

import argparse
import asyncio
import base64
import re
from datetime import UTC, datetime, timedelta
from tempfile import TemporaryFile

import discord
from PIL import features

from bot.cli.common import AddParser
from bot.delivery.permissions import TO_INVITE
from bot.game import editions
from bot.hosting import (
    copies,
    hosted_games,
    known_backups,
    lost_database,
    online_check,
    ownership,
    setting_checks,
)
from bot.hosting.english import count
from bot.hosting.failure import Failure
from bot.hosting.log_check import check_logs
from bot.hosting.serving import GET_A_TOKEN, NO_TOKEN
from bot.registry import GAMES
from bot.settings import Settings
from bot.store import files
from bot.store.database import Store
from bot.store.errors import explained
from bot.store.lock import is_locked, locked
from engine.core import Unreadable

# An id, or what Discord's Copy Link gives for a channel or for a message in it.
_CHANNEL = re.compile(r"(?:https://[\w.]+/channels/\d+/)?(\d{1,20})(?:/\d*)?", re.ASCII)


def declare(add: AddParser) -> None:
    parser = add("doctor", help="check settings and database, and print the invite link")
    parser.add_argument(
        "--online",
        action="store_true",
        help="also ask Discord about the token, the installation settings and the commands, "
        "and try the alerts",
    )
    parser.add_argument(
        "--channel",
        type=_channel_id,
        metavar="ID",
        help="with --online: send, edit and delete test messages in this channel (its id or link)",
    )
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    if options.channel is not None and not options.online:
        raise Failure("--channel posts in Discord, so it needs --online too")
    settings = Settings()
    if mistakes := setting_checks.mistakes(settings):
        raise Failure("; ".join(map(str, mistakes)))
    if faulty := _examine(settings):
        raise Failure(
            f"live games that do not match their logs: {faulty}. If you have just upgraded, "
            "go back to the last version; if not, and one cannot be played, "
            "restore a backup or `/mod end` it"
        )
    hosted = asyncio.run(hosted_games.checked(settings))
    _check_folders(settings)
    _report_on_privacy(settings)
    faults = []
    for game in GAMES.values():
        if game.id not in hosted:
            print(f"{game.title}: left out by BACKLOT_GAMES")
            continue
        print(f"{game.title}: ready")
        for number, path in enumerate(editions.files(settings.backlot_editions, game)):
            try:
                editions.read(game, path)
                offered = number < editions.MOST_OFFERED
                print(f"  {path}: {'ready' if offered else 'one too many to offer'}")
            except Unreadable as error:
                print(f"  {error}")
                faults.append(error)
    if faults:
        raise faults[0]
    if not features.check("raqm"):
        print("Pictures: install FriBiDi to draw Arabic, Hebrew and Devanagari names")
    if not settings.token:
        raise Failure(NO_TOKEN)
    bot_id = _application_id(settings.token)
    if files.format_of(settings.backlot_db) == files.FORMAT:  # an older one names no bot
        asyncio.run(_check_owner(bot_id, settings))
    link = discord.utils.oauth_url(bot_id, permissions=TO_INVITE)
    print(f"Invite: {link}")
    if options.online:
        _check_online(settings, settings.token, options.channel, hosted)
    else:
        print("Token: well formed (`backlot doctor --online` asks Discord if it accepts it)")


def _check_online(
    settings: Settings, token: str, channel_id: int | None, hosted: list[str]
) -> None:
    levels = []

    def report(finding: online_check.Finding) -> None:
        print(finding, flush=True)
        levels.append(finding.level)

    print("\nDiscord:")
    asyncio.run(online_check.check(token, channel_id, report, hosted))
    print("\nAlerts:")
    asyncio.run(online_check.check_alerts(settings, report))
    if wrong := levels.count(online_check.Level.WRONG):
        raise Failure(f"{count(wrong, 'check')} failed: see WRONG above")
    if channel_id is None:
        print("None of the bot's own messages was tried: `--channel ID` does that.")


def _channel_id(typed: str) -> int:
    if not (found := _CHANNEL.fullmatch(typed.strip().strip("<#>"))):
        raise argparse.ArgumentTypeError("give a channel's id, or its link from Copy Link")
    return int(found[1])


def _check_folders(settings: Settings) -> None:
    if settings.backlot_editions.is_file():
        raise Failure(f"BACKLOT_EDITIONS: {settings.backlot_editions} is not a folder")
    if settings.backlot_keep_backups:
        folder = settings.backup_folder
        with explained(f"automatic backups cannot be kept in {folder}"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()
        print(f"Backups: {folder} can be written to")


def _report_on_privacy(settings: Settings) -> None:
    for gap in setting_checks.privacy_gaps(settings):
        print(f"Privacy: {gap}")
    for path, made_at in copies.made(settings.backlot_db).items():
        if copies.is_of_another(settings.backlot_db, path):
            print(f"Old copy: {path} stays until you delete it, because it is of another database")
            continue
        expires = datetime.fromtimestamp(made_at, UTC) + timedelta(
            settings.backlot_keep_copies_days
        )
        print(f"Old copy: the bot deletes {path} after {expires:%Y-%m-%d}, unless you rename it")
    for path, reason in known_backups.never_rotated(settings, datetime.now(UTC)):
        print(f"Kept backup: {path} stays until you delete it, because {reason}")


def _examine(settings: Settings) -> int:
    """Report on the database, and return how many of its games are faulty."""
    database = settings.backlot_db
    if is_locked(database):
        print("Bot: running")
        lost_database.check(settings)
    else:
        asyncio.run(_try_starting(settings))
    version = files.format_of(database)
    files.check(database)
    tables = asyncio.run(check_logs(database, GAMES))
    faults = [fault for fault in tables.values() if fault]
    print(f"Database: {database} is sound; live games: {len(tables)}", *faults, sep="\n  ")
    if 0 < version < files.FORMAT:
        print(
            f"  The next start backs it up and upgrades it from format {version} to {files.FORMAT}"
        )
    return len(faults)


async def _try_starting(settings: Settings) -> None:
    """Open the database as the bot would, which makes a first one. An old one is not upgraded."""
    database = settings.backlot_db
    with locked(database):
        lost_database.check_before_start(settings)
        if not database.exists() or files.format_of(database) in (0, files.FORMAT):
            async with Store(database):
                pass


async def _check_owner(bot_id: int, settings: Settings) -> None:
    async with Store(settings.backlot_db, "read") as store:
        await ownership.check(store, bot_id, settings)


def _application_id(token: str) -> int:
    """A token has three parts, and the first is the bot's id in base 64."""
    try:
        first, _, _ = token.split(".")
        return int(base64.urlsafe_b64decode(first + "=="))
    except ValueError:
        raise Failure(f"DISCORD_TOKEN does not look like a bot's token: {GET_A_TOKEN}") from None
