"""Finding practice tables. They are on no server, so no list of a server's games has them."""

from typing import NamedTuple

from bot.store.connection import Repository

_SELECT = """SELECT id, game, copy_of, coalesce(
    (SELECT at FROM log WHERE table_id = tables.id ORDER BY number DESC LIMIT 1), 0
) AS played_at FROM tables INDEXED BY practice_tables WHERE practice NOTNULL"""


class PracticeHeading(NamedTuple):
    id: int
    game: str
    copy_of: int | None
    played_at: int  # when its log last grew


class PracticeTables(Repository):
    async def of(self, user_id: int) -> list[PracticeHeading]:
        """A person's practice tables, the one that they played last first."""
        sql = f"{_SELECT} AND creator_id = ? ORDER BY played_at DESC, id DESC"
        return list(map(PracticeHeading._make, await self._db.run(sql, (user_id,))))

    async def quietest(self, limit: int) -> list[PracticeHeading]:
        """Those that have gone longest without a move."""
        sql = f"{_SELECT} ORDER BY played_at LIMIT ?"
        return list(map(PracticeHeading._make, await self._db.run(sql, (limit,))))
