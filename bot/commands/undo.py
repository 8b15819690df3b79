"""`/game undo`, and the buttons of a vote on one."""

from bot.commands.moderation import stakes
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.table_context import changing, find_table_or_practice
from bot.messages.controls import Reply
from bot.tables.access import check_open_vote
from bot.tables.buttons import TableButton

routes = Routes()


async def request(ctx: Context) -> Reply | None:
    async with changing(ctx, await find_table_or_practice(ctx)) as change:
        if await ctx.services.undo.request(change, ctx.user_id):
            return None
    return Reply(ctx.say("That move cannot be taken back freely, so I have asked the table."))


@routes.add(TableButton.VOTE)
async def vote(ctx: Context, asked_at: int, agrees: int) -> None:
    async with changing(ctx) as change:
        check_open_vote(change.table, "undo", asked_at)
        decides = ctx.is_moderator and not await stakes.has_stake(ctx, change)
        await ctx.services.undo.vote(change, ctx.person, agrees=bool(agrees), is_moderator=decides)
