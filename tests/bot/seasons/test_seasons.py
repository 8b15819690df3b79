"""Seasons, from the sign-up to the champion."""

import csv
import io
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import count
from types import SimpleNamespace
from unittest.mock import patch
from xml.etree import ElementTree
from zipfile import ZipFile

import discord
import pytest

from bot.hosting import retention
from bot.seasons import entries, rounds
from bot.store import NamedPerson
from bot.tables import moves
from engine.movie_maker import actions as do
from tests.bot.faults import invite_bot, remove_bot
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.sim_server import labels, press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.engine.movie_maker.table import about_to_land, with_producer


@contextmanager
def threads_failing(status, *, after):
    """Discord refuses every thread but the first few. In an outage it makes one and goes down."""
    create, calls = discord.TextChannel.create_thread, count(1)
    error = discord.HTTPException(SimpleNamespace(status=status, reason=""), "No")

    async def failing(channel, **options):
        if next(calls) <= after:
            return await create(channel, **options)
        if status >= 500:
            await create(channel, **options)
            patches.enter_context(patch.object(discord.Guild, "active_threads", side_effect=error))
        raise error

    with ExitStack() as patches:
        patches.enter_context(patch.object(discord.TextChannel, "create_thread", failing))
        yield


class Cup:
    """A season in the server's channel. Of two entrants, the one who signed up later is richer."""

    def __init__(self, server):
        self.server = server

    async def open(self, entrants, **options):
        server = self.server
        self.people = server.people[:entrants]
        self.people += [server.member(f"Player {number}") for number in range(4, entrants)]
        await server.slash(server.mod, "season new", name="Spring Cup", **options)
        self.message_id = server.last().id
        for person in self.people:
            await press(person, self.message, "Sign up")
        return self

    async def start(self):
        return await self.server.slash(self.server.mod, "season start")

    @property
    def message(self):
        return next(one for one in self.server.public() if one.id == self.message_id)

    def threads(self, round_=""):
        return [thread for thread in self.server.channel.threads if round_ in thread.name]

    async def players(self, thread):
        seated = [member.user_id for member in (await self.server.table(thread)).members]
        return [person for person in self.people if person.id in seated]

    async def finish(self, thread):
        """Leave one card, and have the player on turn buy it."""
        server, ids = self.server, [person.id for person in self.people]
        with server.bot_scope():
            async with server.bot.services.tables.change((await server.table(thread)).id) as change:
                state = about_to_land(change.loaded.state, "Production Card")
                for seat, member in enumerate(change.table.members):
                    state = with_producer(state, seat, cash=10**6 * (1 + ids.index(member.user_id)))
                position = replace(state.position, cards_left=1)
                change.loaded = replace(
                    change.loaded, state=replace(state, position=position, deck=state.deck[:1])
                )
                for action in (do.Roll(), do.Buy()):
                    await moves.play(change, position.turn, action, "person")
        await server.env.settle()

    async def rows(self):
        _, file = private(await self.server.slash(self.server.mod, "season export")).attachments
        return list(csv.DictReader(io.StringIO((await file.read()).decode("utf-8-sig"))))

    async def cells(self):
        """Each cell of the workbook, as its text or its number. None may hold a formula."""
        file, _ = private(await self.server.slash(self.server.mod, "season export")).attachments
        with ZipFile(io.BytesIO(await file.read())) as book:
            strings = ElementTree.fromstring(book.read("xl/sharedStrings.xml"))
            sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
        assert not sheet.findall(".//{*}f")
        assert not sheet.findall(".//{*}hyperlink")
        values = ((cell.get("t"), cell.findtext("{*}v")) for cell in sheet.iterfind(".//{*}c"))
        return [
            strings[int(value)].findtext("{*}t").strip() if kind == "s" else float(value)
            for kind, value in values
        ]

    async def points(self):
        return {row["Name"]: float(row["Points"]) for row in await self.rows()}

    def announced(self):
        return "\n".join(message.content for message in self.server.since(self.message))


