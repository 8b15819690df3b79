"""Discord's markdown as HTML. Whatever is not markup is escaped."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

# Discord, unlike CommonMark, ends a quotation or a list's item with its line.
_LINE = re.compile(r"(> )?(?:(-#|#{1,3}|[-*]) )?(.*)")
_LINE_CLASSES = {"-#": "small", "-": "item", "*": "item"} | {
    "#" * level: f"heading{level}" for level in (1, 2, 3)
}
_CODE_BLOCK = re.compile(r"```(?:\w*\n)?(.+?)```\n?", re.DOTALL)
_LINK = r"https://discord\.com/channels/[0-9]+/(?P<channel>[0-9]+)(?:/(?P<message>[0-9]+))?"
_BARE_LINK = re.compile(rf"(?<!\]\(){_LINK}")
_TAG = re.compile(
    r"<(?P<sign>@&?|#)(?P<id>[0-9]{1,20})>"
    r"|</(?P<command>[\w -]+):[0-9]+>"
    r"|<t:(?P<time>[0-9]{1,11})(?::(?P<style>[tTdDfFR]))?>"
    rf"|\[(?P<label>[^][]+)\]\({_LINK}\)"
)


class Markup:
    """
    >>> Markup({7: "Ann"}.get).html("-# **Hi** <@7> <b>")
    '<p class="small"><strong>Hi</strong> <span class="mention">@Ann</span> &lt;b&gt;</p>'
    >>> Markup({7: "Ann"}.get).html("> -# Hi")
    '<p class="quote small">Hi</p>'
    """

    def __init__(self, name_of: Callable[[int], str | None]) -> None:
        self._name_of = name_of
        self._markdown = MarkdownIt("zero").enable(
            ["backticks", "emphasis", "escape", "strikethrough"]
        )
        self._markdown.inline.ruler.push("discord_tag", self._read_tag)
        self.html = lru_cache(maxsize=2048)(self._html)  # the page asks again every second

    def _html(self, text: str) -> str:
        return "".join(
            f"<pre>{escape(piece)}</pre>" if number % 2 else self._lines(piece)
            for number, piece in enumerate(_CODE_BLOCK.split(text))
        )

    def _lines(self, text: str) -> str:
        html = []
        for line in _BARE_LINK.sub(r"<#\g<channel>>", text).splitlines():
            quote, mark, words = found.groups() if (found := _LINE.match(line)) else ("", "", line)
            classes = " ".join(filter(None, [quote and "quote", _LINE_CLASSES.get(mark)])) or "line"
            inline = self._markdown.renderInline(words)
            html.append(f'<p class="{classes}">{inline}</p>')
        return "".join(html)

    def _read_tag(self, state: StateInline, silent: bool) -> bool:
        if not (tag := _TAG.match(state.src, state.pos)):
            return False
        if not silent:
            state.push("html_inline", "", 0).content = self._tag_html(tag)
        state.pos = tag.end()
        return True

    def _tag_html(self, tag: re.Match[str]) -> str:
        if tag["time"]:  # the page words it, and keeps it true as the clock moves
            return f'<time data-at="{tag["time"]}" data-style="{tag["style"] or "f"}"></time>'
        if command := tag["command"]:
            return f'<a class="mention" href="#" data-command="{command}">/{command}</a>'
        if label := tag["label"]:
            place = f'data-channel="{tag["channel"]}" data-message="{tag["message"] or ""}"'
            return f'<a href="#" {place}>{escape(label)}</a>'
        name = escape(self._name_of(int(tag["id"])) or "unknown")
        if tag["sign"] == "#":
            return f'<a class="mention" href="#" data-channel="{tag["id"]}">#{name}</a>'
        return f'<span class="mention">@{name}</span>'
