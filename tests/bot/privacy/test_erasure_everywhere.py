"""An erasure leaves nothing of its person in any table, and takes nothing of anybody else's."""

import shutil

import pytest

from bot.store import Rating
from bot.store.lock import locked
from tests.bot.casting.driver import CastingDriver
from tests.bot.db_files import sql
from tests.bot.hosting.test_backups import restore_and_restart
from tests.bot.hosting.test_ownership import RELEASED
from tests.bot.lca.test_films import make_actor
from tests.bot.matchmaking.test_find_game import find
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.privacy.test_privacy import back_up, dump
from tests.bot.privacy.test_waiting_posts import once_mended
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_planning import lnwr_then_gwr, queue_reading
from tests.bot.seasons.test_seasons import Cup
from tests.bot.tables.players.test_absence_and_leaving import erase

PERSONAL = ("texts", "people", "ratings", "player_records", "results", "entrants", "private_notes")


def rows_of_others(database, user_id):
    return {
        one: sql(database, f"SELECT * FROM {one} WHERE user_id != ?", user_id) for one in PERSONAL
    }


def block_every_channel(server):
    server.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)


async def test_somebody_who_is_everywhere_is_erased_and_erased_again_by_a_restore(server):
    def new_channel():
        server.channel = server.guild.create_text_channel("another")
        return server.channel

    zebedee = server.ann = server.people[0] = server.member("Zebedee", roles=[server.moderators])
    await queue_reading(await RailwayDriver(server).start_from(lnwr_then_gwr()))
    for person, word in ((zebedee, "Tokyo"), (server.bob, "Paris")):
        await server.slash(person, "notify", zone=word)
        await server.slash(person, "game notes", add=f"Fly to {word}")
        await make_actor(server, person, f"Ada {word}")
        await find(server, person, game="casting")
        async with server.bot.store.transaction() as db:
            await db.ratings.save(Rating(server.guild.id, "casting", person.id, 1))
    new_channel()
    await (cup := await Cup(server).open(2)).start()
    await cup.finish(cup.threads()[0])
    await server.lobby([zebedee, server.bob], lobby := new_channel())
    await server.start(channel=new_channel())
    await server.play_by_default(3)
    block_every_channel(server)
    await zebedee.slash(lobby, "game leave")
    await server.slash(zebedee, "season extend", days=2)
    await server.slash(server.mod, "mod kick", player=zebedee, confirm=True)

    backup, others = back_up(server), rows_of_others(server.database, zebedee.id)
    assert all(rows for table, rows in others.items() if table != "texts")
    await erase(zebedee, server)
    assert sql(server.database, "SELECT user_id FROM queue") == [(server.bob.id,)]
    for restoring in (False, True):
        if restoring:
            await restore_and_restart(server, backup, lost=True)
        assert on_disk(server, "Zebedee", "Tokyo", zebedee.id) == []
        assert rows_of_others(server.database, zebedee.id) == others


async def test_an_answer_that_waits_for_a_blocked_channel_is_never_posted(server):
    casting = await CastingDriver(server).start()
    await casting.ask(server.ann)
    block_every_channel(server)
    await casting.answer(server.bob, "my *old* kennel")
    await casting.answer(server.cleo, "my *old* kennel hall")
    await erase(server.bob, server)
    stories = await once_mended(server)
    assert (stories.count("kennel"), stories.count(r"“my \*old\* kennel hall”")) == (1, 1)


async def test_a_gm_s_words_go_from_waiting_messages_and_the_title_stays(server):
    await server.start(1, game="lca")
    block_every_channel(server)
    await server.slash(server.mod, "lca title", title="Harbour Lights")
    await server.slash(server.mod, "lca scene", name="The quay")
    await server.slash(server.mod, "lca narrate", words="Fog rolls in.")
    assert on_disk(server, "quay", "Fog") == ["quay", "Fog"]
    await erase(server.mod, server)
    assert on_disk(server, "quay", "Fog") == []
    told = await once_mended(server)
    assert "The film is called **Harbour Lights**" in told
    assert "Scene 1: Erased" in told


def test_the_host_erases_somebody_and_the_upgrade_s_copy_does_not_bring_them_back(
    backlot, tmp_path
):
    assert "no such file" in backlot("erase 7", fails=True)
    database = shutil.copy(RELEASED, tmp_path / "backlot.db")
    ((bob,),) = sql(database, "SELECT DISTINCT user_id FROM seats WHERE name = 'Bob'")
    others = sql(database, "SELECT table_id, user_id FROM seats WHERE user_id != ?", bob)
    with locked(database):
        assert "stop that first" in backlot(f"erase {bob}", fails=True)
    assert "holds nothing about 7" in backlot("erase 7")
    assert f"Erased {bob}" in backlot(f"erase <@{bob}>")
    assert str(bob) not in dump(database)
    said = backlot("restore backlot.format-3.db")
    assert ("erased again: 1" in said, "0.1.0 listed no erasures" in said) == (True, True)
    assert [trace for trace in (b"%d" % bob, b"Bob") if trace in database.read_bytes()] == []
    assert sql(database, "SELECT table_id, user_id FROM seats WHERE user_id") == others


@pytest.mark.parametrize("typed", ["Bob", "0", "9" * 19, "1.4e18"])
def test_what_is_no_id_is_refused(backlot, typed):
    assert "Copy User ID" in backlot(f"erase {typed}", fails=True)
