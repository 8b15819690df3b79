"""The private panel for standing orders."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.game.parts import Preset
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import change_orders, find_table_or_practice, wrong_game
from bot.messages.controls import Button, Form, Option, Reply, Select, TextField
from bot.messages.custom_ids import ControlRef
from bot.movie_maker import orders_in_words
from bot.movie_maker.context import TableView, command
from bot.movie_maker.typed import PASS, is_pass
from bot.store import Table
from bot.tables.access import seat_of
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.orders import orders_of
from engine.core.money import brief
from engine.core.phrases import Language, Phrase, joined, phrase, sentences
from engine.movie_maker import MovieMaker
from engine.movie_maker.edition import Part
from engine.movie_maker.orders import MOST_LOCATIONS, Orders, auto_roll, routine

routes = Routes()

STORED = TypeAdapter(Orders)

PRESETS = {
    "auto-roll": Preset(
        phrase("Auto-roll"), phrase("It rolls for you."), lambda rules: auto_roll(rules.edition)
    ),
    "routine": Preset(
        phrase("Routine"),
        phrase(
            "It rolls, buys and bids by what a card is worth to you, "
            "and leaves you the close and big calls."
        ),
        lambda rules: routine(rules.edition),
        gathers=True,
    ),
}

_SWITCHES = {
    "roll": phrase("Roll for me"),
    "buy_lacking": phrase("Buy a drawn card of a kind that I lack"),
    "make_films": phrase("Make the best film as soon as I can"),
    "bid_only_lacking": phrase("Bid only for kinds that I lack"),
    "pass_unhelpful": phrase("Pass on lots that do nothing for my next two films"),
    "by_worth": phrase("Buy and bid by what a card is worth to me"),
    "pass_poor_companies": phrase("Pass companies that are not worth asking about"),
    "small_choices": phrase("Place Oscars, and choose which card to give up"),
    "stop_for_deals": phrase("Stop rolling when a deal could finish my film"),
}
# The orders that are one choice among several: each value, and how it reads.
_CHOICES: dict[str, dict[int | None, Phrase]] = {
    "locations": {None: phrase("Locations: ask me"), 0: phrase("Never buy locations")}
    | {
        number: phrase("Buy locations until I hold {number}", number=number)
        for number in range(1, MOST_LOCATIONS + 1)
    },
    "companies": {
        None: phrase("Companies: ask me"),
        True: phrase("Always buy companies"),
        False: phrase("Never buy companies"),
    },
    "pay_retake": {
        None: phrase("Retakes: ask me"),
        True: phrase("Pay for retakes"),
        False: phrase("Sit out retakes"),
    },
}
_BID_LABELS = {
    # Translators: these four are the labels of a form, so of 45 characters at most.
    Part.STORY: phrase("Bid for a story up to"),
    Part.DIRECTOR: phrase("Bid for a director up to"),
    Part.MALE_STAR: phrase("Bid for a male star up to"),
    Part.FEMALE_STAR: phrase("Bid for a female star up to"),
}


def _panel(say: Language, loaded: LoadedTable, orders: Orders) -> Reply:
    ref = ControlRef(loaded.table.id, loaded.table.epoch)
    heading = say(
        "### Your standing orders\nOnly you see these. Whatever they do not cover, you are asked."
    )
    text = say(joined("\n", [heading, *orders_in_words.describe(orders)]))
    switches = tuple(
        Option(say(label), name, selected=getattr(orders, name))
        for name, label in _SWITCHES.items()
    )
    selects = [
        Select(say("Do nothing for me"), set_switches.custom_id(ref), switches, several=True)
    ]
    for number, (name, values) in enumerate(_CHOICES.items()):
        options = tuple(
            Option(say(label), str(index), selected=getattr(orders, name) == value)
            for index, (value, label) in enumerate(values.items())
        )
        selects.append(Select(say(values[None]), set_choice.custom_id(ref, number), options))
    buttons = (
        Button(say("Bids and floor…"), ask_amounts.custom_id(ref), "primary"),
        *(
            Button(say(preset.label), apply_preset.custom_id(ref, n), emoji="⚙️")
            for n, preset in enumerate(PRESETS.values(), 1)
        ),
        Button(say("Clear"), apply_preset.custom_id(ref, 0), "danger"),
    )
    return Reply(text, [*((select,) for select in selects), buttons])


async def _find_table_row(ctx: Context) -> Table:
    """The channel's table, which must be Movie Maker's and may still be in the lobby."""
    row = await find_table_or_practice(ctx, MovieMaker.game)
    if row.game != MovieMaker.game:
        raise await wrong_game(ctx, row)
    return row


async def _edit_orders(ctx: Context, edit: Callable[[Orders], Orders]) -> Reply:
    await _find_table_row(ctx)
    return _panel(ctx.say, *await change_orders(ctx, lambda _, orders: edit(orders)))


@routes.add("mm.orders-preset")
async def apply_preset(ctx: Context, number: int) -> Reply:
    """Replace the orders with a preset, numbered from 1. Any other number clears them."""
    await _find_table_row(ctx)
    preset = dict(enumerate(PRESETS.values(), 1)).get(number)
    return _panel(
        ctx.say,
        *await change_orders(
            ctx, lambda loaded, _: preset.orders(loaded.rules) if preset else Orders()
        ),
    )


@routes.add("mm.orders-switch")
async def set_switches(ctx: Context) -> Reply:
    switches: dict[str, Any] = {name: name in ctx.selected for name in _SWITCHES}
    return await _edit_orders(ctx, lambda orders: replace(orders, **switches))


def auto_pass_buttons(table: TableView) -> list[Button]:
    """The button that gives the viewer the order to pass on unhelpful lots, unless they have it."""
    stored = table.row.members[table.view.me.seat].orders
    if stored and STORED.validate_json(stored).pass_unhelpful:
        return []
    return [
        Button(table.say("Auto-pass useless lots"), auto_pass.custom_id(table.ref()), emoji="⚙️")
    ]


@routes.add("mm.orders-pass")
async def auto_pass(ctx: Context) -> Reply:
    await _edit_orders(ctx, lambda orders: replace(orders, pass_unhelpful=True))
    text = sentences(orders_in_words.PASS_UNHELPFUL, phrase("`/orders` changes that."))
    return Reply(f"⚙️ {ctx.say(text)}")


@routes.add("mm.orders-choose")
async def set_choice(ctx: Context, number: int) -> Reply:
    name, values = list(_CHOICES.items())[number % len(_CHOICES)]
    chosen: dict[str, Any] = {name: list(values)[sum(ctx.selected_numbers) % len(values)]}
    return await _edit_orders(ctx, lambda orders: replace(orders, **chosen))


@routes.add("mm.orders-form", FirstResponse.MODAL)
async def ask_amounts(ctx: Context) -> Form:
    row = await _find_table_row(ctx)
    member = row.members[seat_of(row, ctx.user_id)]
    orders: Orders = orders_of(ctx.services.games[row.game], member)
    fields, hint = [], ctx.say("Like 150k, or {word}. Or leave it empty", word=PASS)
    for part, label in _BID_LABELS.items():
        most = orders.bids.get(part)
        typed = None if most is None else ctx.say(brief(most) if most else PASS)
        fields.append(TextField(part.name, ctx.say(label), hint, typed, required=False))
    floor = ctx.say(brief(orders.floor)) if orders.floor else None
    fields.append(
        TextField(
            "floor",
            ctx.say("Cash that orders never spend"),
            ctx.say("Like 100k"),
            floor,
            required=False,
        )
    )
    return Form(
        ctx.say("Bids and cash floor"), set_amounts.custom_id(ControlRef(row.id, row.epoch)), fields
    )


@routes.add("mm.orders-sums")
async def set_amounts(ctx: Context) -> Reply:
    typed = {part: ctx.field(part.name).lower() for part in Part}
    bids = {
        part: 0 if is_pass(text, ctx.say) else ctx.read_amount(text)
        for part, text in typed.items()
        if text
    }
    floor = ctx.read_amount(ctx.field("floor") or "0")
    return await _edit_orders(ctx, lambda orders: replace(orders, bids=bids, floor=floor))


@command(
    "orders", "let me roll, buy and bid for you", preset="Replace your orders with a ready-made set"
)
async def orders_command(
    ctx: Context, preset: Literal["auto-roll", "routine", "none"] | None = None
) -> Reply:
    if preset:
        return await apply_preset(ctx, ["none", *PRESETS].index(preset))
    return await _edit_orders(ctx, lambda orders: orders)


commands = [orders_command]
