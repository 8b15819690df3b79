"""Try it out, which opens a private copy of a game, and the buttons that only a copy has."""

from typing import Any

from bot.commands import practice_panel
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import TableContext, any_game, changing
from bot.messages.controls import Button, Option, Panel, Part, Reply, Select
from bot.messages.custom_ids import ControlRef
from bot.messages.text import bold
from bot.store import Table
from bot.tables.access import TAKEN_BACK, Outdated
from bot.tables.buttons import CopyButton, TableButton
from bot.tables.practice import copies
from engine.core import Refused
from engine.core.phrases import Language

routes = Routes()


@routes.add(CopyButton.OPEN, FirstResponse.PRIVATE)
async def try_it_out(ctx: Context, number: int = 0, replaces: int = 0) -> Panel:
    """Copy the game as it stood after the log entry of this number, or else as it stands."""
    services, real = ctx.services, (await any_game.as_spectator(ctx)).loaded
    services.practice.check_on()
    if not real.can_be_copied:
        raise Refused("This game cannot be copied. `/practice` starts one against computers.")
    if number and (ctx.ref != real.ref or number not in range(real.table.moves + 1)):
        raise Outdated(TAKEN_BACK)
    await services.admission.make_way()
    state = await copies.position(services.history, real, number or None)
    new = await services.practice.draft_copy(real, state, ctx.user_id)
    if old := await services.practice.find_copy(ctx.user_id, real.table.id):
        if (old.first_state, old.table_options) == (new.first_state, new.table_options):
            return await practice_panel.open_at(ctx, old)
        if not replaces and old.snapshot != old.first_state:
            return _ask_before_replacing(ctx.say, real.table, old, number)
    return await practice_panel.open_at(ctx, await services.practice.add_copy(new))


@routes.add(CopyButton.RESTART)
async def back_to_the_start(ctx: Context) -> Reply:
    async with changing(ctx, (await _own_copy(ctx)).row) as change:
        await ctx.services.undo.take_back_all(change)
    return Reply("⏮️ " + ctx.say("The copy is back where it began."))


@routes.add(CopyButton.SEATS)
async def show_seats(ctx: Context) -> Reply:
    table = await _own_copy(ctx)
    members = table.row.members
    menu = tuple(
        Option(members[seat].name, str(seat), selected=bool(members[seat].computer))
        for seat in table.loaded.in_play()
    )
    select = Select(
        ctx.say("The computer plays…"), set_seats.custom_id(table.ref()), menu, several=True
    )
    text = ctx.say("Tick the seats that the computer is to play. You move for the others.")
    return Reply(text, [(select,)])


@routes.add("copy.set-seats")
async def set_seats(ctx: Context) -> None:
    async with changing(ctx, (await _own_copy(ctx)).row) as change:
        copies.hand_to_computer(change, ctx.selected_numbers)


def _ask_before_replacing(say: Language, real: Table, old: Table, number: int) -> Panel:
    anew = try_it_out.custom_id(ControlRef(real.id, real.epoch), number, True)
    buttons = (
        Button(say("Replace it"), anew, "primary"),
        Button(say("Open that copy"), TableButton.MY_MOVE.custom_id(ControlRef(old.id, old.epoch))),
    )
    text = say(
        "You have made moves in an earlier copy of {table}. A new one replaces it.",
        table=bold(real.name),
    )
    return Panel([Part(f"🧪 {text}", [buttons])])


async def _own_copy(ctx: Context) -> TableContext[Any, Any]:
    if not (table := await any_game.as_spectator(ctx)).row.copy_of:
        raise Refused("That is for a copy of a game, which **Try it out** opens.")
    return table
