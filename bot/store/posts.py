"""The outbox's rows. Each says how a public message should read now, not how it came to.

A change raises the row's revision, and delivery catches up with it. So after an outage nobody is
pinged for a decision that has closed, and ten edits become one. A row is dropped once it is
delivered and holds no prompt.
"""

import json
import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from sqlite3 import Row
from typing import Literal, TypeAlias

from bot.store.connection import Repository
from bot.store.erasures import NAME_AT_TABLE


@dataclass(frozen=True, slots=True)
class TablePrompt:
    """A prompt that a table has besides its game's decisions."""

    kind: Literal["lobby", "vote", "finish", "carry on", "under way", "ready", "full", "seat"]
    seat: int = 0


PromptId: TypeAlias = int | TablePrompt
"""Which prompt a message holds. A number is the id of one of the game's decisions."""

LOBBY, VOTE, CARRY_ON = TablePrompt("lobby"), TablePrompt("vote"), TablePrompt("carry on")
FINISH = TablePrompt("finish")  # the vote on that, which unlike one on an undo holds nothing up
# An empty prompt, which keeps a long turn's message open while automatic moves play the turn.
UNDER_WAY = TablePrompt("under way")
READY, FULL = TablePrompt("ready"), TablePrompt("full")  # the two calls to start a lobby's game

# A column holds either, since decisions' ids are above 0. Seats count down from their number.
_STORED = {
    "lobby": 0,
    "vote": -1,
    "carry on": -2,
    "under way": -3,
    "ready": -4,
    "full": -5,
    "finish": -6,
    "seat": -10,
}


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
    prompt_id: PromptId | None = None  # of the open prompt that this message holds
    prompt: str | None = None
    ping: tuple[int, ...] = ()
    ping_role: int | None = None
    reminds_of: PromptId | None = None  # links to this prompt, and is dropped if that closes
    dm: int | None = None  # the user to send it to, rather than the channel
    silent: bool = False  # it pings without a notification
    is_result: bool = False  # it is for the results channel, and goes after all else
    message_id: int | None = None
    revision: int = 1
    delivered: int = 0  # the revision that Discord has
    grows: bool = False  # it is a long turn's message, to which later moves are added
    pictures_due: bool = True  # its message does not show these pictures yet
    quotes: int | None = None  # the number of the text that has this message to itself

    @property
    def is_linked(self) -> bool:
        """Whether it is a call that links to its prompt or, from a DM, to its table."""
        return self.reminds_of is not None or self.dm is not None

    @property
    def has_new_pictures(self) -> bool:
        """Whether an edit of the post's message should replace its pictures."""
        return self.grows and self.pictures_due and self.pictures is not None


_BY_DELIVERY = ("id", "message_id", "revision", "delivered")
_WRITTEN = [column.name for column in fields(Post) if column.name not in _BY_DELIVERY]
_SELECT = f"SELECT {', '.join([*_BY_DELIVERY, *_WRITTEN])} FROM posts"


