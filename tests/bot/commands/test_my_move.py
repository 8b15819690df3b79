"""The My move panel, and playing from it alone."""

from collections import Counter
from datetime import timedelta
from random import Random

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.messages.custom_ids import read_custom_id
from engine.casting import Phase
from engine.core.calendar import looks_in_a_day
from tests.bot.faults import start_in_thread
from tests.bot.sim_server import controls, labels, press, private, private_text, text_of
from tests.engine.movie_maker.table import ANN, BOB, CLEO, HORROR

VIEW_CHANNEL = discord.Permissions.view_channel.flag


async def my_move(server, person):
    return private(await press(person, server.last(), "My move"))


async def test_the_digest_tells_cash_things_bids_and_the_lead(server, movie_maker):
    await movie_maker.auction()
    await server.slash(server.bob, "bid", amount="200k")
    await server.slash(server.cleo, "bid", amount="50k")
    _, *digest = text_of(await my_move(server, server.bob)).splitlines()
    assert digest[:4] == [
        "**From your last move on**",
        "💰 £750k → **£690k**: −£60k purchases.",
        "➕ You gained Turk Logan.",
        "👑 You now lead, on £790k.",
    ]
    assert "Turk Logan went to **Bob** for £60k" in text_of(await my_move(server, server.cleo))


async def test_each_decision_has_its_own_buttons_and_the_panel_moves_on(server, movie_maker):
    await movie_maker.give(CLEO, cards=["rosa-lee"])
    await movie_maker.give(BOB, locations=1)
    await server.slash(server.cleo, "auction", item="Rosa")
    await server.slash(server.bob, "trade", player=server.ann, give="location", get="60k")
    panel = await my_move(server, server.ann)
    assert {"Roll", "Pass", "Accept"} <= set(labels(panel))

    await press(server.ann, panel, "Pass")
    assert ("You pass on Rosa Lee" in text_of(panel), "Pass" in labels(panel)) == (True, False)
    await press(server.ann, panel, "Accept")
    await press(server.ann, panel, "Cancel")
    await press(server.ann, panel, "Accept")
    await press(server.ann, panel, "Accept the deal")
    assert "£750k → **£690k**" in text_of(panel)
    await press(server.ann, panel, "Roll")
    assert "**Ann** rolls" in text_of(panel)
    assert (await movie_maker.producer(ANN)).square > 0


async def test_a_move_just_made_is_told_once(server, movie_maker):
    await movie_maker.land("Odeon")
    panel = await my_move(server, server.ann)
    await press(server.ann, panel, "Buy")
    assert text_of(panel).count("Odeon") == 1
    assert "**Producers**" not in text_of(panel)


async def test_beside_the_standings_the_digest_tells_only_what_has_changed(server, movie_maker):
    text = private_text(await server.slash(server.ann, "game status"))
    assert "**Ann**: £750k" in text
    assert "You still have" not in text
    assert "👑" not in text


async def test_a_page_with_a_picture_opens_in_the_panel_and_leads_back(server, movie_maker):
    panel = await my_move(server, server.bob)
    assert "Nothing awaits you" in text_of(panel)
    for page, picture in (("Hand", "hand.png"), ("Board", "board.png")):
        await press(server.bob, panel, page)
        assert [file.filename for file in panel.attachments] == [picture]
    await press(server.bob, panel, "My move")
    assert (f"Play waits for <@{server.ann.id}>" in text_of(panel), panel.attachments) == (True, [])


async def test_a_dm_is_two_taps_from_a_move_even_after_a_restart(server, movie_maker):
    await server.slash(server.bob, "notify", by="dm")
    await movie_maker.auction()
    await server.restart()
    bob = server.bob.user
    panel = private(await press(bob, bob.dm_channel.last_message, "My move"))
    await press(bob, panel, "Bid £")
    assert "Your secret maximum" in text_of(panel)
    assert (await server.loaded()).view(BOB).maximums


async def test_playing_from_a_dm_keeps_the_servers_nickname(server):
    server.people[0] = ann = server.member("ann1987", nick="Annie")
    await server.start()
    await press(ann.user, private(await ann.user.slash("mygames")), "")
    assert (await server.table()).names[0] == "Annie"


@pytest.mark.parametrize("how", ["removed", "timed out", "hidden"])
async def test_somebody_whom_the_server_has_shut_out_cannot_play_from_a_dm(
    server, movie_maker, how
):
    ann, backend = server.ann.user, server.env.backend
    games = private(await ann.slash("mygames"))
    await press(ann, games, "My move")
    if how == "removed":
        backend.remove_member(server.guild.id, ann.id)
    elif how == "timed out":
        until = (server.env.now() + timedelta(days=1)).isoformat()
        backend.edit_member(server.guild.id, ann.id, {"timed_out_until": until})
    else:
        backend.set_overwrite(server.channel.id, Overwrite(ann.id, 1, 0, VIEW_CHANNEL))
    await server.env.settle()
    assert "cannot play" in await server.unchanged_by(press(ann, games, "Roll"))


