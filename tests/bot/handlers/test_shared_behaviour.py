"""Behaviour that all games share: routing, status, the log, help and escaping."""

import re
import sqlite3
from contextlib import closing

import pytest

from bot.messages.custom_ids import ControlRef
from bot.registry import GAMES
from engine.core import Refused
from engine.core.phrases import ENGLISH
from engine.movie_maker.actions import Roll
from tests.bot.sim_server import choose, controls, press, private, private_text


async def test_two_channels_games_are_independent(server):
    other = server.guild.create_text_channel("other")
    await server.start()
    await server.start(channel=other)
    here, posts = await server.table(), len(server.public())
    await (await server.awaited_player(other)).click(server.last(other), label="Roll")
    assert "rolls" in server.last(other).content
    assert (await server.table(), len(server.public())) == (here, posts)


async def test_a_command_away_from_a_table_links_to_my_games(server):
    await server.start()
    lounge = server.guild.create_text_channel("lounge")
    assert f"/{server.guild.id}/{server.channel.id}" in private_text(
        await server.ann.slash(lounge, "roll")
    )
    assert "/game new" in private_text(await server.dev.slash(lounge, "roll"))


async def test_an_interaction_is_applied_at_most_once(server):
    await server.start()
    table = await server.table()
    with pytest.raises(Refused, match="dealt with"):
        await server.bot.services.tables.play(
            await server.loaded(),
            ControlRef(table.id, 0),
            (await server.awaited_player()).id,
            Roll(),
            int(table.salt),
        )


async def test_the_acknowledgement_comes_before_any_other_work(server):
    await server.start()
    before = len(server.env.http_requests)
    await server.slash(await server.awaited_player(), "roll")
    assert server.env.http_requests[before].path.endswith("/callback")


@pytest.mark.parametrize(
    "forged",
    [
        "",
        "mm.roll",
        "nope:1:0::",
        "mm.roll:1:0:::1",
        "mm.roll:63:0::",
        "mm.roll:1:1::",
        "mm.make:1:0:::-fff",
        "mm.send:1:0:::9:0:0:0:0",
    ],
)
async def test_a_forged_or_foreign_button_does_nothing(server, forged):
    await server.start()
    click = (await server.awaited_player())._dispatch_interaction(
        3, server.channel, {"custom_id": forged, "component_type": 2}
    )
    assert await server.unchanged_by(click)


async def test_the_log_is_paged_from_the_newest(server):
    await server.start()
    await server.play_by_default(70)
    page = private(await server.slash(server.dev, "game log"))
    assert "rolls highest" not in page.content
    while not controls(page)[0].get("disabled"):
        page = private(await press(server.dev, page, "Earlier"))
    assert "rolls highest" in page.content.splitlines()[0]


async def test_the_log_holds_seats_and_no_people(server):
    await server.start()
    await server.play_by_default(10)
    with closing(sqlite3.connect(server.database)) as db:
        log = str(db.execute("SELECT * FROM log").fetchall())
    assert not any(str(person.id) in log or f'"{person.name}"' in log for person in server.people)


async def test_markdown_and_mentions_in_names_are_escaped(server):
    server.people[:2] = [
        server.member("x", nick="**@everyone**"),
        server.member("y", nick="[a](https://b.c) <@1>"),
    ]
    await server.start(2)
    text = private_text(await server.slash(server.people[0], "game status"))
    assert "\\*\\*\\@\u200beveryone\\*\\*" in text
    assert "\\[a\\](https\\:\\/\\/b.c) \\<\\@\u200b1\\>" in text
    assert server.pinged(server.last()) == {(await server.awaited_player()).id}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_help_and_every_topic_of_the_rules(server, game):
    help_ = private_text(await server.slash(server.ann, "help", game=game.id))
    named = re.sub(r"</([^:]+):\d+>", r"`/\1`", help_)
    assert "</game status:" in help_
    assert ENGLISH(game.manual.commands) in named
    assert "`/" not in help_
    topics = await server.suggestions(server.ann, "rules", "topic", game=game.id)
    assert len(topics) > 2
    page = private(await server.slash(server.ann, "rules", game=game.id))
    for topic in topics:
        page = private(await choose(server.ann, page, "Another topic", topic))
        assert page.content.startswith(f"### {game.title}: {topic}")
        assert not page.content.endswith("…")
    assert f"Choose {topics[0]}" in private_text(
        await server.slash(server.ann, "rules", topic="zebras", game=game.id)
    )


async def test_every_command_description_names_its_game_and_fits_discords_limit(server):
    for command in server.bot.tree.walk_commands():
        assert command.description.split(": ")[0] in (
            "Backlot",
            *(game.title for game in GAMES.values()),
        )
        for part in (command, *getattr(command, "parameters", ())):
            assert 3 < len(part.description) <= 100
    for root in server.bot.tree.get_commands():
        assert characters_in(root.to_dict(server.bot.tree)) <= 8000


def characters_in(command):
    own = sum(len(str(command.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(map(characters_in, [*command.get("options", ()), *command.get("choices", ())]))
