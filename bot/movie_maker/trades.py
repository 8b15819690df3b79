"""Making a trade offer, on a private panel or in one command."""

from dataclasses import replace
from itertools import islice

import discord
from discord import app_commands

from bot.handlers.autocomplete import Suggestions
from bot.handlers.confirmation import dismiss
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed, TypedList
from bot.messages.controls import Button, Form, Option, Reply, Row, Select, TextField, in_selects
from bot.messages.text import clip
from bot.movie_maker import effects, fair_deals, goods, offer_notes, summaries
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete, command, page
from engine.core import Refused, Seat
from engine.core.money import brief
from engine.core.phrases import phrase, sentences
from engine.movie_maker import Goods, View, deals, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.names import describe
from engine.movie_maker.state import NOTHING, Producer

routes = Routes()

_DEALS_IN_PANEL = 3

# Every control of the panel carries the whole draft offer, so the panel sends what it shows and
# survives a restart. In order: recipient, goods given, goods wanted, cash, and the offer countered.
Packed = tuple[int, int, int, int, int]


def _pack(table: TableView, draft: do.Propose) -> Packed:
    give, get = (goods.pack(table.view.edition, side) for side in (draft.give, draft.get))
    return draft.to, give, get, draft.cash, draft.counters or 0


def _unpack(table: TableContext, *packed: int) -> do.Propose:
    to, give, get, cash, counters = packed
    edition = table.view.edition
    _check_partner(table, to)
    return do.Propose(
        to, goods.unpack(edition, give), goods.unpack(edition, get), cash, counters or None
    )


def _check_partner(table: TableContext, seat: Seat | None) -> Seat:
    if seat is None or seat not in (partner.seat for partner in _partners(table)):
        raise Refused("Trade with one of the other producers who are still in this game.")
    return seat


def _partners(table: TableContext) -> list[Producer]:
    return [
        producer for producer in table.view.position.after(table.view.me.seat) if not producer.out
    ]


def offer_panel(table: TableContext, draft: do.Propose) -> Reply:
    edition, position, me = table.view.edition, table.view.position, table.view.me
    ref, packed = table.ref(draft.counters), _pack(table, draft)
    partner = table.name(draft.to)
    lines = [
        table.say("### Counter-offer to {player}", player=partner)
        if draft.counters
        else table.say("### Offer to {player}", player=partner)
    ]
    lines.append(
        table.say("You give {goods}", goods=goods.with_face_value(edition, draft.give, draft.cash))
    )
    lines.append(
        table.say("You get {goods}", goods=goods.with_face_value(edition, draft.get, -draft.cash))
    )
    rows: list[Row] = []
    sides = (
        (table.say("You give…"), me.seat, draft.give),
        (table.say("You get…"), draft.to, draft.get),
    )
    for side, (placeholder, seat, chosen) in enumerate(sides):
        menu = goods.options(table, holdings.tradable(position, seat), chosen)
        for number, options in enumerate(in_selects(menu)[:2]):
            custom_id = select_goods.custom_id(ref, side, number, *packed)
            rows.append((Select(placeholder, custom_id, options, several=True),))
    if ready := bool(draft.give or draft.get):
        lines += effects.of_deal(table, me.seat, draft.to, draft.give, draft.get)
        lines += fair_deals.offer_lines(table, draft)
    theirs, free = position.producers[draft.to].cash, holdings.spendable(table.view)
    if draft.cash > free:
        lines.append(table.say("You cannot afford that. **Cash…** changes it."))
        ready = False
    cash = phrase(
        "-# You have {free} to spend, and they have {theirs}.",
        free=brief(free),
        theirs=brief(theirs),
    )
    lines.append(table.say(sentences(cash, summaries.needs_text(table.view, me.seat))))
    buttons = (
        Button(table.say("Cash…"), ask_cash.custom_id(ref, *packed), "primary"),
        Button(
            table.say("Send offer"), send.custom_id(ref, *packed), "success", disabled=not ready
        ),
        Button(table.say("With a note…"), ask_note.custom_id(ref, *packed), disabled=not ready),
        Button(table.say("Cancel"), dismiss.custom_id(ref)),
    )
    return Reply("\n".join(lines), [*rows, buttons])


