"""A player's standing orders, a sentence for each."""

from collections.abc import Iterator

from bot.movie_maker.typed import PASS
from engine.core.money import brief
from engine.core.phrases import Text, listed, phrase, sentences
from engine.movie_maker.names import PARTS
from engine.movie_maker.orders import Orders

PASS_UNHELPFUL = phrase("I pass on lots that do nothing for your next two films.")


def describe(orders: Orders) -> list[Text]:
    lines = [*_rolling(orders), *_cards(orders), *_purchases(orders), *_the_rest(orders)]
    return [sentences("-", line) for line in lines] or [phrase("You have none.")]


def _rolling(orders: Orders) -> Iterator[Text]:
    if orders.roll:
        film = None if orders.make_films else phrase("I stop once when you can make a film.")
        yield sentences(phrase("I roll for you."), film)
        if orders.stop_for_deals:
            yield phrase("I stop once when somebody can spare the last thing that your film needs.")
    if orders.make_films:
        yield phrase("I make your best film as soon as you can.")


def _cards(orders: Orders) -> Iterator[Text]:
    if orders.buy_lacking:
        yield phrase("I buy a drawn card of a kind that you lack.")
    if orders.pass_unhelpful:
        yield PASS_UNHELPFUL
    if orders.bids:
        bids = [
            sentences(PARTS[part], brief(most) if most else PASS)
            for part, most in orders.bids.items()
        ]
        yield phrase("I bid up to these: {limits}.", limits=listed(bids))
    if orders.by_worth:
        if orders.bids or orders.buy_lacking:
            yield phrase("I buy and bid for other cards by what they are worth to your films.")
        else:
            yield phrase("I buy and bid for cards by what they are worth to your films.")
        yield phrase("I pay another producer no more than face value.")
        yield phrase("I ask you when it is close, and when a lot could finish a film.")
    if orders.bid_only_lacking:
        yield phrase("I bid only for kinds of card that you lack.")


def _purchases(orders: Orders) -> Iterator[Text]:
    if orders.locations and orders.by_worth:
        yield phrase(
            "I buy locations until you hold {number}, and ask if more would be worth having.",
            number=orders.locations,
        )
    elif orders.locations:
        yield phrase("I buy locations until you hold {number}.", number=orders.locations)
    elif orders.locations is not None:
        yield phrase("I buy no locations.")
    if orders.companies is not None:
        yield (
            phrase("I always buy companies.")
            if orders.companies
            else phrase("I never buy companies.")
        )
    elif orders.pass_poor_companies:
        yield phrase("I pass companies until one is worth asking you about.")


def _the_rest(orders: Orders) -> Iterator[Text]:
    if orders.pay_retake is not None:
        yield phrase("I pay for retakes.") if orders.pay_retake else phrase("I sit out retakes.")
    if orders.small_choices:
        yield phrase(
            "I place Oscars, and when you must give up a card I choose a spare if you have one."
        )
    if orders.floor:
        yield phrase("I never spend your last {floor}.", floor=brief(orders.floor))
