import json
from pathlib import Path

import pytest

from bot.messages.controls import LONGEST_PANEL
from bot.messages.text import LONGEST_MESSAGE
from bot.railway_1825.setup_reference import reference, show_setup
from bot.railway_1825.topics import topics
from data.railway_1825 import default_edition
from engine.core import Refused
from engine.core.phrases import ENGLISH
from tests.engine.railway_1825.table import rules_for
from tests.made_up_language import MadeUp

RULES_DIR = Path(__file__).parents[4] / "shared" / "rules" / "1825"
MOST_MINORS = {"1": 5, "2": 2, "3": 0, "1+2": 7, "2+3": 2, "1+2+3": 7}
ROOM_FOR_A_TITLE = 100

needs_rules_dir = pytest.mark.skipif(
    not RULES_DIR.is_dir(), reason=f"the sheet's figures are in {RULES_DIR}"
)


def sheet(units, players, minors=0):
    return ENGLISH(reference(default_edition(), units, players, minors))


def written_topics(rules, say=ENGLISH):
    return {ENGLISH(title): say(text) for title, text in topics(rules.setup).items()}


def captioned_line(text, caption):
    return next(line for line in text.splitlines() if line.startswith(f"**{caption}:**"))


def read_rules_data(name):
    return json.loads((RULES_DIR / f"{name}.json").read_text())


@needs_rules_dir
@pytest.mark.parametrize("units", MOST_MINORS)
def test_every_table_has_the_sheets_capital_and_limit(units):
    figures = read_rules_data("setup")
    increases = figures["cert_limit_increase"]["sheet"]
    for players, allowance in figures["players"][units].items():
        for minors in range(MOST_MINORS[units] + 1):
            text = sheet(units, int(players), minors)
            limit = allowance["cert_limit"] + (increases[str(minors)][players] if minors else 0)
            assert f"£{allowance['cash']:,} each" in captioned_line(text, "Starting capital")
            assert captioned_line(text, "Certificate limit").split()[2] == str(limit)
            longer = MadeUp()(reference(default_edition(), units, int(players), minors))
            assert len(longer) <= LONGEST_PANEL


@needs_rules_dir
@pytest.mark.parametrize("units", MOST_MINORS)
def test_the_bank_credit_and_trains_are_the_sheets(units):
    figures, trains = read_rules_data("setup"), read_rules_data("trains")
    text, banks = sheet(units, int(min(figures["players"][units]))), figures["bank"]["sheet"]
    assert (
        captioned_line(text, "Bank").split()[1].rstrip(",") == f"£{banks.get(units, banks['2']):,}"
    )
    assert f"£{banks['G1']:,}" in captioned_line(text, "Bank")
    for unit in units.split("+"):
        assert f"£{figures['company_credit_sheet'][unit]:,}" in captioned_line(
            text, "Company credit"
        )
    assert [line for line in text.splitlines() if line.endswith("for sale")] == [
        f"- {name}-train, £{trains['types'][name]['price']}: {stock} for sale"
        for name, stock in trains["for_sale"]["sheet"][units].items()
    ]


def test_no_credit_is_made_up_for_combined_units():
    assert "no figure" in captioned_line(sheet("2+3", 3), "Company credit")


def test_minors_are_described_only_where_there_are_some():
    assert "Minors" not in sheet("1", 3)
    assert "LT&S (2+2 train, £600)" in sheet("1", 3, minors=1)
    assert "GNoS (5 train, £550)" in sheet("3", 2)


def test_nine_players_are_told_that_they_need_a_kit():
    assert "need kit R1, R2 or R3" in sheet("1+2+3", 9)
    assert "need kit" not in sheet("1+2+3", 8)


@pytest.mark.parametrize(
    ("table", "advice"),
    [
        (("3", 4), r"Unit 3 with 2 players\. For 4, choose units 1, 2, 1\+2"),
        (("1", 12), r"2, 3, 4 or 5 players\.$"),
        (("1+3", 4), r"can be 1, 2, 3, 1\+2, 2\+3 or 1\+2\+3"),
        (("3", 2, 3), "its own do not count"),
        (("2", 3, 3), "up to 2 minors to Unit 2: FR and NS"),
        (("1", 2, 6), "up to 5 minors"),
        (("1", 2, -1), "up to 5 minors"),
    ],
)
def test_an_impossible_table_is_told_what_is_possible(table, advice):
    with pytest.raises(Refused, match=advice):
        sheet(*table)


def test_the_command_offers_every_choice_of_units():
    choices = show_setup.get_parameter("units").choices
    assert [choice.value for choice in choices] == list(default_edition().units)


@pytest.mark.parametrize(
    ("units", "kits"), [*((units, "") for units in MOST_MINORS), ("1+2+3", "R1 R2 R3 K2 K3 K5 K7")]
)
def test_each_topic_fits_in_a_message_even_in_a_longer_language(units, kits):
    written = written_topics(rules_for(units, kits), MadeUp())
    assert next(iter(written)) == "The game in short"
    assert all(0 < len(text) < LONGEST_MESSAGE - ROOM_FOR_A_TITLE for text in written.values())


def test_the_rules_give_the_numbers_of_the_set_up():
    south = written_topics(rules_for("1"))
    whole = written_topics(rules_for("1+2+3", "K2 K3 R1", bank="large"))
    for topic, only_south, only_whole in [
        ("The end", "£4,000", "£10,000"),
        ("The end", "£340", "£500"),
        ("Stock rounds", "12 for 4", "15 for 9"),
        ("Minors", "has none", "**TV**: a 4T train for £480, par from £49"),
        ("Buying trains, and phases", "£180: 6 in all", "3-trains are scrapped"),
    ]:
        assert (only_south in south[topic], only_south in whole[topic]) == (True, False)
        assert (only_whole in south[topic], only_whole in whole[topic]) == (False, True)