def suggested_deals(table: TableView, view: View) -> tuple[list[str], tuple[Row, ...]]:
    """Who can spare what the view's seat needs, with a row of buttons for each deal."""
    shown = [
        deal_row(table, view, deal) for deal in islice(deals.suggestions(view), _DEALS_IN_PANEL)
    ]
    return [line for line, _ in shown], tuple(row for _, row in shown)


def deal_row(table: TableView, view: View, deal: deals.Deal) -> tuple[str, Row]:
    """A line about the spare, and buttons that open each way to ask for it, ready to send."""
    edition, owner, buttons = view.edition, clip(table.row.names[deal.owner], 16), []
    for draft in filter(None, (deal.for_cash, deal.swap)):
        terms = describe(edition, draft.give) if draft.give else brief(draft.cash)
        label = table.say(
            "{terms} for {goods}: ask {owner}…",
            terms=terms,
            goods=describe(edition, deal.spare),
            owner=owner,
        )
        buttons.append(draft_button(table, view.me.seat, draft, label))
    spare = goods.with_card_kinds(edition, deal.spare)
    who = table.name(deal.owner)
    if deal.completes_film:
        return table.say(
            "-# 🤝 {player} could spare {goods} to finish your film.", player=who, goods=spare
        ), tuple(buttons)
    return table.say("-# 🤝 {player} could spare {goods}.", player=who, goods=spare), tuple(buttons)


def draft_button(table: TableView, maker: Seat, draft: do.Propose, label: str) -> Button:
    custom_id = open_deal.custom_id(table.ref(), maker, *_pack(table, draft)[:4])
    return Button(label, custom_id, emoji="🤝", seats=(maker,))


@routes.add("mm.deal")
@page
def open_deal(table: TableContext, maker: int, to: int, give: int, get: int, cash: int) -> Reply:
    if maker != table.seat:
        raise Refused("That deal was suggested for another producer. **Trade** shows yours.")
    draft = _unpack(table, to, give, get, cash, 0)
    for seat, side in ((maker, draft.give), (to, draft.get)):
        holdings.check_holds(table.view, seat, side, holdings.tradable(table.view.position, seat))
    # A public prompt suggests its price without knowing of the player's secret bids.
    return offer_panel(table, replace(draft, cash=min(cash, holdings.spendable(table.view))))


@routes.add("mm.trade")
@page
def choose_partner(table: TableContext) -> Reply:
    partners = _partners(table)
    if not any(producer.goods for producer in (table.view.me, *partners)):
        raise Refused("Nobody has anything to trade yet.")
    lines, rows = suggested_deals(table, table.view)
    if len(partners) == 1 and not lines:
        return offer_panel(table, do.Propose(partners[0].seat))
    options = tuple(
        Option(
            table.row.names[partner.seat],
            str(partner.seat),
            table.say(describe(table.view.edition, partner.goods, partner.cash)),
        )
        for partner in partners
    )
    text = "\n".join([table.say(summaries.needs_text(table.view, table.view.me.seat)), *lines])
    select = Select(table.say("Trade with…"), open_offer_panel.custom_id(table.ref()), options)
    return Reply(text, [*rows, (select,)])


@routes.add("mm.partner")
@page
def open_offer_panel(table: TableContext) -> Reply:
    return offer_panel(
        table, do.Propose(_check_partner(table, next(iter(table.ctx.selected_numbers), None)))
    )


@routes.add("mm.tick")
@page
def select_goods(
    table: TableContext,
    side: int,
    select: int,
    to: int,
    give: int,
    get: int,
    cash: int,
    counters: int,
) -> Reply:
    edition, draft = table.view.edition, _unpack(table, to, give, get, cash, counters)
    seat, chosen = (draft.to, draft.get) if side else (table.view.me.seat, draft.give)
    selects = in_selects(goods.options(table, holdings.tradable(table.view.position, seat), chosen))
    kept = (
        int(option.value)
        for number, options in enumerate(selects)
        for option in options
        if option.selected and number != select
    )
    chosen = goods.from_selected(edition, dict.fromkeys([*kept, *table.ctx.selected_numbers]))
    return offer_panel(table, replace(draft, get=chosen) if side else replace(draft, give=chosen))


