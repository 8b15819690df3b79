"""Standing orders in one tap, and saving any orders."""

from collections.abc import Callable
from typing import Any

from bot.game import AnyGame
from bot.tables.shelf import Session
from bot.tables.sitting import changing, find_table
from bot.ui.anchor import Anchor
from bot.ui.controls import Button, Reply, Row
from bot.ui.routes import Routes
from bot.ui.visit import Visit
from engine.core import Refused

routes = Routes()


def buttons(game: AnyGame, anchor: Anchor) -> Row:
    return tuple(
        Button(preset.label, use.at(anchor, number), emoji="⚙️")
        for number, preset in enumerate(game.presets.values())
    )


def pitch(game: AnyGame) -> str:
    lines = [f"-# **{preset.label}** {preset.meaning}" for preset in game.presets.values()]
    return "\n".join(["To be pinged less, pick standing orders:", *lines]) if lines else ""


async def revise(visit: Visit, edit: Callable[[Session, Any], Any]) -> tuple[Session, Any]:
    """Replace the visitor's orders with `edit(session, old orders)`. They take effect at once."""
    async with changing(visit) as change:
        if (seat := change.table.seat_of(visit.user_id)) is None:
            raise Refused("Standing orders are for this game's players. Join it first.")
        stored = change.session.game.orders
        old = stored.validate_json(change.table.members[seat].orders or "{}")
        # Only looking must not set off the very order that an undo has just taken back.
        if (orders := edit(change.session, old)) != old:
            change.amend(seat, orders=stored.dump_json(orders).decode())
            change.attend(visit.user_id)
    return change.session, orders


@routes.add("orders.preset")
async def use(visit: Visit, number: int) -> Reply:
    presets = list(visit.bot.shelf.games[(await find_table(visit)).game].presets.values())
    if not presets:
        raise Refused("This game has no standing orders.")
    preset = presets[number % len(presets)]

    def adopt(session: Session, old: Any) -> Any:
        # These buttons are public and easily brushed, so they never wipe out a person's own work.
        plain = (one.orders(session.rules) for one in presets)
        if old not in (type(old)(), *plain):
            raise Refused("You have orders of your own. `/orders` can replace them.")
        return preset.orders(session.rules)

    await revise(visit, adopt)
    return Reply(
        f"⚙️ **{preset.label}** is on: it {preset.meaning} `/orders` changes that at any time."
    )
