"""Compose Casting's portraits from Pablo Stanley's Open Peeps (CC0) and our own costumes.

Run with `uv run --group art scripts/casting_portraits.py`. A portrait's alt text is in the edition
file: change the two together.
"""

import re
from pathlib import Path

from dicebear import Style
from PIL import Image
from portraits import drawn, open_peeps, posed
from wardrobe import COSTUMES

from renders.palette import Ink

TARGET = Path(__file__).parent.parent / "data" / "casting" / "portraits"
# Taller than Open Peeps' own frame, to take in high hair and the costume.
FRAME = 'viewBox="-10 -30 744 930" width="480" height="600"'
HOOK = "M0 0h0"  # an empty path, which marks where a costume goes

# portrait, head, expression, facial hair, glasses, skin, clothes, hair, costume
CAST = """
actress-01 longAfro smileBig - - 4 TEAL - medal
actor-01 noHair1 driven full3 - 1 RED - check
actress-02 afro suspicious - glasses4 3 WHITE - doctor
actor-02 noHair2 smileLOL - glasses 0 PLUM - ruff
actress-03 longCurly lovingGrin1 - - 2 GOLD - garland
actor-03 noHair1 calm goatee2 - 4 WHITE - judo
actress-04 longCurly contempt - sunglasses2 0 PLUM - boa
actor-04 noHair2 hectic moustache5 - 2 WHITE - chef
actress-05 bangs2 serious - glasses3 1 CRIMSON - cat
actor-05 noHair3 awe - - 0 WHITE SILVER doctor
actress-06 medium1 driven - - 2 WHITE - judo
actor-06 noHair3 veryAngry moustache9 - 1 CRIMSON WHITE uniform
actress-07 mediumBangs hectic - glasses2 0 GREEN - scarf
actor-07 noHair3 calm full4 - 4 GREEN WHITE cat
actress-08 bangs2 cheeky - - 3 NAVY - stripes
actor-08 noHair3 old - glasses5 3 PLUM SILVER stars
actress-09 bangs smileTeethGap - - 0 GREEN ORANGE overalls
actor-09 grayShort contempt moustache9 - 3 CRIMSON SILVER chain
actress-10 mediumBangs2 rage - - 1 RED GOLD whistle
actor-10 grayShort suspicious full4 eyepatch 1 NAVY WHITE parrot
actress-11 bangs cute - glasses4 2 PLUM WHITE stars
actor-11 grayShort smile - glasses3 4 BRASS WHITE bow
actress-12 mediumBangs2 concerned - - 0 BLUE RED sash
actor-12 grayShort tired moustache9 - 2 ORANGE SILVER vest
actress-13 bun driven - - 2 RED - overalls
actor-13 flatTopLong smileBig - sunglasses 4 GOLD - headphones
actress-14 bun2 tired - - 1 WHITE - paint
actor-14 flatTop rage moustache6 - 0 GREEN - whistle
actress-15 bun smileLOL - - 4 WHITE - chef
actor-15 flatTopLong concerned - glasses5 3 NAVY - tie
actress-16 bun2 explaining - glasses 3 GREEN - parrot
actor-16 flatTop serious - - 2 WHITE - space
actress-17 buns awe - - 1 WHITE - space
actor-17 pomp cheeky - sunglasses2 1 PLUM - stars
actress-18 bantuKnots calm - - 4 GOLD - headphones
actor-18 shaved2 lovingGrin2 - - 2 CRIMSON - garland
actress-19 buns angryWithFang - - 0 PLUM - ruff
actor-19 pomp suspicious moustache3 - 0 RED - uniform
actress-20 bantuKnots smile - glasses4 3 ORANGE - camera
actor-20 shaved2 eatingHappy - - 3 RED - stripes
actress-21 cornrows serious - - 4 NAVY BRASS uniform
actor-21 short4 smileBig - - 0 RED GOLD medal
actress-22 cornrows2 cheeky - - 3 ORANGE - vest
actor-22 short4 fear - glasses2 1 GREEN ORANGE scarf
actress-23 cornrows smileBig - glasses3 3 CRIMSON SILVER chain
actor-23 short4 solemn full4 - 2 WHITE BRASS paint
actress-24 cornrows2 driven - - 2 GREEN - whistle
actor-24 short4 contempt moustache9 - 0 NAVY ORANGE ruff
actress-25 grayBun old - glasses 0 PLUM WHITE pearls
actor-25 mohawk calm - - 1 COAL RED cat
actress-26 grayMedium cheeky - sunglasses 4 RED SILVER medal
actor-26 mohawk2 smileTeethGap - - 3 GOLD GREEN overalls
actress-27 grayBun angryWithFang - eyepatch 2 NAVY SILVER parrot
actor-27 mohawk blank goatee1 - 4 SLATE GOLD tie
actress-28 grayMedium smileLOL - - 1 TEAL WHITE headphones
actor-28 mohawk2 rage - - 0 PLUM PINK headphones
actress-29 hijab smile - glasses4 2 WHITE - doctor
actor-29 hatHip serious moustache2 - 2 BRASS - sheriff
actress-30 hijab driven - - 1 TEAL - camera
actor-30 hatHip suspicious - sunglasses 0 SILVER - tie
actress-31 turban calm - - 4 GOLD - pearls
actor-31 hatHip smileLOL full4 - 4 TEAL WHITE garland
actress-32 turban awe - - 0 PLUM - stars
actor-32 hatHip explaining moustache7 - 3 ORANGE - camera
actress-33 mediumStraight eyesClosed - - 0 COAL - cat
actor-33 short1 tired chin - 3 TEAL - doctor
actress-34 long contempt - - 3 CRIMSON - pearls
actor-34 short5 hectic - glasses3 1 GOLD - bow
actress-35 longBangs fear - - 1 BLUE - spots
actor-35 short3 cute moustache8 - 0 RED - stripes
actress-36 long smileBig - - 2 TEAL - sash
actor-36 short2 driven full2 - 4 NAVY - uniform
actress-37 medium2 veryAngry - glasses5 0 SLATE - tie
actor-37 twists awe - - 4 WHITE - space
actress-38 medium3 eatingHappy - - 2 WHITE - chef
actor-38 twists2 cheeky goatee1 - 3 WHITE - chef
actress-39 mediumBangs3 solemn - - 3 GOLD - ruff
actor-39 dreads2 smile - glasses4 2 WHITE - paint
actress-40 medium2 explaining - glasses2 4 RED - spots
actor-40 twists2 contempt moustache1 sunglasses2 4 CRIMSON - boa
actress-41 hatHip suspicious - - 1 BRASS - sheriff
actor-41 turban smile full3 - 2 NAVY - medal
actress-42 hatBeanie smileTeethGap - - 2 RED - check
actor-42 turban calm full4 glasses 3 ORANGE WHITE camera
actress-43 hatHip old - glasses4 3 GREEN - boa
actor-43 hatBeanie veryAngry full2 - 0 RED - stripes
actress-44 hatBeanie blank - glasses3 0 TEAL - camera
actor-44 hatBeanie concernedFear - - 1 ORANGE - vest
actress-45 shaved3 rage - - 1 COAL - headphones
actor-45 afro cute - - 4 ORANGE - spots
actress-46 shaved1 calm - - 4 WHITE - space
actor-46 dreads1 calm chin - 3 GREEN - parrot
actress-47 mohawk cute - - 2 WHITE TEAL paint
actor-47 medium3 eyesClosed full glasses2 1 PLUM - scarf
actress-48 grayShort driven - - 1 WHITE WHITE judo
actor-48 afro smileTeethGap - glasses5 2 TEAL - sash
"""


