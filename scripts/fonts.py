"""Rebuild data/fonts from npm's @expo-google-fonts packages. Needs `npm`.

Run with `uv run --group data scripts/fonts.py`.
"""

import subprocess
import tarfile
import tempfile
import textwrap
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parent.parent / "data" / "fonts"


def encodable(codec: str, code_points: range) -> set[int]:
    return {point for point in code_points if chr(point).encode(codec, "ignore")}


# The whole Chinese and Korean fonts are 16 MB. The national standards' sets cover names well.
HAN = range(0x4E00, 0xA000)
CHINESE_AND_JAPANESE = {*range(0x3000, 0x3100), *range(0xFF00, 0xFFA0)}.union(
    *(encodable(codec, HAN) for codec in ("gb2312", "shift_jis")),
    {point for point in encodable("big5", HAN) if chr(point).encode("big5") < b"\xc6\x80"},
)
KOREAN = {*range(0x3131, 0x318F), *range(0xAC00, 0xD7A4)}

FONTS: list[tuple[str, str, set[int] | None]] = [
    ("shrikhand@0.4.1", "400Regular", None),
    ("league-gothic@0.4.2", "400Regular", None),
    ("inter@0.4.3", "700Bold", None),
    ("noto-sans-arabic@0.4.3", "700Bold", None),
    ("noto-sans-hebrew@0.4.1", "700Bold", None),
    ("noto-sans-thai@0.4.2", "700Bold", None),
    ("noto-sans-devanagari@0.4.2", "700Bold", None),
    ("noto-sans-sc@0.4.3", "700Bold", CHINESE_AND_JAPANESE),
    ("noto-sans-kr@0.4.3", "700Bold", KOREAN),
    ("noto-emoji@0.4.7", "700Bold", None),
]


def install(package: str, weight: str, keep: set[int] | None, scratch: Path) -> None:
    name = package.partition("@")[0]
    command = ["npm", "pack", "--silent", f"@expo-google-fonts/{package}"]
    archive = subprocess.check_output(command, cwd=scratch, text=True).strip()
    with tarfile.open(scratch / archive) as files:
        files.extractall(scratch / name, filter="data")
    unpacked = scratch / name / "package"
    (TARGET / f"{name}.LICENSE").write_bytes((unpacked / "LICENSE_FONT").read_bytes())
    (source,) = (unpacked / weight).glob("*.ttf")
    if keep is None:
        (TARGET / f"{name}.ttf").write_bytes(source.read_bytes())
        return
    font, subsetter = TTFont(source), subset.Subsetter(subset.Options(layout_features=[]))
    subsetter.populate(unicodes=keep)
    subsetter.subset(font)
    font.save(TARGET / f"{name}.ttf")


def list_coverage(path: Path) -> None:
    """Write a font's code points beside it, so that the bot need not read its tables."""
    with TTFont(path, lazy=True) as font:
        points = " ".join(f"{point:x}" for point in sorted(font.getBestCmap()))
    path.with_suffix(".coverage").write_text(f"{textwrap.fill(points, 100)}\n", "ascii")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for entry in FONTS:
            install(*entry, Path(folder))
    for installed in TARGET.glob("*.ttf"):
        list_coverage(installed)
