"""The results channel, `/game history`, `/game replay`, and `/stats` beyond its first page."""

import io
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import discord
import pytest
from PIL import Image

from bot.cli import main
from bot.commands.game_history import A_PAGE
from bot.delivery.game_pictures import MOST_WAITING
from bot.hosting import retention
from bot.store import Member, Rating
from bot.store.seasons import Season, SeasonPlan
from engine.core.money import money
from engine.core.phrases import ENGLISH
from tests.bot.sim_server import choose, controls, labels, press, private, private_text

SHOWN = discord.PermissionOverwrite(view_channel=True)
HIDDEN = discord.PermissionOverwrite(view_channel=False)


async def play(server, winner, loser, name="Matinee", channel=None, moves=0):
    """Movie Maker for two, ended by a resignation."""
    channel = channel or server.channel
    await server.mod.slash(channel, "game new", name=name)
    await finish_lobby(server, channel, winner, loser, moves)
    return await server.table(channel)


async def finish_lobby(server, channel, winner, loser, moves=0):
    for person in (winner, loser):
        await person.slash(channel, "game join")
    await server.mod.slash(channel, "game start")
    if moves:
        await server.play_by_default(moves)
    await loser.slash(channel, "game resign", confirm=True)


async def copy(server, table, **changes):
    """Store a finished game again, which is much quicker than playing another."""
    async with server.bot.store.transaction() as db:
        added = await db.tables.add(replace(table, **changes))
        entries = await db.log.entries(table.id)
        await db.log.append([replace(e, table_id=added.id, interaction_id=None) for e in entries])
        people = {old.user_id: new for old, new in zip(table.members, added.members, strict=True)}
        placings = (
            replace(row, user_id=people[row.user_id].user_id, name=people[row.user_id].name)
            for row in table.result.placings
        )
        await db.results.save(added.id, replace(table.result, placings=tuple(placings)))
    return added


async def add_season(server, name):
    plan = SeasonPlan(4, 1, final=False, days=7, options={})
    season = Season(
        guild_id=server.guild.id,
        channel_id=server.channel.id,
        name=name,
        game="movie-maker",
        creator_id=None,
        plan=plan,
        seed="the seed of a season",
    )
    async with server.bot.store.transaction() as db:
        return await db.seasons.add(season)


def only_for(server, name, *allowed):
    everyone, bot = server.guild.default_role, server.bot.user
    overwrites = {everyone: HIDDEN} | dict.fromkeys((bot, *allowed), SHOWN)
    return server.guild.create_text_channel(name, overwrites=overwrites)


async def results_channel(server, channel=None):
    channel = channel or server.guild.create_text_channel("results")
    await server.env.settle()
    await server.slash(server.mod, "setup", results_channel=channel)
    return channel


async def history(server, person, **options):
    return private(await server.slash(person, "game history", **options))


def names_in(page):
    options = (option for menu in controls(page) for option in menu.get("options", ()))
    return [option["label"].partition(". ")[2] for option in options]


async def test_a_result_outlasts_an_outage_and_a_restart_and_is_posted_once(server):
    results = await results_channel(server)
    await server.slash(server.mod, "game new", name="Matinee")
    table_posts = f"/channels/{server.channel.id}/messages"
    server.env.inject_error("POST", table_posts, status=403, code=50013, times=None)
    await finish_lobby(server, server.channel, server.member("@everyone *Ann*"), server.bob)
    server.env.backend.faults.clear()
    server.env.inject_error("POST", f"/channels/{results.id}/messages", status=503)
    await server.restart(down_for=86400)
    await server.wait(minutes=1)
    await server.restart()

    (post,) = server.public(results)
    assert post.content.splitlines()[:3] == [
        "**Matinee:** Movie Maker, won by **\\@\u200beveryone \\*Ann\\***",
        "🥇 1. **\\@\u200beveryone \\*Ann\\*** · £750,000",
        "▫️ 2. **Bob** · left the game",
    ]
    assert ([file.filename for file in post.attachments], server.pinged(post)) == (
        ["awards.png"],
        set(),
    )
    pictures = private(await press(server.dev, post, "Pictures")).attachments
    assert [file.filename for file in pictures] == [
        "awards.png",
        "standings.png",
        "board.png",
        "chart.png",
    ]
    assert "**Bob**" in private_text(await press(server.dev, post, "Log"))


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_results_channel_that_refuses_holds_up_nothing(server, deleted):
    results = await results_channel(server)
    if deleted:
        server.env.backend.delete_channel(results.id)
    else:
        server.env.inject_error("POST", f"/channels/{results.id}/*", status=403, code=50013)
    table = await play(server, server.ann, server.bob)
    async with server.bot.store.transaction() as db:
        assert (await db.blocked_channels.of(table.id), await db.posts.next_due(table.id)) == (
            None,
            None,
        )
    assert (labels(server.last()), server.dms(server.mod)) == (
        ["Rematch", "Review", "More pictures"],
        [],
    )


