"""Keeping players' names and texts out of stored messages, which refer to them until they are sent.

So a message that waits follows any renaming or erasure, however its language sets words apart.
A placeholder is one private-use character, repeated to the length of its words, so that a story
can be measured, split and clipped as if it were spelled out. Nobody can type one:
`bot.handlers.cleaning` sees to that.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.game import Words
from bot.messages.text import bold, plain
from bot.store import Post, Table
from bot.store.database import Store
from bot.tables.loaded_table import LoadedTable
from bot.tables.table_options import language_of

ADDRESS = chr(0xF7FFF)  # of the message that a call links to, which may not have been sent yet

_FIRST_TEXT, _FIRST_PLAYER = 0xF8000, 0xFB000
_MOST_SEATS = 64
_PLACEHOLDER = re.compile(f"([{chr(_FIRST_TEXT)}-\U0010ffff])\\1*(?=(…)?)")


def for_texts(loaded: LoadedTable, but: int | None = None) -> LoadedTable:
    """The table to write a stored message from: its texts are placeholders, `but` for one."""
    words = Words((), loaded.texts)
    texts = {
        number: _placeholder(_FIRST_TEXT + number, text)
        if number != but and words.written(number)
        else text
        for number, text in loaded.texts.items()
    }
    return replace(loaded, texts=texts)


def for_name(table: Table, name: str) -> str:
    """The placeholder of whoever has played under a name."""
    codes = {known: code for code, known in _players(table).items()}
    return _placeholder(codes[name], name) if name in codes else name


def without_names(table: Table, post: Post) -> Post:
    """A name is always in bold, which nobody's own words can imitate."""
    headline, story = post.headline, post.story
    for code, name in reversed(_players(table).items()):
        spelled, stored = bold(name), f"**{_placeholder(code, name)}**"
        headline, story = headline.replace(spelled, stored), story.replace(spelled, stored)
    return replace(post, headline=headline, story=story)


async def spelled_out(store: Store, post: Post) -> Post:
    """A post as it is to be sent."""
    codes = {ord(found[1]) for found in _PLACEHOLDER.finditer(post.headline + post.story)}
    if not codes:
        return post
    numbers = [code - _FIRST_TEXT for code in codes if code < _FIRST_PLAYER]
    async with store.transaction() as db:
        if (table := await db.tables.get(post.table_id)) is None:
            return post
        texts = await db.texts.get(table.id, numbers) if numbers else {}
    headline, story = (filled(stored, table, texts) for stored in (post.headline, post.story))
    return replace(post, headline=headline, story=story)


def filled(stored: str, table: Table, texts: Mapping[int, str]) -> str:
    """A stored message with the names and texts as they are now."""
    words = Words((), texts, say=language_of(table))
    known = {_FIRST_TEXT + number: words.text(number) for number in texts} | _players(table)

    def fill(found: re.Match[str]) -> str:
        spelled, was_clipped = plain(known.get(ord(found[1]), found[0])), found[2]
        return spelled[: len(found[0])].rstrip("\\") if was_clipped else spelled

    return _PLACEHOLDER.sub(fill, stored)


def _placeholder(code: int, words: str) -> str:
    return chr(code) * len(plain(words))


def _players(table: Table) -> dict[int, str]:
    """The name of all who have had a seat, the present ones last, by a code that never changes."""
    earlier, names = Counter[int](), {}
    for seat, name in (*((gone.seat, gone.name) for gone in table.former), *enumerate(table.names)):
        names[_FIRST_PLAYER + earlier[seat] * _MOST_SEATS + seat] = name
        earlier[seat] += 1
    return names
