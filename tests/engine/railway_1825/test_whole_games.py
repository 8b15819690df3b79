import json
from collections import Counter
from random import Random

import pytest

from bot.cli import main
from engine.core import Match
from engine.core.export import Export, verify
from engine.core.match import RandomPlayer
from engine.railway_1825 import Financier, events
from engine.railway_1825 import actions as do
from engine.railway_1825.survey import surveyed
from engine.railway_1825.track import tiles_left
from tests.engine.railway_1825.table import rules_for
from tests.engine.railway_1825.test_setup import TABLES


class Books:
    """Accounts kept from the events alone, to be held against the position."""

    def __init__(self, setup, players):
        terms = setup.terms(players)
        self.setup = setup
        self.cash = [terms.cash] * players
        self.treasury = Counter()
        self.trains = Counter(terms.trains)

    def enter(self, event):
        match event:
            case events.PrivateBought(seat, _, price):
                self.cash[seat] -= price
            case events.SharesBought(seat, company, _, source, price):
                self.cash[seat] -= price
                if source == "unsold" and self.setup.charters[company].minor:
                    self.treasury[company] += price
            case (
                events.PrivateSold(seat, price=sum_)
                | events.SharesSold(seat, price=sum_)
                | events.PrivatesPaid(seat, sum_)
            ):
                self.cash[seat] += sum_
            case events.Paid(dividends=dividends):
                self.cash = [sum(pair) for pair in zip(self.cash, dividends, strict=True)]
            case events.Resigned(seat):
                self.cash[seat] = 0
            case events.Floated(company) if train := self.setup.charters[company].train:
                self.trains[train] += 1
                self.treasury[company] -= self.setup.trains[train].price
            case events.Floated(company):
                self.treasury[company] += 10 * self.setup.charters[company].par
            case events.TileLaid() | events.TokenPlaced() | events.Leased():
                self.treasury[event.company] -= event.cost
            case events.Withheld(company, revenue):
                self.treasury[company] += revenue
            case events.TrainBought(company, _, source, price):
                self.treasury[company] -= price
                self.treasury[source] += price
            case events.Scrapped(train, count):
                self.trains[train] -= count
            case events.Closed(company, trains):
                self.treasury[company] = 0
                self.trains.subtract(trains)

    def audit(self, view):
        position, turn = view.position, view.position.turn
        assert [player.cash for player in position.players] == self.cash
        assert min(self.cash) >= 0
        trains = Counter(position.bank_trains) + Counter(position.pool_trains)
        for name, company in position.companies.items():
            debt = turn.debt if turn.type == "company" and turn.company == name else 0
            assert 0 <= company.cash == self.treasury[name] + debt
            trains.update(company.trains)
            self._audit_shares(position, name, company)
        assert trains == self.trains
        owned = [name for player in position.players for name in player.privates]
        assert sorted([*owned, *position.undealt, *position.returned]) == sorted(
            self.setup.privates
        )
        assert min(tiles_left(view).values()) >= 0
        survey = surveyed(view)
        assert len(survey.laid) == len(position.board.tiles)
        assert all(survey.free_slots(city) >= 0 for city in survey.occupants)

    def _audit_shares(self, position, name, company):
        held = [player.holding(name) for player in position.players]
        assert sum(held) + company.unsold + company.pool == (0 if company.closed else 100)
        certificate = 2 * self.setup.charters[name].share
        if company.director is not None:
            assert held[company.director] == max(held) >= certificate
        elif not company.closed:
            assert max(held) < certificate <= company.pool


@pytest.mark.parametrize(("units", "players"), TABLES)
def test_computer_players_finish_at_every_table_and_the_export_verifies(units, players):
    rules = rules_for(units, "R3" if players == 9 else "")
    match = Match(rules, players, "finish")
    match.play_out([Financier(Random(players))] * players, limit=3000)
    assert min(match.outcome().scores) > 2 * rules.setup.terms(players).cash
    verify(Export.read(Export.of(match, ["Somebody"] * players).model_dump_json()), rules)


@pytest.mark.parametrize(
    ("units", "kits", "players"),
    [
        ("1", "R1 R2 R3 K2 K3 K7 D1 DB1 DB2", 3),
        ("2", "K1 K5 K6", 4),
        ("3", "U3+ DB1 DB3", 2),
        ("2+3", "K2 K3 K5", 5),
        ("1+2+3", "R1 K3", 9),
    ],
)
def test_in_erratic_play_all_is_accounted_for_and_somebody_can_always_act(units, kits, players):
    rules, random = rules_for(units, kits, bank="large"), Random(units)
    match, books = Match(rules, players, kits), Books(rules.setup, players)
    told = match.opening
    while len(match.moves) < 700:
        for event in told:
            books.enter(event)
        books.audit(match.view())
        if match.outcome():
            break
        [decision] = match.decisions()
        view = match.view(seat := decision.seats[0])
        rules.check(view, rules.default(view, decision.id))
        player = RandomPlayer(rules, random) if random.random() < 0.3 else Financier(random)
        action = do.Resign() if len(match.moves) == 500 else player.choose(view, decision.id)
        told = match.play(seat, action)
    assert len(match.state.board.tiles) > 10
    assert rules.states.validate_json(rules.states.dump_json(match.state)) == match.state
    assert rules.spectate(rules.publish(match.state)) == match.view()


def test_the_command_line_simulates_and_verifies(tmp_path, capsys):
    options = ["--option", "units=2", "--option", "kits=K3,K5", "--out", str(tmp_path), "--json"]
    assert main(["simulate", "1825", "--games", "1", *options]) == 0
    assert json.loads(capsys.readouterr().out)["finished"] == 1
    assert main(["verify", str(tmp_path / "1825-0001.json")]) == 0
    assert main(["simulate", "1825", "--option", "units=3"]) == 1
    assert "take 2 players" in capsys.readouterr().err
