"""A player's standing orders, a sentence for each."""

from collections.abc import Iterator

from engine.core.words import brief, listed
from engine.movie_maker.orders import Orders

PASS_UNHELPFUL = "I pass on lots that do nothing for your next two films."


def describe(orders: Orders) -> list[str]:
    lines = [*_rolling(orders), *_cards(orders), *_purchases(orders), *_the_rest(orders)]
    return [f"- {line}" for line in lines] or ["You have none."]


def _rolling(orders: Orders) -> Iterator[str]:
    if orders.roll:
        film = "" if orders.make_films else " I stop once when you can make a film."
        yield f"I roll for you.{film}"
        if orders.stop_for_deals:
            yield "I stop once when somebody can spare the last thing that your film needs."
    if orders.make_films:
        yield "I make your best film as soon as you can."


def _cards(orders: Orders) -> Iterator[str]:
    if orders.buy_lacking:
        yield "I buy a drawn card of a kind that you lack."
    if orders.pass_unhelpful:
        yield PASS_UNHELPFUL
    if orders.bids:
        bids = [f"{part} {brief(most) if most else 'pass'}" for part, most in orders.bids.items()]
        yield f"I bid up to these: {listed(bids)}."
    if orders.by_worth:
        others = "other " if orders.bids or orders.buy_lacking else ""
        yield f"I buy and bid for {others}cards by what they are worth to your films."
        yield "I pay another producer no more than face value."
        yield "I ask you when it is close, and when a lot could finish a film."
    if orders.bid_only_lacking:
        yield "I bid only for kinds of card that you lack."


def _purchases(orders: Orders) -> Iterator[str]:
    if orders.locations is not None:
        until = f"I buy locations until you hold {orders.locations}"
        more = ", and ask if more would be worth having" if orders.by_worth else ""
        yield f"{until}{more}." if orders.locations else "I buy no locations."
    if orders.companies is not None:
        yield f"I {'always' if orders.companies else 'never'} buy companies."
    elif orders.pass_poor_companies:
        yield "I pass companies until one is worth asking you about."


def _the_rest(orders: Orders) -> Iterator[str]:
    if orders.pay_retake is not None:
        yield f"I {'pay for' if orders.pay_retake else 'sit out'} retakes."
    if orders.small_choices:
        yield "I place Oscars, and when you must give up a card I choose a spare if you have one."
    if orders.floor:
        yield f"I never spend your last {brief(orders.floor)}."
