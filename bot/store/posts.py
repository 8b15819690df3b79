"""The outbox's rows. Each says how a public message should read now, not how it came to.

A change raises the row's revision, and delivery catches up with it. So after an outage nobody is
pinged for a decision that has closed, and ten edits become one. A row is dropped once it is
delivered and holds no prompt.
"""

import json
import secrets
from dataclasses import dataclass, field, fields
from typing import Any

from bot.store.connection import Connection


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    id: int = 0
    table_id: int
    channel_id: int
    nonce: str = field(default_factory=lambda: secrets.token_hex(12))
    story: str  # what happened
    scene: str | None = None  # what to draw
    decision: int | None = None  # the open decision whose prompt this message holds
    prompt: str | None = None
    ping: tuple[int, ...] = ()
    about: int | None = None  # a reminder: links to this decision, and is dropped if it closes
    dm: int | None = None  # the user to send it to, rather than the channel
    message_id: int | None = None
    revision: int = 1
    delivered: int = 0


_FIELDS = [column.name for column in fields(Post)]


class Posts:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def add(self, post: Post) -> None:
        await self._db.write(
            """INSERT INTO posts
            (table_id, channel_id, nonce, story, scene, decision, prompt, ping, about, dm) VALUES
            (:table_id, :channel_id, :nonce, :story, :scene, :decision, :prompt, :ping, :about, :dm)
            """,
            {name: getattr(post, name) for name in _FIELDS} | {"ping": json.dumps(post.ping)},
        )

    async def prompting(self, table_id: int) -> dict[int, Post]:
        """The posts that hold a prompt, by decision."""
        posts = await self._select("WHERE table_id = ? AND decision IS NOT NULL", table_id)
        return {post.decision: post for post in posts if post.decision is not None}

    async def reword(self, post: Post, prompt: str) -> None:
        await self._db.write(
            "UPDATE posts SET prompt = ?, revision = revision + 1 WHERE id = ?", (prompt, post.id)
        )

    async def retire(self, post: Post) -> None:
        """Take the prompt off a message."""
        await self._db.write(
            """UPDATE posts SET decision = NULL, prompt = NULL, ping = '[]', revision = revision + 1
            WHERE id = ?""",
            (post.id,),
        )

    async def readdress(self, table_id: int, channel_id: int) -> None:
        """Send what has not been sent to another channel."""
        await self._db.execute(
            "UPDATE posts SET channel_id = ? WHERE table_id = ? AND message_id IS NULL",
            (channel_id, table_id),
        )

    async def unping(self, user_id: int) -> None:
        await self._db.execute(
            """UPDATE posts SET dm = nullif(dm, ?1),
            ping = (SELECT json_group_array(value) FROM json_each(ping) WHERE value != ?1)
            WHERE ?1 IN (SELECT value FROM json_each(ping))""",
            (user_id,),
        )

    async def has_unsent(self, table_id: int) -> bool:
        post = await self.next_due(table_id)
        return post is not None and post.message_id is None

    async def next_due(self, table_id: int) -> Post | None:
        """New messages go first and in order. Tidying old ones can wait."""
        posts = await self._select(
            """WHERE table_id = ? AND delivered < revision
            ORDER BY message_id IS NOT NULL, id LIMIT 1""",
            table_id,
        )
        return next(iter(posts), None)

    async def tables_behind(self, now: int) -> list[int]:
        """Those with something to deliver, unless it is too soon to try them again."""
        rows = await self._db.execute_fetchall(
            """SELECT DISTINCT table_id FROM posts WHERE delivered < revision AND table_id NOT IN
            (SELECT table_id FROM stoppages WHERE told AND (retry_at IS NULL OR retry_at > ?))""",
            (now,),
        )
        return [table_id for (table_id,) in rows]

    async def mark_delivered(self, post: Post, message_id: int | None) -> None:
        if post.decision is None:
            done = await self._db.write(
                "DELETE FROM posts WHERE id = ? AND revision = ?", (post.id, post.revision)
            )
            if done:
                return
        await self._db.write(
            "UPDATE posts SET delivered = ?, message_id = ?, scene = NULL WHERE id = ?",
            (post.revision, message_id, post.id),
        )

    async def mark_lost(self, post: Post) -> None:
        """It has no message that can be edited, so it must be sent anew. Nobody is pinged twice."""
        await self._db.execute(
            """UPDATE posts SET ping = iif(message_id IS NULL, ping, '[]'), message_id = NULL,
            nonce = ? WHERE id = ?""",
            (secrets.token_hex(12), post.id),
        )

    async def drop_story(self, post: Post) -> None:
        await self._db.execute("UPDATE posts SET story = '' WHERE id = ?", (post.id,))

    async def _select(self, where: str, *values: int) -> list[Post]:
        rows = await self._db.look_up(f"SELECT * FROM posts {where}", values)
        return [_post(dict(row)) for row in rows]


def _post(row: dict[str, Any]) -> Post:
    row.update(ping=tuple(json.loads(row["ping"])))
    return Post(**row)