async def test_a_hidden_game_is_shown_only_to_those_who_can_see_its_channel(server):
    club = server.guild.create_role("Club")
    eve, finn = (server.member(name, roles=[club]) for name in ("Eve", "Finn"))
    hidden = only_for(server, "club", club, server.moderators)
    everyone = await results_channel(server)
    table = await play(server, eve, finn, "Secret", hidden)
    assert server.public(everyone) == []
    assert "None yet" in (await history(server, server.ann, player=eve)).content
    page = await history(server, eve)
    assert names_in(page) == ["Secret"]

    for allowed, posted in (([club, server.ann], 0), ([club], 1)):
        results = await results_channel(
            server, only_for(server, "results", server.moderators, *allowed)
        )
        await play(server, eve, finn, "Secret", hidden)
        assert len(server.public(results)) == posted

    game = private(await choose(eve, page, "Open a game", "1. Secret"))
    assert f"Seed `{table.seed}`" in game.content
    server.env.backend.remove_member_role(server.guild.id, eve.id, club.id)
    await server.env.settle()
    for label in labels(game):
        assert "cannot see" in private_text(await press(eve, game, label))


async def test_a_thread_is_judged_by_its_parent_when_archived_and_by_its_players_when_gone(server):
    await server.slash(server.mod, "game new", thread=True, name="Old")
    (thread,) = server.channel.threads
    await finish_lobby(server, thread, server.ann, server.bob)
    archived = {"archived": True, "locked": True}
    server.env.backend.edit_channel(thread.id, {}, thread_metadata=archived)
    await server.env.settle()
    assert server.bot.get_channel(thread.id) is None
    for _ in range(2):
        assert names_in(await history(server, server.dev)) == ["Old"]
    asked = [one for one in server.env.http_requests if one.path.endswith(f"/channels/{thread.id}")]
    assert len(asked) == 1

    server.env.backend.delete_channel(thread.id)
    await server.restart()
    assert names_in(await history(server, server.dev)) == []
    assert names_in(await history(server, server.bob)) == ["Old"]


async def test_history_pages_and_filters(server):
    first = await play(server, server.ann, server.bob, "Game 0")
    season, hidden = await add_season(server, "Spring *Cup*"), only_for(server, "hidden")
    for number in range(1, 2 * A_PAGE + 2):
        await copy(server, first, name="Hidden", channel_id=hidden.id)
        await copy(server, first, name=f"Game {number}")
    others = (Member(server.cleo.id, "Cleo"), Member(server.bob.id, "Bob"))
    await copy(server, first, name="Final", members=others, season_id=season.id)
    await server.env.settle()

    page, seen = await history(server, server.dev, player=server.ann), []
    for label in ("Older", "Older", "Newer", "Newer", None):
        seen.append([int(name.split()[1]) for name in names_in(page)])
        page = private(await press(server.dev, page, label)) if label else page
    newest, middle = list(range(17, 9, -1)), list(range(9, 1, -1))
    assert seen == [newest, middle, [1, 0], middle, newest]
    assert "**Game 17**, won by **Ann**" in page.content

    assert await server.suggestions(server.dev, "game history", "season", "sp") == ["Spring *Cup*"]
    page = await history(server, server.dev, season="spring")
    assert names_in(page) == ["Final"]
    assert page.content.startswith("### Past games · Spring \\*Cup\\*\n")
    assert "None yet" in (await history(server, server.dev, game="casting")).content
    assert "not a season here" in (await history(server, server.dev, season="Winter")).content


