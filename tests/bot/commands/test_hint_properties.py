"""What holds for every hint, along seeded games in which some players move at random."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from bot.bench.hints import FollowsHints
from bot.railway_1825 import stored_drafts
from bot.registry import GAMES
from engine.core import Chance, Match
from engine.core.match import RandomPlayer
from engine.movie_maker import Strong
from engine.railway_1825 import Financier
from engine.railway_1825.turns import Sketch

MOVIE_MAKER, RAILWAY = GAMES["movie-maker"], GAMES["1825"]
MOVIE_MAKER_TABLES = [
    {"turns": turns, "auction": auction, "deals": deals, "variant": "short"}
    for turns, auction, deals in product(("single", "long"), ("sealed", "open"), ("free", "fair"))
]


def questions(match, player, random, moves):
    """Each awaited seat and decision, as a game goes on with one move in four made at random."""
    players = [player] * 3 + [RandomPlayer(match.rules, random)]
    while len(match.moves) < moves and (decisions := match.decisions()):
        asked = [(seat, decision.id) for decision in decisions for seat in decision.seats]
        yield from asked
        seat, decision = random.choice(asked)
        match.play(seat, random.choice(players).choose(match.view(seat), decision))


def with_other_secrets(state, seat, random):
    """Another deck, other dice, and other bids by all but one seat."""
    bids = (
        bid if bid.seat == seat else replace(bid, amount=bid.amount + 10_000)
        for bid in state.maximums
    )
    deck = random.sample(state.deck, len(state.deck))
    return replace(state, deck=tuple(deck), maximums=tuple(bids), chance=Chance.seeded("other"))


@pytest.mark.parametrize(("number", "options"), list(enumerate(MOVIE_MAKER_TABLES)))
def test_a_movie_maker_hint_is_legal_and_knows_no_secret_of_anothers(number, options):
    rules, random = MOVIE_MAKER.rules.load(MOVIE_MAKER.edition(), options), Random(number)
    match, coach = Match(rules, 2 + number % 5, str(number)), FollowsHints(MOVIE_MAKER)
    for seat, decision in questions(match, Strong(), random, moves=160):
        hint = coach.hint(view := match.view(seat), decision)
        rules.check(view, hint.action)
        assert any(one.id == hint.decision and seat in one.seats for one in match.decisions())
        twin = with_other_secrets(match.state, seat, random)
        assert coach.hint(rules.view(twin, seat), decision) == hint


@pytest.mark.parametrize(("units", "players"), [("1", 3), ("3", 2)])
def test_an_1825_hint_is_a_legal_turn_that_begins_with_any_draft(units, players):
    rules, random = RAILWAY.rules.load(RAILWAY.edition(), {"units": units}), Random(units)
    match, coach = Match(rules, players, units), FollowsHints(RAILWAY)
    for seat, decision in questions(match, Financier(random), random, moves=120):
        if random.random() < 0.6:
            continue
        sketch = Sketch(view := match.view(seat))
        for _ in range(random.randrange(4)):
            if not sketch.complete:
                sketch = sketch.then(RandomPlayer(rules, random).choose(sketch.view, decision))
        turn = coach.hint(view, decision, stored_drafts.as_json(view, sketch)).action
        rules.check(view, turn)
        assert turn.actions[: len(sketch.actions)] == sketch.actions