async def test_a_season_runs_from_two_commands_to_its_champion(server):
    cup = await Cup(server).open(22)
    assert "**Entrants (22):**" in cup.message.content

    with threads_failing(503, after=2):
        await cup.start()
    assert [bool(await server.table(thread)) for thread in cup.threads()] == [True, True, False]
    await server.restart()

    expected, quitter = Counter(), cup.people[-1]
    for round_ in (1, 2, 3):
        threads = cup.threads(f"round {round_}")
        tables = [await cup.players(thread) for thread in threads]
        assert sorted(map(len, tables)) == ([3, 3, 4, 4, 4, 4] if round_ < 3 else [4, 4, 4, 4, 5])
        assert len({person.id for table in tables for person in table}) == sum(map(len, tables))
        if round_ == 2:
            confirm = private(await server.slash(quitter, "season withdraw"))
            await press(quitter, confirm, "Withdraw")
        for thread, table in zip(threads, tables, strict=True):
            if (round_, thread) == (1, threads[0]):
                await press(server.mod, private(await server.mod.slash(thread, "mod end")), "End")
                expected.update(dict.fromkeys((person.name for person in table), 30))
            else:
                await cup.finish(thread)
                step = 60 // (len(table) - 1)
                expected.update({person.name: step * beaten for beaten, person in enumerate(table)})
        assert await cup.points() == expected

    (final,) = cup.threads("final")
    finalists = await cup.players(final)
    others = [expected[one.name] for one in cup.people[:-1] if one not in finalists]
    assert (len(finalists), quitter in finalists) == (4, False)
    assert min(expected[one.name] for one in finalists) >= max(others)
    await cup.finish(final)

    assert f"**{finalists[-1].name}** is the champion" in server.last().content
    assert server.pinged(server.last()) == {finalists[-1].id}
    assert [row["Name"] for row in await cup.rows()][:4] == [one.name for one in finalists[::-1]]
    assert await cup.points() == expected
    assert len(cup.threads()) == 18
    assert "seed was" in cup.message.content
    assert [file.filename for file in cup.message.attachments] == ["season.png"]
    assert sum("has begun" in message.content for message in server.public()) == 4


@pytest.mark.parametrize("game", ["movie-maker", "casting", "1825"])
async def test_entrants_start_in_the_drawn_order_and_each_is_called_once(server, game):
    cup = await Cup(server).open(4, game=game)
    await cup.start()
    (thread,), season = cup.threads(), await server.bot.services.seasons.get(1)
    loaded = await server.loaded(thread)
    order = [
        loaded.table.members[seat].name
        for seat in loaded.game.scoring.starting_order(loaded.view())
    ]
    assert order == [season.entrant(number).name for number in season.tables[0].entrants]
    assert loaded.table.members[loaded.decisions()[0].seats[0]].name == order[0]
    pings = [
        user for body in server.sent(thread) for user in body["allowed_mentions"].get("users", ())
    ]
    assert sorted(map(int, pings)) == sorted(person.id for person in cup.people)
    assert (thread.name, loaded.table.name) == ("Spring Cup: round 1, table 1", "Spring Cup R1 T1")


async def test_a_refusal_from_discord_is_told_once_and_loses_no_table(server):
    cup = await Cup(server).open(8, options="turns long, timing relaxed")
    with threads_failing(403, after=1):
        await cup.start()
        await server.wait(hours=3)
    assert cup.announced().count("could not open every table") == 1
    assert server.pinged(server.last()) == {server.mod.id}

    assert "trying again" in private_text(await cup.start())
    tables = [await server.table(thread) for thread in cup.threads()]
    assert [(one.status, one.options["turns"]) for one in tables] == [("playing", "long")] * 2
    assert "could not" not in cup.message.content


