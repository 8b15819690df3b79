"""Release 0.1.0 stored a typed `GMT-5` as `Etc/GMT-5`, whose sign IANA reverses."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import Person
from bot.store.database import Store

USER_ID = 1


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
@pytest.mark.parametrize(
    ("stored", "upgraded"),
    [
        ("Etc/GMT-5", "UTC-05:00"),
        ("Etc/GMT+3", "UTC+03:00"),
        ("Etc/GMT+12", "UTC+12:00"),
        ("Etc/GMT-12", "UTC-12:00"),
        ("Etc/GMT-14", "UTC+14:00"),  # no clock is 14 hours behind
        ("Etc/GMT+0", "Etc/GMT+0"),
        ("Europe/London", "Europe/London"),
        (None, None),
    ],
)
async def test_an_upgrade_gives_people_the_offset_that_they_typed(
    release, stored, upgraded, tmp_path
):
    database = Path(shutil.copy(Path(__file__).parent / release / "backlot.db", tmp_path))
    preferences = json.dumps({"notify": "dm", "zone": stored, "quiet": [23, 7], "away": None})
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("INSERT INTO people VALUES (?, ?)", (USER_ID, preferences))
    async with Store(database) as store, store.transaction() as db:
        assert await db.people.get(USER_ID) == Person(notify="dm", zone=upgraded, quiet=(23, 7))
