"""A screenplay as one web page, which needs no other file and runs nothing."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from pathlib import Path

from bot.lca.screenplay.elements import (
    CAST,
    END_ISOLATE,
    ISOLATE,
    WRITTEN_BY,
    Caption,
    Direction,
    Element,
    Heading,
    Narration,
    Role,
    Screenplay,
    Speech,
)
from engine.core.phrases import Language
from renders.lca.people import head_shot
from renders.picture import Picture

_STYLE = Path(__file__).with_suffix(".css")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_PORTRAIT_PIXELS = 240
CLOSING = "</main>\n</html>\n"


def opening(screenplay: Screenplay) -> str:
    """All that comes before the first element: the title page, the cast and the list of scenes."""
    say = screenplay.say
    billing = "".join(f"<p>{_text(line)}</p>" for line in screenplay.credits)
    return f"""<!doctype html>
<html lang="{say.code}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(screenplay.title)}</title>
<style>
{_STYLE.read_text("utf-8")}</style>
<header>
<h1 dir="auto">{_text(screenplay.title)}</h1>
<p>{_text(say(WRITTEN_BY))}<br>{_text(screenplay.authors)}</p>
<footer>{billing}</footer>
</header>
{_cast(say, screenplay.cast)}{_scenes(say, screenplay.elements)}<main>
"""


def element(shown: Element) -> str:
    match shown:
        case Heading(scene, text):
            return f'<h2 id="scene-{scene}">{_text(text)}</h2>\n'
        case Narration(lines):
            return f'<div class="narration">{_paragraphs(lines)}</div>\n'
        case Speech(speaker, lines):
            cue = f'<p class="cue" dir="auto">{_text(speaker)}</p>'
            return f'<div class="speech">{cue}{_paragraphs(lines)}</div>\n'
        case Direction(text):
            return f'<p class="direction">{_text(text)}</p>\n'
        case Caption(text):
            return f'<p class="caption">{_text(text)}</p>\n'


def _cast(say: Language, cast: Sequence[Role]) -> str:
    roles = "".join(
        f"<li>{'' if role.portrait is None else _portrait(say, role.portrait)}"
        f"<p><b><bdi>{_text(role.name)}</bdi></b>"
        f"{''.join(f'<br>{_text(detail)}' for detail in role.details)}</p></li>\n"
        for role in cast
    )
    heading = f"<h2>{_text(say(CAST))}</h2>"
    return f'<section class="cast">\n{heading}\n<ul>\n{roles}</ul>\n</section>\n' if cast else ""


def _portrait(say: Language, portrait: int) -> str:
    alt = escape(say("A portrait of the actor"))
    return f'<img alt="{alt}" src="data:image/png;base64,{_encoded(portrait)}">'


@lru_cache(maxsize=32)
def _encoded(portrait: int) -> str:
    face = head_shot(portrait, _PORTRAIT_PIXELS).convert("RGB")
    return b64encode(Picture.of("portrait", face, "").png).decode()


def _scenes(say: Language, elements: Iterable[Element]) -> str:
    links = "".join(
        f'<a href="#scene-{one.scene}">{_text(one.text)}</a>\n'
        for one in elements
        if isinstance(one, Heading)
    )
    label = _text(say("Go to a scene"))
    return f"<nav><details>\n<summary>{label}</summary>\n{links}</details></nav>\n" if links else ""


def _paragraphs(lines: Iterable[str]) -> str:
    return "".join(f'<p dir="auto">{_text(line)}</p>' if line else "<br>" for line in lines)


def _text(line: str) -> str:
    """For between tags, and never for an attribute."""
    return escape(line, quote=False).replace(ISOLATE, "<bdi>").replace(END_ISOLATE, "</bdi>")
