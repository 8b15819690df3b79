"""The small portrait that goes with a post."""

from renders.lca.people import head_shot
from renders.picture import Picture

_SIZE = 96  # pixels, so that the words stay the larger part of the message


def draw_portrait(portrait: int, name: str) -> Picture:
    return Picture.of(
        "portrait", head_shot(portrait, _SIZE).convert("RGB"), f"A portrait of {name}."
    )
