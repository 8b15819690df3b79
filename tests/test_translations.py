"""The catalogues, against the code."""

import pytest
from babel.messages.catalog import Catalog, Message

from data.languages import Translated, languages
from engine.core.money import brief, money
from engine.core.phrases import content, either, plural
from scripts.translations import catalogues
from scripts.translations.templates import LONGEST, source, templates


def test_every_language_is_whole_and_sound():
    wanted = templates()
    translated = [one for one in languages().values() if isinstance(one, Translated)]
    assert [problem for one in translated for problem in catalogues.problems(one, wanted)] == []


def test_every_phrase_is_written_out_with_its_arguments():
    assert source().mistakes == []


def template(*entries):
    catalogue = Catalog()
    for entry in entries:
        catalogue[entry.id] = entry
    return {"backlot": catalogue}


@pytest.fixture
def italian(tmp_path):
    language = Translated("it")
    language.folder = tmp_path
    return language


def translate(language, *entries):
    catalogues.write(language, template(*entries), {catalogues.key_of(one): one for one in entries})


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        (Message("Use `/roll`, {name}.", ""), "no translation"),
        (Message("Use `/roll`, {name}.", "`/roll`, {name}.", flags=["fuzzy"]), "fuzzy"),
        (Message("Use `/roll`, {name}.", "`/roll`, {nome}."), "arguments"),
        (Message("Use `/roll`, {name}.", "`/tira`, {name}."), "commands"),
        (Message("Use `/roll`, {name}.", "`/roll`, **{name}."), "not closed"),
        (Message("Use `/roll`, {name}.", "Per favore, usa `/roll`, {name}."), "longer than 20"),
        (Message("Old words", "Vecchie"), "no longer used"),
    ],
)
def test_a_faulty_entry_is_named(italian, entry, problem):
    translate(italian, entry)
    wanted = template(Message("Use `/roll`, {name}.", auto_comments=[LONGEST.format(20)]))
    assert problem in list(catalogues.problems(italian, wanted))[-1]


def test_one_file_makes_a_language_and_english_fills_its_gaps(italian):
    translate(
        italian,
        Message(("{count} day", "{count} days"), ("{count} giorno", *["{count} giorni"] * 2)),
        Message("£{millions}m", "{millions} mln £"),
        Message("Flop", "Fiasco", context="square"),
        Message("Unsure", "Incerto", flags=["fuzzy"]),
    )
    assert [path.name for path in italian.folder.iterdir()] == ["backlot.po"]
    days = [plural("{count} day", "{count} days", number) for number in (1, 2)]
    assert italian(either(days)) == "1 giorno o 2 giorni"
    assert [italian(brief(1_250_000)), italian(money(25_000))] == ["1,25 mln £", "£25.000"]
    assert [italian(content(kind, "Flop")) for kind in ("square", "story")] == ["Fiasco", "Flop"]
    assert [italian("Unsure"), italian("")] == ["Unsure", ""]