async def test_a_table_that_runs_long_is_warned_and_then_placed_by_its_scores(server):
    cup = await Cup(server).open(3, rounds=1, final=False, days=3, options="timing relaxed")
    await cup.start()
    (thread,) = cup.threads()
    with server.bot_scope():
        async with server.bot.services.tables.change((await server.table(thread)).id) as change:
            seat = change.table.seat_of(server.bob.id)
            change.loaded = replace(
                change.loaded, state=with_producer(change.loaded.state, seat, cash=10**7)
            )
    await server.slash(server.mod, "season extend", days=1)
    await server.wait(days=2)
    await server.restart(down_for=86400)
    await server.wait(days=1, hours=1)
    assert sum("about to end" in body["content"] for body in server.sent(thread)) == 1
    assert (await server.table(thread)).live
    await server.wait(days=1)
    assert (await server.table(thread)).status == "stopped"
    assert await cup.points() == {"Bob": 60, "Ann": 15, "Cleo": 15}
    assert "**Bob** is the champion" in cup.announced()


async def test_a_substitute_takes_the_seat_and_the_entry_and_a_resigner_is_last(server):
    cup = await Cup(server).open(3, rounds=2, final=False)
    await cup.start()
    (thread,) = cup.threads()
    await server.slash(server.mod, "season substitute", player=server.ann, newcomer=server.dev)
    assert "**Maud** brought **Dev** in for **Ann**" in cup.announced()
    again = server.slash(server.mod, "season substitute", player=server.bob, newcomer=server.dev)
    assert "already" in private_text(await again)
    for person in (server.cleo, server.bob):
        await person.slash(thread, "game resign", confirm=True)
    assert await cup.points() == {"Dev": 60, "Bob": 15, "Cleo": 15}
    assert set((await server.table(cup.threads("round 2")[0])).names) == {"Dev", "Bob", "Cleo"}


async def test_a_correction_is_public_and_can_change_the_champion(server):
    cup = await Cup(server).open(4, rounds=1, final=False)
    await cup.start()
    correction = {"player": server.bob, "round": 1, "place": 1, "reason": "@everyone a *mix-up*"}
    assert "no result" in private_text(
        await server.slash(server.mod, "season correct", **correction)
    )
    await cup.finish(*cup.threads())
    assert "moderators" in private_text(
        await server.slash(server.bob, "season correct", **correction)
    )
    await server.slash(server.mod, "season correct", **correction)

    assert await cup.points() == {"Bob": 60, "Dev": 40, "Cleo": 20, "Ann": 0}
    told, champion = server.public()[-2:]
    assert "**Maud** corrected table 1 of round 1 to 1. **Bob**, 2. **Dev**" in told.content
    assert (server.pinged(told), "**Bob** is the champion" in champion.content) == (set(), True)
    assert "1 of 4**: 60 points, 1 win" in private_text(await press(server.bob, cup.message, "My"))


async def test_names_stay_text_in_a_spreadsheet(server):
    names = ["=1+1", "+SUM(A1)", "@home", '-2,"x"', "Zoë;=2"]
    server.people = [server.member(name) for name in names[:4]]
    cup = await Cup(server).open(4)
    await press(server.member(names[4]), cup.message, "Sign up")
    assert set(await cup.points()) == {*(f"'{name}" for name in names[:4]), names[4]}
    for name in (others := ["{=1+1}", "https://example.com", "<r><oops</r>", "007"]):
        await press(server.member(name), cup.message, "Sign up")
    assert {*names, *others, "Points", 0.0} <= set(await cup.cells())


async def test_erasure_and_retention_cover_seasons(server):
    server.people[0] = leaver = server.member("Zebedee")
    cup = await Cup(server).open(4, rounds=2, final=False)
    await cup.start()
    await cup.finish(*cup.threads())
    assert "in 1 season" in private_text(await server.slash(leaver, "privacy"))
    for person in (leaver, server.mod):
        await erase(person, server)
    assert on_disk(server, "Zebedee", leaver.id, server.mod.id) == []
    assert "Zebedee" not in cup.message.content
    assert (await cup.points())["A former player"] == 0

    await press(server.mod, private(await server.slash(server.mod, "season cancel")), "Cancel the")
    await retention.prune(server.bot.store, int(server.env.now().timestamp()) + 1)
    assert "no season" in private_text(await server.slash(server.bob, "season standings"))
    assert (await server.table(cup.threads("round 2")[0])).live


