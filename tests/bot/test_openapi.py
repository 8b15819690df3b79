"""The check against Discord's description of its API can fail."""

import pytest

from tests.bot import openapi
from tests.bot.messages.test_discord_limits import (
    ANSWER,
    POST,
    THREAD,
    TREE,
    button,
    message,
    modal,
)

pytestmark = openapi.needs_description

EDIT_THREAD = ("PATCH", "/channels/1")
FOLLOW_UP = ("POST", "/webhooks/1/token")


def command(**fields):
    return [{"name": "roll", "description": "Roll"} | fields]


@pytest.mark.parametrize(
    ("route", "right", "wrong"),
    [
        (POST, message([button(style=1)]), message([button(style=9)])),
        (POST, message([button(style=1)]), message([button()])),
        (POST, message(), message(alowed_mentions={})),
        (
            POST,
            message(allowed_mentions={"users": [1]}),
            message(allowed_mentions={"users": ["a"]}),
        ),
        (FOLLOW_UP, {"flags": 64}, {"flags": "ephemeral"}),
        (ANSWER, modal(style=1), modal(style=3)),
        (THREAD, {"name": "Stars", "type": 10}, {"name": "Stars", "type": 0}),
        (EDIT_THREAD, {"archived": False}, {"archived": "no"}),
        (TREE, command(contexts=[0]), command(contexts=[])),
    ],
)
def test_a_body_that_discord_would_not_take_is_found(route, right, wrong):
    assert list(openapi.request_violations(*route, right)) == []
    assert list(openapi.request_violations(*route, wrong)) != []


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (("PUT", "/channels/1/messages", {}), "no such route"),
        (("GET", "/channels/1/message", None), "no such route"),
        ((*FOLLOW_UP, {}, {"weight": 1}), "no such query parameter"),
        (("DELETE", "/channels/1/messages/2", {"why": "old"}), "takes no body"),
    ],
)
def test_a_wrong_address_is_found(request_, words):
    (found,) = openapi.request_violations(*request_)
    assert words in found


async def test_the_bots_own_requests_are_what_is_checked(server):
    channel = server.bot.get_channel(server.channel.id)
    with server.bot_scope():
        await channel.create_thread(name="Stars", slowmode_delay=-1)
    (found,) = openapi.violations(server.env)
    assert found.startswith(f"POST /channels/{channel.id}/threads")
    server.env.backend.http_requests.pop()  # or the fixture would fail this test
