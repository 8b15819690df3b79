"""Keeping people's words as text, and ours within Discord's limits."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from engine.core.phrases import Language, Phrase, phrase, plural

LONGEST_MESSAGE = 2000

# Markdown, mentions, timestamps, emoji codes and links all need one of these.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:/@]|^-")
_NUMBERED = re.compile(r"^(\d+)\.")  # would start a list
# Line breaks, and the direction overrides that would turn the rest of a line round.
_DISRUPTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# The private-use planes. Stored messages refer to names and texts with these, secret ones too.
_RESERVED = re.compile("[\U000f0000-\U0010ffff]")
_LOOKALIKES = str.maketrans("\\*_~`|<>[]#:/@", "＼∗＿∼ˋ∣‹›［］＃∶∕＠")
_LONGEST_QUOTED_LINE = 1500  # characters, so that one fits a page of the log


def one_line(typed: str) -> str:
    return " ".join(_DISRUPTIVE.sub(" ", typed).split())


def without_reserved(typed: str) -> str:
    """Words from outside, less any character that could pass for a placeholder."""
    return _RESERVED.sub("\N{REPLACEMENT CHARACTER}", typed)


def plain(typed: str) -> str:
    """Somebody's words, escaped so that they show as typed and do nothing."""
    escaped = _MARKUP.sub(lambda mark: "\\" + mark[0], one_line(typed))
    escaped = _NUMBERED.sub(r"\1\\.", escaped)
    # Discord finds mentions in the raw text, where a backslash does not stop them.
    return escaped.replace("@", "@\u200b")


def in_lines(typed: str, most: int) -> str:
    """Typed paragraphs, with one blank line between them at most. Lines past `most` are run on.

    >>> in_lines(" a\\n\\n\\nb\\nc\\nd ", 4)
    'a\\n\\nb\\nc d'
    """
    tidy = re.sub(r"\n{3,}", "\n\n", "\n".join(map(one_line, typed.splitlines())).strip())
    return "\n".join(map(one_line, tidy.split("\n", most - 1)))


def block_quote(typed: str, room: int) -> str:
    """Somebody's lines as a quotation that does nothing.

    Escaping can treble a text's length. If that overflows the room, lookalikes replace the marks.

    >>> len(block_quote("*Hi*", 8)), len(block_quote("*Hi*", 7))
    (8, 6)
    """
    lines = [
        piece
        for line in typed.splitlines()
        for piece in textwrap.wrap(line, _LONGEST_QUOTED_LINE) or [""]
    ]
    escaped = "\n".join(f"> {plain(line)}" for line in lines)
    if len(escaped) <= room:
        return escaped
    return "\n".join(f"> {plain(line.translate(_LOOKALIKES))}" for line in lines)


def bold(typed: str) -> str:
    return f"**{plain(typed)}**"


def headed(say: Language, name: str, text: str) -> str:
    """A line about a table, which starts with its name."""
    return say("**{label}:** {value}", label=plain(name), value=text)


def unmarked(message: str) -> str:
    """A message of the bot's with its markdown removed, for a text file."""
    return re.sub(r"\\(.)|\*\*|^(?:-#|#+|>) |\u200b", r"\1", message, flags=re.MULTILINE)


def quoted(typed: str) -> Phrase:
    # Translators: your language's quotation marks, around something that a person typed.
    return phrase("“{text}”", text=plain(clip(typed, 40)))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def pages(
    lines: Iterable[str], limit: int = LONGEST_MESSAGE, *, first_full: bool = False
) -> list[str]:
    """Whole lines, joined into as few pieces as fit. By default the last is the one kept full.

    >>> pages("abc", 3), pages("abc", 3, first_full=True)
    (['a', 'b\\nc'], ['a\\nb', 'c'])
    """
    step = 1 if first_full else -1
    pieces: list[list[str]] = [[]]
    for line in [clip(line, limit) for line in lines][::step]:
        if pieces[-1] and len("\n".join([*pieces[-1], line])) > limit:
            pieces.append([])
        if pieces[-1] or line:
            pieces[-1].append(line)
    return ["\n".join(piece[::step]) for piece in pieces[::step]]


def paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if text)


def mentions(user_ids: Sequence[int]) -> list[str]:
    return [f"<@{user_id}>" for user_id in user_ids]


def link(guild_id: int, channel_id: int, message_id: int | None = None) -> str:
    return f"https://discord.com/channels/{guild_id}/{channel_id}" + (
        f"/{message_id}" if message_id else ""
    )


def go_to_table(say: Language, url: str) -> str:
    return f"[{say('Go to the table')}]({url})"


def first_few(say: Language, names: Sequence[str], most: int) -> list[str]:
    """
    >>> from engine.core.phrases import ENGLISH
    >>> first_few(ENGLISH, ["Ann", "Bob", "Cleo", "Dev"], 2)
    ['Ann', 'Bob', '2 more']
    """
    if len(names) <= most:
        return list(names)
    # Translators: the last item of a list of people, as in "Ann, Bob and 2 more".
    return [*names[:most], say(plural("{count} more", "{count} more", len(names) - most))]