@routes.add("mm.cash-form", FirstResponse.MODAL)
async def ask_cash(ctx: Context, to: int, give: int, get: int, cash: int, counters: int) -> Form:
    table = await as_player(ctx)
    hint = table.say("Like 150k, or leave it empty")
    fields = [
        TextField(
            name, label, hint, table.say(brief(amount)) if amount > 0 else None, required=False
        )
        for name, label, amount in (
            ("pay", table.say("You pay"), cash),
            ("ask", table.say("Or they pay you"), -cash),
        )
    ]
    custom_id = set_cash.custom_id(table.ref(counters or None), to, give, get, counters)
    return Form(table.say("Cash in this deal"), custom_id, fields)


@routes.add("mm.cash")
@page
def set_cash(table: TableContext, to: int, give: int, get: int, counters: int) -> Reply:
    pay, ask = (table.ctx.read_amount(table.ctx.field(name) or "0") for name in ("pay", "ask"))
    return offer_panel(table, _unpack(table, to, give, get, _net_cash(pay, ask), counters))


@routes.add("mm.send")
async def send(
    ctx: Context, to: int, give: int, get: int, cash: int, counters: int
) -> Reply | None:
    table = await as_player(ctx)
    draft = _unpack(table, to, give, get, cash, counters)
    return await offer_notes.propose(table, draft, ctx.typed.get("note"))


@routes.add("mm.note", FirstResponse.MODAL)
async def ask_note(ctx: Context, to: int, give: int, get: int, cash: int, counters: int) -> Form:
    table = await as_player(ctx)
    await table.check(_unpack(table, to, give, get, cash, counters))
    ref = table.ref(counters or None)
    return offer_notes.form(table.say, send.custom_id(ref, to, give, get, cash, counters))


def _net_cash(pay: int, ask: int) -> int:
    if pay and ask:
        raise Refused("Put cash on one side of the deal only.")
    return pay - ask


async def propose_typed(
    table: TableContext, draft: do.Propose, give: str | None, get: str | None, note: str | None
) -> Reply | None:
    """Send the offer if both sides were typed. Otherwise open it in the offer panel."""
    position, sides = table.view.position, []
    for seat, typed, kept in (
        (table.view.me.seat, give, (draft.give, max(0, draft.cash))),
        (draft.to, get, (draft.get, max(0, -draft.cash))),
    ):
        held = holdings.tradable(position, seat)
        sides.append(goods.read_bundle(table, typed, held) if typed else kept)
        holdings.check_holds(table.view, seat, sides[-1][0], held)
    (given, pay), (got, ask) = sides
    if give and get:
        draft = replace(draft, give=given, get=got, cash=_net_cash(pay, ask))
        return await offer_notes.propose(table, draft, note)
    if note:
        raise Refused(offer_notes.NEEDS_BOTH_SIDES)
    draft = replace(draft, give=given, get=got, cash=pay - ask)
    return await table.think(lambda: offer_panel(table, draft))


@autocomplete
def suggest_own_goods(table: TableContext, typed: str) -> Suggestions:
    tradable = holdings.tradable(table.view.position, table.view.me.seat)
    return goods.suggest_bundle(table, tradable, typed)


@autocomplete
def suggest_their_goods(table: TableContext, typed: str) -> Suggestions:
    named = table.ctx.interaction.namespace.player
    seat = table.row.seat_of(named.id) if named else None
    partners = (partner.seat for partner in _partners(table) if seat in (None, partner.seat))
    theirs: Goods = sum(
        (holdings.tradable(table.view.position, partner) for partner in partners), NOTHING
    )
    return goods.suggest_bundle(table, theirs, typed)


GIVE_HELP = "What you give. Join things with +, like: Turk Logan + 1 location + 50k"
GET_HELP = "What you want for it: cards, locations, companies or cash"


@command(
    "trade",
    "offer a deal to another producer",
    player="Who to trade with",
    give=GIVE_HELP,
    get=GET_HELP,
    note=offer_notes.HELP,
)
@app_commands.autocomplete(give=suggest_own_goods, get=suggest_their_goods)
async def trade_command(
    ctx: Context,
    player: discord.User | None = None,
    give: TypedList | None = None,
    get: TypedList | None = None,
    note: Typed | None = None,
) -> Reply | None:
    table = await as_player(ctx)
    if player is None and not (give or get or note):
        return await choose_partner(ctx)
    if player is None:
        raise Refused("Say who the offer is for, with `player`.")
    partner = _check_partner(table, table.row.seat_of(player.id))
    return await propose_typed(table, do.Propose(partner), give, get, note)


commands = [trade_command]
