"""A server's home for tables, and the tags of forum posts."""

import discord
import pytest

from bot.delivery import places
from bot.store import Status
from tests.bot.faults import set_bot_permissions
from tests.bot.sim_server import press, private_text

TAGS = {11: "Lobby", 12: "🎲 playing", 13: "FINISHED", 14: "Beginners"}


def add_tags(server, forum):
    tags = [
        {"id": str(key), "name": name, "moderated": False, "emoji_id": None, "emoji_name": None}
        for key, name in TAGS.items()
    ]
    server.env.backend.edit_channel(forum.id, {"available_tags": tags})


def tags(server, post):
    return [TAGS[key] for key in server.env.backend.get_channel(post.id).applied_tags]


async def start_in(server, post):
    for person in server.people[:2]:
        await person.slash(post, "game join")
    await server.mod.slash(post, "game start")


@pytest.fixture
async def forum(server):
    forum = server.guild.create_forum_channel("tables")
    add_tags(server, forum)
    await server.slash(server.mod, "setup", home=forum, add_channel=server.channel)
    return forum


async def test_a_post_follows_its_table_and_keeps_its_other_tags(server, forum):
    await server.slash(server.mod, "game new", name="Stars")
    (post,) = forum.threads
    assert (post.name, tags(server, post)) == ("Stars (Movie Maker)", ["Lobby"])
    server.env.backend.edit_channel(post.id, {"applied_tags": [11, 14]})
    await start_in(server, post)
    assert tags(server, post) == ["Beginners", "🎲 playing"]
    await server.ann.slash(post, "game resign", confirm=True)
    assert tags(server, post) == ["Beginners", "FINISHED"]
    await press(server.bob, server.last_with_button("Rematch", post), "Rematch")
    assert tags(server, post) == ["Beginners", "Lobby"]
    await server.mod.slash(post, "game cancel")
    assert tags(server, post) == ["Beginners", "FINISHED"]


async def test_a_table_that_code_opens_is_tagged_until_it_moves_away(server, forum):
    services = server.bot.services
    with server.bot_scope():
        post_id = await places.open_place(server.bot.get_channel(forum.id), "Round 1")
        await services.lobbies.open(services.games["movie-maker"], server.guild.id, post_id)
    await start_in(server, post := forum.threads[0])
    assert tags(server, post) == ["🎲 playing"]
    await server.mod.slash(post, "mod move", channel=server.channel)
    assert tags(server, post) == []


@pytest.mark.parametrize("status", [403, 503])
async def test_a_tag_that_fails_holds_up_nothing_and_is_made_up_for(server, forum, status):
    await server.slash(server.mod, "game new")
    (post,) = forum.threads
    server.env.settle_timeout = 20  # or SimCord would sit out the pause before the second try
    server.env.inject_error("PATCH", f"/channels/{post.id}", status=status)
    await start_in(server, post)
    assert server.last_with_button("Roll", post)
    assert (await server.table(post)).status is Status.PLAYING
    await (server.restart() if status == 403 else server.wait(minutes=1))
    assert tags(server, post) == ["🎲 playing"]


async def test_tags_that_a_forum_gains_later_are_put_on_its_posts(server):
    forum = server.guild.create_forum_channel("tables")
    await server.slash(server.mod, "setup", home=forum)
    for person in server.people[:2]:
        await server.slash(person, "game find", players=2)
    (post,) = forum.threads
    add_tags(server, forum)
    await server.env.settle()
    assert tags(server, post) == ["Lobby"]


async def test_a_text_channel_as_home_needs_only_the_permissions_of_threads(server):
    chat = server.guild.create_text_channel("chat")
    await server.slash(server.mod, "setup", home=server.channel)
    set_bot_permissions(server, create_public_threads=False)
    refusal = private_text(await server.mod.slash(chat, "game new"))
    assert f"**Create Public Threads** in {server.channel.mention}" in refusal
    set_bot_permissions(server, send_messages=False)
    await server.mod.slash(chat, "game new")
    assert server.last_with_button("Join", server.channel.threads[0])


async def test_a_forum_that_requires_a_tag_is_a_home_only_with_one_for_lobbies(server, monkeypatch):
    # SimCord's channels have no flags.
    monkeypatch.setattr(discord.ForumChannel, "flags", discord.ChannelFlags(require_tag=True))
    forum = server.guild.create_forum_channel("tables")
    assert "needs a tag" in private_text(await server.slash(server.mod, "setup", home=forum))
    assert forum.mention not in private_text(await server.slash(server.mod, "setup"))
    add_tags(server, forum)
    await server.env.settle()
    answer = private_text(await server.slash(server.mod, "setup", home=forum))
    assert f"**Home for tables:** {forum.mention}" in answer


async def test_a_deleted_home_is_explained(server, forum):
    server.env.backend.delete_channel(forum.id)
    assert "home for tables is gone" in private_text(await server.slash(server.mod, "game new"))
