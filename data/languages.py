"""The languages that Backlot speaks: English, and one for each folder of catalogues."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal

from babel import Locale, lists, numbers
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from engine.core.phrases import ENGLISH, Language, Number, listed, phrase

LOCALES = Path(__file__).with_name("locales")


class Translated(Language):
    """A phrase that the catalogues lack, or have marked as fuzzy, is said in English."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.locale = Locale.parse(code, sep="-")
        own_name = self.locale.get_display_name() or code
        self.name = own_name[0].upper() + own_name[1:]
        self.folder = LOCALES / str(self.locale)

    def __reduce__(self) -> tuple[object, ...]:
        return language, (self.code,)

    def catalogues(self) -> Iterable[Catalog]:
        for path in sorted(self.folder.glob("*.po")):
            with path.open("rb") as file:
                yield read_po(file, domain=path.stem)

    @cached_property
    def translations(self) -> NullTranslations:
        """No phrase is in two domains, so they are searched as one."""
        every = NullTranslations()
        for catalogue in self.catalogues():
            write_mo(compiled := BytesIO(), catalogue)
            every.add_fallback(GNUTranslations(BytesIO(compiled.getvalue())))
        return every

    def translate(self, message: str, context: str, several: tuple[str, int] | None) -> str:
        found = self.translations
        if several and context:
            return found.npgettext(context, message, *several)
        if several:
            return found.ngettext(message, *several)
        # To gettext, the empty message means the catalogue's header.
        return message and (found.pgettext(context, message) if context else found.gettext(message))

    def write_number(self, value: float, decimals: int) -> str:
        pattern = f"#,##0.{'#' * decimals}".rstrip(".")
        written = numbers.format_decimal(value, pattern, self.locale)
        return written.replace("\u202f", "\xa0")  # the pictures' fonts lack the narrow space

    def write_list(self, items: Sequence[str], style: Literal["and", "or"]) -> str:
        return lists.format_list(items, "standard" if style == "and" else "or", self.locale)


@cache
def languages() -> dict[str, Language]:
    """By code, such as `de` or `pt-BR`. A catalogue is read when it is first needed."""
    folders = sorted({path.parent.name for path in LOCALES.glob("*/*.po")})
    codes = (folder.replace("_", "-") for folder in folders)
    return {ENGLISH.code: ENGLISH, **{code: Translated(code) for code in codes}}


def read_catalogues() -> None:
    """Have every language read its files now, since that is too slow for the event loop."""
    for say in languages().values():
        say(listed([phrase("nothing"), Number(0)]))


def language(code: str | None) -> Language:
    """The nearest to a stored code or to one of Discord's, such as `es-419`, or else English."""
    spoken = languages()
    return spoken.get(code or "") or spoken.get((code or "").partition("-")[0], ENGLISH)
