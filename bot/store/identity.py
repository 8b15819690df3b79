"""The part of a database's identity that changes. `summary.py` reads all of it."""

from bot.store.connection import Repository


class Identity(Repository):
    async def count_deleted_game(self) -> None:
        """Record that a game was deleted on purpose, so that it is not taken for a loss."""
        await self._db.run("UPDATE identity SET deleted_games = deleted_games + 1")
