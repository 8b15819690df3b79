"""Compose the head shots that actors choose from, from Pablo Stanley's Open Peeps (CC0).

Run with `uv run --group art scripts/lca_portraits.py`.
"""

from pathlib import Path

from dicebear import Style
from portraits import drawn, open_peeps, posed

TARGET = Path(__file__).parent.parent / "data" / "lca" / "portraits"

# head, expression, facial hair, glasses, skin, clothes, hair
FACES = """
long smile - - 1 RED -
short2 driven full - 3 BLUE -
afro cute - - 4 GOLD -
short4 cheeky - - 0 GREEN ORANGE
hijab calm - - 2 TEAL -
grayShort serious full4 - 1 NAVY SILVER
bangs smile - glasses 0 PLUM GOLD
dreads1 smile goatee1 - 3 ORANGE -
grayBun driven - glasses2 3 CRIMSON SILVER
pomp suspicious - sunglasses 1 SLATE -
buns cheeky - - 2 PINK -
noHair1 smile full2 - 4 RED -
mediumStraight serious - - 1 BLUE -
turban smile full - 2 GOLD -
mohawk driven - - 0 NAVY PINK
longCurly calm - - 3 GREEN -
noHair3 old moustache6 glasses5 0 BRASS SILVER
cornrows smile - - 4 SKY CRIMSON
hatHip cheeky - - 2 CRIMSON -
mediumBangs2 cute - - 0 TEAL RED
flatTop smile - glasses3 3 PLUM -
medium1 suspicious - sunglasses2 1 GOLD -
short5 smile chin - 2 RED -
grayMedium smile - - 1 PINK SILVER
"""

if __name__ == "__main__":
    peeps = Style(open_peeps())
    for number, line in enumerate(FACES.strip().splitlines()):
        drawn(posed(peeps, line.split())).save(TARGET / f"{number:02}.png", optimize=True)