class Posts(Repository):
    async def add(self, *posts: Post) -> None:
        sql = f"INSERT INTO posts ({', '.join(_WRITTEN)}) VALUES {{rows}}"
        self._db.queue_with_rows(sql, [list(_values(post).values()) for post in posts])

    async def with_prompts(self, table_id: int) -> dict[PromptId, Post]:
        """The posts that hold a prompt, by its id."""
        rows = await self._db.run(
            f"{_SELECT} WHERE table_id = ? AND prompt_id NOTNULL", (table_id,)
        )
        return {_prompt_id(row["prompt_id"]): _post(row) for row in rows}

    async def edit_prompts(self, posts: Sequence[Post]) -> None:
        """Save these posts' prompts and headlines."""
        self._db.queue_with_rows(
            """UPDATE posts SET prompt = edit.column2, headline = edit.column3,
            revision = revision + 1 FROM (VALUES {rows}) AS edit WHERE id = edit.column1""",
            [(post.id, post.prompt, post.headline) for post in posts],
        )

    async def grow(self, post: Post | None) -> None:
        if post:
            self._db.queue(
                """UPDATE posts SET story = :story, pictures = :pictures, prompt_id = :prompt_id,
                prompt = :prompt, ping = :ping, headline = :headline, revision = revision + 1,
                pictures_due = pictures_due OR pictures IS NOT :pictures WHERE id = :id""",
                _values(post) | {"id": post.id},
            )

    async def remove_prompts(self, post_ids: Sequence[int]) -> None:
        self._db.queue_with_rows(
            """UPDATE posts SET prompt_id = NULL, prompt = NULL, ping = '[]', headline = '',
            ping_role = NULL, revision = revision + 1 WHERE id IN (VALUES {rows})""",
            [(post_id,) for post_id in post_ids],
        )

    async def keep_pings(self, posts: Sequence[Post]) -> None:
        """Save the headlines and pings of posts that have just lost their prompts."""
        self._db.queue_with_rows(
            """UPDATE posts SET headline = edit.column2, ping = edit.column3
            FROM (VALUES {rows}) AS edit WHERE id = edit.column1""",
            [(post.id, post.headline, json.dumps(post.ping)) for post in posts],
        )

    async def requote(self, table_id: int, numbers: Collection[int], story: str) -> None:
        """Have the messages that these texts have to themselves edited, or with "" deleted."""
        values = (table_id, json.dumps(list(numbers)), story)
        self._db.queue(
            """UPDATE posts SET story = ?3, revision = revision + 1
            WHERE table_id = ?1 AND quotes IN (SELECT value FROM json_each(?2))""",
            values,
        )
        self._db.queue(
            """INSERT INTO posts (table_id, channel_id, message_id, nonce, story, ping, quotes)
            SELECT table_id, channel_id, message_id, lower(hex(randomblob(12))), ?3, '[]', number
            FROM texts WHERE table_id = ?1 AND number IN (SELECT value FROM json_each(?2))
            AND message_id NOTNULL
            AND NOT EXISTS (SELECT 1 FROM posts WHERE table_id = ?1 AND quotes = number)""",
            values,
        )

    async def redirect(self, table_id: int, channel_id: int) -> None:
        """Send what has not been sent to another channel, except a role's ping outside a thread."""
        await self._db.run(
            """UPDATE posts SET channel_id = ? WHERE table_id = ? AND message_id IS NULL
            AND (ping_role IS NULL OR prompt_id NOTNULL)""",
            (channel_id, table_id),
        )

    async def remove_pings(self, user_id: int) -> None:
        await self._db.run(
            """UPDATE posts SET dm = nullif(dm, ?1),
            ping = (SELECT json_group_array(value) FROM json_each(ping) WHERE value != ?1)
            WHERE ?1 IN (SELECT value FROM json_each(ping))""",
            (user_id,),
        )

    async def replace_in_stories(self, old: str, new: str, table_id: int) -> None:
        """Replace text in a table's stored messages. Sent messages are not edited."""
        await self._db.run(
            """UPDATE posts SET story = replace(story, ?1, ?2), headline = replace(headline, ?1, ?2)
            WHERE table_id = ?3 AND instr(headline || story, ?1)""",
            (old, new, table_id),
        )

    async def anonymise(
        self, old: str, names: Mapping[str, str], table_id: int | None = None
    ) -> None:
        """As `replace_in_stories`, at one table or at all, with a name for each language."""
        where = "?3 IS NULL" if table_id is None else "table_id = ?3"
        await self._db.run(
            f"""UPDATE posts SET story = replace(story, ?2, {NAME_AT_TABLE}),
            headline = replace(headline, ?2, {NAME_AT_TABLE})
            WHERE {where} AND instr(headline || story, ?2)""",
            (json.dumps(names), old, table_id),
        )

    async def next_due(self, table_id: int) -> Post | None:
        """New messages go first and in order. Edits follow: prompts first, then the newest."""
        rows = await self._db.run(
            f"""{_SELECT} WHERE table_id = ? AND delivered < revision
            ORDER BY is_result, message_id NOTNULL, message_id NOTNULL AND prompt_id IS NULL,
            iif(message_id IS NULL, id, -id) LIMIT 1""",
            (table_id,),
        )
        return _post(rows[0]) if rows else None

    async def has_passing_pictures(self, post: Post) -> bool:
        """Whether automatic moves may yet replace its pictures, or have since it was read."""
        rows = await self._db.run(
            """SELECT 1 FROM posts JOIN tables ON tables.id = table_id
            WHERE posts.id = ? AND (thinking OR pictures IS NOT ?)""",
            (post.id, post.pictures),
        )
        return bool(rows)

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
            "UPDATE posts SET story = ?, pictures = ?, revision = revision + 1 WHERE id = ?",
            (post.story, post.pictures, post.id),
        )
        return replace(post, revision=post.revision + 1)

    async def tables_behind(self, now: int) -> list[int]:
        """The ids of the tables with posts to deliver, unless it is too soon to try them again."""
        return await self._db.column(
            """SELECT DISTINCT table_id FROM posts WHERE delivered < revision AND table_id NOT IN (
                SELECT table_id FROM blocked_channels WHERE told AND coalesce(retry_at > ?, TRUE)
            )""",
            (now,),
        )

    async def mark_delivered(self, post: Post, message_id: int | None) -> None:
        """Record what Discord now has. The row may have changed since `post` was read from it."""
        if post.prompt_id is None:
            self._db.queue(
                "DELETE FROM posts WHERE id = ? AND revision = ?", (post.id, post.revision)
            )
        if post.quotes is not None:
            self._db.queue(
                "UPDATE texts SET channel_id = ?, message_id = ? WHERE table_id = ? AND number = ?",
                (post.channel_id, message_id if post.story else None, post.table_id, post.quotes),
            )
        uploaded = post.pictures if post.pictures_due else None
        self._db.queue(
            """UPDATE posts SET delivered = ?, message_id = ?,
            pictures_due = pictures_due AND pictures IS NOT ?, pictures = iif(grows, pictures, NULL)
            WHERE id = ?""",
            (post.revision, message_id, uploaded, post.id),
        )

    async def mark_lost(self, post: Post) -> None:
        """Mark a post to be sent anew, as it has no message to edit. Nobody is pinged twice."""
        await self._db.run(
            """UPDATE posts SET ping = iif(message_id IS NULL, ping, '[]'), message_id = NULL,
            ping_role = iif(message_id IS NULL, ping_role, NULL), nonce = ?, pictures_due = TRUE
            WHERE id = ?""",
            (new_nonce(), post.id),
        )

    async def drop_story(self, post: Post) -> None:
        await self._db.run("UPDATE posts SET story = '' WHERE id = ?", (post.id,))


def _values(post: Post) -> dict[str, object]:
    return {name: getattr(post, name) for name in _WRITTEN} | {
        "ping": json.dumps(post.ping),
        "prompt_id": _stored(post.prompt_id),
        "reminds_of": _stored(post.reminds_of),
    }


def _post(row: Row) -> Post:
    values = dict(zip(row.keys(), row, strict=True))
    values |= {
        name: bool(values[name]) for name in ("silent", "is_result", "grows", "pictures_due")
    }
    for name in ("prompt_id", "reminds_of"):
        values[name] = None if values[name] is None else _prompt_id(values[name])
    values["ping"] = tuple(json.loads(values["ping"]))
    return Post(**values)


def _stored(prompt_id: PromptId | None) -> int | None:
    if isinstance(prompt_id, TablePrompt):
        return _STORED[prompt_id.kind] - prompt_id.seat
    return prompt_id


def _prompt_id(stored: int) -> PromptId:
    if stored <= _STORED["seat"]:
        return TablePrompt("seat", _STORED["seat"] - stored)
    known = {_stored(one): one for one in (LOBBY, VOTE, FINISH, CARRY_ON, UNDER_WAY, READY, FULL)}
    return known.get(stored, stored)
