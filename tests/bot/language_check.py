"""Checks that all that the bot sent or drew is in the right language.

The server's tables speak one made-up language and its members another. So a word in plain letters
has come from no catalogue, and a word of the other language was said to the wrong audience.
"""

import re
import sys
from contextlib import asynccontextmanager
from itertools import filterfalse
from unittest.mock import patch

from data.languages import languages
from renders import glyphs
from tests.bot.audiences import Audiences, shown_texts
from tests.bot.proper_names import proper_names
from tests.made_up_language import MadeUp, OtherMadeUp, in_english

PUBLIC, PRIVATE = MadeUp(), OtherMadeUp()

_NOT_PROSE = re.compile(
    r"""(?<!\\)`[^`]+`                  # code, though not a block of it, which may be a table
    | </[^>]+> | <t:[^>]+>              # a command or a time, which Discord fills in
    | (?i:\b([a-z])(?:[ ]?\1)+\b)       # one letter over and over
    | https\\?:[^\s)]+                  # a link, which may be escaped
    | \b[0-9a-f]{16,}\b                 # a seed or its hash
    | (?<![\w£$.,])                     # notation: the face G, the city V20.c1, a 3T train
      (?: [A-Z] | [A-Z]{1,2}\d+(?:\.c\d)? | \d+[A-Z] ) \b
    """,
    re.VERBOSE,
)
# A reminder is in its player's language even in a channel.
_REMINDER = re.compile(r">, (a gentle reminder|time runs out)")
# A seat's name is given once, in its table's language, and then is the same for every reader.
_GIVEN_NAME = re.compile(f"{PUBLIC('Computer')}|{PUBLIC('A former player')}")
_WORD = re.compile(r"[^\W_]+…?")
_PLAIN_RUN = re.compile(r"\S*[a-z]\S*(?: \S*[a-z]\S*)*")


@asynccontextmanager
async def in_made_up_languages(server):
    """Give a `SimServer` the two languages, and yield a `LanguageCheck` of what follows."""
    check = LanguageCheck(server.env)
    with (
        patch.dict(languages(), {PUBLIC.code: PUBLIC, PRIVATE.code: PRIVATE}),
        patch.object(glyphs, "draw", check.noting_text(glyphs.draw)),
    ):
        _forget_drawings()
        await server.change_settings(language=PUBLIC.code)
        server.set_default_locale(PRIVATE.code)
        yield check


class LanguageCheck:
    def __init__(self, env):
        self._env = env
        self._requests_read = len(env.http_requests)
        self._texts = set()
        self._drawn = set()
        self._in_reminders = set()
        self._audiences = Audiences(env)

    def allow(self, *texts):
        """Accept what people write. Their names are known already."""
        self._texts.update(line for text in texts for line in (text, *text.splitlines()))

    def faults(self):
        """What is wrong with all that was sent or drawn since this was last asked."""
        requests = self._env.http_requests[self._requests_read :]
        self._requests_read += len(requests)
        drawn, self._drawn = self._drawn, set()
        sent = {
            (line, not self._audiences.only_reader(request)): None
            for request in requests
            if not request.path.endswith("/commands")  # which is sent in every language at once
            for text in shown_texts(request.json)
            for line in text.splitlines()
        }
        for request in requests:
            if _REMINDER.search(in_english(shown := "\n".join(shown_texts(request.json)))):
                self._in_reminders.update(shown.splitlines())
        backend = self._env.backend
        members = (user.name for user in backend.users.values())
        names = _Names([*proper_names(), *members, *self._texts])
        channels = "|".join(re.escape(f"#{one.name}") for one in backend.channels.values())
        found = {}  # each fault, with one line that has it
        for line, is_public in sent:
            if english := names.unmarked(re.sub(channels, "", line)):
                found[f"unmarked {english}"] = line
            if is_public and PRIVATE.padding in line and line not in self._in_reminders:
                found[f"a reader's language in public, from {_first(PRIVATE, line)}"] = line
            if not is_public and PUBLIC.padding in _GIVEN_NAME.sub("", line):
                found[f"the table's language in private, from {_first(PUBLIC, line)}"] = line
        for line in sorted(filterfalse(self._is_broken_word, drawn)):
            if english := names.unmarked(line, is_wrapped=True):
                found[f"unmarked {english} drawn"] = line
        return [f"{fault} in {in_english(line)!r}" for fault, line in found.items()]

    def noting_text(self, draw):
        def noting(mask, x, baseline, run, font, size):
            self._drawn.add(run)
            draw(mask, x, baseline, run, font, size)

        return noting

    def _is_broken_word(self, line):
        """Whether it is a piece of somebody's text that had no space to be wrapped at."""
        return any(line.lower() in text.lower() for text in self._texts if " " not in text)


class _Names:
    """Names and people's texts. Each counts only whole, so that "and" in one excuses no other."""

    def __init__(self, names):
        spelt = {prose_words(name) for name in names} - {""}
        self._whole = sorted(spelt, key=len, reverse=True)
        self._all = "\n".join(f" {name} " for name in spelt)

    def unmarked(self, text, *, is_wrapped=False):
        """The runs of plain words that are no name, nor part of one that was cut or wrapped."""
        words = prose_words(text)
        if not _PLAIN_RUN.search(words):
            return []
        words = f" {words.replace('…', ' …')} "
        for name in self._whole:
            while name in words and f" {name} " in words:
                words = words.replace(f" {name} ", " | ")
        runs = _PLAIN_RUN.findall(words.replace(" …", "…").replace("|…", "|"))
        return [run for run in runs if not self._is_part(run, is_wrapped)]

    def _is_part(self, run, is_wrapped):
        if run.endswith("…"):
            return f" {run[:-1]}" in self._all
        return is_wrapped and f" {run} " in self._all


def prose_words(text):
    """A text in lower case, without its punctuation, code, links and notation."""
    prose = re.sub(r"\W+…", "…", _NOT_PROSE.sub(" ", text))
    return " ".join(_WORD.findall(prose)).lower()


def _first(language, line):
    return repr(in_english(next(word for word in _WORD.findall(line) if language.padding in word)))


def _forget_drawings():
    """Or the words on a sprite that an earlier test left in a cache would never be seen."""
    for name, module in list(sys.modules.items()):
        if name.startswith("renders.") and name not in ("renders.glyphs", "renders.palette"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
