"""Making the commands that a message names tappable."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

_SUBCOMMAND, _GROUP = 1, 2  # kinds of option
# People's words cannot match, since `plain` escapes both the backtick and the slash.
_NAMED = re.compile(r"`/([^`\n]+)`")


class CommandMentions:
    """A mention needs the id that Discord gave its command. Until that is known, text stays."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = {}

    def learn(self, commands: Iterable[Mapping[str, Any]]) -> None:
        self._ids = {name: int(command["id"]) for command in commands for name in _names(command)}

    def tappable(self, text: str, limit: int) -> str:
        """A mention is longer than its command, so those that would pass the limit are not made.

        >>> mentions = CommandMentions()
        >>> mentions.learn([{"id": "7", "name": "help"}])
        >>> mentions.tappable("See `/help game:` or `/other`.", 99)
        'See </help:7> `game:` or `/other`.'
        """
        room = limit - len(text)

        def mention(found: re.Match[str]) -> str:
            nonlocal room
            longer = self._mention(found[1]) or found[0]
            if (extra := len(longer) - len(found[0])) > room:
                return found[0]
            room -= extra
            return longer

        return _NAMED.sub(mention, text)

    def _mention(self, typed: str) -> str | None:
        words = typed.split()
        for length in range(len(words), 0, -1):
            if command_id := self._ids.get(name := " ".join(words[:length])):
                options = " ".join(words[length:])
                return f"</{name}:{command_id}>" + (f" `{options}`" if options else "")
        return None


def _names(command: Mapping[str, Any]) -> Iterator[str]:
    """The full names of a command's runnable forms. A group itself cannot be run."""
    parts = [one for one in command.get("options") or () if one["type"] in (_SUBCOMMAND, _GROUP)]
    if not parts:
        yield command["name"]
    yield from (f"{command['name']} {name}" for part in parts for name in _names(part))
