"""The `/mod` commands."""

from discord import Permissions, app_commands

from bot.tables.service import OVER
from bot.tables.sitting import find_table
from bot.ui.anchor import Anchor
from bot.ui.confirm import confirmation
from bot.ui.controls import Reply
from bot.ui.routes import Routes
from bot.ui.text import plain
from bot.ui.visit import Visit, slash
from engine.core import Refused

routes = Routes()
group = app_commands.Group(
    name="mod",
    description="Backlot: moderate games",
    guild_only=True,
    default_permissions=Permissions(manage_messages=True),
)


def check_moderator(visit: Visit) -> None:
    """A server can show these commands to anyone, so who may use them is checked here."""
    if not visit.is_moderator:
        raise Refused("That is for moderators: people with the Manage Messages permission.")


@group.command(name="end", description="Backlot: stop the game in this channel, with no winner")
@slash
async def ask_to_end(visit: Visit) -> Reply:
    check_moderator(visit)
    table = await find_table(visit)
    if not table.live:
        raise Refused(OVER)
    anchor, title = Anchor(table.id, table.epoch), visit.bot.shelf.games[table.game].title
    question = f"End this game of {title} for everyone? Nobody wins, and it cannot be resumed."
    return confirmation(question, "End the game", end.at(anchor), anchor, grave=True)


@routes.add("mod.end")
async def end(visit: Visit) -> Reply:
    check_moderator(visit)
    tables = visit.bot.tables
    async with tables.changing((await find_table(visit)).id) as (db, table):
        await tables.stop(db, table, f"🛑 **{plain(visit.name)}** ended the game as a moderator.")
    return Reply("The game is ended.")
