"""Messages that wait for a blocked channel, in languages with quotation marks of their own."""

import re

import pytest

from data.languages import languages
from tests.bot.casting.driver import CastingDriver
from tests.bot.db_files import sql
from tests.bot.privacy.test_names_and_erasure import on_disk, set_nickname
from tests.bot.sim_server import private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.made_up_language import MadeUp

KENNEL, HALL = "my *old* kennel", "my *old* kennel hall"


class Unquoting(MadeUp):
    def translate(self, message, context, several):
        return re.sub("[“”]", "", super().translate(message, context, several))


@pytest.fixture
async def say(server, request, monkeypatch):
    """The table's language, which is French unless the test is parametrized with another."""
    monkeypatch.setitem(languages(), Unquoting.code, Unquoting())
    code = getattr(request, "param", "fr")
    await server.speak(code)
    return languages()[code]


@pytest.fixture
async def zebedee(server, say):
    """He and Cleo have answered Casting's question, and the channel has refused both answers."""
    casting = await CastingDriver(server).start(names=("Ann", "Zebedee", "Cleo", "Dev"))
    director, zebedee, cleo, _ = casting.people
    await casting.ask(director)
    server.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    await casting.answer(zebedee, KENNEL)
    await casting.answer(cleo, HALL)
    return zebedee


async def once_mended(server):
    server.env.backend.faults.clear()
    await server.slash(server.mod, "game status")
    return "\n".join(message.content for message in server.public())


async def test_a_waiting_story_spells_out_nobody_s_name_or_words(server, say, zebedee):
    stories = "".join(story for (story,) in sql(server.database, "SELECT story FROM posts"))
    assert [word for word in ("Zebedee", "kennel") if word in stories] == []
    assert re.search(r"«\smy \\\*old\\\* kennel\s»", await once_mended(server))


@pytest.mark.parametrize("say", [*languages(), Unquoting.code], indirect=True)
async def test_an_erasure_takes_a_player_s_words_and_leaves_those_that_contain_them(
    server, say, zebedee
):
    await erase(zebedee, server)
    assert on_disk(server, "Zebedee", zebedee.id) == []
    assert sql(server.database, "SELECT text FROM texts WHERE text LIKE '%kennel%'") == [(HALL,)]
    log = private_text(await server.slash(server.mod, "game log"))
    assert (log.count("kennel"), log.count("kennel hall")) == (1, 1)
    assert "Zebedee" not in log
    export = (await server.export()).decode()
    assert (export.count("kennel"), export.count("Zebedee")) == (1, 0)
    told = await once_mended(server)
    assert told.count("kennel") == told.count("kennel hall") > 0
    assert f"**{say('A former player')}**" in told
    assert say("Erased {number}", number=0) in told


async def test_a_waiting_story_takes_a_new_nickname(server, zebedee):
    set_nickname(server, zebedee, "Z")
    await server.slash(zebedee, "game status")
    assert "💬 **Z**" in await once_mended(server)


async def test_a_moderator_is_erased_from_a_waiting_note_and_the_log(server, say, zebedee):
    moderator = server.member("Yolanda", roles=[server.moderators])
    await server.slash(moderator, "mod pause")
    await erase(moderator, server)
    assert on_disk(server, "Yolanda", moderator.id) == []
    paused = f"⏸️ **{say('A former player')}**"
    assert paused in private_text(await server.slash(server.mod, "game log"))
    assert paused in await once_mended(server)
