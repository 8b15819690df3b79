"""What `backlot status` and `backlot health` read, and what the bot records for them."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

from bot.store.connection import Repository
from bot.store.tables import ON_A_SERVER

MOST_FAULTS = 100
FAULT_DAYS = 7  # for which one is kept


@dataclass(frozen=True, slots=True)
class LastHeartbeat:
    saved_at: int
    connected_at: int  # when this run of the bot first had a connection
    delivered_at: int  # when a message last went out
    servers: int | None  # None until a bot has connected


@dataclass(frozen=True, slots=True)
class Fault:
    at: int
    summary: str


@dataclass(frozen=True, slots=True)
class Unsent:
    count: int
    since: int | None  # when the oldest began to wait


@dataclass(frozen=True, slots=True)
class BlockedChannel:
    table: int
    server: int
    channel: int
    cause: str


class Monitoring(Repository):
    async def save_heartbeat(self, now: int, connected_at: int, servers: int) -> None:
        await self._db.run(
            "UPDATE heartbeat SET saved_at = ?, connected_at = ?, servers = ?",
            (now, connected_at, servers),
        )

    async def last_heartbeat(self) -> LastHeartbeat:
        sql = "SELECT saved_at, connected_at, delivered_at, servers FROM heartbeat"
        return LastHeartbeat(*(await self._db.run(sql))[0])

    async def add_faults(self, faults: Sequence[Fault]) -> None:
        """Record faults, and delete all but the newest `MOST_FAULTS`."""
        if faults:
            await self._db.run_with_rows(
                "INSERT INTO faults (at, summary) VALUES {rows}", list(map(astuple, faults))
            )
            await self._db.run(
                "DELETE FROM faults WHERE id <= (SELECT max(id) FROM faults) - ?", (MOST_FAULTS,)
            )

    async def delete_faults(self, before: int) -> None:
        await self._db.run("DELETE FROM faults WHERE at < ?", (before,))

    async def faults_since(self, moment: int) -> list[Fault]:
        """The faults since a moment, the newest first."""
        sql = "SELECT at, summary FROM faults WHERE at > ? ORDER BY id DESC"
        return [Fault(*row) for row in await self._db.run(sql, (moment,))]

    async def unsent(self, *, blocked: bool) -> Unsent:
        """Messages and edits that wait, in channels that refuse us or else in the others."""
        rows = await self._db.run(
            """SELECT count(*), min(due_since) FROM posts WHERE delivered < revision
            AND (table_id IN (SELECT table_id FROM blocked_channels)) = ?""",
            (blocked,),
        )
        return Unsent(*rows[0])

    async def blocked_channels(self) -> list[BlockedChannel]:
        """The blocked channels of live tables."""
        rows = await self._db.run(
            """SELECT id, guild_id, channel_id, cause
            FROM blocked_channels JOIN tables ON id = table_id
            WHERE status IN ('lobby', 'playing') ORDER BY id"""
        )
        return [BlockedChannel(*row) for row in rows]

    async def tables_by_status(self) -> dict[str, int]:
        """A live table that is halted counts as `paused` or `asleep`."""
        return await self._db.mapping(
            f"""SELECT iif(status = 'playing', coalesce(halt, status), status), count(*)
            FROM tables WHERE {ON_A_SERVER} GROUP BY 1"""
        )

    async def moves_since(self, moment: int) -> int:
        """The number of moves since a moment. Only the logs that have grown since are read."""
        moves = await self._db.value(
            f"""SELECT count(*) FROM log WHERE table_id IN (
                SELECT id FROM tables WHERE {ON_A_SERVER} AND
                (SELECT at FROM log WHERE table_id = tables.id ORDER BY number DESC LIMIT 1) > ?1
            ) AND at > ?1 AND seat IS NOT NULL AND action IS NOT NULL""",
            (moment,),
        )
        return int(moves)
