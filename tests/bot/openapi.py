"""Checks the bot's requests against Discord's own description of its HTTP interface.

The description is not in this repository. Where ../shared lacks it, only `limits` applies.
"""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import pytest

DESCRIPTION = Path(__file__).parents[3] / "shared" / "discord-api" / "openapi.json"

needs_description = pytest.mark.skipif(
    not DESCRIPTION.exists(), reason="Discord's description of its API is in ../shared"
)

_MEDIA_CHANNEL = 16
# Fields that discord.py always sends, and that the description lacks.
_UNDESCRIBED = {
    "ApplicationCommandUpdateRequest": {"nsfw": "boolean"},
    "BaseCreateMessageCreateRequest": {"tts": "boolean"},
    "CreateForumThreadRequest": {"type": "integer"},
    "IncomingWebhookUpdateRequestPartial": {"tts": "boolean"},
    "IncomingWebhookUpdateForInteractionCallbackRequestPartial": {"tts": "boolean"},
    "MessageEditRequestPartial": {"tts": "boolean"},
}
_UNDESCRIBED_IN_A_QUERY = "use_nested_fields"  # likewise, with a forum's post


def violations(env):
    """What is wrong with the requests that SimCord has had."""
    return [
        f"{request.method} {request.path}: {violation}"
        for request in env.http_requests
        for violation in request_violations(
            request.method, request.path, request.json, request.params
        )
    ]


def request_violations(method, path, body, query=()):
    """Yield each way in which one request departs from the description."""
    if not DESCRIPTION.exists():
        return
    template = _template(re.sub(r"\d{3,}", "0", path))  # so that the cache serves every id
    operation = _description()["paths"].get(template, {}).get(method.lower())
    if operation is None:
        yield "Discord has no such route"
        return
    known = {parameter["name"] for parameter in operation.get("parameters", ())}
    yield from (f"no such query parameter: {name}" for name in query if name not in known)
    if "requestBody" in operation:
        for error in _validator(template, method.lower()).iter_errors(body):
            yield f"at /{'/'.join(map(str, error.instance_path))}: {error.message[-600:]}"
    elif body:
        yield "it takes no body"


@cache
def _description():
    """With its known gaps filled, and its objects closed."""
    description = json.loads(DESCRIPTION.read_bytes())
    schemas = description["components"]["schemas"]
    schemas["SnowflakeType"]["type"] = ["string", "integer"]  # discord.py sends some as numbers
    schemas["ChannelTypes"]["oneOf"].append({"const": _MEDIA_CHANNEL})
    for name, fields in _UNDESCRIBED.items():
        schemas[name]["properties"] |= {field: {"type": kind} for field, kind in fields.items()}
    threads = description["paths"]["/channels/{channel_id}/threads"]["post"]
    threads.setdefault("parameters", []).append({"name": _UNDESCRIBED_IN_A_QUERY})
    # Discord ignores a field that it does not know. Unless that is an error here, a misspelt one
    # would pass, and so would any body that has an alternative with no required fields.
    for schema in schemas.values():
        if "properties" in schema:
            schema.setdefault("additionalProperties", False)
    return description


@cache
def _template(path):
    """Of those that match, the one with the fewest parameters: `@original` before `{id}`."""
    matching = (template for template, pattern in _patterns() if pattern.fullmatch(path))
    return min(matching, key=lambda template: template.count("{"), default=None)


@cache
def _patterns():
    return [(one, re.compile(re.sub(r"{\w+}", "[^/]+", one))) for one in _description()["paths"]]


@cache
def _validator(template, method):
    description = _description()
    content = description["paths"][template][method]["requestBody"]["content"]
    components = {"schemas": description["components"]["schemas"]}
    return jsonschema_rs.Draft202012Validator(
        content["application/json"]["schema"] | {"components": components}
    )
