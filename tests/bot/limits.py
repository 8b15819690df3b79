"""Checks all that the bot sent against Discord's documented limits. SimCord enforces only some.

The figures are written out rather than imported, so that a wrong one in the bot is caught.
"""

import re
from collections import Counter

import regex

from tests.made_up_language import in_english

MEBIBYTE = 2**20

BUTTON, STRING_SELECT, TEXT_INPUT = 2, 3, 4
_ROW, _COMPONENTS_V2 = 1, 1 << 15
_CHOICES, _MODAL = 8, 9  # kinds of first response

_PICTOGRAPH = r"(?:\p{Emoji_Presentation}\uFE0F?|\p{Emoji}\uFE0F)"
_EMOJI = regex.compile(
    rf"{_PICTOGRAPH}(?:\u200D{_PICTOGRAPH})*|[0-9#*]\uFE0F\u20E3|\p{{Regional_Indicator}}{{2}}"
)


def violations(env, since=0):
    """The limits broken by requests from index `since` on, by files and by missing answers."""
    found = [
        f"{request.method} {request.path}: {violation}"
        for request in env.http_requests[since:]
        for violation in request_violations(request.method, request.path, request.json)
    ]
    return [*found, *_files(env), *_unanswered(env)]


def request_violations(method, path, body):
    """Yield a description of each limit that one request breaks."""
    if not body:
        return
    if path.endswith("/commands"):
        yield from _command_tree(body)
    elif path.endswith("/threads"):
        yield from _length("thread name", body["name"], 1, 100)
        if body.get("auto_archive_duration") not in (None, 60, 1440, 4320, 10080):
            yield "no such archive duration"
        yield from _length("tags", body.get("applied_tags"), 0, 5)
        yield from _message(body.get("message") or {})
    elif path.endswith("/callback"):
        check = {_CHOICES: _suggestions, _MODAL: _modal}.get(body["type"], _message)
        yield from check(body.get("data") or {})
    elif "/messages" in path or path.startswith("/webhooks/"):
        is_new = method == "POST" and path.startswith("/channels/")
        # An edit notifies nobody, and keeps the lobby's mention only by allowing it again.
        yield from _message(body, may_ping_role=(is_new or method == "PATCH") and _is_lobby(body))
        if is_new and not body.get("enforce_nonce"):
            yield "a message with no enforced nonce could be posted twice"


def _length(what, value, least, most):
    if not least <= len(value or ()) <= most:
        yield f"{what}: {len(value or ())} is not {least} to {most}: {str(value)[:80]}"


def _text(what, value, most):
    """Check the length of a required text. Discord counts only whitespace as empty."""
    yield from _length(what, value if (value or "").strip() else "", 1, most)


def _unique(what, values):
    yield from (f"{what} {value!r} is repeated" for value, n in Counter(values).items() if n > 1)


def _is_lobby(body):
    """Or a ping that links to one, or the short message in place of one that Discord rejected."""
    ids = (one.get("custom_id", "") for one in _nested(body.get("components") or []))
    content = in_english(body.get("content") or "")
    is_stand_in = "Discord would not take this message" in content or "play.\n-# [Go to" in content
    return is_stand_in or any(custom_id.startswith("lobby.options:") for custom_id in ids)


def _message(body, may_ping_role=False):
    content, rows = body.get("content") or "", body.get("components") or []
    yield from _length("content", content, 0, 2000)
    if len(content) == 2000 and content.endswith("…"):
        yield f"content was clipped: {content[:80]!r} to {content[-80:]!r}"
    yield from _length("embeds", body.get("embeds"), 0, 0)  # so their limits need no check
    yield from _length("nonce", str(body.get("nonce", "")), 0, 25)
    if body.get("flags", 0) & _COMPONENTS_V2:
        every = list(_nested(rows))
        yield from _length("content beside Components V2", content, 0, 0)
        yield from _length("components", every, 1, 40)
        content = "".join(component.get("content", "") for component in every)
        yield from _length("text in Components V2", content, 1, 4000)
        if (
            any(component.get("content", "").endswith("…") for component in every)
            and len(content) == 4000
        ):
            yield f"a panel was clipped: {content[:80]!r}"
        rows = [component for component in every if component["type"] == _ROW]
        rows += [{"components": [one["accessory"]]} for one in every if "accessory" in one]
    else:
        yield from _length("rows", rows, 0, 5)
    for row in rows:
        buttons = all(control["type"] == BUTTON for control in row["components"])
        yield from _length("controls in a row", row["components"], 1, 5 if buttons else 1)
    yield from _controls(rows)
    yield from _length("files", body.get("attachments"), 0, 10)
    for file in body.get("attachments") or ():
        if file.get("filename", "").endswith(".png"):
            yield from _text("alt text", file.get("description"), 1024)
    if content:
        # Without `allowed_mentions`, the content could ping everyone.
        mentions = body.get("allowed_mentions") or {"parse": ["everyone"]}
        if mentions.get("parse") or len(mentions.get("roles") or ()) > may_ping_role:
            yield f"allowed mentions go beyond named users and a lobby's role: {mentions}"
        yield from _length("allowed mentions", mentions.get("users"), 0, 100)


