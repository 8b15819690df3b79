import io
from dataclasses import replace

import pytest
from PIL import Image

from engine.core.phrases import ENGLISH
from engine.core.standings import standings
from engine.railway_1825 import actions as do
from engine.railway_1825 import rounds
from engine.railway_1825.state import Company, Over
from renders.picture import LONGEST_ALT
from renders.railway_1825.charter import draw_charter
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.ladder import draw_ladder
from renders.railway_1825.ledger import short_of_floating
from renders.railway_1825.standings import draw_standings
from tests.engine.railway_1825.table import ANN, BO, CY, Table, rules_for

NAMES = ["Ann", "Bo", "Cy"]
AWKWARD = ["W" * 32, "山田太郎", "Дмитрий", "محمد", "🚂", "\u200b", "ᚠᚢᚦ", "a b " * 8, "Zoë"]


def troubled():
    """One company thriving, one in receivership, one not floated and one closed."""
    table = Table().found("LNWR", (40, 20), "2 3", price=126).found("GWR", (), pool=60, price=42)
    table.found("GER", (0, 30), active=False)
    closed = Company(76, 0, None, unsold=0)
    return table.arrange(companies={**table.state.companies, "LSWR": closed}, open_bands=4)


def crowded():
    """Nine players, and all 24 companies on one rung."""
    table = Table("1+2+3", "R1 R2 R3 K2 K3 K5 K7", players=9)
    for number, name in enumerate(table.rules.setup.charters):
        table.found(name, (0,) * (number % 9) + (60,), "5 6 7 4+4E 2+2 U3", "", price=100)
    return table.phase("4a")


def fresh():
    table, setup = Table("3", players=2), rules_for("3").setup
    table.state = rounds.deal(setup, setup.terms(2), range(2)).position
    return table


def abandoned():
    return troubled().play(do.Resign(), seat=ANN).play(do.Resign(), seat=CY)


@pytest.mark.parametrize(
    "arrange", [fresh, troubled, crowded, abandoned, lambda: troubled().operate("GWR")]
)
def test_every_picture_is_drawn_for_any_position_and_any_names(arrange):
    view = (table := arrange()).view()
    names = AWKWARD[: len(view.position.players)]
    pictures = [
        draw_holdings(ENGLISH, view, names),
        draw_ladder(ENGLISH, view),
        standings_of(table, names),
    ]
    companies = list(view.setup.charters)
    pictures += [draw_charter(ENGLISH, view, one, names) for one in {*companies[:4], companies[-1]}]
    assert len({picture.filename for picture in pictures}) == len(pictures)
    for picture in pictures:
        assert 800 <= Image.open(io.BytesIO(picture.png)).width <= 1300
        assert 0 < len(picture.alt) <= LONGEST_ALT
        assert "&" not in picture.filename


def test_the_holdings_say_what_a_stock_turn_needs():
    alt = draw_holdings(ENGLISH, troubled().trade(BO).view(), NAMES).alt
    assert "Bo to play" in alt
    assert "SECR can be started" in alt
    assert "Bo has £1,000, 20% LNWR and 30% GER (director)" in alt
    assert "GWR £42, 40% unsold, 60% in the pool, in receivership" in alt
    assert "LSWR" not in alt


def test_no_company_is_offered_while_a_private_is_undealt():
    alt = draw_holdings(ENGLISH, fresh().view(), NAMES[:2]).alt
    assert "The bank sells S&D" in alt
    assert "can be started" not in alt


def test_nothing_is_offered_once_the_game_is_over():
    alt = draw_holdings(ENGLISH, abandoned().view(), NAMES).alt
    assert alt.startswith("Game over")
    assert "can be started" not in alt
    assert "The bank sells" not in alt


@pytest.mark.parametrize(
    "change",
    [
        {"cash": 10},
        {"trains": ("2", "4")},
        {"last_revenue": 90},
        {"price": 142},
        {"pool": 10},
        {"unsold": 30},
        {"director": BO},
    ],
)
def test_each_of_a_companys_figures_shows(change):
    table = troubled()
    before, companies = table.view(), table.state.companies
    after = table.arrange(companies={**companies, "LNWR": replace(table["LNWR"], **change)}).view()
    assert draw_holdings(ENGLISH, before, NAMES).png != draw_holdings(ENGLISH, after, NAMES).png
    assert (
        draw_charter(ENGLISH, before, "LNWR", NAMES).png
        != draw_charter(ENGLISH, after, "LNWR", NAMES).png
    )


@pytest.mark.parametrize(("name", "par"), [("CR", 76), ("GNoS", 61), ("M&C", 42), ("HR", 90)])
def test_a_company_floats_when_the_shares_said_to_be_needed_are_bought(name, par):
    table = Table("3", players=2).arrange(open_bands=9).play(do.Start(name, par))
    needed, unsold = short_of_floating(table.view(), name), table[name].unsold
    while name not in table.state.active:
        table.trade(BO).play(do.Buy(name, "unsold"))
    assert unsold - table[name].unsold == needed


def test_the_ladder_quotes_prices_from_the_dearest():
    alt = draw_ladder(ENGLISH, troubled().view()).alt
    assert "LNWR £126, GER £76 and GWR £42" in alt
    assert "At £340 the game ends. Closed: LSWR" in alt


@pytest.mark.parametrize(
    ("company", "told"),
    [
        ("LNWR", "Director: Ann"),
        ("LNWR", "Shares: Ann 40%, Bo 20% and Unsold 40%"),
        ("GWR", "In receivership: Cy runs it"),
        ("GER", "Not floated: 30% more"),
        ("LSWR", "Closed"),
        ("SECR", "Director's 20%: £142. Floats with: £710"),
        ("LBSC", "It opens when SECR has none unsold"),
    ],
)
def test_a_charter_tells_how_its_company_stands(company, told):
    assert told in draw_charter(ENGLISH, troubled().view(), company, NAMES).alt


def standings_of(table, names):
    return draw_standings(ENGLISH, table.view(), names, standings(table.rules, table.view()))


def test_the_standings_take_each_score_apart():
    table = troubled().give(ANN, privates=("L&M",)).arrange(turn=Over("bank"))
    alt = standings_of(table, NAMES).alt
    assert "Ann wins! Ann £1,714 (£1,000 cash, £504 shares, £210 privates). Bo £1,480" in alt


def test_a_tie_shares_the_win_and_a_player_who_resigned_has_no_part_in_it():
    table = Table().play(do.Resign(), seat=ANN).arrange(turn=Over("price"))
    alt = standings_of(table, NAMES).alt
    assert "Bo and Cy share the win!" in alt
    assert alt.endswith("Ann: resigned.")
