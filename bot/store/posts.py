"""The outbox's rows. Each says how a public message should read now, not how it came to.

A change raises the row's revision, and delivery catches up with it. So after an outage nobody is
pinged for a decision that has closed, and ten edits become one. A row is dropped once it is
delivered and holds no prompt.
"""

import json
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Row

from bot.store.connection import Connection


def new_nonce() -> str:
    return secrets.token_hex(12)


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    id: int = 0
    table_id: int
    channel_id: int
    nonce: str = field(default_factory=new_nonce)
    headline: str = ""  # of a call: it comes first, and goes with the prompt
    story: str  # what happened
    pictures: str | None = None  # what to draw, as a JSON list of `bot.game.PictureSpec`
    decision: int | None = None  # the open decision whose prompt this message holds
    prompt: str | None = None
    ping: tuple[int, ...] = ()
    ping_role: int | None = None
    reminds_of: int | None = None  # links to this decision, and is dropped if that closes
    dm: int | None = None  # the user to send it to, rather than the channel
    silent: bool = False  # it pings without a notification
    is_result: bool = False  # it is for the results channel, and goes after all else
    message_id: int | None = None
    revision: int = 1
    delivered: int = 0  # the revision that Discord has
    # A long turn's message shows its pictures one after another, by edits. None for any other.
    pictures_shown: int | None = None

    @property
    def grows(self) -> bool:
        return self.pictures_shown is not None

    @property
    def pictures_to_come(self) -> int:
        if self.pictures_shown is None:
            return 0
        return len(json.loads(self.pictures or "[]")) - self.pictures_shown


_SELECT = """SELECT id, table_id, channel_id, nonce, story, scene AS pictures, decision, prompt,
    ping, about AS reminds_of, dm, message_id, revision, delivered, pictures_shown, headline,
    silent, ping_role, is_result FROM posts"""


