"""The panel's page for handing the film to another GM."""

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.lca.context import TableContext, as_gm
from bot.lca.panel.buttons import PanelButton, back_button
from bot.lca.panel.overview import after_move
from bot.messages.controls import Button, Option, Reply, Select
from bot.messages.paging import page_showing, turned_to
from engine.core import Refused, Seat
from engine.lca import actions as do

routes = Routes()


def _candidates(table: TableContext) -> list[Seat]:
    return [seat for seat in table.loaded.people() if seat != table.seat]


@routes.add(PanelButton.CHAIR)
async def choose_gm(ctx: Context) -> Reply:
    table, say = await as_gm(ctx), ctx.say
    if not (seats := _candidates(table)):
        raise Refused("Nobody else is here to take the chair. They must first press **Join**.")
    chosen = next((seat for seat in ctx.selected_numbers if seat in seats), None)
    options = [Option(table.row.names[seat], str(seat), selected=seat == chosen) for seat in seats]
    shown = page_showing(say, options, turned_to(ctx.selected))
    select = Select(say("The new GM…"), choose_gm.custom_id(table.ref()), shown)
    if chosen is None:
        return Reply(say("Who takes the director's chair?"), [(select,), (back_button(table),)])
    confirm = Button(
        say("Hand over"), hand_over.custom_id(table.single_use_ref(), chosen), "danger"
    )
    question = say(
        "Make {player} the GM? They will play the supporting cast, and only they "
        "can hand the chair back.",
        player=table.name(chosen),
    )
    return Reply(question, [(select,), (confirm, back_button(table))])


@routes.add("lca.chair")
async def hand_over(ctx: Context, seat: int) -> Reply:
    table = await as_gm(ctx)
    if seat not in _candidates(table):
        raise Refused("They are no longer here. Choose somebody else.")
    return await after_move(table, await table.play(do.HandOver(seat)))
