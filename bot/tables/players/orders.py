"""Reading and changing a player's standing orders."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.game import AnyGame
from bot.store import Member
from bot.tables import pausing, table_options
from bot.tables.access import playing_seat
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused


def orders_of(game: AnyGame, member: Member) -> Any:
    return game.orders.stored.validate_json(member.orders or "{}")


def revise_orders(change: Change, user_id: int, edit: Callable[[LoadedTable, Any], Any]) -> Any:
    """Replace a player's orders with `edit(loaded, old orders)`. They take effect at once."""
    if change.table.seat_of(user_id) is None:
        raise Refused("Standing orders are for this game's players. Join it first.")
    game, seat = change.loaded.game, playing_seat(change.loaded, user_id)
    old = orders_of(game, change.table.members[seat])
    # An edit that only looks returns `old`, and must not set off what an undo has taken back.
    if (orders := edit(change.loaded, old)) is not old:
        if change.loaded.lesson:  # they would make moves that it has no place for
            raise Refused("Standing orders can wait until after the lesson.")
        change.set_member(
            seat,
            replace(
                change.table.members[seat],
                orders=game.orders.stored.dump_json(orders).decode(),
                orders_held=False,
            ),
        )
        pausing.mark_active(change, user_id)
        presets = (preset for preset in game.orders.presets.values() if preset.gathers)
        if any(orders == preset.orders(change.loaded.rules) for preset in presets):
            change.table = replace(
                change.table, table_options=table_options.with_gathering(change.table)
            )
    return orders