def dressed(style: Style, cloth: str, seams: str, row: list[str]) -> Image.Image:
    *recipe, costume = row
    worn = (
        f'<clipPath id="cloth"><path d="{cloth}"/></clipPath>'
        f'<defs><path id="seams" d="{seams}" fill-rule="evenodd" stroke="none"/></defs>'
        f'<g stroke="{Ink.BLACK}" stroke-width="10" stroke-linejoin="round" '
        f'stroke-linecap="round">{COSTUMES[costume]}</g>'
    )
    svg = re.sub(r' clip-path="[^"]*"', "", posed(style, recipe))
    svg = re.sub(r"<svg [^>]*>", f'<svg xmlns="http://www.w3.org/2000/svg" {FRAME}>', svg, count=1)
    return drawn(svg.replace(f'<path d="{HOOK}"/>', worn))


if __name__ == "__main__":
    peeps = open_peeps()
    layers = peeps["canvas"]["elements"]  # skin, clothes, their outline, then the head's parts
    layers.insert(3, {"name": "path", "type": "element", "attributes": {"d": HOOK}})
    style = Style(peeps)
    cloth, seams = (layer["attributes"]["d"] for layer in layers[1:3])
    for line in CAST.strip().splitlines():
        name, *row = line.split()
        portrait = dressed(style, cloth, seams, row).quantize(128, Image.Quantize.FASTOCTREE)
        portrait.save(TARGET / f"{name}.png", optimize=True)
