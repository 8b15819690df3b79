"""`backlot doctor`: check the settings and the database, without calling Discord."""

import argparse
import asyncio
import base64
from pathlib import Path

import discord
from PIL import features

from bot import editions
from bot.cli.common import AddParser, Failure
from bot.cli.run import GET_A_TOKEN, NO_TOKEN
from bot.registry import GAMES
from bot.settings import Settings
from bot.store import Store
from bot.tables.permissions import TO_INVITE
from engine.core import Unreadable


def declare(add: AddParser) -> None:
    parser = add("doctor", help="check settings and database, and print the invite link")
    parser.set_defaults(perform=perform)


def perform(options: argparse.Namespace) -> None:
    settings = Settings()
    live = asyncio.run(_live(settings.backlot_db))
    print(f"Database: {settings.backlot_db} works; live games: {live}")
    faults = []
    for game in GAMES.values():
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
    link = discord.utils.oauth_url(_application_id(settings.token), permissions=TO_INVITE)
    print(f"Token: well formed (only `backlot run` can tell if Discord accepts it)\nInvite: {link}")


async def _live(database: Path) -> int:
    store = Store(database)
    await store.open()
    try:
        async with store.transaction() as db:
            return await db.tables.count_live()
    finally:
        await store.close()


def _application_id(token: str) -> int:
    """A token has three parts, and the first is the bot's id in base 64."""
    try:
        first, _, _ = token.split(".")
        return int(base64.urlsafe_b64decode(first + "=="))
    except ValueError:
        raise Failure(f"DISCORD_TOKEN does not look like a bot's token: {GET_A_TOKEN}") from None