async def test_erasure_leaves_a_namesake_in_unsent_announcements(server):
    cup = await Cup(server).open(3)
    await press(namesake := server.member("Annie", nick="Ann"), cup.message, "Sign up")
    await cup.start()
    await server.bot.season_runner.close()  # so that nothing is sent
    seasons, store = server.bot.services.seasons, server.bot.store
    cup_season = await seasons.get(1)
    async with store.transaction() as db:
        others = tuple(replace(one, user_id=one.number + 1) for one in cup_season.entrants)
        far = await db.seasons.add(replace(cup_season, guild_id=1, creator_id=1, entrants=()))
        await db.seasons.save(replace(far, entrants=others), far)
        await db.seasons.announce(far.id, "**Ann** and **Ann (2)** are far away.")
        await db.seasons.announce(1, "**Ann** beat **Ann (2)**.")
    assert cup_season.entry_of(namesake.id).name == "Ann (2)"
    with server.bot_scope():
        await server.bot.services.erasure.erase(namesake.id, "Ann")
    async with store.transaction() as db:
        texts = [(await db.seasons.announcements(one))[0].text for one in (1, far.id)]
    assert texts == ["**Ann** beat **A former player**.", "**Ann** and **Ann (2)** are far away."]


async def test_the_message_comes_back_if_it_is_deleted(server):
    cup = await Cup(server).open(2)
    server.env.backend.delete_message(server.channel.id, cup.message_id)
    await server.slash(server.bob, "season withdraw")
    assert "**Entrants (1):** Ann" in server.last().content
    assert labels(server.last()) == ["Sign up", "Withdraw"]
    assert "takes 2 entrants" in private_text(await cup.start())


async def test_a_forum_gets_a_post_for_each_table(server):
    forum = server.guild.create_forum_channel("tables")
    await server.slash(server.mod, "setup", home=forum)
    await (await Cup(server).open(4, table_size=2)).start()
    assert [(await server.table(post)).status for post in forum.threads] == ["playing"] * 2


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"game": "casting", "table_size": 3}, "for 4 to 8 players"),
        ({"game": "1825", "options": "units 3"}, "seat only 2"),
        ({"game": "1825", "options": "units 2, kits R1"}, "do not go together"),
        ({"options": "turns short"}, "is not an option"),
        ({"name": "spring  cup"}, "Pick another name"),
    ],
)
async def test_a_season_that_could_not_be_held_is_refused(server, options, reason):
    await Cup(server).open(0)
    result = await server.slash(server.mod, "season new", **{"name": "Other"} | options)
    assert reason in private_text(result)
    assert await server.suggestions(server.mod, "season standings", "season") == ["Spring Cup"]


@pytest.mark.parametrize("what", ["erase", "substitute", "cancel", "withdraw"])
async def test_what_happens_between_the_draw_and_the_opening_is_heeded(server, what):
    server.people[0] = leaver = server.member("Zebedee")
    cup = await Cup(server).open(3)
    create, seasons = discord.TextChannel.create_thread, server.bot.services.seasons
    mod, dev = NamedPerson(server.mod.id, "Maud"), NamedPerson(server.dev.id, "Dev")
    edits = {
        "substitute": lambda change: entries.substitute(change, leaver.id, dev, mod),
        "cancel": lambda change: rounds.cancel(change, mod),
        "withdraw": lambda change: entries.withdraw(change, change.season.entry_of(leaver.id)),
    }

    async def slowly(channel, **options):
        erasure = server.bot.services.erasure
        await (seasons.edit(1, edits[what]) if what in edits else erasure.erase(leaver.id, "Z"))
        return await create(channel, **options)

    with patch.object(discord.TextChannel, "create_thread", slowly):
        await cup.start()
    table = await server.table(*cup.threads())
    third = {"erase": set(), "substitute": {"Dev"}, "withdraw": {"Zebedee"}}
    assert (table and set(table.names)) == (
        third[what] | {"Bob", "Cleo"} if what in third else None
    )


