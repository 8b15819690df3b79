"""Writing a language's `.po` files, and finding what is wrong in them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import deepcopy
from io import BytesIO

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import write_po

from data.languages import Translated
from engine.core.phrases import PLACEHOLDER
from scripts.translations.templates import LONGEST, SHARED

_CODE = re.compile(
    r"`/[a-z0-9]+(?: [a-z-]+(?![:\w-]))*"  # a command, which the bot makes tappable
    r"|<(?:t:|@&?|#)|:[a-zA-Z]>|]\("  # parts of a timestamp, a mention or a link
    r"|^(?:-#|#+) ",
    re.MULTILINE,
)
_LIMIT = re.compile(LONGEST.format(r"(\d+)"))
# They would change with each run, or name nobody.
_NOISE = re.compile(
    rb'^"(POT?-|Last-Translator|Language-Team|Report-|Generated-).*\n', re.MULTILINE
)

Key = tuple[str | None, str]


def key_of(entry: Message) -> Key:
    return entry.context, _forms(entry.id)[0]


def entries(language: Translated) -> dict[Key, Message]:
    return {key_of(one): one for found in language.catalogues() for one in found if one.id}


def write(
    language: Translated, templates: Mapping[str, Catalog], known: Mapping[Key, Message]
) -> None:
    """Write every phrase, with its known translation. A language begun in one file stays in one."""
    is_split = len(list(language.folder.glob("*.po"))) > 1
    empty, files = _empty(language), dict[str, Catalog]()
    for domain, template in templates.items():
        catalogue = files.setdefault(domain if is_split else SHARED, deepcopy(empty))
        for entry in filter(lambda entry: entry.id, template):
            added = catalogue[entry.id] = entry.clone()
            if (old := known.get(key_of(entry))) and old.id == entry.id:
                added.string, added.user_comments = old.string, old.user_comments
                added.flags = old.flags & {"fuzzy"}
            else:
                added.flags.clear()
    language.folder.mkdir(parents=True, exist_ok=True)
    for domain, catalogue in files.items():
        write_po(written := BytesIO(), catalogue, width=100, include_lineno=False)
        (language.folder / f"{domain}.po").write_bytes(_NOISE.sub(b"", written.getvalue()))


def problems(language: Translated, templates: Mapping[str, Catalog]) -> Iterator[str]:
    known = entries(language)
    for wanted in (entry for template in templates.values() for entry in template if entry.id):
        for problem in _problems_of(wanted, known.pop(key_of(wanted), None)):
            yield f"{language.code}: {problem}: {wanted.id!r}"
    for stale in known.values():
        yield f"{language.code}: it is no longer used: {stale.id!r}"


def _problems_of(wanted: Message, entry: Message | None) -> Iterator[str]:
    if entry is None or entry.id != wanted.id or not all(_forms(entry.string or "")):
        yield "it has no translation"
        return
    if entry.fuzzy:
        yield "it is marked as fuzzy"
    english, optional = _forms(wanted.id), {"count"} if wanted.pluralizable else set()
    arguments = set(PLACEHOLDER.findall(" ".join(english))) - optional
    limit = _LIMIT.search(" ".join(wanted.auto_comments))
    for form in _forms(entry.string or ""):
        if set(PLACEHOLDER.findall(form)) - optional != arguments:
            yield f"its arguments should be {sorted(arguments)}"
        if Counter(_CODE.findall(form)) not in [Counter(_CODE.findall(one)) for one in english]:
            yield "its commands, timestamps, mentions, links or headings differ from the English"
        if form.count("**") % 2 or form.count("`") % 2:
            yield "its bold or its code is not closed"
        if limit and len(PLACEHOLDER.sub("…", form)) > int(limit[1]):
            yield f"it is longer than {limit[1]} characters"


def _forms(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _empty(language: Translated) -> Catalog:
    comment = "# Backlot's words. See docs/translating.md."
    empty = Catalog(language.locale, header_comment=comment, project="Backlot", fuzzy=False)
    if (first := next(iter(language.catalogues()), None)) is not None:
        empty.mime_headers = [("Plural-Forms", first.plural_forms)]
    return empty
