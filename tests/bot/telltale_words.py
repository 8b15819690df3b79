"""Telling the bundled languages apart, by the words that only one of them uses."""

import re
from collections import Counter
from functools import cache

from data.languages import Translated, languages
from tests.bot.language_check import prose_words
from tests.bot.proper_names import proper_names

# Babel would take seconds to parse the catalogues again.
_ENTRY = re.compile(r'^(msgid|msgstr)\S* (".*(?:\n".*)*)', re.MULTILINE)
_NOT_WORDS = re.compile(r"\\n|\{\w+}")


def languages_in(text):
    """The codes of the languages that a text has words of."""
    telltales = _telltales()
    return {telltales[word] for word in prose_words(text).split() if word in telltales}


@cache
def _telltales():
    used = {code: set() for code in languages()}
    for say in (one for one in languages().values() if isinstance(one, Translated)):
        for path in say.folder.glob("*.po"):
            for field, text in _ENTRY.findall(path.read_text(encoding="utf-8")):
                words = re.findall(r"[^\W\d_]{3,}", _NOT_WORDS.sub(" ", text).lower())
                used["en" if field == "msgid" else say.code].update(words)
    uses = Counter(word for words in used.values() for word in words)
    uses.update(prose_words(" ".join(proper_names())).split())
    return {word: code for code, words in used.items() for word in words if uses[word] == 1}
