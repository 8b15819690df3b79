"""`/game finish`, and the buttons of a vote on that."""

from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.table_context import any_game, changing
from bot.messages.controls import Reply
from bot.messages.text import paragraphs
from bot.tables.access import STALE, check_open_vote
from bot.tables.buttons import TableButton
from bot.tables.change import Change
from bot.tables.votes import finishing
from engine.core import Refused

routes = Routes()


async def propose(ctx: Context) -> Reply:
    table = await any_game.as_player(ctx)
    async with changing(ctx, table.row) as change:
        vote = await finishing.draw_up(change, ctx.services.history, ctx.user_id)
        if change.loaded.voters(vote):
            finishing.propose(change, vote)
            asked = ctx.say("I have asked the others. Play and its deadlines go on meanwhile.")
            return Reply(paragraphs(asked, _advice(ctx, change)))
    question = paragraphs(
        ctx.say("Finish the game now, for good? There is nobody else to ask."),
        "\n".join(finishing.standings_lines(table.loaded, vote)),
    )
    ref = change.loaded.ref
    return confirmation(
        ctx.say,
        question,
        ctx.say("Finish", context="the game, on a button"),
        alone.custom_id(ref, vote.asked_at),
        ref,
        danger=True,
    )


@routes.add("finish.alone")
async def alone(ctx: Context, asked_at: int) -> None:
    table = await any_game.as_player(ctx)
    async with changing(ctx, table.row) as change:
        vote = await finishing.draw_up(change, ctx.services.history, ctx.user_id)
        if vote.asked_at != asked_at:
            raise Refused(STALE)
        change.made_by(ctx.user_id)
        finishing.propose(change, vote)


@routes.add(TableButton.FINISH)
async def answer(ctx: Context, asked_at: int, agrees: int) -> Reply | None:
    async with changing(ctx) as change:
        check_open_vote(change.table, "finish", asked_at)
        finishing.answer(change, ctx.user_id, agrees=bool(agrees))
    return Reply(advice) if (advice := _advice(ctx, change)) else None


def _advice(ctx: Context, change: Change) -> str:
    """For somebody in favour, who would otherwise take their turn as usual and end the vote."""
    seat, decisions = change.table.seat_of(ctx.user_id), change.loaded.decisions()
    if not (change.table.vote and any(seat in decision.seats for decision in decisions)):
        return ""
    return ctx.say(
        "The game is also waiting for your move, which would end this vote. Hold it until the "
        "others have answered, if your deadline allows."
    )