async def test_a_seat_changes_hands_only_by_a_substitute_even_after_a_kick(server):
    cup = await Cup(server).open(3)
    await cup.start()
    (thread,) = cup.threads()
    replace_ = server.mod.slash(thread, "mod replace", player=server.ann, newcomer=server.dev)
    assert "season substitute" in private_text(await replace_)
    await server.mod.slash(thread, "mod kick", player=server.ann, confirm=True)
    assert "season substitute" in private_text(await server.mod.slash(thread, "game join"))
    await server.slash(server.mod, "season substitute", player=server.ann, newcomer=server.dev)
    assert set((await server.table(thread)).names) == {"Dev", "Bob", "Cleo"}

    await server.cleo.slash(thread, "game resign", confirm=True)
    await press(server.mod, private(await server.mod.slash(thread, "mod end")), "End")
    assert await cup.points() == {"Dev": 45, "Bob": 45, "Cleo": 0}


async def test_downtime_puts_the_deadline_back_once_and_an_extension_adds_to_it(server):
    cup = await Cup(server).open(2, days=3, options="timing relaxed")
    await cup.start()
    first = (await server.bot.services.seasons.get(1)).deadline
    await server.restart(down_for=5 * 86400)
    await server.slash(server.mod, "season extend", days=1)
    await server.restart()
    assert f"ends <t:{first + 6 * 86400}:R>" in cup.message.content


async def test_a_season_in_a_hidden_channel_is_not_named_and_can_be_moved(server):
    shown = discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys([server.mod, server.ann, server.bob, server.bot.user], shown)
    overwrites[server.guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    staff = server.guild.create_text_channel("staff", overwrites=overwrites)
    await server.mod.slash(staff, "season new", name="Staff Cup")
    for person in server.people[:2]:
        await server.slash(person, "season join")
    assert await server.suggestions(server.dev, "season standings", "season") == []

    server.env.backend.delete_channel(staff.id)
    await server.env.settle()
    await server.slash(server.mod, "season start")
    assert "no season" in private_text(await server.slash(server.dev, "season standings"))
    assert "season move" in private_text(await server.slash(server.ann, "season standings"))
    await server.slash(server.mod, "season move")
    assert [(await server.table(one)).status for one in server.channel.threads] == ["playing"]
    assert "round 1 has begun" in server.last().content


async def test_the_links_follow_a_table_that_is_moved(server):
    cup = await Cup(server).open(3)
    await cup.start()
    (thread,), annexe = cup.threads(), server.guild.create_text_channel("annexe")
    await server.mod.slash(thread, "mod move", channel=annexe)
    assert f"**Still playing:** <#{annexe.id}>" in cup.message.content
    assert f"in <#{annexe.id}>" in private_text(await press(server.bob, cup.message, "My"))


async def test_a_round_does_not_end_while_the_bot_is_out_of_the_server(server):
    cup = await Cup(server).open(2, rounds=1, final=False, days=2, options="timing relaxed")
    await cup.start()
    (thread,) = cup.threads()
    remove_bot(server)
    await server.env.settle()
    await server.wait(days=3, hours=1)
    await invite_bot(server)
    await server.wait(hours=47)
    assert (await server.table(thread)).live
    await server.wait(hours=2)
    assert "is the champion" in cup.announced()


async def test_the_workbook_is_in_its_readers_language_and_the_csv_in_english(server):
    cup = await Cup(server).open(4)
    await cup.start()
    server.set_locale(server.mod, "de")
    assert "Punkte" in await cup.cells()
    assert set((await cup.points()).values()) == {0}
