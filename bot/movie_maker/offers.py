"""Answering offers."""

from collections.abc import Callable
from typing import Any

from discord import app_commands

from bot.movie_maker import goods, trades
from bot.movie_maker.table import Sitting, Stage, completes, sit
from bot.ui.choices import Suggestions, Typed, TypedList, suggest
from bot.ui.confirm import confirmation
from bot.ui.controls import Button, Prompt, Reply
from bot.ui.routes import Routes
from bot.ui.visit import Visit, slash
from engine.core import Refused
from engine.movie_maker import actions as do
from engine.movie_maker import holdings
from engine.movie_maker.casts import best_cast
from engine.movie_maker.state import Offer

routes = Routes()


def offer_prompt(stage: Stage, offer: Offer) -> Prompt:
    edition, position = stage.view.edition, stage.view.position
    if offer.accepted:
        first = stage.name(position.turn)
        if position.turn in (offer.maker, offer.recipient):
            return Prompt(f"The deal closes once {first} has given up a card.")
        return Prompt(f"{first} has first right to deal, so this closes after their offer or turn.")
    lines = [
        f"{stage.call(offer.recipient)}, {stage.name(offer.maker)} awaits your answer.",
        *_sides(stage, offer),
    ]
    for (seat, handed, _), (_, gained, _) in zip(offer.sides(), offer.sides()[::-1], strict=True):
        held = position.producers[seat].goods
        if not best_cast(edition, held) and best_cast(edition, held - handed + gained):
            lines.append(f"It would let {stage.name(seat)} make a film.")
    anchor = stage.anchor(offer.id)
    row = (
        Button("Accept", ask_to_accept.at(anchor, offer.id), "success"),
        Button("Decline", decline.at(anchor, offer.id), "danger"),
        Button("Counter", counter.at(anchor, offer.id), "primary"),
        Button("Withdraw", withdraw.at(anchor, offer.id)),
    )
    return Prompt("\n".join(lines), (row,))


def _sides(stage: Stage, offer: Offer) -> list[str]:
    """The deal as its recipient sees it."""
    edition = stage.view.edition
    return [
        f"- You {verb} {goods.valued(edition, things, cash)}"
        for verb, (_, things, cash) in zip(("get", "give"), offer.sides(), strict=True)
    ]


@routes.add("mm.accept-ask")
async def ask_to_accept(visit: Visit, offer_id: int) -> Reply:
    at = await sit(visit)
    at.check(do.Accept(offer_id))
    offer, anchor = at.view.position.offer(offer_id), at.anchor(offer_id)
    question = "\n".join([f"Accept this deal with {at.name(offer.maker)}?", *_sides(at, offer)])
    return confirmation(question, "Accept the deal", accept.at(anchor, offer_id), anchor)


@routes.add("mm.accept")
async def accept(visit: Visit, offer_id: int) -> Reply | None:
    return await (await sit(visit)).play(do.Accept(offer_id))


@routes.add("mm.reject")
async def decline(visit: Visit, offer_id: int) -> Reply | None:
    return await (await sit(visit)).play(do.Reject(offer_id))


@routes.add("mm.withdraw")
async def withdraw(visit: Visit, offer_id: int) -> Reply | None:
    return await (await sit(visit)).play(do.Withdraw(offer_id))


@routes.add("mm.counter")
async def counter(visit: Visit, offer_id: int) -> Reply:
    at = await sit(visit)
    return trades.builder(at, _turned_round(at, offer_id))


def _turned_round(at: Sitting, offer_id: int) -> do.Propose:
    at.check(do.Reject(offer_id))
    offer = at.view.position.offer(offer_id)
    return do.Propose(offer.maker, offer.get, offer.give, -offer.cash, counters=offer.id)


def _open_offers(at: Sitting, *, mine: bool) -> dict[str, str]:
    """A label for each offer made by the visitor or to them, by its number."""
    labels = {}
    for offer in at.view.position.offers:
        if not offer.accepted and at.seat == (offer.maker if mine else offer.recipient):
            gives, gets = (holdings.describe(at.view.edition, *side[1:]) for side in offer.sides())
            party = (
                f"to {at.table.names[offer.recipient]}"
                if mine
                else f"from {at.table.names[offer.maker]}"
            )
            labels[str(offer.id)] = f"{offer.id} ({party}: {gives} for {gets})"
    return labels


async def _which(visit: Visit, typed: str | None, *, mine: bool = False) -> int:
    numbers = list(_open_offers(await sit(visit), mine=mine))
    if not numbers:
        raise Refused("You have no offer open." if mine else "No offer is waiting for your answer.")
    meant = [one for one in numbers if not typed or typed.split()[:1] == [one]]
    if len(meant) != 1:
        raise Refused("Pick one of your open offers from the list under `offer`.")
    return int(meant[0])


def _offer_option(*, mine: bool = False) -> Callable[[Any], Any]:
    def offers(at: Sitting, typed: str) -> Suggestions:
        return suggest(typed, _open_offers(at, mine=mine))

    describe = app_commands.describe(offer="Which offer, if there are several")
    return lambda callback: describe(app_commands.autocomplete(offer=completes(offers))(callback))


group = app_commands.Group(name="offer", description="Movie Maker: answer offers", guild_only=True)


@group.command(name="accept", description="Movie Maker: accept an offer")
@app_commands.describe(confirm="Accept without being asked again")
@_offer_option()
@slash
async def accept_command(
    visit: Visit, offer: Typed | None = None, confirm: bool = False
) -> Reply | None:
    return await (accept if confirm else ask_to_accept)(visit, await _which(visit, offer))


@group.command(name="decline", description="Movie Maker: decline an offer")
@_offer_option()
@slash
async def decline_command(visit: Visit, offer: Typed | None = None) -> Reply | None:
    return await decline(visit, await _which(visit, offer))


@group.command(name="counter", description="Movie Maker: answer an offer with one of your own")
@app_commands.describe(give=trades.GIVE, get=trades.GET)
@app_commands.autocomplete(give=trades.own_goods, get=trades.their_goods)
@_offer_option()
@slash
async def counter_command(
    visit: Visit,
    give: TypedList | None = None,
    get: TypedList | None = None,
    offer: Typed | None = None,
) -> Reply | None:
    at = await sit(visit)
    return await trades.propose_typed(at, _turned_round(at, await _which(visit, offer)), give, get)


@group.command(name="withdraw", description="Movie Maker: take back an offer that you made")
@_offer_option(mine=True)
@slash
async def withdraw_command(visit: Visit, offer: Typed | None = None) -> Reply | None:
    return await withdraw(visit, await _which(visit, offer, mine=True))


commands = [group]
