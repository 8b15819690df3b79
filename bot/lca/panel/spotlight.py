"""The panel's form for whom the scene waits for."""

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca.context import TableContext, as_gm, plain_name
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.overview import after_move
from bot.messages.controls import Form, Option, Reply, SelectField, in_selects
from engine.core import Seat
from engine.lca import actions as do
from engine.lca.legality import check_spotlight_can_move

routes = Routes()


def _option(table: TableContext, seat: Seat) -> Option:
    film = table.view.film
    roles = (plain_name(table, one.id) for one in film.cast if film.player_of(one.id) == seat)
    is_in = film.in_scene is None or seat in film.in_scene
    return Option(table.row.names[seat], str(seat), ", ".join(roles), is_in)


def _menus(table: TableContext) -> dict[str, tuple[Option, ...]]:
    options = [_option(table, seat) for seat in table.view.film.players]
    return {f"players{number}": menu for number, menu in enumerate(in_selects(options))}


@routes.add(PanelButton.SPOTLIGHT, FirstResponse.MODAL)
async def ask_players(ctx: Context) -> Form:
    table, say = await as_gm(ctx), ctx.say
    check_spotlight_can_move(table.view)
    fields = [
        SelectField(name, say("Whom this scene waits for"), menu, True, required=False)
        for name, menu in _menus(table).items()
    ]
    return Form(say("The spotlight"), move_spotlight.custom_id(table.single_use_ref()), fields)


@routes.add("lca.spotlight")
async def move_spotlight(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    picked = {value for name in _menus(table) for value in ctx.picked(name)}
    seats = tuple(seat for seat in table.view.film.players if str(seat) in picked)
    return await after_move(table, await table.play(do.Spotlight(seats)))
