"""Buying and bidding. With hints on, either is confirmed if it leaves too little for a roll."""

from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import Reply
from bot.movie_maker import estimates
from bot.movie_maker.context import TableContext, as_player
from engine.core.money import brief
from engine.movie_maker import actions as do

routes = Routes()

CONFIRM = "Go ahead even if it leaves you short of cash"


async def play(table: TableContext, action: do.Action, *, sure: bool = False) -> Reply | None:
    """Make a move, or first ask whether its player means to be left so short."""
    button = None if sure else _anyway_button(table, action)
    if not (button and (warning := estimates.warning(table, action))):
        return await table.play(action)
    await table.check(action)
    return confirmation(table.say, "\n".join(warning), *button, table.ref(), danger=True)


def _anyway_button(table: TableContext, action: do.Action) -> tuple[str, str] | None:
    """The label and the `custom_id` that confirm a move, if it is of a kind that may need it."""
    match action:
        case do.Buy(count) if not table.ctx.on_my_move:  # where the prompt has the warning
            ref = table.ref(table.view.position.question_id)
            return table.say("Buy anyway"), buy_anyway.custom_id(ref, count)
        case do.Bid(auction, amount, maximum):
            custom_id = bid_anyway.custom_id(table.ref(auction), auction, amount, maximum or 0)
            return table.say("Bid {sum} anyway", sum=brief(maximum or amount)), custom_id
        case _:
            return None


@routes.add("mm.buy-anyway")
async def buy_anyway(ctx: Context, count: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Buy(count), confirmed=True)


@routes.add("mm.bid-anyway")
async def bid_anyway(ctx: Context, auction: int, amount: int, maximum: int) -> Reply | None:
    bid = do.Bid(auction, amount, maximum or None)
    return await (await as_player(ctx)).play(bid, confirmed=True)
