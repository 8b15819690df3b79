"""Earlier states of live games, so that an undo need not replay from the start.

Like the snapshot, they are only a cache of the log.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.connection import Repository


@dataclass(frozen=True, slots=True)
class Checkpoint:
    number: int  # of the last log entry that it includes
    compressed: bytes

    @classmethod
    def of(cls, number: int, state: bytes) -> "Checkpoint":
        return cls(number, zlib.compress(state))

    def state(self) -> bytes:
        """The decompressed state, or no bytes if it has been damaged."""
        try:
            return zlib.decompress(self.compressed)
        except zlib.error:
            return b""


class Checkpoints(Repository):
    async def latest(self, table_id: int, up_to: int) -> Checkpoint | None:
        rows = await self._db.run(
            """SELECT number, state FROM checkpoints WHERE table_id = ? AND number <= ?
            ORDER BY number DESC LIMIT 1""",
            (table_id, up_to),
        )
        return Checkpoint(*rows[0]) if rows else None

    async def add(self, table_id: int, checkpoints: Sequence[Checkpoint]) -> None:
        self._db.queue_with_rows(
            "INSERT OR REPLACE INTO checkpoints VALUES {rows}",
            [(table_id, checkpoint.number, checkpoint.compressed) for checkpoint in checkpoints],
        )

    async def delete_after(self, table_id: int, number: int) -> None:
        await self._db.run(
            "DELETE FROM checkpoints WHERE table_id = ? AND number > ?", (table_id, number)
        )
