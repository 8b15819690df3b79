"""Putting an offer together, in the private builder or in one command."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.movie_maker import advice, goods
from bot.movie_maker.table import Sitting, command, completes, sit
from bot.ui.amounts import read_amount
from bot.ui.choices import Suggestions, TypedList
from bot.ui.confirm import dismiss
from bot.ui.controls import Blank, Button, Form, Option, Reply, Row, Select, in_selects
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit, slash
from engine.core import Refused, Seat
from engine.core.words import brief
from engine.movie_maker import Goods, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.state import NOTHING, Producer

routes = Routes()

# The draft rides in every control of the builder: what a panel shows is what it sends, and it
# survives a restart. These are its recipient, what it gives and gets, cash, and what it counters.
Packed = tuple[int, int, int, int, int]


def _pack(at: Sitting, draft: do.Propose) -> Packed:
    give, get = (goods.pack(at.view.edition, side) for side in (draft.give, draft.get))
    return draft.to, give, get, draft.cash, draft.counters or 0


def _unpack(at: Sitting, *packed: int) -> do.Propose:
    to, give, get, cash, counters = packed
    edition = at.view.edition
    _check_partner(at, to)
    return do.Propose(
        to, goods.unpack(edition, give), goods.unpack(edition, get), cash, counters or None
    )


def _check_partner(at: Sitting, seat: Seat | None) -> Seat:
    if seat is None or seat not in (one.seat for one in _partners(at)):
        raise Refused("Trade with one of the other producers who are still in this game.")
    return seat


def _partners(at: Sitting) -> list[Producer]:
    return [one for one in at.view.position.after(at.view.me.seat) if not one.out]


def builder(at: Sitting, draft: do.Propose) -> Reply:
    edition, position, me = at.view.edition, at.view.position, at.view.me
    anchor, packed = at.anchor(draft.counters), _pack(at, draft)
    lines = [f"### {'Counter-offer' if draft.counters else 'Offer'} to {at.name(draft.to)}"]
    rows: list[Row] = []
    for side, (verb, seat, chosen, cash) in enumerate(
        (("give", me.seat, draft.give, draft.cash), ("get", draft.to, draft.get, -draft.cash))
    ):
        lines.append(f"You {verb} {goods.valued(edition, chosen, cash)}")
        menu = goods.options(edition, holdings.tradable(position, seat), chosen)
        rows += (
            (Select(f"You {verb}…", tick.at(anchor, side, page, *packed), options, several=True),)
            for page, options in enumerate(in_selects(menu)[:2])
        )
    theirs = position.producers[draft.to].cash
    lines.append(
        f"-# You have {brief(holdings.spendable(at.view))} to spend, "
        f"and they have {brief(theirs)}. {advice.needs(at.view, me.seat)}"
    )
    ready = bool(draft.give or draft.get)
    rows.append(
        (
            Button("Cash…", ask_cash.at(anchor, *packed), "primary"),
            Button("Send offer", send.at(anchor, *packed), "success", disabled=not ready),
            Button("Cancel", dismiss.at(anchor)),
        )
    )
    return Reply("\n".join(lines), rows)


@routes.add("mm.trade")
async def choose_partner(visit: Visit) -> Reply:
    at = await sit(visit)
    partners = _partners(at)
    if not any(one.goods for one in (at.view.me, *partners)):
        raise Refused("Nobody has anything to trade yet.")
    if len(partners) == 1:
        return builder(at, do.Propose(partners[0].seat))
    options = tuple(
        Option(
            at.table.names[one.seat],
            str(one.seat),
            holdings.describe(at.view.edition, one.goods, one.cash),
        )
        for one in partners
    )
    text = "\n".join([advice.needs(at.view, at.view.me.seat), *advice.spares(at, at.view.me.seat)])
    return Reply(text, [(Select("Trade with…", open_builder.at(at.anchor()), options),)])


@routes.add("mm.partner")
async def open_builder(visit: Visit) -> Reply:
    at = await sit(visit)
    return builder(at, do.Propose(_check_partner(at, next(iter(visit.numbers), None))))


@routes.add("mm.tick")
async def tick(
    visit: Visit, side: int, page: int, to: int, give: int, get: int, cash: int, counters: int
) -> Reply:
    at = await sit(visit)
    edition, draft = at.view.edition, _unpack(at, to, give, get, cash, counters)
    seat, chosen = (draft.to, draft.get) if side else (at.view.me.seat, draft.give)
    selects = in_selects(goods.options(edition, holdings.tradable(at.view.position, seat), chosen))
    kept = (
        int(option.value)
        for number, options in enumerate(selects)
        for option in options
        if option.selected and number != page
    )
    chosen = goods.ticked(edition, dict.fromkeys([*kept, *visit.numbers]))
    return builder(at, replace(draft, get=chosen) if side else replace(draft, give=chosen))


@routes.add("mm.cash-form", First.MODAL)
async def ask_cash(visit: Visit, to: int, give: int, get: int, cash: int, counters: int) -> Form:
    at = await sit(visit)
    blanks = [
        Blank(
            name,
            label,
            "Like 150k, or leave it empty",
            brief(amount) if amount > 0 else None,
            False,
        )
        for name, label, amount in (("pay", "You pay", cash), ("ask", "Or they pay you", -cash))
    ]
    custom_id = set_cash.at(at.anchor(counters or None), to, give, get, counters)
    return Form("Cash in this deal", custom_id, blanks)


@routes.add("mm.cash")
async def set_cash(visit: Visit, to: int, give: int, get: int, counters: int) -> Reply:
    at = await sit(visit)
    pay, ask = (read_amount(visit.written(blank) or "0") for blank in ("pay", "ask"))
    return builder(at, _unpack(at, to, give, get, _net(pay, ask), counters))


@routes.add("mm.send")
async def send(
    visit: Visit, to: int, give: int, get: int, cash: int, counters: int
) -> Reply | None:
    at = await sit(visit)
    return await at.play(_unpack(at, to, give, get, cash, counters))


def _net(pay: int, ask: int) -> int:
    if pay and ask:
        raise Refused("Put cash on one side of the deal only.")
    return pay - ask


async def propose_typed(
    at: Sitting, draft: do.Propose, give: str | None, get: str | None
) -> Reply | None:
    """Send a deal whose two sides are both typed. Anything less opens in the builder."""
    edition, position = at.view.edition, at.view.position
    sides = []
    for seat, typed, kept in (
        (at.view.me.seat, give, (draft.give, max(0, draft.cash))),
        (draft.to, get, (draft.get, max(0, -draft.cash))),
    ):
        held = holdings.tradable(position, seat)
        sides.append(goods.read_bundle(edition, typed, held) if typed else kept)
        holdings.check_holds(at.view, seat, sides[-1][0], held)
    (given, pay), (got, ask) = sides
    if give and get:
        return await at.play(replace(draft, give=given, get=got, cash=_net(pay, ask)))
    return builder(at, replace(draft, give=given, get=got, cash=pay - ask))


@completes
def own_goods(at: Sitting, typed: str) -> Suggestions:
    mine = holdings.tradable(at.view.position, at.view.me.seat)
    return goods.suggest_bundle(at.view.edition, mine, typed)


@completes
def their_goods(at: Sitting, typed: str) -> Suggestions:
    named = at.visit.interaction.namespace.player
    seat = at.table.seat_of(named.id) if named else None
    partners = (one.seat for one in _partners(at) if seat in (None, one.seat))
    theirs: Goods = sum((holdings.tradable(at.view.position, one) for one in partners), NOTHING)
    return goods.suggest_bundle(at.view.edition, theirs, typed)


GIVE = "What you give. Join things with +, like: Turk Logan + 1 location + 50k"
GET = "What you want for it: cards, locations, companies or cash"


@command("trade", "offer a deal to another producer")
@app_commands.describe(player="Who to trade with", give=GIVE, get=GET)
@app_commands.autocomplete(give=own_goods, get=their_goods)
@slash
async def trade_command(
    visit: Visit,
    player: discord.User | None = None,
    give: TypedList | None = None,
    get: TypedList | None = None,
) -> Reply | None:
    at = await sit(visit)
    if player is None and not give and not get:
        return await choose_partner(visit)
    if player is None:
        raise Refused("Say who the offer is for, with `player`.")
    partner = _check_partner(at, at.table.seat_of(player.id))
    return await propose_typed(at, do.Propose(partner), give, get)


commands = [trade_command]
