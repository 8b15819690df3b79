"""What every game gets from the shared table."""

import sqlite3
from contextlib import closing

import pytest

from bot.registry import GAMES
from bot.ui.anchor import Anchor
from engine.core import Refused
from engine.movie_maker.actions import Roll
from tests.bot.club import choose, controls, labels, press, private, said


async def test_two_channels_games_do_not_touch(club):
    other = club.guild.create_text_channel("other")
    await club.start()
    await club.start(channel=other)
    here, posts = await club.table(), len(club.public())
    await (await club.awaited(other)).click(club.last(other), label="Roll")
    assert "rolls" in club.last(other).content
    assert (await club.table(), len(club.public())) == (here, posts)


async def test_a_command_away_from_a_table_links_to_my_games(club):
    await club.start()
    lounge = club.guild.create_text_channel("lounge")
    assert f"/{club.guild.id}/{club.channel.id}" in said(await club.ann.slash(lounge, "roll"))
    assert "/game new" in said(await club.dev.slash(lounge, "roll"))


async def test_an_interaction_is_applied_at_most_once(club):
    await club.start()
    table = await club.table()
    with pytest.raises(Refused, match="dealt with"):
        await club.bot.tables.play(
            Anchor(table.id, 0), (await club.awaited()).id, Roll(), int(table.salt)
        )


async def test_the_acknowledgement_comes_before_any_other_work(club):
    await club.start()
    before = len(club.env.http_requests)
    await club.slash(await club.awaited(), "roll")
    assert club.env.http_requests[before].path.endswith("/callback")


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
async def test_a_forged_or_foreign_button_does_nothing(club, forged):
    await club.start()
    click = (await club.awaited())._dispatch_interaction(
        3, club.channel, {"custom_id": forged, "component_type": 2}
    )
    assert await club.unchanged_by(click)


async def test_status_gives_my_live_buttons_and_what_i_missed(club):
    await club.start()
    first = await club.awaited()
    await club.slash(first, "roll")
    while (await club.awaited()) is first:
        await club.slash(
            first, "choose", option=(await club.suggestions(first, "choose", "option"))[0]
        )
    status = private(await club.slash(await club.awaited(), "game status"))
    assert f"**{first.name}** rolls" in status.content
    assert labels(status) == labels(club.last())
    assert "rolls" not in said(await club.slash(first, "game status"))
    assert labels(private(await club.slash(club.dev, "game status"))) == []


async def test_the_log_is_paged_from_the_newest(club):
    await club.start()
    await club.play_by_default(70)
    page = private(await club.slash(club.dev, "game log"))
    assert "Highest roll" not in page.content
    while not controls(page)[0].get("disabled"):
        page = private(await press(club.dev, page, "Earlier"))
    assert page.content.startswith("Highest roll")


async def test_the_log_holds_seats_and_no_people(club):
    await club.start()
    await club.play_by_default(10)
    with closing(sqlite3.connect(club.database)) as db:
        log = str(db.execute("SELECT * FROM log").fetchall())
    assert not any(str(person.id) in log or f'"{person.name}"' in log for person in club.people)


async def test_names_stay_text(club):
    club.people[:2] = [
        club.member("x", nick="**@everyone**"),
        club.member("y", nick="[a](https://b.c) <@1>"),
    ]
    await club.start(2)
    text = club.last().content
    assert "\\*\\*\\@\u200beveryone\\*\\*" in text
    assert "\\[a\\](https\\:\\/\\/b.c) \\<\\@\u200b1\\>" in text
    assert club.pinged(club.last()) == {(await club.awaited()).id}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
async def test_help_and_every_topic_of_the_rules(club, game):
    help_ = said(await club.slash(club.ann, "help", game=game.id))
    assert ("/game status" in help_, game.help in help_, help_.endswith("…")) == (True, True, False)
    topics = await club.suggestions(club.ann, "rules", "topic", game=game.id)
    assert len(topics) > 2
    page = private(await club.slash(club.ann, "rules", game=game.id))
    for topic in topics:
        page = private(await choose(club.ann, page, "Another topic", topic))
        assert page.content.startswith(f"### {game.title}: {topic}")
        assert not page.content.endswith("…")
    assert f"Choose {topics[0]}" in said(
        await club.slash(club.ann, "rules", topic="zebras", game=game.id)
    )


async def test_every_command_says_whose_it_is_within_discords_limit(club):
    for command in club.bot.tree.walk_commands():
        assert command.description.split(": ")[0] in (
            "Backlot",
            *(game.title for game in GAMES.values()),
        )
        for part in (command, *getattr(command, "parameters", ())):
            assert 3 < len(part.description) <= 100
    for root in club.bot.tree.get_commands():
        assert characters_in(root.to_dict(club.bot.tree)) <= 8000


def characters_in(command):
    own = sum(len(str(command.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(map(characters_in, [*command.get("options", ()), *command.get("choices", ())]))
