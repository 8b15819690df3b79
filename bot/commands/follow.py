"""A spectator's buttons to follow a table, and to stop."""

from typing import Any

from bot.delivery.errors import REQUEST_ERRORS
from bot.following import news, sending
from bot.handlers.context import Context
from bot.handlers.past_tables import is_visible
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import TableContext, any_game
from bot.messages.controls import Button, Reply, Row
from bot.messages.text import headed
from bot.tables.access import OVER
from bot.tables.buttons import TableButton
from engine.core import Refused
from engine.core.phrases import phrase

routes = Routes()

_DMS_CLOSED = phrase(
    "I cannot send you DMs, so you are not following. Allow **Direct Messages** in this "
    "server's **Privacy Settings**, and try again."
)


async def rows(table: TableContext[Any, Any]) -> list[Row]:
    """For My move: a button for somebody who is only watching a live game."""
    if not table.row.live or table.seat in table.loaded.in_play():
        return []
    if table.id in await table.ctx.services.following.tables_of(table.ctx.user_id):
        return [(sending.stop_button(table.say, table.row),)]
    return [(Button(table.say("Follow by DM"), follow.custom_id(table.ref()), "primary"),)]


@routes.add("follow.start", FirstResponse.PRIVATE)
async def follow(ctx: Context) -> Reply:
    """The first DM shows at once whether the user takes them, and gives them a way to stop."""
    table, following = await any_game.as_spectator(ctx), ctx.services.following
    if not table.row.live:
        raise Refused(OVER)
    if table.seat in table.loaded.in_play():
        raise Refused("You are playing in this game, so I call you anyway.")
    if not (ctx.is_at_table or await is_visible(ctx, table.row)):
        raise Refused("You can follow only a game whose channel you can see, from its server.")
    promise = ctx.say(table.loaded.game.wording.highlights.promise)
    if await following.follow(table.id, ctx.user_id):
        # Translators: follows a table's name, in the first DM to somebody who follows its game.
        opening = headed(ctx.say, table.row.name, ctx.say("you are following."))
        text = f"{opening} {promise}\n{news.way_there(ctx.say, table.row)}"
        client, nonce = ctx.interaction.client, str(ctx.interaction.id)
        try:
            sent = await sending.send_dm(
                client, ctx.say, ctx.user_id, table.row, text, nonce=nonce, silent=True
            )
            problem = None if sent else _DMS_CLOSED
        except REQUEST_ERRORS:
            problem = phrase(
                "Discord did not answer, so you are not following. Try again in a moment."
            )
        if problem:
            await following.stop(table.id, ctx.user_id)
            raise Refused(problem)
    return Reply(f"✅ {ctx.say('You are following this game.')} {promise}")


@routes.add(TableButton.UNFOLLOW, FirstResponse.PRIVATE)
async def unfollow(ctx: Context) -> Reply:
    """This opens no table, so it works even for somebody who has left the table's server."""
    await ctx.services.following.stop(ctx.ref.table if ctx.ref else 0, ctx.user_id)
    return Reply("✅ " + ctx.say("You no longer follow that game."))
