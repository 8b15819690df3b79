"""Erasing what people wrote, even from stored posts, which a mended channel would be sent."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from bot.messages.text import plain
from bot.store import Table
from bot.store.database import Transaction

# Release 0.2.0 spelled texts out in its posts. This is how its English set them apart, so that a
# short text is not found inside another's.
_SET_APART = (("“", "”"), (r"\*\*", r"\*\*"), (r"\(", "[,)]"), ("[>:] ", "$"))


async def erase_texts(
    db: Transaction, tables: Sequence[Table], erase: Callable[[], Awaitable[None]]
) -> None:
    """Have `erase` replace some of these tables' texts, and reword any post that spells one out.

    A message that one of them had to itself is deleted.
    """
    before = [await db.texts.get(table.id, range(table.text_count)) for table in tables]
    await erase()
    for table, old in zip(tables, before, strict=True):
        new = await db.texts.get(table.id, old.keys())
        others = set(new.values())
        erased = {
            plain(line): new[key]
            for key in old
            if old[key] not in others
            for line in filter(None, old[key].splitlines())
        }
        await db.posts.requote(table.id, [key for key in old if old[key] != new[key]], "")
        await db.erasures.reword_stories(table.id, partial(_reworded, erased))


def _reworded(erased: Mapping[str, str], story: str) -> str:
    for old, new in erased.items():
        for opening, closing in _SET_APART if old in story else ():
            quoted = f"(?<={opening}){re.escape(old)}(?={closing})"
            story = re.sub(quoted, new, story, flags=re.MULTILINE)
    return story
