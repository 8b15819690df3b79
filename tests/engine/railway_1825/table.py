"""A game of 1825 that a test arranges and then plays."""

from dataclasses import replace
from functools import cache

import pytest

from data.railway_1825 import default_edition
from engine.core import Refused
from engine.railway_1825 import Options, Railway1825, Railway1825V1, rounds
from engine.railway_1825 import actions as do
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.state import Company, CompanyTurn, Laid, Player, StockTurn, Token
from engine.railway_1825.steps import waiting

ANN, BO, CY = range(3)


@cache
def rules_for(units="1", kits="", version=2, **options):
    rules = {1: Railway1825V1, 2: Railway1825}[version]
    return rules(default_edition(), Options.read({"units": units, "kits": kits, **options}))


def route(trains, way):
    """`way` gives each hex in order, as its stop where it has one: "T16.c0 U17 U19 V20.c2"."""
    places = way.split()
    stops = tuple(place for place in places if "." in place)
    return do.Route(tuple(trains.split()), tuple(map(hex_of, places)), stops)


class Table:
    """Starts in the second stock round. Each player has £1,000, and the bank every private."""

    def __init__(self, units="1", kits="", players=3, **options):
        self.rules = rules_for(units, kits, **options)
        setup = self.rules.setup
        self.state = rounds.deal(setup, setup.terms(players), range(players)).position
        self.events = ()
        self.arrange(
            players=(Player(1000),) * players,
            undealt=(),
            returned=tuple(setup.privates),
            stock_round=2,
            bank_size=20_000,
        )

    def arrange(self, **changes):
        self.state = replace(self.state, **changes)
        return self

    def give(self, seat, **changes):
        players = list(self.state.players)
        players[seat] = replace(players[seat], **changes)
        return self.arrange(players=tuple(players))

    def found(self, name, holdings=(60,), trains="", tokens=None, active=True, **figures):
        """Start a company. What neither the players nor the pool hold is unsold."""
        charter = self.rules.setup.charters[name]
        for seat, percent in enumerate(holdings):
            if percent:
                self.give(seat, shares={**self.state.players[seat].shares, name: percent})
        director = holdings.index(max(holdings)) if holdings else None
        unsold = 100 - sum(holdings) - figures.get("pool", 0)
        par = charter.par or 100
        company = Company(par, par, director, unsold, cash=1000, trains=tuple(trains.split()))
        self.arrange(companies={**self.state.companies, name: replace(company, **figures)})
        if not active:
            return self
        board = self.state.board
        cities = charter.homes if tokens is None else tokens.split()
        board = board._replace(
            tokens=(*board.tokens, *(Token(name, city) for city in cities)),
            homes=tuple(home for home in board.homes if home.company != name or not cities),
        )
        return self.arrange(board=board, active=(*self.state.active, name))

    def track(self, tiles):
        """Put down tiles written as hex:tile:rotation."""
        parts = (one.split(":") for one in tiles.split())
        laid = (Laid(hex_, tile, int(rotation)) for hex_, tile, rotation in parts)
        board = self.state.board
        return self.arrange(board=board._replace(tiles=(*board.tiles, *laid)))

    def phase(self, name):
        """Go to a phase, with all trains before its own sold."""
        phases = self.rules.setup.phases
        index = [phase.name for phase in phases].index(name)
        left = {
            t: n
            for t, n in self.state.bank_trains.items()
            if not t.isdigit() or t >= phases[index].train
        }
        return self.arrange(phase=index, bank_trains=left)

    def operate(self, name, step="build", then=(), **turn):
        return self.arrange(operating_round=1, turn=CompanyTurn(name, then, step, **turn))

    def trade(self, seat):
        return self.arrange(turn=StockTurn(seat))

    def __getitem__(self, name):
        return self.state.companies[name]

    @property
    def waiting(self):
        return waiting(self.view(None))

    def view(self, seat=ANN):
        return self.rules.view(self.state, seat)

    def cash(self, seat):
        return self.state.players[seat].cash

    def legal(self, kind=object):
        actions = self.rules.legal(self.view(self.waiting.seats[0]))
        return [action for action in actions if isinstance(action, kind)]

    def play(self, *actions, seat=None):
        for action in actions:
            actor = self.waiting.seats[0] if seat is None else seat
            step = self.rules.apply(self.state, actor, action)
            self.state, self.events = step.state, step.events
        return self

    def refuses(self, action, reason, seat=None):
        with pytest.raises(Refused, match=reason):
            self.play(action, seat=seat)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
