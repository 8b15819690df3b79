"""Whole games of random play, legal and illegal, with everything checked after every action."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean

import pytest

from data.movie_maker import default_edition
from engine.core import Match, Refused
from engine.core.export import Export, verify
from engine.core.match import RandomPlayer
from engine.movie_maker import Goods, Greedy, MovieMaker, Options
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.auctions import awaited
from engine.movie_maker.state import ToBuy
from engine.movie_maker.worth import goods_in
from tests.engine.movie_maker.table import EDITION


def wild_action(random, position):
    """An action whose parts are often plausible and sometimes nonsense."""
    held = [one.goods for one in position.producers]

    def card():
        return random.choice([*random.choice(held).cards, random.choice(list(EDITION.cards)), "?"])

    def film():
        return random.choice([*(f.story for one in position.producers for f in one.films), card()])

    def goods():
        source = random.choice(held)
        return Goods(
            tuple(one for one in source.cards if random.random() < 0.3),
            tuple(one for one in source.companies if random.random() < 0.3),
            random.choice([0, 0, 0, 1, 2, -1]),
        )

    def amount():
        return random.choice([0, 1, -10_000, 10**12, *(random.randrange(60) * 10_000,) * 8])

    def number():
        return random.choice([*(one.id for one in (*position.auctions, *position.offers)), 0])

    seat = random.randrange(-1, 7)
    return random.choice(
        [
            do.Roll(),
            do.Buy(random.randrange(-1, 4)),
            do.Decline(),
            do.Retake(random.random() < 0.5),
            do.GiveUp(card()),
            do.PlaceOscar(film()),
            do.Bid(number(), amount(), random.choice([None, amount()])),
            do.Pass(number()),
            do.PutUp(goods(), amount()),
            do.Propose(
                seat, goods(), goods(), amount() - amount(), random.choice([None, number()])
            ),
            do.Accept(number()),
            do.Reject(number()),
            do.Withdraw(number()),
            do.MakeFilm(card(), card(), card(), card()),
            do.Sell(goods()),
            do.Borrow(film()),
            do.Repay(film()),
            do.Resign() if random.random() < 0.02 else do.Roll(),
        ]
    )


def book(ledger, event):
    """Keep the cash by the events alone. The key None is the bank."""

    def move(payer, payee, amount):
        assert amount >= 0 or isinstance(event, ev.DealClosed)
        ledger[payer] -= amount
        ledger[payee] += amount

    match event:
        case ev.Received(seat, amount) | ev.Sold(seat, _, amount) | ev.Borrowed(seat, _, amount):
            move(None, seat, amount)
        case ev.Bought(seat, _, amount) | ev.Repaid(seat, _, amount):
            move(seat, None, amount)
        case ev.Paid(seat, debt):
            move(seat, debt.creditor, debt.amount)
        case ev.AuctionWon(auction, seat, price):
            move(seat, None if auction.for_bank else auction.host, price)
        case ev.DealClosed(offer):
            move(offer.maker, offer.recipient, offer.cash)
        case ev.WentOut(seat, _, creditor, paid, returned):
            move(seat, creditor, paid)
            move(seat, None, returned)


def check_accounts(edition, state, ledger):
    position = state.position
    films = [film for one in position.producers for film in one.films]
    everything = Goods(state.deck, locations=position.locations_left) + position.box
    everything = sum((one.goods for one in position.producers), everything)
    everything = sum((goods_in(edition, film) for film in films), everything)
    everything = sum((one.lot for one in position.auctions if one.for_bank), everything)
    if isinstance(position.question, ToBuy):
        everything += Goods(position.question.goods.cards)
    assert sorted(everything.cards) == sorted(edition.cards)
    assert (everything.locations, position.cards_left) == (edition.locations, len(state.deck))
    assert len(set(everything.companies)) == len(everything.companies)
    assert position.oscars_left + sum(film.oscar for film in films) == 6
    assert min(position.locations_left, position.oscars_left) >= 0
    for one in position.producers:
        assert one.cash == 750_000 + ledger[one.seat]
        assert one.cash >= sum(bid.amount for bid in state.maximums if bid.seat == one.seat)


def check_someone_can_act(match):
    decisions = match.decisions()
    assert bool(decisions and decisions[0].seats) != bool(match.outcome())
    for decision in decisions:
        for seat in decision.seats:
            view = match.view(seat)
            match.rules.check(view, match.rules.default(view, decision.id))
            assert match.rules.legal(view, decision.id)


def check_secrets(match, seat):
    """Whatever the deck, the dice to come and the others' bids are, the view is the same."""
    state = match.state
    otherwise = replace(
        state,
        deck=state.deck[::-1],
        chance=None,
        maximums=tuple(bid for bid in state.maximums if bid.seat == seat),
    )
    assert match.rules.view(otherwise, seat) == match.view(seat)
    assert match.rules.publish(otherwise) == match.rules.publish(state)


