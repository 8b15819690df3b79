"""Making any Movie Maker move as a person would: by the buttons in the channel."""

from bot.messages.custom_ids import read_custom_id
from engine.core.words import brief
from engine.movie_maker import actions as do
from tests.bot.sim_server import choose, controls, labels, press, private
from tests.engine.movie_maker.table import EDITION


def name(card):
    return EDITION.cards[card].name


def newest_button(server, label, decision=None):
    """The newest public message with such a button, for this decision if one is named."""
    for message in reversed(server.public()):
        for control in controls(message):
            answers = decision in (None, read_custom_id(control["custom_id"])[1].decision)
            if answers and control.get("label", "").startswith(label):
                return message, control["custom_id"]
    raise AssertionError(f"no button {label!r} for decision {decision}")


async def despite_warning(person, result):
    """Go ahead with a purchase or a bid, if the answer to it was a warning about cash."""
    for answer in filter(None, (result.response, *result.followups)):
        if label := next((one for one in labels(answer) if one.endswith(" anyway")), None):
            return await press(person, answer, label)
    return result


async def by_buttons(server, person, action, view):
    async def tap(label, decision=None):
        message, custom_id = newest_button(server, label, decision)
        return await person.click(message, custom_id=custom_id)

    async def price_and_send(panel, cash):
        form = await press(person, panel, "Cash")
        amounts = {"pay": str(max(cash, 0)), "ask": str(max(-cash, 0))}
        return await press(person, private(await person.submit_modal(form, amounts)), "Send offer")

    match action:
        case do.Roll():
            return await tap("Roll")
        case do.Buy(count):
            label = f"Buy {count} for" if view.position.question.goods.locations else "Buy"
            return await despite_warning(person, await tap(label))
        case do.Decline():
            return await tap("Auction it" if view.position.question.goods.cards else "No thanks")
        case do.Retake(pay):
            return await tap("Pay" if pay else "Miss")
        case do.GiveUp(card) | do.PlaceOscar(card):
            if "options" in controls(prompt := server.last_with_button("Hand"))[0]:
                return await choose(person, prompt, "Choose", name(card))
            return await tap(name(card))
        case do.Bid(auction, amount, maximum):
            extra = {"maximum": brief(maximum)} if maximum else {}
            form = await tap("Bid…", auction)
            sent = await person.submit_modal(form, {"amount": brief(amount), **extra})
            return await despite_warning(person, sent)
        case do.Pass(auction):
            return await tap("Pass", auction)
        case do.Propose(counters=None):
            partner = server.people[action.to].name
            panel = private(
                await choose(person, private(await tap("Trade")), "Trade with", partner)
            )
            panel = private(await choose(person, panel, "You get", name(action.get.cards[0])))
            return await price_and_send(panel, action.cash)
        case do.Propose():
            return await price_and_send(private(await tap("Counter")), action.cash)
        case do.Accept(offer):
            return await press(person, private(await tap("Accept", offer)), "Accept the deal")
        case do.Reject(offer):
            return await tap("Decline", offer)
        case do.MakeFilm(story) if view.position.turn != view.seat:
            return await press(person, private(await tap("My move")), f"Make {name(story)}")
        case do.MakeFilm(story):
            return await tap(f"Make {name(story)}")
        case do.Sell():
            return await tap("Sell for")
        case do.Borrow(story):
            bank = private(await press(person, private(await tap("Hand")), "Loans"))
            return await press(
                person, private(await choose(person, bank, "Borrow on", name(story))), "Borrow"
            )
