"""The small portrait that goes with a post."""

from engine.core.phrases import Language
from renders.lca.people import head_shot
from renders.picture import Picture

_SIZE = 96  # pixels, so that the words stay the larger part of the message


def draw_portrait(say: Language, portrait: int, name: str) -> Picture:
    alt = say("A portrait of {name}.", name=name)
    return Picture.of("portrait", head_shot(portrait, _SIZE).convert("RGB"), alt)