def check_gains(position, deals):
    most = {2: 750_000, 3: 375_000}.get(len(position.producers), 250_000)
    for one in position.producers:
        assert max(one.gains, default=0) <= most if deals == "fair" else not one.gains


def check_long_turn(edition, before, action, after):
    """No roll is made past an unanswered auction, nor beyond the turn's six."""
    if isinstance(action, do.Roll):
        assert not any(before.turn in awaited(edition, before, one) for one in before.auctions)
        assert after.turn_number > before.turn_number or after.rolls_left <= before.rolls_left
    assert 0 <= after.rolls_left < edition.long_turn


# Each table size, variant and kind of auction meets both kinds of turn and of deals.
@pytest.mark.parametrize(
    ("players", "variant", "auction", "turns", "deals"),
    [
        (
            players,
            variant,
            auction,
            ("single", "long")[(players + number) % 2],
            ("free", "fair")[(players // 2 + number // 2) % 2],
        )
        for players in range(2, 7)
        for number, (auction, variant) in enumerate(
            product(["sealed", "open"], ["standard", "short", "extended"])
        )
    ],
)
def test_random_play_keeps_every_invariant(players, variant, auction, turns, deals):
    seed, options = f"{players}{variant}{auction}", {"variant": variant, "auction": auction}
    supply = "generous" if (turns == "long") == (deals == "fair") else "printed"
    rules = MovieMaker(
        default_edition(), Options(turns=turns, deals=deals, supply=supply, **options)
    )
    edition, random = rules.edition_for(players), Random(seed)
    match, ledger, refusals = Match(rules, players, seed), Counter(), 0
    sensible = [Greedy(), RandomPlayer(rules, random)]
    while decisions := match.decisions():
        if wild := random.random() < 0.7:
            seat, action = (
                random.randrange(-1, players + 1),
                wild_action(random, match.state.position),
            )
        else:
            decision = random.choice([one for one in decisions if one.seats])
            seat = random.choice(decision.seats)
            action = random.choice(sensible).choose(match.view(seat), decision.id)
        before, stored = match.state, rules.states.dump_json(match.state)
        try:
            for event in match.play(seat, action):
                book(ledger, event)
        except Refused:
            assert wild
            assert match.state is before
            refusals += 1
        assert rules.states.dump_json(before) == stored
        if match.state is not before:
            check_accounts(edition, match.state, ledger)
            check_someone_can_act(match)
            check_gains(match.state.position, deals)
            if turns == "long":
                check_long_turn(edition, before.position, action, match.state.position)
            check_secrets(match, random.choice([None, *range(players)]))
    assert refusals > len(match.moves) / 2

    again = Match(rules, players, seed)
    for move in match.moves:
        again.state = rules.states.validate_json(rules.states.dump_json(again.state))
        action = rules.actions.validate_json(rules.actions.dump_json(move.action))
        assert again.play(move.seat, action) == move.events
    assert again.state == match.state
    verify(Export.of(match, ["A producer"] * players), rules)


def greedy_games(options, games=60):
    """The events of each."""
    for seed in range(games):
        match = Match(MovieMaker(EDITION, options), 4, str(seed))
        match.play_out([Greedy()] * 4)
        yield [event for move in match.moves for event in move.events]


def test_greedy_games_look_like_the_rules_pages_model():
    seen = Counter(type(event) for events in greedy_games(Options()) for event in events)
    assert seen[ev.Wrapped] == 60
    assert seen[ev.Rolled] / 60 == pytest.approx(138, rel=0.06)
    assert seen[ev.MadeFilm] / 60 == pytest.approx(6.1, rel=0.15)


def test_a_generous_supply_leaves_few_without_a_film():
    filmmakers = [
        len({event.seat for event in events if isinstance(event, ev.MadeFilm)})
        for events in greedy_games(Options(supply="generous"))
    ]
    assert fmean(filmmakers) > 0.9 * 4
