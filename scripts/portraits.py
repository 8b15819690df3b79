"""Compose Movie Maker's portraits from Pablo Stanley's Open Peeps (CC0).

Run with `uv run --group art scripts/portraits.py`.
"""

import io
import json
from importlib.resources import files
from pathlib import Path
from typing import Any

import resvg_py
from dicebear import Avatar, Style
from PIL import Image

from renders.palette import SKINS, Ink

TARGET = Path(__file__).parent.parent / "data" / "movie_maker" / "portraits"
SIZE = 480

# card, head, expression, facial hair, glasses, skin, clothes, hair
CAST = """
friedrich-von-einstein noHair3 driven moustache3 glasses2 0 PLUM SILVER
meyer-wallenstein grayShort serious full4 glasses5 1 NAVY SILVER
solomon-galt noHair1 suspicious full2 - 3 CRIMSON -
j-j-hackensack hatHip explaining - sunglasses 1 ORANGE -
l-p-bailey grayBun driven - glasses3 2 TEAL SILVER
barnum-flickstein pomp smileBig moustache5 - 0 RED -
norbert-barrington noHair2 old - glasses 0 GREEN -
prince-oliver afro smile - glasses4 4 GOLD -
william-g-grant short1 tired moustache6 glasses4 2 BLUE -
otis-p-goopher hatBeanie hectic chin - 1 GREEN -
sultan-spokes shaved1 smile goatee2 glasses5 2 TEAL -
reginald-ponsonby grayShort contempt moustache4 - 0 PINK ORANGE
richard-c-redford short4 smile - - 1 CRIMSON GOLD
turk-logan short2 driven full - 2 GOLD -
caron-myers bangs2 serious - - 2 GOLD -
rosanna-rhodes longCurly smile - - 3 CRIMSON -
rupert-jago short3 suspicious goatee2 - 0 PLUM -
cecil-c-wolfe flatTop solemn moustache7 - 4 BLUE -
vanessa-yardley mediumBangs2 contempt - - 0 PLUM ORANGE
vivienne-orde medium2 calm - - 1 BLUE -
ronald-rombach pomp cheeky - - 2 PINK -
dancy-scott flatTopLong smile - - 3 GOLD -
lou-cumins short5 smileTeethGap - glasses3 0 ORANGE -
harold-foy twists2 smileLOL moustache1 - 2 TEAL -
dolores-de-la-rue bun cute - - 2 RED -
laura-lovejoy bangs cute - - 0 PINK GOLD
meryl-munro grayMedium cheeky - - 1 RED SAND
bila-bliss afro cute - - 4 ORANGE -
john-haines-jnr hatHip serious moustache2 - 2 BLUE -
dan-thacker shaved3 driven chin eyepatch 1 ORANGE -
rosa-lee long driven - - 3 TEAL -
sheila-wild mediumBangs3 smile - - 1 GREEN -
frank-n-stein flatTop tired - - GHOUL NAVY -
count-vampire shaved2 angryWithFang - - PAPER CRIMSON -
lucretia-ffang mediumStraight angryWithFang - - PAPER PLUM -
hermione-hyde longBangs fear - - 0 GREEN -
ottilie-von-klapper grayMedium driven - glasses2 0 NAVY SILVER
luigi-panorama short2 explaining moustache8 sunglasses2 2 RED -
wilbur-t-splice noHair1 concerned - glasses 1 PLUM -
augusta-reel bantuKnots solemn - glasses5 4 CRIMSON -
jean-luc-montage shaved2 contempt goatee1 sunglasses 0 BLUE -
hector-mczoom noHair3 calm full3 - 0 GREEN ORANGE
sir-aubrey-quill grayShort calm moustache9 - 1 CRIMSON SILVER
cordelia-fanshawe mediumBangs calm - - 3 PLUM -
benny-twinkle short1 smileBig - - 4 PINK -
trixie-valentine buns smileLOL - - 1 TEAL ORANGE
hank-mesquite hatHip suspicious full2 - 3 RED -
belle-rawlins medium1 driven - - 0 BLUE ORANGE
magnus-steele short5 serious full4 - 3 NAVY -
octavia-zanzibar cornrows2 calm - - 4 GOLD -
chester-jinks short3 cheeky moustache3 - 1 GREEN ORANGE
mimi-fandango medium3 smileBig - - 2 PINK -
mortimer-graves noHair2 monster - - GHOUL PLUM -
belladonna-shroud long contempt - - PAPER NAVY -
"""


def colour(name: str) -> str:
    ink = SKINS[int(name)] if name.isdigit() else Ink[name]
    return ink.removeprefix("#")


def open_peeps() -> Any:
    return json.loads(files("dicebear_styles").joinpath("open-peeps.json").read_text())


def posed(style: Style, row: list[str]) -> str:
    """One person, as SVG."""
    head, expression, beard, glasses, skin, clothes, hair = row
    options = {
        "size": SIZE,
        "headVariant": head,
        "expressionVariant": expression,
        "maskProbability": 0,
        "skinColor": colour(skin),
        "clothingColor": colour(clothes),
        "inkColor": colour("BLACK"),
        "headContrastColor": colour("BLACK" if hair == "-" else hair),
    }
    for part, variant in (("facialHair", beard), ("accessories", glasses)):
        options[f"{part}Probability"] = 0 if variant == "-" else 100
        if variant != "-":
            options[f"{part}Variant"] = variant
    return Avatar(style, options).to_string()


def drawn(svg: str) -> Image.Image:
    return Image.open(io.BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg))))


if __name__ == "__main__":
    peeps = Style(open_peeps())
    for line in CAST.strip().splitlines():
        card, *recipe = line.split()
        drawn(posed(peeps, recipe)).save(TARGET / f"{card}.png", optimize=True)