async def test_a_locked_thread_that_has_left_the_cache_still_shuts_a_dm_out(server):
    thread = await start_in_thread(server)
    player = (await server.awaited_player(thread)).user
    panel = private(await player.slash("mygames"))
    with server.bot_scope():
        await server.bot.get_channel(thread.id).edit(archived=True, locked=True)
    await server.env.settle()
    assert "cannot play" in private_text(await press(player, panel, "My move"))


async def test_a_kicked_players_panel_says_so_and_the_others_get_no_seat_to_take(
    server, movie_maker
):
    ann = server.ann.user
    panel = private(await ann.slash("mygames"))
    await press(ann, panel, "My move")
    await server.slash(server.mod, "mod kick", player=server.ann, confirm=True)
    assert "no longer in that game" in private_text(await press(ann, panel, "Roll"))
    assert "Take this seat" not in labels(await my_move(server, server.bob))
    assert "Take this seat" in labels(await my_move(server, server.dev))


async def test_a_lobby_can_be_run_and_left_from_a_dm(server):
    lobby = await server.lobby(server.people[:3])
    host, cleo = server.mod.user, server.cleo.user
    panel = private(await cleo.slash("mygames"))
    for label in ("Open", "Leave"):
        await press(cleo, panel, label)
    assert "You have left" in text_of(panel)
    panel = private(await host.slash("mygames"))
    for label in ("Open", "Options"):
        await press(host, panel, label)
    await press(server.mod, lobby, "Add a computer")
    assert "**gathered**" in text_of(panel)
    for label in ("My move", "Start"):
        await press(host, panel, label)
    assert "Play waits for" in text_of(panel)


async def test_the_digest_owns_up_to_a_default_and_a_stand_in_hides_nothing(server, movie_maker):
    await movie_maker.land("Odeon")
    await server.wait(hours=25)
    await server.slash(server.mod, "mod replace", player=server.cleo, confirm=True)
    text = text_of(await my_move(server, server.ann))
    assert ("I had to move for you" in text, "Nothing awaits you" in text) == (True, True)
    assert "without you" in private_text(await server.slash(server.cleo, "mygames"))


async def test_a_bet_can_be_judged_from_the_panel(server):
    await server.start(4, game="casting")
    while (loaded := await server.loaded()).view().position.phase is not Phase.BETS:
        await play_others(server, server.channel, loaded.decisions()[0].seats[0], Random(1))
    text = text_of(await my_move(server, await server.awaited_player()))
    assert (text.count("\n> "), "You speak for" in text) == (3, True)


async def test_a_panel_from_before_an_undo_does_nothing_and_catches_up(server, movie_maker):
    await movie_maker.land("Odeon")
    panel = await my_move(server, server.ann)
    await server.slash(server.ann, "buy")
    await server.slash(server.ann, "game undo")
    text = await server.unchanged_by(press(server.ann, panel, "Buy"))
    assert ("did nothing" in text, "taken back" in text, "still have **£750k**" in text) == (
        True,
        True,
        True,
    )
    await press(server.ann, panel, "Buy")
    assert "£750k → **£450k**" in text_of(panel)


async def test_a_vote_is_put_only_to_its_voters(server, movie_maker):
    await movie_maker.land("Odeon")
    await server.slash(server.ann, "game undo")
    assert "Allow the undo" not in labels(await my_move(server, server.ann))
    for person in (server.bob, server.cleo):
        await press(person, await my_move(server, person), "Allow the undo")
    assert (await movie_maker.producer(ANN)).square != 4


async def test_a_button_for_another_player_is_left_off_the_panel(server, movie_maker):
    await movie_maker.give(CLEO, cards=HORROR.cards, locations=1)
    make = "Make The Crypt Creaks"
    assert make in labels(await my_move(server, server.cleo))
    assert make not in labels(await my_move(server, server.ann))


async def test_a_spectator_sees_the_latest_and_no_buttons_of_the_game(server, movie_maker):
    await movie_maker.land("Odeon")
    panel = await my_move(server, server.dev)
    assert "**Ann** rolls" in text_of(panel)
    assert labels(panel) == ["Follow by DM", "My games"]


async def test_a_long_list_of_games_is_paged(server):
    for number in range(9):
        await server.lobby([server.ann], server.guild.create_text_channel(f"room-{number}"))
        await server.wait(minutes=1)
    games = private(await server.slash(server.ann, "mygames"))
    assert labels(games).count("Open") == 8
    assert "Page 2 of 2" in private_text(await press(server.ann, games, "Later"))
    assert labels(games).count("Open") == 1


