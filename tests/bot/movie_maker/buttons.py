"""Making any Movie Maker move as a person would: by the buttons in the channel, in any language."""

from bot.movie_maker.goods import pack, pack_card
from engine.movie_maker import Goods
from engine.movie_maker import actions as do
from tests.bot.sim_server import private, routed, use
from tests.engine.movie_maker.table import EDITION

_GETTING = 1  # the side of a deal


async def despite_warning(person, result):
    """Go ahead with a purchase or a bid, if the answer to it was a warning about cash."""
    for answer in filter(None, (result.response, *result.followups)):
        for route in ("mm.buy-anyway", "mm.bid-anyway"):
            if routed(answer, route):
                return await use(person, answer, route)
    return result


async def by_buttons(server, person, action, view):
    async def tap(route, *arguments, values=None):
        return await server.use(person, route, *arguments, values=values)

    async def on_panel(result, route, *arguments, values=None):
        return await use(person, private(result), route, *arguments, values=values)

    async def price_and_send(opened, cash):
        form = await on_panel(opened, "mm.cash-form")
        amounts = {"pay": str(max(cash, 0)), "ask": str(max(-cash, 0))}
        return await on_panel(await person.submit_modal(form, amounts), "mm.send")

    async def choose_card(route, card):
        packed = pack_card(EDITION, card)
        if routed(server.last_with_route(route), route, packed):
            return await tap(route, packed)
        return await tap(route, values=[packed])

    match action:
        case do.Roll():
            prompt = server.last_with_route("mm.roll")
            return await tap("mm.roll-on" if routed(prompt, "mm.roll-on") else "mm.roll")
        case do.Buy(count):
            return await despite_warning(person, await tap("mm.buy", count))
        case do.Decline():
            return await tap("mm.decline")
        case do.Retake(pay):
            return await tap("mm.retake", pay)
        case do.GiveUp(card):
            return await choose_card("mm.give-up", card)
        case do.PlaceOscar(card):
            return await choose_card("mm.oscar", card)
        case do.Bid(auction, amount, maximum):
            extra = {"maximum": str(maximum)} if maximum else {}
            form = await tap("mm.bid-form", auction)
            sent = await person.submit_modal(form, {"amount": str(amount), **extra})
            return await despite_warning(person, sent)
        case do.Pass(auction):
            return await tap("mm.pass", auction)
        case do.Propose(counters=None):
            opened = await on_panel(await tap("mm.trade"), "mm.partner", values=[action.to])
            wanted = [pack_card(EDITION, action.get.cards[0])]
            ticked = await on_panel(opened, "mm.tick", _GETTING, values=wanted)
            return await price_and_send(ticked, action.cash)
        case do.Propose(counters=offer):
            return await price_and_send(await tap("mm.counter", offer), action.cash)
        case do.Accept(offer):
            return await on_panel(await tap("mm.accept-ask", offer), "mm.accept")
        case do.Reject(offer):
            return await tap("mm.reject", offer)
        case do.MakeFilm() if view.position.turn != view.seat:
            return await on_panel(await tap("game.my-move"), "mm.make")
        case do.MakeFilm(story, director, male_star, female_star):
            cast = Goods((story, director, male_star, female_star))
            return await tap("mm.make", pack(EDITION, cast))
        case do.Sell():
            return await tap("mm.sell")
        case do.Borrow(story):
            bank = await on_panel(await tap("mm.hand"), "mm.bank")
            asked = await on_panel(bank, "mm.borrow-ask", values=[pack_card(EDITION, story)])
            return await on_panel(asked, "mm.borrow")
