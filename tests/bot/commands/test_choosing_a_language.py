"""How a person, a server, a table and a season come by their languages."""

from unittest.mock import patch

import pytest

from bot.registry import GAMES
from bot.store import Person
from bot.tables.table_options import language_of
from data.languages import languages
from tests.bot.language_check import PUBLIC
from tests.bot.sim_server import choose, follow, labels, private, private_text, use
from tests.made_up_language import in_english

NO_HOURS = {code: say("Quiet hours: **none**.") for code, say in languages().items()}


async def stored(server, person):
    return await server.bot.services.people.preferences(person.id)


async def test_a_chosen_language_overrides_discords_until_it_is_given_up(server):
    server.set_locale(server.ann, "de")
    assert NO_HOURS["de"] in private_text(await server.slash(server.ann, "notify"))
    chosen = private_text(await server.slash(server.ann, "notify", language="fr"))
    assert NO_HOURS["fr"] in chosen
    assert "**Français**" in chosen
    assert NO_HOURS["fr"] in private_text(await server.slash(server.ann, "notify", by="dm"))
    assert (await stored(server, server.ann)).say.code == "fr"
    assert NO_HOURS["de"] in private_text(
        await server.slash(server.ann, "notify", language="discord")
    )
    assert (await stored(server, server.ann)).say.code == "de"


async def test_a_language_waits_for_the_question_about_a_zone(server):
    question = await server.slash(server.ann, "notify", zone="IST", language="fr")
    assert await stored(server, server.ann) == Person()
    answer = await follow(server.ann, question, "notify.zone")
    assert NO_HOURS["fr"] in private_text(answer)


async def test_a_locale_is_kept_only_while_its_owner_takes_part(server):
    server.set_locale(server.ann, "es-419")
    await server.slash(server.ann, "help")
    assert await stored(server, server.ann) == Person()
    server.set_locale(server.bob, "de")
    await server.lobby([server.ann, server.bob])
    assert (await stored(server, server.ann)).say.code == "es"
    assert "`es-419`" in private_text(await server.slash(server.ann, "privacy"))
    await server.slash(server.ann, "game leave")
    async with server.bot.store.transaction() as db:
        await db.people.forget_lone_locales()
    assert await stored(server, server.ann) == Person()
    assert (await stored(server, server.bob)).say.code == "de"
    server.set_locale(server.bob, "en-GB")
    await server.slash(server.bob, "help")
    assert await stored(server, server.bob) == Person()


async def test_erasure_leaves_no_locale(server):
    await server.lobby([server.ann])
    server.set_locale(server.ann, "de")
    question = await follow(server.ann, await server.slash(server.ann, "privacy"), "privacy.ask")
    server.set_locale(server.ann, "fr")
    await follow(server.ann, question, "privacy.erase")
    assert await stored(server, server.ann) == Person()


async def test_a_table_has_its_servers_language_unless_the_lobby_picks_another(server):
    assert "**Language:** English" in private_text(await server.slash(server.mod, "setup"))
    assert "Deutsch" in private_text(await server.slash(server.mod, "setup", language="de"))
    await server.lobby()
    assert language_of(await server.table()).code == "de"
    panel = private(await server.slash(server.mod, "game options", choose="format tonight"))
    assert "Language: **Deutsch**" in panel.content
    await choose(server.mod, panel, "Change an option", "Language: Français")
    assert language_of(await server.table()).code == "fr"
    assert "Français" in private_text(await server.slash(server.ann, "game options"))
    server.set_locale(server.mod, "de")
    await server.slash(server.mod, "game options", choose="sprache espanol")
    assert language_of(await server.table()).code == "es"


async def test_a_lobbys_computers_are_named_in_the_language_that_it_picks(server):
    await server.lobby([server.ann])
    for _ in range(2):
        await server.use(server.mod, "lobby.computer")
    await server.slash(server.mod, "game options", choose="language pt-BR")
    assert (await server.table()).names == ["Ann", "Robô A", "Robô B"]


async def test_a_lobby_that_picks_another_language_is_posted_again_wholly_in_it(server):
    await server.lobby([server.ann])
    with patch.dict(languages(), {PUBLIC.code: PUBLIC}):
        await server.slash(server.mod, "game options", choose=f"language {PUBLIC.code}")
    (lobby,) = (message for message in server.public() if labels(message))
    assert PUBLIC(GAMES["movie-maker"].manual.blurb) in lobby.content
    assert labels(lobby)[0] == PUBLIC("Join")


@pytest.mark.parametrize(("options", "code"), [({}, "de"), ({"language": "fr"}, "fr")])
async def test_a_rematch_keeps_a_language_or_takes_the_servers(server, options, code):
    await server.start(**options)
    old = await server.table()
    await server.slash(server.mod, "setup", language="de")
    elsewhere = server.guild.create_text_channel("again")
    with server.bot_scope():
        rematch = await server.bot.services.lobbies.open_rematch(
            old, elsewhere.id, asked_by=server.ann.id, creator_id=None
        )
    await server.env.settle()
    assert language_of(rematch).code == code


@pytest.mark.parametrize(("typed", "code"), [({}, "de"), ({"options": "language fr"}, "fr")])
async def test_a_season_and_its_tables_keep_the_language_that_it_opened_in(server, typed, code):
    await server.slash(server.mod, "setup", language="de")
    await server.slash(server.mod, "season new", name="Cup", **typed)
    sign_up = server.last()
    await server.slash(server.mod, "setup", language="es")
    for person in server.people:
        await use(person, sign_up, "season.sign-up")
    await server.slash(server.mod, "season start")
    assert (await server.bot.services.seasons.get(1)).say.code == code
    assert language_of(await server.table(server.channel.threads[0])).code == code


@pytest.mark.parametrize(("command", "option"), [("rules", "topic"), ("game options", "choose")])
async def test_a_refusal_lists_choices_in_the_readers_language(server, made_up, command, option):
    made_up.allow("zebras")
    await server.lobby(game="casting")
    refusal = private_text(await server.slash(server.mod, command, **{option: "zebras"}))
    assert "Choose" in in_english(refusal)


async def test_a_bid_is_read_in_the_chosen_language(server, movie_maker):
    await movie_maker.auction()
    await server.slash(server.bob, "notify", language="pt-BR")
    server.set_locale(server.bob, "fr")
    await server.slash(server.bob, "bid", amount="50 mil")
    assert [bid.amount for bid in (await server.loaded()).view(1).maximums] == [50_000]
