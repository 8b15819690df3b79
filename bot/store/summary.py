"""What a database file of any format holds, in enough detail to compare it with another."""

import sqlite3
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bot.store import files
from bot.store.erasures import Erasure
from bot.store.errors import StoreError, explained
from bot.store.tables import ON_A_SERVER

# The tables of what people would miss. Their rows go in bulk only when games are deleted.
_COUNTED = ("log", "seats", "texts", "ratings", "results", "player_records", "people", "servers")
# Practice tables come and go, so they say nothing of whether a database has lost data.
_NOT_PRACTICE = {
    "tables": ON_A_SERVER,
    **dict.fromkeys(
        ("log", "seats", "texts"),
        f"table_id NOT IN (SELECT id FROM tables WHERE NOT {ON_A_SERVER})",
    ),
}
_FEW_ROWS = 20  # one person's erasure or one game's last move can remove this many


@dataclass(frozen=True, slots=True)
class Summary:
    token: str | None = None  # shared by a database and its backups, from format 15
    older_than_token: bool = True
    games: frozenset[tuple[int, str]] = field(default=frozenset(), repr=False)  # ids and seeds
    deleted_games: int = 0  # on purpose
    rows: int = 0
    erasures: frozenset[Erasure] = frozenset()

    def is_copy_of(self, live: "Summary") -> bool:
        """Whether this is a backup of that database. From before tokens, a shared game shows it."""
        if self.token and self.token == live.token:
            return True
        comparable = self.older_than_token and live.older_than_token
        return comparable and (not self.games or not self.games.isdisjoint(live.games))

    def has_lost_data_of(self, earlier: "Summary") -> bool:
        """Whether a tenth of an earlier backup's games, or half of its rows, are gone unasked."""
        deleted = max(0, self.deleted_games - earlier.deleted_games)
        if len(earlier.games - self.games) - deleted > len(earlier.games) / 10:
            return True
        return not deleted and earlier.rows > _FEW_ROWS and self.rows < earlier.rows / 2


def has_begun(path: Path) -> bool:
    """Whether a database has ever had a game, been restored, or been begun afresh on purpose."""
    with explained(f"cannot use the database {path}"), files.reading(path) as connection:
        sql = "SELECT 1 FROM sqlite_sequence WHERE name = 'tables'"
        return connection.execute(sql).fetchone() is not None


def summary_of(path: Path) -> Summary:
    if not files.format_of(path):
        return Summary()
    with explained(f"cannot use the database {path}"), files.reading(path) as connection:
        connection.execute("BEGIN")  # one steady view, beside a running bot
        return _read(connection)


def summary_if_readable(path: Path) -> Summary | None:
    try:
        return summary_of(path)
    except StoreError:
        return None


def _read(connection: sqlite3.Connection) -> Summary:
    names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}

    def rows(table: str, columns: str) -> list[Any]:
        """An older format may not have the table."""
        sql = f"SELECT {columns} FROM {table} WHERE {_NOT_PRACTICE.get(table, 'true')}"
        return connection.execute(sql).fetchall() if table in names else []

    identity = rows("identity", "token, upgraded, deleted_games")
    token, upgraded, deleted_games = identity[0] if identity else (None, True, 0)
    return Summary(
        token=token,
        older_than_token=bool(upgraded),
        games=frozenset(rows("tables", "id, seed")),
        deleted_games=deleted_games,
        rows=sum(number for table in _COUNTED for (number,) in rows(table, "count(*)")),
        erasures=frozenset(Erasure(*row) for row in rows("erasures", "digest, at")),
    )