class PanelPlayer:
    """Ann, who opens `/mygames` in her DMs and presses whatever looks like the way on."""

    def __init__(self, server):
        self.server, self.user, self.random = server, server.ann.user, Random(1)
        self.taps = []  # for each move: its game, its action's type, and the taps since the last

    async def look(self):
        panel = private(await self.user.slash("mygames"))
        for _ in range(3):
            if "My move" not in labels(panel):
                return
            button = next(one for one in controls(panel) if one["label"] == "My move")
            await self.user.click(panel, custom_id=button["custom_id"])
            await self._sit(panel, read_custom_id(button["custom_id"])[1].table)
            await press(self.user, panel, "My games")

    async def _sit(self, panel, table_id):
        services, taps = self.server.bot.services, 0
        before = await services.lookup.get(table_id)
        while "Nothing awaits you" not in (text := text_of(panel)) and "game is over" not in text:
            await self._tap(panel)
            await self.server.wait(minutes=1)
            table, taps = await services.lookup.get(table_id), taps + 1
            assert taps < 40, text
            if table.moves > before.moves:
                loaded = await services.loader.load(table)
                async with self.server.bot.store.transaction() as db:
                    entry, *_ = await db.log.entries(table_id, before.moves + 1)
                self.taps.append((table.game, loaded.action_of(entry).type, taps))
                before, taps = table, 0

    async def _tap(self, panel):
        usable = [one for one in controls(panel) if not one.get("disabled")]
        usable = [one for one in usable if not one.get("label", "").startswith("Raise cash")]
        answers = [one for one in usable if read_custom_id(one["custom_id"])[1].decision] or usable
        likely = [one for one in answers if one.get("style") in (1, 3)]
        selects = [one for one in answers if "options" in one]
        control = (likely or selects[::-1] or answers)[0]
        if "options" in control:
            free = [option for option in control["options"] if "(has" not in option["label"]]
            value = self.random.choice(free)["value"]
            result = await self.user.select(panel, [value], custom_id=control["custom_id"])
        else:
            result = await self.user.click(panel, custom_id=control["custom_id"])
        if result.followups and (passes := [one for one in answers if one.get("style") == 2]):
            await self.user.click(panel, custom_id=passes[0]["custom_id"])  # it was refused
        elif result.modal:
            field = result.modal["components"][0]["component"]["custom_id"]
            await self.user.submit_modal(result, {field: "20k"})


async def play_others(server, channel, seat, random):
    """One of the others looks in, and answers as the game's plainest computer player would."""
    while (loaded := await server.loaded(channel)).table.live:
        if not (waiting := [one for one in loaded.decisions() if seat in one.seats]):
            return
        player = next(iter(loaded.game.computers.players.values()))(loaded.rules, random)
        action = player.choose(loaded.view(seat), waiting[-1].id)
        with server.bot_scope():
            await server.bot.services.tables.play(
                loaded, loaded.ref, server.people[seat].id, action, next(server.interaction_ids)
            )
        await server.env.settle()


async def test_one_person_plays_three_games_for_a_week_from_mygames_alone(server):
    await server.slash(server.ann, "notify", by="dm")
    # With hints, a purchase that leaves too little asks first.
    games = {"movie-maker": {"turns": "long", "hints": "off"}, "casting": {}, "1825": {}}
    channels = [server.guild.create_text_channel(game) for game in games]
    for channel, (game, options) in zip(channels, games.items(), strict=True):
        await server.start(4, channel, game=game, **options)
    ann, random = PanelPlayer(server), Random(2)
    start, looks = server.env.now(), looks_in_a_day(range(4), random)
    for day in range(7):
        for hour, seat in looks:
            gone = (server.env.now() - start).total_seconds() / 3600
            await server.wait(hours=max(0, day * 24 + hour - gone))
            if seat == ANN:
                await ann.look()
            for channel in channels if seat != ANN else ():
                await play_others(server, channel, seat, random)

    moves = Counter(game for game, _, _ in ann.taps)
    assert min(moves[game] for game in games) >= 5
    for channel in channels:
        assert not any("Time is up" in body["content"] for body in server.sent(channel))
    ordinary = {"roll", "buy", "decline", "bid", "pass", "answer", "bet"}
    assert {taps for _, kind, taps in ann.taps if kind in ordinary} == {1}


async def test_a_result_is_given_once(server):
    await server.start(2)
    await press(server.ann, private(await server.slash(server.ann, "game resign")), "Resign")
    for person in (server.ann, server.bob, server.dev):
        assert private_text(await server.slash(person, "game status")).count("**Bob** wins!") == 1