def _nested(components):
    for component in components:
        yield component
        inner = [*component.get("components", ()), *filter(None, [component.get("accessory")])]
        yield from _nested(inner)


def _controls(rows):
    controls = [control for row in rows for control in row.get("components") or [row["component"]]]
    yield from _unique("custom_id", (control["custom_id"] for control in controls))
    for control in controls:
        yield from _length("custom_id", control["custom_id"], 1, 100)
        yield from _emoji(control)
        yield from {BUTTON: _button, TEXT_INPUT: _text_input}.get(control["type"], _select)(control)


def _emoji(holder):
    if (emoji := holder.get("emoji")) and not _EMOJI.fullmatch(emoji["name"]):
        yield f"{emoji['name']!r} is not an emoji"


def _button(button):
    if button.get("label") or not button.get("emoji"):
        yield from _text("button label", button.get("label"), 80)


def _select(select):
    yield from _length("placeholder", select.get("placeholder"), 0, 150)
    most = 25
    if select["type"] == STRING_SELECT:
        options = select.get("options") or []
        most = min(most, len(options))
        yield from _length("options", options, 1, 25)
        yield from _unique("option value", (option["value"] for option in options))
        chosen = [option for option in options if option.get("default")]
        yield from _length("options chosen", chosen, 0, select.get("max_values", 1))
        for option in options:
            yield from _text("option label", option["label"], 100)
            yield from _length("option value", option["value"], 1, 100)
            yield from _length("option description", option.get("description"), 0, 100)
            yield from _emoji(option)
    if not 0 <= select.get("min_values", 1) <= select.get("max_values", 1) <= most:
        yield f"a select of {most} asks for an impossible number of values"


def _modal(modal):
    yield from _text("modal title", modal["title"], 45)
    yield from _length("custom_id", modal["custom_id"], 1, 100)
    yield from _length("fields", modal["components"], 1, 5)
    for field in modal["components"]:
        yield from _text("field's label", field.get("label"), 45)
    yield from _controls(modal["components"])


def _text_input(field):
    longest = field.get("max_length") or 0
    if not 1 <= longest <= 4000:
        yield f"the text input {field['custom_id']} needs a limit of 1 to 4000"
    yield from _length("text input's placeholder", field.get("placeholder"), 0, 100)
    yield from _length("text input's value", field.get("value"), 0, longest)


def _suggestions(holder):
    yield from _length("choices", holder.get("choices"), 0, 25)
    for choice in holder.get("choices") or ():
        yield from _text("choice name", choice["name"], 100)
        yield from _length("choice value", str(choice["value"]), 0, 100)


def _command_tree(commands):
    yield from _length("commands", commands, 1, 100)
    yield from _unique("command", (command["name"] for command in commands))
    menus = [command for command in commands if command.get("type", 1) != 1]
    yield from _length("entries of the Apps menu", menus, 0, 5)
    for menu in menus:
        yield from _text("name in the Apps menu", menu["name"], 32)
    for command in (command for command in commands if command not in menus):
        yield from _command(command, depth=0)
        yield from _length(f"characters in /{command['name']}", _counted_text(command), 1, 8000)


def _command(node, depth):
    """A command, a group, a subcommand or an option."""
    name, options = node["name"], node.get("options") or []
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        yield f"{name!r} cannot name a command or option"
    if depth > 3:
        yield f"{name} is nested too deep"
    if node.get("choices") and node.get("autocomplete"):
        yield f"{name} has both choices and autocomplete"
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    yield from _text(f"description of {name}", _longest(node, "description"), 100)
    yield from _length(f"options of {name}", options, 0, 25)
    yield from _unique("option", (option["name"] for option in options))
    yield from _suggestions(node)
    for option in options:
        yield from _command(option, depth + 1)


def _longest(node, field):
    translations = node.get(f"{field}_localizations") or {}
    return max([node.get(field, ""), *translations.values()], key=len)


def _counted_text(node):
    """The text that counts towards a command's limit of 8,000 characters."""
    own = f"{_longest(node, 'name')}{_longest(node, 'description')}{node.get('value', '')}"
    return own + "".join(map(_counted_text, [*node.get("options", ()), *node.get("choices", ())]))


def _files(env):
    for url, content in env.backend.cdn._blobs.items():
        if not 0 < len(content) <= 10 * MEBIBYTE:
            yield f"{url} has {len(content)} bytes"
    for channel in env.backend.messages.values():
        for message in channel.values():
            if sum(file["size"] for file in message.attachments) > 25 * MEBIBYTE:
                yield f"message {message.id} has over 25 MiB of files"


def _unanswered(env):
    """Yield the interactions never answered. An answer that Discord refused still counts."""
    waiting = [
        interaction
        for interaction in env.backend.interactions.values()
        if interaction.loading or not interaction.responded
    ]
    for interaction in waiting:
        address = (
            f"/{interaction.token}/messages/"
            if interaction.responded
            else f"/{interaction.token}/callback"
        )
        if not any(address in request.path for request in reversed(env.http_requests)):
            state = "left thinking" if interaction.responded else "never acknowledged"
            source = interaction.command_name or "a control"
            yield f"interaction {interaction.id} ({source}) was {state}"
