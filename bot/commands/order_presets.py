"""The buttons that set standing orders in one tap."""

from typing import Any

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.table_context import change_orders, find_table
from bot.messages.controls import Reply
from bot.tables.buttons import TableButton
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused

routes = Routes()


@routes.add(TableButton.PRESET)
async def use_preset(ctx: Context, number: int) -> Reply:
    presets = list(ctx.services.games[(await find_table(ctx)).game].orders.presets.values())
    if not presets:
        raise Refused("This game has no standing orders.")
    chosen = presets[number % len(presets)]

    def adopt(loaded: LoadedTable, old: Any) -> Any:
        # These buttons are public and easily brushed, so they never wipe out a person's own work.
        if old not in (type(old)(), *(preset.orders(loaded.rules) for preset in presets)):
            raise Refused("You have orders of your own. `/orders` can replace them.")
        return chosen.orders(loaded.rules)

    await change_orders(ctx, adopt)
    return Reply(
        ctx.say(
            "⚙️ **{preset}** is on. {meaning} `/orders` changes that at any time.",
            preset=chosen.label,
            meaning=chosen.meaning,
        )
    )
