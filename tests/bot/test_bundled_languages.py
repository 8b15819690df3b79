"""What a catalogue could break with no entry that is wrong by itself."""

from collections import Counter

import pytest

from bot.handlers.command_sync import declared
from bot.movie_maker.goods import read_bundle
from bot.registry import GAMES
from data.languages import language, languages
from engine.core.phrases import ENGLISH, Phrase
from engine.movie_maker import Goods
from engine.movie_maker.names import describe, square_name
from engine.movie_maker.state import NOTHING
from scripts.translations import editions
from tests.bot import limits
from tests.bot.lca.test_posts import EVERYWHERE, traces
from tests.bot.sim_server import controls, labels, private
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.engine.movie_maker.table import EDITION

LONGEST_RULES = {"1825": {"units": "1+2+3"}}  # options


def repeated(texts):
    return [text for text, count in Counter(map(str.casefold, texts)).items() if count > 1]


def repeated_labels(message):
    menus = ([one["label"] for one in menu.get("options", ())] for menu in controls(message))
    return [label for offered in (labels(message), *menus) for label in repeated(offered)]


def with_options(commands):
    for command in commands:
        yield command
        yield from with_options(command.get("options") or ())


@pytest.mark.parametrize("game", GAMES)
async def test_help_rules_and_options_are_whole_and_their_labels_distinct(server, game):
    await server.lobby(game=game, **LONGEST_RULES.get(game, {}))
    topics = await server.suggestions(server.mod, "rules", "topic")
    assert topics
    for code in languages():
        server.set_locale(server.mod, code)
        asked = [("help", {}), ("game options", {}), *(("rules", {"topic": one}) for one in topics)]
        for command, options in asked:
            page = private(await server.slash(server.mod, command, **options))
            assert repeated_labels(page) == [], code
        await server.wait(minutes=1)  # to stay under the limit on clicks
    assert limits.violations(server.env) == []


async def test_the_commands_keep_their_limits_and_their_choices_distinct(server):
    commands = await declared(server.bot.tree)
    assert list(limits.request_violations("PUT", "/commands", commands)) == []
    for choices in (option.get("choices") or () for option in with_options(commands)):
        translations = [choice.get("name_localizations") or {} for choice in choices]
        for locale in {locale for known in translations for locale in known}:
            pairs = zip(translations, choices, strict=True)
            assert repeated(known.get(locale, one["name"]) for known, one in pairs) == [], locale


@pytest.mark.parametrize("code", languages())
def test_no_two_of_an_editions_stories_squares_genres_or_questions_share_a_name(code):
    kinds = {}
    for found in editions.phrases():
        kinds.setdefault(found.context, set()).add(Phrase(found.message, context=found.context))
    for names in kinds.values():
        assert repeated(map(language(code), names)) == []


async def test_every_card_and_company_is_read_back_by_its_shown_and_its_english_name(
    server, movie_maker
):
    everything = Goods(tuple(EDITION.cards), EDITION.companies, locations=2)
    for say in languages().values():
        table = (await server.loaded()).read_in(say).table_view()
        for typed in {typist(describe(EDITION, everything)) for typist in (say, ENGLISH)}:
            goods, _ = read_bundle(table, typed, NOTHING)
            assert Counter(goods.singly()) == Counter(everything.singly()), say.code


async def test_a_roll_is_found_by_the_shown_or_the_english_name_of_its_square(server, movie_maker):
    await movie_maker.land("Bad Weather")
    name = square_name(EDITION.board[(await movie_maker.producer(0)).square])
    for code, say in languages().items():
        server.set_locale(server.dev, code)
        for typed in (say(name), ENGLISH(name)):
            offered = await server.dev.autocomplete(server.channel, "board", "roll", typed)
            assert [choice["name"] for choice in offered] == [f"1. Ann · {say(name)}"]


@pytest.mark.parametrize("code", [*languages()][1:])
async def test_an_erased_post_is_left_nowhere(server, code):
    await server.speak(code)
    await server.start(1, game="lca")
    narrator, server.mod = server.mod, server.member("Nora", roles=[server.moderators])
    await server.slash(narrator, "lca narrate", words="An emerald gleams.")
    assert await traces(server, "emerald") == EVERYWHERE
    await erase(narrator, server)
    assert await traces(server, "emerald") == set()
