"""What the stand-in remembers. Times are from `time.monotonic`."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True)
class User:
    id: int
    name: str
    moderator: bool = False


@dataclass(frozen=True, slots=True)
class Upload:
    id: int
    name: str
    url: str
    size: int


@dataclass(slots=True)
class Message:
    id: int
    channel_id: int
    content: str = ""
    components: list[Json] = field(default_factory=list)
    files: int = 0
    nonce: str | None = None
    private: bool = False
    at: float = field(default_factory=time.monotonic)
    mentions: set[int] = field(default_factory=set)  # the users for whom it is highlighted

    @property
    def controls(self) -> list[Json]:
        return [component for component in nested(self.components) if "custom_id" in component]

    @property
    def panel_texts(self) -> list[str]:
        """The texts of a message in Components V2, which has no content."""
        return [part["content"] for part in nested(self.components) if "content" in part]

    @property
    def text(self) -> str:
        """The content as the bot wrote it, before its commands were made tappable."""
        return re.sub(r"</([^:]+):\d+>", r"`/\1`", self.content)

    def edit(self, body: Json) -> None:
        self.content = body.get("content", self.content) or ""
        self.components = body.get("components", self.components)
        if "content" in body:  # each edit's own `allowed_mentions` decides afresh
            named = {int(number) for number in re.findall(r"<@(\d+)>", self.content)}
            allowed = body.get("allowed_mentions", {"parse": ["users"]})
            listed = {int(number) for number in allowed.get("users", ())}
            self.mentions = named if "users" in allowed.get("parse", ()) else named & listed
        if "attachments" in body:
            self.files = len(body["attachments"])


def nested(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from nested(component.get("components", []))
        yield from nested(
            [component[key] for key in ("accessory", "component") if key in component]
        )


class Update(NamedTuple):
    """A public message was sent or edited."""

    at: float
    files: int  # that were uploaded with it


@dataclass(slots=True)
class Channel:
    id: int
    guild_id: int | None
    messages: dict[int, Message] = field(default_factory=dict)  # oldest first
    parent_id: int | None = None  # of a thread
    name: str = ""  # likewise
    updates: list[Update] = field(default_factory=list)

    def show(self, message: Message, body: Json) -> None:
        message.edit(body)
        self.messages[message.id] = message
        self.updates.append(Update(time.monotonic(), len(body.get("attachments", ()))))

    def since(self, moment: float) -> list[Message]:
        return [message for message in self.messages.values() if message.at >= moment]


OptionValue: TypeAlias = str | int | bool | User | Channel | Upload  # of a slash command


@dataclass(slots=True)
class Click:
    """An interaction of any kind, and all that the bot said to it in private."""

    id: int
    channel: Channel
    user: User
    kind: int
    data: Json
    message: Message | None  # the one whose control was used
    at: float = field(default_factory=time.monotonic)
    acknowledged_at: float | None = None
    original: Message | None = None  # what the bot's edits of "@original" change
    form: Json | None = None
    suggestions: list[Json] = field(default_factory=list)  # the answer to an autocomplete
    doubles: int | None = None  # the click of which this is the second tap
    replies: list[Message] = field(default_factory=list)  # each as it read when it was given
