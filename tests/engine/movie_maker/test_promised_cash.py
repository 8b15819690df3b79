"""In random play, lowering bids off promised cash is unseen and leaves no deal to a secret."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from data.movie_maker import default_edition
from engine.core import Chance
from engine.movie_maker import MovieMaker
from engine.movie_maker import actions as do
from engine.movie_maker.state import Maximum, Options

PLAYERS, GAMES, TRIES = 4, 6, 1000


def random_move(rules, state, random):
    """Any kind of legal move, with bids and offers of cash of any size."""
    seat = random.choice(state.position.playing).seat
    view = rules.view(state, seat)
    actions = list(random.choice(rules.candidates(view)))
    action, cash = random.choice(actions or [do.Roll()]), random.randrange(10_000, 750_000, 10_000)
    if isinstance(action, do.Propose) and action.cash > 0:
        action = replace(action, cash=cash)
    elif isinstance(action, do.Bid):
        sealed = rules.options.auction == "sealed"
        action = replace(action, amount=cash) if sealed else replace(action, maximum=cash)
    return (seat, action) if rules.allows(view, action) else None


def without_secret_bids(state):
    led = (auction for auction in state.position.auctions if auction.leader is not None)
    return replace(state, maximums=tuple(Maximum(one.id, one.leader, one.price) for one in led))


@pytest.mark.parametrize(("auction", "deals"), list(product(("sealed", "open"), ("free", "fair"))))
def test_accepting_an_offer_ends_the_same_way_whatever_the_secret_bids(auction, deals):
    rules = MovieMaker(default_edition(), Options(variant="short", auction=auction, deals=deals))
    lowered = 0
    for game in range(GAMES):
        random, state = Random(game), rules.start(PLAYERS, Chance.seeded(str(game), "")).state
        for _ in range(TRIES):
            if not (move := random_move(rules, state, random)):
                continue
            step = rules.apply(state, *move)
            if isinstance(move[1], do.Accept):
                twin = rules.apply(without_secret_bids(state), *move)
                assert step.events[:1] == twin.events[:1]
            state = step.state
            while follow_up := rules.secret_follow_up(state):
                state, events = rules.apply(state, *follow_up)
                assert events == ()
                lowered += 1
    assert lowered
