"""A game of Movie Maker arranged for a test."""

from dataclasses import replace

import pytest

from data.movie_maker import default_edition
from engine.core import Chance, Refused
from engine.movie_maker import Goods, MovieMaker, MovieMakerV1, Options
from engine.movie_maker import actions as do
from engine.movie_maker.state import Film

ANN, BOB, CLEO, DEV = range(4)

EDITION = MovieMaker(default_edition()).edition_for(4)  # without the further cards
EPIC = Film("lions-of-babylon", "solomon-galt", "turk-logan", "caron-myers")  # 6,500,000
HORROR = Film("the-crypt-creaks", "sultan-spokes", "count-vampire", "hermione-hyde")  # 2,100,000
WESTERN = Film("dust-and-dollars", "l-p-bailey", "dan-thacker", "rosa-lee")  # 3,300,000


def cards(*ids):
    return Goods(cards=ids)


def with_cards_left(state, left):
    return replace(state, deck=state.deck[:left], position=replace(state.position, cards_left=left))


def with_producer(state, seat, *, cards=None, companies=None, locations=None, **fields):
    """A state in which a producer has these things, taken from the deck and the supply."""
    position, old = state.position, state.position.producers[seat]
    goods = Goods(
        old.goods.cards if cards is None else tuple(cards),
        old.goods.companies if companies is None else tuple(companies),
        old.goods.locations if locations is None else locations,
    )
    if "films" in fields:
        fields["films"] = tuple(fields["films"])
    new = replace(old, goods=goods, **fields)
    held = {*goods.cards, *(card for film in new.films for card in film.cards)}
    deck = tuple(card for card in state.deck if card not in held)
    position = replace(
        position,
        producers=tuple(new if one is old else one for one in position.producers),
        cards_left=len(deck),
        locations_left=position.locations_left + old.goods.locations - goods.locations,
    )
    return replace(state, position=position, deck=deck)


def about_to_roll(state, total):
    """A state whose next roll is `total`, found by skipping along the real stream of dice."""
    chance = state.chance
    while True:
        dice, after = chance.two_dice("dice")
        if sum(dice) == total:
            return replace(state, chance=chance)
        chance = after


def about_to_land(state, name, card=None):
    """A state in which the player on turn is two squares short of the last square so named."""
    square = max(at for at, one in enumerate(EDITION.board) if one.name == name)
    state = with_producer(state, state.position.turn, square=(square - 2) % len(EDITION.board))
    if card:
        state = replace(state, deck=(card, *(other for other in state.deck if other != card)))
    return about_to_roll(state, 2)


class MovieMakerTable:
    """Ann is on turn."""

    def __init__(self, players=3, **options):
        self.rules = MovieMaker(default_edition(), Options(**options))
        self.state = self.rules.start(players, Chance.seeded("studio")).state
        self.arrange(turn=ANN)
        self.events = ()

    @property
    def position(self):
        return self.state.position

    @property
    def question(self):
        return self.position.question

    def __getitem__(self, seat):
        return self.position.producers[seat]

    def view(self, seat):
        return self.rules.view(self.state, seat)

    def awaited(self):
        return [decision.seats for decision in self.rules.decisions(self.view(None))]

    def outcome(self):
        return self.rules.outcome(self.view(None))

    def arrange(self, **fields):
        self.state = replace(self.state, position=replace(self.position, **fields))
        return self

    def under_version_1(self):
        self.rules = MovieMakerV1(self.rules.edition, self.rules.options)
        return self

    def give(self, seat, **things):
        self.state = with_producer(self.state, seat, **things)
        return self

    def deck(self, *ids):
        self.state = replace(self.state, deck=ids)
        return self.arrange(cards_left=len(ids))

    def play(self, seat, action):
        step = self.rules.apply(self.state, seat, action)
        self.state, self.events = step.state, step.events
        return self

    def refuses(self, seat, action, reason):
        with pytest.raises(Refused, match=reason):
            self.rules.apply(self.state, seat, action)

    def roll(self, total):
        self.state = about_to_roll(self.state, total)
        return self.play(self.position.turn, do.Roll())

    def land(self, name, card=None):
        self.state = about_to_land(self.state, name, card)
        return self.play(self.position.turn, do.Roll())

    def quiet_turn(self):
        """A turn in which nothing happens to a producer with no charity card."""
        return self.land("Publicity Break")

    def auction(self, card="turk-logan"):
        """The player on turn draws a card and declines it. Returns the auction's id."""
        self.land("Production Card", card).play(self.position.turn, do.Decline())
        return self.position.question_id

    def put_up(self, seat, lot, reserve=10_000):
        return self.play(seat, do.PutUp(lot, reserve)).position.auctions[-1].id

    def offer(self, seat, to, **terms):
        return self.play(seat, do.Propose(to, **terms)).position.offers[-1].id

    def default(self, seat, which=0):
        view = self.view(seat)
        return self.rules.default(view, self.rules.decisions(view)[which].id)
