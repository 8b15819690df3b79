"""The deadlines that an older release had shown still hold after the upgrade."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.clock import SystemClock
from bot.messages.controls import Prompt
from bot.registry import GAMES
from bot.store import Person
from bot.store.database import Store
from bot.tables.clocks import storage
from bot.tables.clocks.upgrade import upgrade
from bot.tables.loader import GameLoader
from tests.releases.test_releases import RELEASES

MIDNIGHT, HOUR = 1_767_225_600, 3600


async def deadlines(database):
    """For each prompt that awaits somebody: the deadlines that it shows, and those that hold."""
    found = []
    async with Store(Path(database), "scratch") as store:
        await upgrade(store, GameLoader(store, GAMES), SystemClock())
        async with store.transaction() as db:
            for table_id in await db.tables.live_ids():
                table, clock = await db.tables.get(table_id), await storage.last_saved(db, table_id)
                for prompt_id, post in (await db.posts.with_prompts(table_id)).items():
                    shown = re.findall(r"<t:(\d+):R>", Prompt.read(post.prompt).text)
                    waits = [wait for wait in clock.waits if wait.prompt == prompt_id]
                    held = {clock.deadline(table, wait) for wait in waits}
                    found += [(set(map(int, shown)), held)] * bool(waits)
    return found


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_every_deadline_that_was_shown_still_holds(release, tmp_path):
    found = await deadlines(shutil.copy(release / "backlot.db", tmp_path))
    assert len(found) >= 4
    assert [shown for shown, _ in found] == [held for _, held in found]


@pytest.mark.parametrize(
    ("step", "due", "deadline"),
    # With quiet hours from 23 to 7, as 0.2.0 worked them out. Each is in hours after midnight.
    [
        ("call", 7, 35),
        ("remind", 12, 32),
        ("remind", 19, 35),
        ("warn", 21, 33),
        ("default", 10, 10),
    ],
)
async def test_a_deadline_under_quiet_hours_still_holds(tmp_path, step, due, deadline):
    database = shutil.copy(RELEASES[1] / "backlot.db", tmp_path)
    hours = Person(zone="Etc/UTC", quiet=(23, 7)).model_dump_json()
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE pulse SET at = ?", (MIDNIGHT,))
        db.execute("REPLACE INTO people SELECT user_id, ? FROM seats WHERE user_id", (hours,))
        timer = (step, MIDNIGHT + due * HOUR)
        db.execute("UPDATE timers SET step = ?, due = ? WHERE decision > 0", timer)
    held = {moment for _, moments in await deadlines(database) for moment in moments}
    assert held == {MIDNIGHT + deadline * HOUR}


async def test_no_time_runs_at_a_table_whose_channel_was_blocked(tmp_path):
    database = shutil.copy(RELEASES[1] / "backlot.db", tmp_path)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(
            """INSERT INTO stoppages (table_id, cause, refusals, retry_at, told)
            SELECT id, 'removed', 1, NULL, 1 FROM tables WHERE status = 'playing'"""
        )
    assert {deadline for _, held in await deadlines(database) for deadline in held} == {None}


async def test_a_player_who_went_away_after_their_warning_keeps_a_warnings_time(tmp_path):
    database = shutil.copy(RELEASES[1] / "backlot.db", tmp_path)
    back = MIDNIGHT + 72 * HOUR
    hours = Person(away=(MIDNIGHT - HOUR, back)).model_dump_json()
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE pulse SET at = ?", (MIDNIGHT,))
        db.execute("REPLACE INTO people SELECT user_id, ? FROM seats WHERE user_id", (hours,))
        due = MIDNIGHT + 2 * HOUR
        db.execute("UPDATE timers SET step = 'default', due = ? WHERE decision > 0", (due,))
    held = {moment for _, moments in await deadlines(database) for moment in moments}
    assert held == {back + 4 * HOUR}


@pytest.mark.parametrize("was_waiting", [False, True])
async def test_what_was_waiting_at_a_missed_deadline_is_part_of_that_miss(tmp_path, was_waiting):
    database = shutil.copy(RELEASES[1] / "backlot.db", tmp_path)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE seats SET misses = 1, missed_at = ?", (MIDNIGHT,))
        db.execute("UPDATE timers SET since = ?", (MIDNIGHT - HOUR if was_waiting else MIDNIGHT,))
    async with Store(Path(database), "scratch") as store:
        await upgrade(store, GameLoader(store, GAMES), SystemClock())
        async with store.transaction() as db:
            clocks = [await storage.last_saved(db, one) for one in await db.tables.live_ids()]
    assert {wait.missed for clock in clocks for wait in clock.waits} == {was_waiting}
