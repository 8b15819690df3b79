"""The statements that make a backup fit to be the live database."""

from bot.store.connection import Repository

_NUMBERED = ("tables", "player_records", "seasons")  # their ids are in buttons
_ORIGIN = 1_735_689_600  # the start of 2025: counting from here keeps a `custom_id` short


class Restoring(Repository):
    async def highest_number(self) -> int:
        """The highest epoch or id that a button can hold."""
        highest = await self._db.value(
            """SELECT max(number) FROM (
                SELECT epoch AS number FROM tables
                UNION ALL SELECT seq FROM sqlite_sequence WHERE name IN (?, ?, ?)
            ) WHERE typeof(number) = 'integer' AND number < 1 << 32""",
            _NUMBERED,
        )
        return int(highest or 0)

    async def ended_games(self) -> set[tuple[int, str]]:
        """The id and seed of each game that has been played to an end, which shows its seed."""
        rows = await self._db.run(
            """SELECT id, seed FROM tables
            WHERE status NOT IN ('lobby', 'playing') AND snapshot IS NOT NULL"""
        )
        return {(table_id, seed) for table_id, seed in rows}

    async def void_buttons(self, now: int, highest_replaced: int) -> None:
        """Buttons posted since the backup carry epochs and ids that it has never seen.

        The database that knew them may be lost. So all jump to the count of seconds, which grows
        faster than they do, or further if that database could be read and had gone further.
        """
        floor = max(now - _ORIGIN, await self.highest_number(), highest_replaced) + 1
        await self._db.run(
            "UPDATE tables SET epoch = ? WHERE status IN ('lobby', 'playing')", (floor,)
        )
        for name in _NUMBERED:
            await self._db.run("DELETE FROM sqlite_sequence WHERE name = ?", (name,))
            await self._db.run("INSERT INTO sqlite_sequence VALUES (?, ?)", (name, floor))

    async def drop_pending_work(self) -> None:
        # These have most likely been sent since, and Discord forgets a nonce within minutes.
        await self._db.run("DELETE FROM posts WHERE message_id IS NULL")
        await self._db.run("DELETE FROM season_posts")
        # A season's message may show what has happened since.
        await self._db.run("UPDATE seasons SET shown = 0 WHERE ended_at IS NULL")
        # A channel that refused us may have been mended. A server that removed us is seen at start.
        await self._db.run("DELETE FROM blocked_channels WHERE cause != 'removed'")
        # These people may have been given their table since, or have given up.
        await self._db.run("DELETE FROM queue")
