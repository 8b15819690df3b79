"""A screenplay's files, read back by parsers that are not ours."""

from html.parser import HTMLParser
from io import StringIO

from screenplain.parsers import fountain
from screenplain.types import Dialog, PageBreak, Slug


def seen(text):
    """Fountain's text as its reader sees it."""
    return str(text).replace("\u2060", "").replace("＿", "_")


def parse_fountain(text):
    return fountain.parse(StringIO(text))


def lines_of(paragraph):
    match paragraph:
        case Slug():
            return [paragraph.line]
        case Dialog():
            return [paragraph.character, *(line for _, line in paragraph.blocks)]
        case PageBreak():
            return []
    return paragraph.lines


def fountain_story(text):
    """The lines after the cast."""
    paragraphs = list(parse_fountain(text))
    start = [type(paragraph) for paragraph in paragraphs].index(PageBreak)
    return [seen(line) for paragraph in paragraphs[start:] for line in lines_of(paragraph)]


class Page(HTMLParser):
    """A page's tags in order, and the text of each paragraph and heading of its story."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.story = [], []
        self._in_story = self._in_line = False
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._in_story |= tag == "main"
        if self._in_story and tag in ("p", "h2"):
            self._in_line = True
            self.story.append("")

    def handle_endtag(self, tag):
        self._in_line &= tag not in ("p", "h2")

    def handle_data(self, data):
        if self._in_line:
            self.story[-1] += data
