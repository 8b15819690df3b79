"""Names follow nicknames and never collide, and an erased one is gone from every table."""

from pathlib import Path

import pytest

from bot.store.files import beside
from tests.bot.casting.driver import CastingDriver
from tests.bot.faults import roll, run_sql, set_bot_permissions
from tests.bot.lca.test_films import careers, make_actor
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import assert_accepted, press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase


def set_nickname(server, person, nickname):
    server.env.backend.get_member(server.guild.id, person.id).nick = nickname


def on_disk(server, *traces):
    """Those that are anywhere in the database's files, free pages included."""
    files = (Path(server.database), beside(server.database, "-wal"))
    content = b"".join(path.read_bytes() for path in files)
    return [trace for trace in traces if str(trace).encode() in content]


async def test_a_new_nickname_is_used_from_its_owners_next_move(server):
    await server.start()
    mover = await server.awaited_player()
    set_nickname(server, mover, "Zed")
    await roll(server)
    assert "**Zed** rolls" in server.last().content
    assert mover.name not in private_text(await server.slash(server.dev, "game log"))


async def test_a_rematch_has_the_new_nickname(server):
    await server.start(2)
    await server.slash(server.ann, "game resign", confirm=True)
    set_nickname(server, server.bob, "Robert")
    await press(server.bob, server.last(), "Rematch")
    assert (await server.table()).names == ["Robert"]


async def test_two_players_with_one_nickname_are_told_apart(server):
    set_nickname(server, server.bob, "Ann")
    await server.start()
    set_nickname(server, server.cleo, "ANN")
    await server.slash(server.cleo, "game status")
    await server.slash(server.ann, "game status")
    assert (await server.table()).names == ["Ann", "Ann (2)", "ANN (3)"]
    await MovieMakerDriver(server).give(1, locations=1)
    await server.slash(server.bob, "trade", player=server.cleo, give="location", get="10k")
    assert any("**Ann (2)** offers **ANN (3)**" in message.content for message in server.public())


async def test_a_long_shared_nickname_is_cut_so_that_a_picture_shows_its_number(server):
    for person in server.people[:2]:
        set_nickname(server, person, "Bartholomew Featherstonehaugh")
    await server.start(2)
    assert (await server.table()).names[1] == "Bartholomew… (2)"


async def test_two_alike_from_the_first_release_are_told_apart(server):
    await server.start(2)
    set_nickname(server, server.bob, "Ann")
    run_sql(server, "UPDATE seats SET name = 'Ann'")
    await server.slash(server.ann, "game status")
    assert (await server.table()).names == ["Ann", "Ann (2)"]


@pytest.mark.parametrize("blocked", [False, True], ids=["delivered", "undelivered"])
@pytest.mark.parametrize("part", ["moderator", "replaced", "renamed", "resigned"])
async def test_no_table_keeps_an_erased_name(server, part, blocked):
    person = server.member("Zebedee", roles=[server.moderators])
    if part != "moderator":
        server.people[0] = person
    await server.start()
    await server.play_by_default(6)
    if blocked:
        set_bot_permissions(server, send_messages=False)
    if part == "moderator":
        await server.slash(person, "mod skip")
    elif part == "replaced":
        await server.slash(
            server.mod, "mod replace", player=person, newcomer=server.dev, confirm=True
        )
    elif part == "renamed":
        await server.slash(server.mod, "mod replace", player=person)
        set_nickname(server, person, "Zadok")
        await server.slash(person, "game join")
    else:
        await server.slash(person, "game resign", confirm=True)
        await server.slash(server.bob, "game undo")
    assert on_disk(server, "Zebedee")
    await erase(person, server)
    assert on_disk(server, "Zebedee", "Zadok", person.id) == []


async def test_when_a_gm_is_erased_the_title_and_roles_stay_and_their_words_go(server):
    await make_actor(server, server.ann, "Ada Vane")
    await server.start(1, game="lca")
    for command, options in (
        ("title", {"title": "Harbour Lights"}),
        ("cast", {"actor": "Ada", "role": "Captain Storm"}),
        ("narrate", {"words": "Fog rolls in."}),
    ):
        assert_accepted(await server.slash(server.mod, f"lca {command}", **options))
    await erase(server.mod, server)
    assert on_disk(server, "Maud", server.mod.id) == []
    assert "Fog" not in private_text(await server.slash(server.ann, "game log"))
    await press(server.ann, private(await server.slash(server.ann, "lca wrap")), "That's a wrap")
    ((credit,),) = (career.films for career in await careers(server, server.ann))
    assert (credit.title, credit.role) == ("Harbour Lights", "Captain Storm")


@pytest.mark.parametrize("game", ["movie-maker", "casting"])
async def test_a_departure_is_told_once_and_under_one_name(server, game):
    await (CastingDriver(server).start() if game == "casting" else server.start())
    last = server.last()
    await erase(server.bob, server)
    lines = [line for message in server.since(last) for line in message.content.splitlines()]
    (departure,) = (line for line in lines if "left" in line or "leaves" in line)
    assert departure in private_text(await server.slash(server.ann, "game log"))


async def test_somebody_who_has_already_left_is_not_announced_again(server):
    await server.start()
    await server.slash(server.bob, "game resign", confirm=True)
    last = server.last()
    await erase(server.bob, server)
    assert not any("left" in message.content for message in server.since(last))
