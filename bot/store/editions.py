"""The content that games were started with, kept once however many use it."""

import hashlib
import json
from dataclasses import dataclass

from pydantic import JsonValue

from bot.store.connection import Repository


@dataclass(frozen=True, slots=True)
class StoredEdition:
    digest: str
    content: str  # JSON

    @classmethod
    def of(cls, edition: JsonValue) -> "StoredEdition":
        content = json.dumps(edition)
        return cls(hashlib.sha256(content.encode()).hexdigest(), content)


class Editions(Repository):
    async def add(self, edition: StoredEdition, now: int = 0) -> None:
        await self._db.run(
            "INSERT INTO editions VALUES (?, ?, ?)"
            " ON CONFLICT DO UPDATE SET chosen_at = excluded.chosen_at",
            (edition.digest, edition.content, now),
        )

    async def delete_unused(self, chosen_before: int) -> None:
        await self._db.run(
            "DELETE FROM editions WHERE chosen_at < ?"
            " AND NOT EXISTS (SELECT 1 FROM tables WHERE edition = digest)",
            (chosen_before,),
        )

    async def content(self, digest: str) -> str:
        return str(await self._db.value("SELECT content FROM editions WHERE digest = ?", (digest,)))
