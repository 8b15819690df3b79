"""Tables' names, and calls: what a phone shows first, and whom it reaches."""

import re
from pathlib import Path

import discord
import pytest

import bot
from bot.registry import GAMES
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import labels, press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB, CLEO

LONGEST = "The Tuesday Night Picture Palace"


def calls(server):
    return [body for body in server.sent() if body["allowed_mentions"].get("users")]


async def open_lobby(server, **options):
    await server.slash(server.mod, "game new", **options)
    return server.last()


async def test_a_name_is_used_for_the_thread_the_lobby_and_the_lists(server):
    await server.slash(server.mod, "game new", name="  Night   *Owls* ", thread=True)
    (thread,) = server.channel.threads
    await server.ann.slash(thread, "game join")
    assert thread.name == "Night *Owls* (Movie Maker)"
    for text in (
        server.last(thread).content,
        private_text(await server.slash(server.ann, "mygames")),
        private_text(await server.slash(server.mod, "mod games")),
    ):
        assert r"Night \*Owls\*" in text


async def test_no_two_live_tables_on_a_server_share_a_name(server):
    channels = [server.guild.create_text_channel(f"room-{number}") for number in range(3)]
    for channel in channels:
        await server.mod.slash(channel, "game new")
    names = [(await server.table(channel)).name for channel in channels]
    assert len(set(names)) == 3
    taken = await server.slash(server.mod, "game new", name=names[0].upper())
    assert "already called" in private_text(taken)
    assert await server.table() is None


@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if game.computers.players])
async def test_every_call_begins_with_the_table_and_the_decision(server, game):
    await server.slash(server.dev, "notify", by="dm")
    await open_lobby(server, game=game, name=LONGEST)
    for person in server.people:
        await server.slash(person, "game join")
    await server.slash(server.mod, "game start")
    for _ in range(4):
        await server.play_by_default(5)
        await server.wait(hours=21)

    texts = [body["content"] for body in calls(server)] + server.dms(server.dev)
    assert len(texts) > 12
    assert len(server.dms(server.dev)) > 1
    for text in texts:
        start, _, decision = text[:100].partition("\n")[0].partition(":** ")
        assert (start, len(decision) >= len("your roll")) == (f"**{LONGEST}", True), text
    assert len({text.partition("\n")[0] for text in texts}) > 3
    assert not any(
        body.get("flags", 0) & discord.MessageFlags.components_v2.flag for body in calls(server)
    )


async def test_an_auction_names_its_lot_and_leaves_its_seller_in_peace(server, movie_maker):
    name, message = (await server.table()).name, await movie_maker.auction()
    assert message.content.startswith(f"**{name}:** bid for Turk Logan?\n")
    assert server.pinged(message) == {server.bob.id, server.cleo.id}
    assert sum("Turk Logan" in body["content"] for body in calls(server)) == 1


async def test_one_call_covers_all_that_awaits_a_person(server, movie_maker):
    await movie_maker.give(CLEO, cards=["turk-logan", "rosa-lee"])
    await server.slash(server.bob, "notify", by="dm")
    for card in ("Turk", "Rosa"):
        await server.slash(server.cleo, "auction", item=card)
    assert len(server.dms(server.bob)) == 1
    await movie_maker.land("Publicity Break")
    assert "your roll (and 2 more)" in server.dms(server.bob)[-1]
    await server.wait(hours=12)
    assert sum("reminder" in text for text in server.dms(server.bob)) == 1


async def test_the_prompt_that_holds_up_play_is_always_the_last_message(server, movie_maker):
    await movie_maker.give(BOB, cards=["rosa-lee"], locations=1)
    for step in (
        lambda: server.slash(server.bob, "trade", player=server.cleo, give="location", get="60k"),
        lambda: server.slash(server.bob, "auction", item="Rosa"),
        lambda: server.slash(server.cleo, "offer decline"),
        lambda: server.wait(hours=13),
        lambda: server.slash(server.cleo, "notify", away=2),
    ):
        await step()
        assert labels(server.last())[0] == "Roll"
        assert sum("Roll" in labels(message) for message in server.public()) == 1
    assert (await movie_maker.position()).turn == ANN


async def test_an_invitation_reaches_its_guest_and_can_be_taken_up_from_a_dm(server):
    await server.slash(server.bob, "notify", by="dm")
    await open_lobby(server, name="Night Owls")
    for guest in (server.ann, server.bob):
        await server.slash(server.mod, "game options", invite=guest)
    await server.slash(server.mod, "game options", invite=server.ann)

    (call,) = calls(server)
    assert call["content"].startswith("**Night Owls:** you are invited to play Movie Maker\n")
    assert server.pinged(server.last()) == {server.ann.id}
    await press(server.bob.user, server.bob.user.dm_channel.last_message, "Join")
    listed = private(await server.slash(server.ann, "mygames"))
    assert "You're in!" in private_text(await press(server.ann, listed, "Join"))
    assert (await server.table()).names == ["Bob", "Ann"]