async def test_the_last_game_is_still_there_until_its_rematch_starts(server, tmp_path):
    await play(server, server.ann, server.bob, moves=4)
    await press(server.bob, server.last(), "Rematch")
    (tmp_path / "game.json").write_bytes(await server.export())
    assert main(["verify", str(tmp_path / "game.json")]) == 0
    assert "Matinee · Page 1 of 1" in private_text(await server.slash(server.ann, "game log"))

    await server.slash(server.ann, "game join")
    await server.slash(server.mod, "game start")
    assert json.loads(await server.export())["status"] == "playing"


async def test_replays_are_drawn_for_a_few_people_at_once(server):
    await server.start(2)
    await server.play_by_default(1)
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End")
    crowd = [server.member(f"Fan {number}") for number in range(MOST_WAITING + 1)]
    await server.env.settle()
    asked = await server.at_once(*(server.slash(fan, "game replay") for fan in [crowd[0], *crowd]))
    answers = [private(result) for result in asked]
    refusals = sorted(answer.content[:18] for answer in answers if not answer.attachments)
    assert refusals == ["I am drawing for s", "I am still drawing"]
    (gif,) = {await answer.attachments[0].read() for answer in answers if answer.attachments}
    assert Image.open(io.BytesIO(gif)).n_frames == 2  # the set-up and one roll


async def test_stats_page_and_are_posted_without_pings(server):
    async with server.bot.store.transaction() as db:
        for game in ("movie-maker", "casting", "1825"):
            for n in range(20):
                await db.ratings.save(
                    Rating(server.guild.id, game, 10**18 + n, 999, 999, 10**9, 999, mu=90 - n)
                )
    page = private(await server.slash(server.ann, "stats"))
    assert "Page 1 of 3" in page.content
    page = private(await press(server.ann, page, "Next"))
    assert page.content.count(f"\n8. <@{10**18 + 7}>") == 3
    await press(server.ann, page, "Post here")
    await server.slash(server.bob, "stats", game="casting", page=9, public=True)

    turned, casting = server.public()
    assert turned.content.endswith(f"Posted by {server.ann.mention}")
    assert ("Page 2 of 2" in casting.content, "Movie Maker" in casting.content) == (True, False)
    assert server.pinged(turned) == server.pinged(casting) == set()
    assert "Page 3 of 3" in await server.unchanged_by(press(server.dev, turned, "Next"))

    silent = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = server.guild.create_text_channel(
        "notices", overwrites=silent | {server.bot.user: SHOWN}
    )
    await server.env.settle()
    assert "cannot post" in private_text(await server.ann.slash(notices, "stats", public=True))


async def test_stats_by_season_and_head_to_head_until_erased_or_deleted(server):
    ann, bob, season = server.ann, server.bob, await add_season(server, "Spring")
    first = await play(server, ann, bob, moves=8)
    await copy(server, first)
    last = await play(server, bob, ann, moves=8)
    best = {
        one: ENGLISH(money(table.result.of(one.id).score))
        for one, table in ((ann, first), (bob, last))
    }
    assert "No game has finished" in private_text(await server.slash(ann, "stats", season="Spring"))
    async with server.bot.store.transaction() as db:
        await db.tables.save(replace(last, season_id=season.id))

    assert private_text(await server.slash(ann, "stats", versus=bob)).splitlines()[1:] == [
        "### Movie Maker: 3 games together",
        f"{ann.mention} finished ahead in **2**, and won 2. Best score: {best[ann]}.",
        f"{bob.mention} finished ahead in **1**, and won 1. Best score: {best[bob]}.",
    ]
    in_season = private_text(await server.slash(ann, "stats", season="Spring"))
    assert f"1. {bob.mention} **1 win** in 1, mean place 1\n2. {ann.mention} **0" in in_season
    assert "1 game t" in private_text(await server.slash(ann, "stats", versus=bob, season="Spring"))
    assert "two different" in private_text(await server.slash(ann, "stats", versus=ann))

    await server.bot.services.erasure.erase(bob.id, "Bob")
    assert "not finished a rated game" in private_text(await server.slash(ann, "stats", versus=bob))
    assert "won by **A former player**" in (await history(server, ann)).content
    with closing(sqlite3.connect(server.database)) as db:
        assert str(bob.id) not in "\n".join(db.iterdump())
        await retention.prune(server.bot.store, before=2**40)
        assert db.execute("SELECT * FROM results").fetchall() == []
