"""Each promise that `bench crash` checks is broken in a finished run's records, to be found."""

import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from bot.bench.crash.findings import FAULTS
from bot.bench.crash.moments import Moment
from bot.bench.crash.run import Aim, CrashRun
from bot.bench.fake_discord import Channel, FakeDiscord

LOBBY = "(SELECT min(id) FROM tables WHERE season_id IS NULL AND salt != '')"
DRAWN = "(SELECT min(id) FROM tables WHERE season_id IS NOT NULL)"
LONG_TURNS = "SELECT channel_id FROM tables WHERE options LIKE '%long%' ORDER BY moves DESC"
TIME_UP = "note LIKE '%Time is up%'"
UNDO = "back_to IS NOT NULL"


def sql(*statements):
    def damage(database, rest):
        with closing(sqlite3.connect(database)) as connection, connection:
            for statement in statements:
                assert connection.execute(statement).rowcount

    return damage


def saying(rest, words):
    """The first message with these words, and its channel's messages."""
    every = (channel.messages for channel in rest.channels.values())
    return next((one, all_) for all_ in every for one in all_.values() if words in one.text)


def doubled(words):
    def damage(database, rest):
        message, messages = saying(rest, words)
        messages[0] = replace(message, id=0, components=[])

    return damage


def reworded(old, new):
    def damage(database, rest):
        message, messages = saying(rest, old)
        messages[message.id] = replace(message, content=message.content.replace(old, new))

    return damage


def forget_clicks(words):
    """So that what they did seems to have been done unasked."""

    def damage(database, rest):
        for click in [one for one in rest.clicks.values() if words in str(one.data)]:
            del rest.clicks[click.id]

    return damage


def confirm_an_undo_again(database, rest):
    click = next(one for one in rest.clicks.values() if "undo" in str(one.data) and one.replies)
    rest.clicks[0] = replace(click, id=0)


def open_a_second_thread(database, rest):
    thread = next(channel for channel in rest.channels.values() if channel.parent_id)
    rest.channels[0] = Channel(0, thread.guild_id, parent_id=thread.parent_id, name=thread.name)


def in_long_turn(rewrite):
    """Put other messages in the place of the first long turn's."""

    def damage(database, rest):
        with closing(sqlite3.connect(database)) as connection:
            (channel,) = connection.execute(LONG_TURNS).fetchone()
        messages = rest.channels[channel].messages
        first = max(
            messages.values(), key=lambda one: (not one.components, one.content.count("\n"))
        )
        *earlier, last = rewrite(*first.content.splitlines(keepends=True))
        kept = {**messages, first.id: replace(first, content=last)}
        messages.clear()
        messages |= {
            n: replace(first, id=n, content=text, components=[]) for n, text in enumerate(earlier)
        }
        messages |= kept

    return damage


DAMAGES = {
    "a join lost": ("lost", sql(f"UPDATE seats SET user_id = NULL WHERE table_id = {LOBBY}")),
    "a seat unasked for": ("duplicated", forget_clicks("lobby.join")),
    "an option lost": (
        "lost",
        sql(
            "UPDATE tables SET table_options = replace(table_options, 'relaxed', 'daily') "
            f"WHERE id = {LOBBY}"
        ),
    ),
    "a start lost": ("lost", sql(f"DELETE FROM log WHERE table_id = {LOBBY}")),
    "a start unasked for": ("duplicated", forget_clicks("lobby.start")),
    "a lobby lost": ("lost", sql(f"DELETE FROM tables WHERE id = {LOBBY}")),
    "a lobby posted twice": ("doubled_messages", doubled("The seed is shown")),
    "a confirmed undo lost": ("lost", confirm_an_undo_again),
    "an announced undo lost": ("lost", sql(f"UPDATE log SET note = '' WHERE {UNDO}")),
    "an undo unasked for": ("duplicated", forget_clicks("'name': 'undo'")),
    "an undo untold": ("channels_behind", reworded("undid a move", "")),
    "a deadline lost": ("lost", sql("UPDATE log SET made_by = 'orders' WHERE made_by = 'default'")),
    "a deadline taken twice": (
        "duplicated",
        sql(
            f"""INSERT INTO noted SELECT table_id, number + 100, place, user_id, name
            FROM noted JOIN log USING (table_id, number) WHERE {TIME_UP}""",
            f"""INSERT INTO log (table_id, number, at, note)
            SELECT table_id, number + 100, at, note FROM log WHERE {TIME_UP}""",
        ),
    ),
    "downtime not given back": (
        "deadlines_early",
        sql(f"UPDATE log SET at = at - 60 WHERE {TIME_UP}"),
    ),
    "a timer lost": ("lost", sql("DELETE FROM timers")),
    "a roll missing": ("channels_behind", in_long_turn(lambda first, *rest: ["".join(rest)])),
    "a roll told twice": ("lost", in_long_turn(lambda *lines: [lines[0] + "".join(lines)])),
    "a turn split": ("turns_split", in_long_turn(lambda first, *rest: [first, "".join(rest)])),
    "a sign-up lost": ("lost", sql("UPDATE entrants SET user_id = 1 WHERE number = 1")),
    "a draw lost": ("lost", sql("UPDATE seasons SET round = 0")),
    "a draw unfinished": ("lost", sql("UPDATE seasons SET deadline = NULL")),
    "a table not opened": ("lost", sql(f"DELETE FROM tables WHERE id = {DRAWN}")),
    "an entrant not seated": (
        "lost",
        sql(f"UPDATE seats SET user_id = NULL WHERE table_id = {DRAWN} AND seat = 0"),
    ),
    "a thread opened twice": ("duplicated", open_a_second_thread),
    "a round announced twice": ("doubled_messages", doubled("round 1 has begun")),
    "standings out of date": ("channels_behind", reworded("Still playing", "Once playing")),
}


@contextmanager
def put_back(rest):
    """Undo what the block does to the channels and the clicks. No message is changed in place."""
    mappings = [rest.channels, rest.clicks, *(one.messages for one in rest.channels.values())]
    copies = [dict(mapping) for mapping in mappings]
    yield
    for mapping, copy in zip(mappings, copies, strict=True):
        mapping.clear()
        mapping.update(copy)


@pytest.mark.skipif(sys.platform != "linux", reason="the crash benchmark needs Linux")
async def test_the_audit_finds_each_broken_promise(tmp_path):
    async with FakeDiscord() as discord:
        run = CrashRun("audit", discord, tmp_path / "crash.db")
        with_no_moves = [activity for activity in run.activities if activity is not run.moves]
        await run.play([Aim(Moment.AFTER_SEND, with_no_moves, whole_steps=8)])
    figures = await run.figures(run.database)
    assert [name for name in FAULTS if figures[name]] == ["activities_never_hit"]

    unnoticed = []
    for name, (fault, damage) in DAMAGES.items():
        database = shutil.copy(run.database, tmp_path / f"{name}.db")
        with put_back(discord.rest):
            damage(database, discord.rest)
            if not (await run.figures(database))[fault]:
                unnoticed.append(name)
    assert unnoticed == []