async def test_a_call_with_no_timer_makes_no_sound_in_quiet_hours(server):
    await server.slash(server.ann, "notify", zone="UTC", quiet="22-7")
    await open_lobby(server)
    await server.slash(server.mod, "game options", invite=server.ann)
    (call,) = calls(server)
    assert call["flags"] & discord.MessageFlags.suppress_notifications.flag


async def test_a_lobby_tells_its_creator_once_that_it_can_start_and_again_when_full(server):
    await server.lobby(server.people, game="1825", units="2")
    for command in ("game leave", "game join"):
        await server.slash(server.dev, command)
    ready, full = calls(server)
    assert "2 players are in" in ready["content"]
    assert "4 players are in" in full["content"]
    assert server.pinged(server.last()) == {server.mod.id}
    await press(server.mod, server.last(), "Start")
    assert (await server.table()).status == "playing"


async def test_a_creator_is_told_again_when_a_later_guest_has_come(server):
    await server.lobby([server.mod])
    for guest in (server.ann, server.bob):
        await server.slash(server.mod, "game options", invite=guest)
        await server.slash(guest, "game join")
        assert server.pinged(server.last()) == {server.mod.id}


async def test_a_lobby_warns_a_day_before_it_closes_and_one_tap_keeps_it_open(server):
    await server.lobby([server.ann])
    await server.restart()
    await server.wait(days=6)
    assert "about to close" in server.last().content
    assert server.pinged(server.last()) == {server.mod.id}
    await press(server.mod, server.last(), "Keep it open")
    await server.wait(days=5)
    assert (await server.table()).live
    await server.wait(days=2)
    assert "lobby closed" in server.last().content


async def test_a_creator_who_starts_from_a_dm_is_called_like_anyone_else(server):
    server.people[0] = server.mod
    await server.slash(server.mod, "notify", by="dm")
    await server.lobby(server.people, game="casting", director="1")
    inbox = server.mod.user.dm_channel
    assert "has started" in private_text(await press(server.mod.user, inbox.last_message, "Start"))
    assert any("pick a question" in text for text in server.dms(server.mod))


async def test_a_turn_that_is_handed_back_in_quiet_hours_is_not_left_untold(server):
    game = await MovieMakerDriver(server).start(turns="long", timing="relaxed")
    await game.give(BOB, cards=["rosa-lee"])
    await server.slash(server.ann, "notify", zone="UTC", quiet="1-3")
    await server.slash(server.ann, "trade", player=server.bob, give="100k", get="Rosa Lee")
    await server.wait(hours=2)
    await server.slash(server.bob, "offer decline")
    assert server.pinged(server.last()) == set()
    await server.wait(hours=1)
    assert server.pinged(server.last()) == {server.ann.id}


async def test_a_rematch_takes_another_name_if_its_own_has_been_taken(server, movie_maker):
    name = (await server.table()).name
    for person in (server.ann, server.bob):
        await server.slash(person, "game resign", confirm=True)
    await server.mod.slash(server.guild.create_text_channel("other"), "game new", name=name)
    await press(server.mod, server.last(), "Rematch")
    assert ((await server.table()).name != name, (await server.table()).live) == (True, True)


async def test_the_end_of_a_game_calls_those_who_are_still_in_it(server, movie_maker):
    await server.slash(server.cleo, "notify", by="dm")
    await server.slash(server.ann, "game resign", confirm=True)
    await server.slash(server.bob, "game resign", confirm=True)
    name = (await server.table()).name
    assert server.dms(server.cleo)[-1].startswith(f"**{name}:** game over, won by **Cleo**")
    assert server.pinged(server.last()) == set()


async def test_every_command_that_the_bot_names_can_be_tapped(server):
    source = "".join(path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py"))
    strings = re.sub(r'(?s)""".*?"""', "", source)
    named = set(re.findall(r"`/\w[^`{\n\"]*`", strings))
    tappable = server.bot.services.command_mentions.tappable
    assert len(named) > 50
    assert [command for command in named if not tappable(command, 200).startswith("</")] == []


@pytest.mark.parametrize(
    ("game", "used", "right"),
    [
        ("1825", "orders", "1825 orders"),
        ("1825", "board", "1825 map"),
        ("movie-maker", "1825 map", "board"),
        ("casting", "hand", "casting face"),
        ("casting", "borrow", "game status"),
    ],
)
async def test_a_command_at_the_wrong_table_names_the_right_one(server, game, used, right):
    await server.start(4, game=game)
    assert f"try </{right}:" in await server.unchanged_by(server.slash(server.ann, used))


async def test_an_open_options_panel_follows_the_lobby(server):
    lobby = await server.lobby([server.ann])
    panel = private(await press(server.mod, lobby, "Options"))
    assert "**separate**" in panel.content
    await press(server.mod, private(await server.slash(server.mod, "mygames")), "Open")
    await press(server.mod, lobby, "Add a computer")
    assert "**gathered**" in panel.content
    await press(server.mod, lobby, "Start")
    assert (panel.content, labels(panel)) == ("That lobby is no longer open.", [])
