"""Accepting, declining, countering and withdrawing trade offers."""

from collections.abc import Callable
from typing import Any

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed, TypedList
from bot.messages.controls import Button, Prompt, Reply, Row
from bot.movie_maker import effects, estimates, goods, offer_notes, trades
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete
from engine.core import Refused
from engine.core.phrases import phrase
from engine.movie_maker import actions as do
from engine.movie_maker.names import describe
from engine.movie_maker.state import Offer

routes = Routes()


def offer_prompt(table: TableView, offer: Offer) -> Prompt:
    position = table.view.position
    if offer.accepted:
        first = table.name(position.turn)
        if position.turn in (offer.maker, offer.recipient):
            return Prompt(
                table.say("The deal closes once {player} has given up a card.", player=first)
            )
        return Prompt(
            table.say(
                "{player} has first right to deal, so this closes after their offer or turn.",
                player=first,
            )
        )
    lines = [
        table.say(
            "{recipient}, {maker} has an offer.",
            recipient=table.mention(offer.recipient),
            maker=table.name(offer.maker),
        ),
        *deal_lines(table, offer),
    ]
    take_back = Button(
        table.say("Withdraw"),
        withdraw.custom_id(table.ref(offer.id), offer.id),
        seats=(offer.maker,),
    )
    return Prompt("\n".join(lines), ((*answer_buttons(table, offer), take_back),))


def in_one_line(table: TableView, offer: Offer) -> str:
    """An offer, for a recipient who has already been shown it in full."""
    edition = table.view.edition
    gets, gives = (describe(edition, *side[1:]) for side in offer.sides())
    return table.say(
        "🤝 {maker} offers you {gets} for {gives}.",
        maker=table.name(offer.maker),
        gets=gets,
        gives=gives,
    )


def answer_buttons(table: TableView, offer: Offer) -> Row:
    ref = table.ref(offer.id)
    return (
        Button(table.say("Accept"), ask_to_accept.custom_id(ref, offer.id), "success"),
        Button(table.say("Decline"), decline.custom_id(ref, offer.id), "danger"),
        Button(
            table.say("Counter", context="make a counter-offer"),
            counter.custom_id(ref, offer.id),
            "primary",
        ),
    )


def deal_lines(table: TableView, offer: Offer) -> list[str]:
    """The deal as its recipient sees it."""
    edition = table.view.edition
    gets, gives = (goods.with_face_value(edition, *side[1:]) for side in offer.sides())
    terms = (table.say("You get {goods}", goods=gets), table.say("You give {goods}", goods=gives))
    return [*(f"- {line}" for line in terms), *effects.of_offer(table, offer)]


@routes.add("mm.accept-ask")
async def ask_to_accept(ctx: Context, offer_id: int) -> Reply:
    table = await as_player(ctx)
    await table.check(do.Accept(offer_id))
    offer, ref = table.view.position.offer(offer_id), table.ref(offer_id)
    terms = await table.think(lambda: deal_lines(table, offer) + estimates.of_offer(table, offer))
    question = "\n".join(
        [table.say("Accept this deal with {maker}?", maker=table.name(offer.maker)), *terms]
    )
    return confirmation(
        table.say, question, table.say("Accept the deal"), accept.custom_id(ref, offer_id), ref
    )


@routes.add("mm.accept")
async def accept(ctx: Context, offer_id: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Accept(offer_id), confirmed=True)


@routes.add("mm.reject")
async def decline(ctx: Context, offer_id: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Reject(offer_id))


@routes.add("mm.withdraw")
async def withdraw(ctx: Context, offer_id: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Withdraw(offer_id))


@routes.add("mm.counter")
async def counter(ctx: Context, offer_id: int) -> Reply:
    table = await as_player(ctx)
    draft = await _reversed_offer(table, offer_id)
    return await table.think(lambda: trades.offer_panel(table, draft))


async def _reversed_offer(table: TableContext, offer_id: int) -> do.Propose:
    await table.check(do.Reject(offer_id))
    offer = table.view.position.offer(offer_id)
    return do.Propose(offer.maker, offer.get, offer.give, -offer.cash, counters=offer.id)


def _open_offers(table: TableContext, *, mine: bool) -> dict[str, str]:
    """A label for each open offer to the user (or, if `mine`, from them), by its id."""
    labels = {}
    for offer in table.view.position.offers:
        if not offer.accepted and table.seat == (offer.maker if mine else offer.recipient):
            gives, gets = (describe(table.view.edition, *side[1:]) for side in offer.sides())
            other = table.row.names[offer.recipient if mine else offer.maker]
            terms = (
                table.say("to {player}: {gives} for {gets}", player=other, gives=gives, gets=gets)
                if mine
                else table.say(
                    "from {player}: {gives} for {gets}", player=other, gives=gives, gets=gets
                )
            )
            labels[str(offer.id)] = f"{offer.id} ({terms})"
    return labels


async def _find_offer(ctx: Context, typed: str | None, *, mine: bool = False) -> int:
    numbers = list(_open_offers(await as_player(ctx), mine=mine))
    if not numbers:
        raise Refused(
            phrase("You have no offer open.")
            if mine
            else phrase("No offer is waiting for your answer.")
        )
    matches = [number for number in numbers if not typed or typed.split()[:1] == [number]]
    if len(matches) != 1:
        raise Refused("Pick one of your open offers from the list under `offer`.")
    return int(matches[0])


def _offer_option(*, mine: bool = False) -> Callable[[Any], Any]:
    def offers(table: TableContext, typed: str) -> Suggestions:
        return suggest(typed, _open_offers(table, mine=mine))

    describe = app_commands.describe(offer="Which offer, if there are several")
    return lambda callback: describe(
        app_commands.autocomplete(offer=autocomplete(offers))(callback)
    )


group = app_commands.Group(name="offer", description="Movie Maker: answer offers", guild_only=True)
offer_command = CommandDecorator("Movie Maker", group)


@offer_command("accept", "accept an offer", confirm="Accept without being asked again")
@_offer_option()
async def accept_command(
    ctx: Context, offer: Typed | None = None, confirm: bool = False
) -> Reply | None:
    return await (accept if confirm else ask_to_accept)(ctx, await _find_offer(ctx, offer))


@offer_command("decline", "decline an offer")
@_offer_option()
async def decline_command(ctx: Context, offer: Typed | None = None) -> Reply | None:
    return await decline(ctx, await _find_offer(ctx, offer))


@offer_command(
    "counter",
    "answer an offer with one of your own",
    give=trades.GIVE_HELP,
    get=trades.GET_HELP,
    note=offer_notes.HELP,
)
@app_commands.autocomplete(give=trades.suggest_own_goods, get=trades.suggest_their_goods)
@_offer_option()
async def counter_command(
    ctx: Context,
    give: TypedList | None = None,
    get: TypedList | None = None,
    offer: Typed | None = None,
    note: Typed | None = None,
) -> Reply | None:
    table = await as_player(ctx)
    return await trades.propose_typed(
        table, await _reversed_offer(table, await _find_offer(ctx, offer)), give, get, note
    )


@offer_command("withdraw", "take back an offer that you made")
@_offer_option(mine=True)
async def withdraw_command(ctx: Context, offer: Typed | None = None) -> Reply | None:
    return await withdraw(ctx, await _find_offer(ctx, offer, mine=True))


commands = [group]
