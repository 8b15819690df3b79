"""Writing down what some members of a simulated server do and are shown."""

import re
from io import BytesIO

from PIL import Image

from tests.bot.limits import BUTTON, TEXT_INPUT
from tests.bot.sim_server import components

PHONE_WIDTH = 390
_ROW, _LABEL = 1, 18  # kinds of component


class Recorder:
    """It looks at the server whenever Discord sends an event, and so misses no deleted message."""

    def __init__(self, server, readers):
        self._backend = backend = server.env.backend
        self._readers = {reader.id: reader.name for reader in readers}
        self._versions = {}  # of each message, when its lines were last read
        self._seen = set()  # every line so far
        self._pictures = {}  # the latest attachment of each kind
        self._transcript = []
        self._action = None  # a reader's latest, until it has led to something new
        self._interaction = None
        emit = backend.emit

        def look_and_emit(event, payload):
            self._look()
            if event == "INTERACTION_CREATE":
                self._note_interaction(payload)
            emit(event, payload)

        backend.emit = look_and_emit

    def transcript(self):
        self._look()
        alt_texts = [f"({kind}: {file['description']})" for kind, file in self._pictures.items()]
        self._add("alt text of the last picture of each kind", alt_texts)
        return "\n".join(self._transcript)

    def save_pictures(self, folder):
        """Each as it was sent, and as wide as on a phone."""
        folder.mkdir(parents=True, exist_ok=True)
        for name, file in self._pictures.items():
            path = folder / name
            path.write_bytes(png := self._backend.cdn.get(file["url"]))
            image = Image.open(BytesIO(png)).convert("RGB")
            size = PHONE_WIDTH, image.height * PHONE_WIDTH // image.width
            small = image.resize(size, Image.Resampling.LANCZOS)
            small.save(path.with_stem(f"{path.stem}-{PHONE_WIDTH}"))

    def _note_interaction(self, payload):
        reader = self._readers.get(int(payload.get("member", payload)["user"]["id"]))
        self._action = reader and f">>> {reader}: {_action(payload)}"
        self._interaction = reader and self._backend.interactions[int(payload["id"])]

    def _look(self):
        if self._interaction and (form := self._interaction.modal):
            self._add("form", [form["title"], *_control_lines(form)])
        if self._interaction and (choices := self._interaction.autocomplete_choices):
            self._add("suggestions", [choice["name"] for choice in choices])
        for channel_id, messages in self._backend.messages.items():
            for message in messages.values():
                version = message.content, message.components, message.attachments
                if (before := self._versions.get(message.id)) == version:
                    continue
                self._versions[message.id] = version
                if place := self._place(channel_id, message):
                    self._add(f"{place}, edited" if before else place, self._read(message))

    def _place(self, channel_id, message):
        """Where the readers see a message, if they do."""
        for user_id, dm_channel_id in self._backend.dm_channels.items():
            if dm_channel_id == channel_id:
                return f"DM to {self._backend.users[user_id].name}"
        if message.is_ephemeral:
            return "private" if any(map(message.visible_to, self._readers)) else None
        return f"#{self._backend.channels[channel_id].name}"

    def _read(self, message):
        lines = [*message.content.splitlines(), *_control_lines({"components": message.components})]
        for file in message.attachments:
            if file["filename"].endswith(".png"):
                kind = re.sub(r"^poster-[^.]+", "poster", file["filename"])
                if kind not in self._pictures:
                    lines.append(f"({kind}: {file['description']})")
                self._pictures[kind] = file
        return lines

    def _add(self, heading, lines):
        readable = dict.fromkeys(self._readable(line) for line in lines if line.strip())
        if new := [line for line in readable if line not in self._seen]:
            self._seen.update(new)
            self._transcript += filter(None, [self._action, f"---- {heading}", *new])
            self._action = None

    def _readable(self, text):
        """With names in place of ids, and without the addresses and times that Discord hides."""
        text = re.sub(r"<@(\d+)>", lambda id_: f"@{self._backend.users[int(id_[1])].name}", text)
        text = re.sub(r"<#(\d+)>", lambda id_: f"#{self._backend.channels[int(id_[1])].name}", text)
        text = re.sub(r"<(/[^:>]+):\d+>", r"\1", text)
        text = re.sub(r"]\(\S+?\)", "](link)", text)
        return re.sub(r"<t:\d+", "<t", text)


def _action(interaction):
    """The command that was typed, or the control that was used."""
    data = interaction["data"]
    if "name" in data:
        return f"/{_typed(data)}"
    for control in components(interaction.get("message", {})):
        if control.get("custom_id") == data["custom_id"]:
            return f"[{control.get('label') or control.get('placeholder')}]"
    return "sends the form"


def _typed(node):
    if "value" in node:
        return f"{node['name']}:{node['value']}"
    return " ".join([node["name"], *map(_typed, node.get("options", ()))])


def _control_lines(parent):
    """The text in a message's or a form's components, with a line for each row of buttons."""
    lines = []
    for one in components(parent):
        if one["type"] == _ROW:
            lines.append(" ".join(map(_button, one["components"])).strip())
        elif one["type"] == _LABEL:
            lines += [_described(one), _menu_or_field(one["component"])]
        elif "custom_id" in one and one["type"] != BUTTON:
            lines.append(_menu_or_field(one))
        lines += [*one.get("content", "").splitlines(), _button(one.get("accessory", {}))]
    return [*filter(None, lines)]


def _button(control):
    if control.get("type") != BUTTON:
        return ""
    emoji = (control.get("emoji") or {}).get("name", "")
    return f"[{emoji}{control.get('label') or ''}]"


def _menu_or_field(control):
    placeholder = control.get("placeholder") or ""
    if control["type"] == TEXT_INPUT:
        return f"  [_ {control.get('value') or placeholder}]"
    return f"[{placeholder} ▾] {' | '.join(map(_described, control.get('options', ())))}"


def _described(item):
    return " — ".join(filter(None, [item["label"], item.get("description")]))
