"""Languages with only the phrases that a test gives them, in place of the bundled ones."""

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from data import languages as spoken

SUMS = {
    "de": ("{pounds} £", "{thousands} Tsd. £", "{millions} Mio. £"),
    "es": ("{pounds}\xa0£", "{thousands}\xa0mil\xa0£", "{millions}\xa0M£"),
    "fr": ("{pounds}\xa0£", "{thousands}\xa0k£", "{millions}\xa0M£"),
    "pt-BR": ("£ {pounds}", "£ {thousands} mil", "£ {millions} mi"),
}
_ENGLISH_SUMS = "£{pounds}", "£{thousands}k", "£{millions}m"


@pytest.fixture
def translate(tmp_path, monkeypatch):
    """Offers four languages that know only sums. Call it to teach one more phrases."""
    offered = spoken.languages()
    monkeypatch.setattr(spoken, "LOCALES", tmp_path / "locales")
    for code in [*offered][1:]:
        monkeypatch.delitem(offered, code)

    def teach(code, phrases):
        language = spoken.Translated(code)
        catalogue = Catalog(language.locale, fuzzy=False)
        for key, translation in (
            dict(zip(_ENGLISH_SUMS, SUMS[code], strict=True)) | phrases
        ).items():
            context, message = key if isinstance(key, tuple) else (None, key)
            catalogue.add(message, translation, context=context)
        language.folder.mkdir(parents=True, exist_ok=True)
        with (language.folder / "backlot.po").open("wb") as file:
            write_po(file, catalogue)
        monkeypatch.setitem(offered, code, language)

    for code in SUMS:
        teach(code, {})
    return teach
