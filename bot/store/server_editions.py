"""The editions that servers have uploaded, and each server's default for a game."""

from dataclasses import dataclass

from bot.store.connection import Repository


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    text: str
    content: str  # JSON


class ServerEditions(Repository):
    async def uploads(self, guild_id: int, game: str) -> list[Upload]:
        rows = await self._db.run(
            "SELECT name, text, content FROM server_editions"
            " WHERE guild_id = ? AND game = ? ORDER BY name COLLATE NOCASE",
            (guild_id, game),
        )
        return [Upload(*row) for row in rows]

    async def save(self, guild_id: int, game: str, upload: Upload) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO server_editions VALUES (?, ?, ?, ?, ?)",
            (guild_id, game, upload.name, upload.text, upload.content),
        )

    async def remove(self, guild_id: int, game: str, name: str) -> None:
        """Delete an upload. If it was the server's default, the server then has none."""
        for table in ("server_editions", "default_editions"):
            await self._db.run(
                f"DELETE FROM {table} WHERE guild_id = ? AND game = ? AND name = ?",
                (guild_id, game, name),
            )

    async def default(self, guild_id: int, game: str) -> str | None:
        name: str | None = await self._db.value(
            "SELECT name FROM default_editions WHERE guild_id = ? AND game = ?", (guild_id, game)
        )
        return name

    async def set_default(self, guild_id: int, game: str, name: str) -> None:
        await self._db.run(
            "INSERT OR REPLACE INTO default_editions VALUES (?, ?, ?)", (guild_id, game, name)
        )
