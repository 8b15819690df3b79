"""What people wrote in a game. The rules hold only each text's number, so it can be erased."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.store.connection import Repository

ERASED = "Erased "  # with its number, what is left of an erased text


class Text(NamedTuple):
    number: int
    author_id: int | None
    text: str


class Texts(Repository):
    async def get(self, table_id: int, numbers: Collection[int]) -> dict[int, str]:
        return await self._db.mapping(
            """SELECT number, text FROM texts
            WHERE table_id = ? AND number IN (SELECT value FROM json_each(?))""",
            (table_id, json.dumps(list(numbers))),
        )

    async def add(self, table_id: int, texts: Sequence[Text]) -> None:
        self._db.queue_with_rows(
            "INSERT INTO texts (table_id, number, user_id, text) VALUES {rows}",
            [(table_id, *text) for text in texts],
        )

    async def written_by(self, table_id: int, number: int, user_id: int) -> str | None:
        texts = await self._db.column(
            "SELECT text FROM texts WHERE table_id = ? AND number = ? AND user_id = ?",
            (table_id, number, user_id),
        )
        return str(texts[0]) if texts else None

    async def rewrite(self, table_id: int, number: int, text: str | None) -> None:
        """Replace a text, or with None erase it."""
        self._db.queue(
            """UPDATE texts SET text = coalesce(?1, ?2 || number),
            user_id = iif(?1 IS NULL, NULL, user_id) WHERE table_id = ?3 AND number = ?4""",
            (text, ERASED, table_id, number),
        )

    async def count_by(self, user_id: int) -> int:
        return int(await self._db.value("SELECT count(*) FROM texts WHERE user_id = ?", (user_id,)))

    async def disown(self, table_id: int, user_id: int, numbers: Collection[int]) -> None:
        """Keep these texts, with no record that this user wrote them."""
        await self._db.run(
            """UPDATE texts SET user_id = NULL WHERE table_id = ? AND user_id = ?
            AND number IN (SELECT value FROM json_each(?))""",
            (table_id, user_id, json.dumps(list(numbers))),
        )

    async def erase(self, table_id: int, user_id: int) -> None:
        """Replace a user's texts with numbered placeholders, so that characters stay distinct."""
        await self._db.run(
            """UPDATE texts SET user_id = NULL, text = ? || number
            WHERE table_id = ? AND user_id = ?""",
            (ERASED, table_id, user_id),
        )

    async def erase_matching(self, table_id: int, text: str) -> None:
        await self._db.run(
            "UPDATE texts SET user_id = NULL, text = ? || number WHERE table_id = ? AND text = ?",
            (ERASED, table_id, text),
        )