class Posts:
    def __init__(self, connection: Connection) -> None:
        self._db = connection

    async def add(self, *posts: Post) -> None:
        self._db.queue_with_rows(
            """INSERT INTO posts
            (table_id, channel_id, nonce, story, scene, decision, prompt, ping, about, dm,
            pictures_shown, headline, silent, ping_role, is_result)
            VALUES {rows}""",
            [
                (
                    *(post.table_id, post.channel_id, post.nonce, post.story, post.pictures),
                    *(post.decision, post.prompt, json.dumps(post.ping), post.reminds_of, post.dm),
                    *(
                        post.pictures_shown,
                        post.headline,
                        post.silent,
                        post.ping_role,
                        post.is_result,
                    ),
                )
                for post in posts
            ],
        )

    async def with_prompts(self, table_id: int) -> dict[int, Post]:
        """The posts that hold a prompt, by decision."""
        rows = await self._db.run(
            f"{_SELECT} WHERE table_id = ? AND decision IS NOT NULL", (table_id,)
        )
        return {row["decision"]: _post(row) for row in rows}

    async def edit_prompts(self, prompts: Mapping[int, str]) -> None:
        """Give posts new prompts, by their ids."""
        self._db.queue_with_rows(
            """UPDATE posts SET prompt = edit.column2, revision = revision + 1
            FROM (VALUES {rows}) AS edit WHERE id = edit.column1""",
            list(prompts.items()),
        )

    async def grow(self, post: Post | None) -> None:
        if post:
            self._db.queue(
                """UPDATE posts SET story = ?, scene = ?, decision = ?, prompt = ?, ping = ?,
                headline = ?, revision = revision + 1 WHERE id = ?""",
                (
                    *(post.story, post.pictures, post.decision, post.prompt),
                    *(json.dumps(post.ping), post.headline, post.id),
                ),
            )

    async def remove_prompts(self, post_ids: Sequence[int]) -> None:
        self._db.queue_with_rows(
            """UPDATE posts SET decision = NULL, prompt = NULL, ping = '[]', headline = '',
            ping_role = NULL, revision = revision + 1 WHERE id IN (VALUES {rows})""",
            [(post_id,) for post_id in post_ids],
        )

    async def redirect(self, table_id: int, channel_id: int) -> None:
        """Send what has not been sent to another channel."""
        await self._db.run(
            "UPDATE posts SET channel_id = ? WHERE table_id = ? AND message_id IS NULL",
            (channel_id, table_id),
        )

    async def remove_pings(self, user_id: int) -> None:
        await self._db.run(
            """UPDATE posts SET dm = nullif(dm, ?1),
            ping = (SELECT json_group_array(value) FROM json_each(ping) WHERE value != ?1)
            WHERE ?1 IN (SELECT value FROM json_each(ping))""",
            (user_id,),
        )

    async def replace_in_stories(self, old: str, new: str, table_id: int | None = None) -> None:
        """At one table, or else at all. Messages that have been sent are not edited for it."""
        where = "?3 IS NULL" if table_id is None else "table_id = ?3"
        await self._db.run(
            f"""UPDATE posts
            SET story = replace(story, ?1, ?2), headline = replace(headline, ?1, ?2)
            WHERE {where} AND instr(headline || story, ?1)""",
            (old, new, table_id),
        )

    async def next_due(self, table_id: int) -> Post | None:
        """New messages go first and in order. Edits follow: prompts first, then the newest."""
        rows = await self._db.run(
            f"""{_SELECT} WHERE table_id = ? AND delivered < revision
            ORDER BY is_result, message_id IS NOT NULL, message_id IS NOT NULL AND decision IS NULL,
            iif(message_id IS NULL, id, -id) LIMIT 1""",
            (table_id,),
        )
        return _post(rows[0]) if rows else None

    async def unsent(self, table_id: int) -> list[Post]:
        """The table's own new messages, in order."""
        rows = await self._db.run(
            f"""{_SELECT} WHERE table_id = ? AND delivered < revision AND message_id IS NULL
            AND dm IS NULL AND NOT is_result ORDER BY id""",
            (table_id,),
        )
        return [_post(row) for row in rows]

    async def join(self, post: Post, taken_in: Sequence[Post]) -> Post:
        """Save an unsent post that now tells others' stories too, and drop those."""
        if not taken_in:
            return post
        await self._db.run_with_rows(
            "DELETE FROM posts WHERE id IN (VALUES {rows})", [(one.id,) for one in taken_in]
        )
        await self._db.run(
            """UPDATE posts SET story = ?, scene = ?, pictures_shown = ?, revision = revision + 1
            WHERE id = ?""",
            (post.story, post.pictures, post.pictures_shown, post.id),
        )
        return replace(post, revision=post.revision + 1)

    async def tables_behind(self, now: int) -> list[int]:
        """Those with something to deliver, unless it is too soon to try them again."""
        rows = await self._db.run(
            """SELECT DISTINCT table_id FROM posts WHERE delivered < revision AND table_id NOT IN
            (SELECT table_id FROM stoppages WHERE told AND (retry_at IS NULL OR retry_at > ?))""",
            (now,),
        )
        return [table_id for (table_id,) in rows]

    async def mark_delivered(self, post: Post, message_id: int | None) -> None:
        """A message with more pictures to come stays due."""
        to_come = post.pictures_to_come
        if post.decision is None and to_come <= 1:  # and unless it has changed meanwhile
            self._db.queue(
                "DELETE FROM posts WHERE id = ? AND revision = ?", (post.id, post.revision)
            )
        shown = None if post.pictures_shown is None else post.pictures_shown + (to_come > 0)
        self._db.queue(
            """UPDATE posts SET delivered = ?, message_id = ?, pictures_shown = ?,
            scene = iif(pictures_shown IS NULL, NULL, scene) WHERE id = ?""",
            (post.delivered if to_come > 1 else post.revision, message_id, shown, post.id),
        )

    async def mark_lost(self, post: Post) -> None:
        """It has no message that can be edited, so it must be sent anew. Nobody is pinged twice."""
        await self._db.run(
            """UPDATE posts SET ping = iif(message_id IS NULL, ping, '[]'), message_id = NULL,
            ping_role = iif(message_id IS NULL, ping_role, NULL), nonce = ? WHERE id = ?""",
            (new_nonce(), post.id),
        )

    async def drop_story(self, post: Post) -> None:
        await self._db.run("UPDATE posts SET story = '' WHERE id = ?", (post.id,))


def _post(row: Row) -> Post:
    values = dict(zip(row.keys(), row, strict=True))
    values["ping"] = tuple(json.loads(values["ping"]))
    values["silent"] = bool(values["silent"])
    values["is_result"] = bool(values["is_result"])
    return Post(**values)
