"""Words in a column, kept as values so that each reader can have them in their own language."""

from pydantic import TypeAdapter

from engine.core.phrases import Text

_TEXTS: TypeAdapter[Text] = TypeAdapter(Text)


def dump_text(text: Text | None) -> str | None:
    if text is None or isinstance(text, str):
        return text
    return _TEXTS.dump_json(text, exclude_defaults=True).decode()


def load_text(stored: str | None) -> Text | None:
    """What is not a JSON object is English, as release 0.2.0 stored it."""
    return _TEXTS.validate_json(stored) if stored and stored.startswith('{"') else stored
