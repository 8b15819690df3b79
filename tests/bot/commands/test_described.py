"""`/notify pictures:described`, in every game and within Discord's limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.messages.controls import LONGEST_PANEL, Button, Panel, Part, Reply
from bot.messages.described import described
from bot.messages.read_aloud import read_aloud
from bot.messages.text import LONGEST_MESSAGE
from engine.core.phrases import ENGLISH
from renders.picture import Passage, Picture
from tests.bot.sim_server import choose, components, labels, press, private, private_text


def text_in(answer):
    return answer.text if isinstance(answer, Reply) else "\n".join(p.text for p in answer.parts)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 1990), st.lists(st.integers(1, 700), max_size=6), st.booleans())
def test_every_word_of_a_description_is_sent_in_order_within_the_limits(length, sizes, in_panel):
    lines = [" ".join(f"w{line}x{word}" for word in range(n)) for line, n in enumerate(sizes)]
    picture = Picture("a.png", b"", "alt", (Passage("Heading", lines),))
    text = ("£1k " * 500)[:length]  # which grows when it is read aloud
    answer = Reply(text, files=[picture])
    first, *more = described(
        ENGLISH, Panel([Part(text, files=[picture]), Part(text)]) if in_panel else answer
    )
    assert first.length <= LONGEST_PANEL if in_panel else len(first.text) <= LONGEST_MESSAGE
    assert all(len(reply.text) <= LONGEST_MESSAGE for reply in more)
    words = " ".join(map(text_in, (first, *more))).split()
    assert [word for word in words if word.startswith("w")] == " ".join(lines).split()


def test_alt_text_that_discord_would_cut_short_is_given_whole():
    picture = Picture.of("chart", Image.new("RGB", (2, 2)), "A line rises. " * 100 + "Then falls.")
    (answer,) = described(ENGLISH, Reply("The chart.", files=[picture]))
    assert answer.text.endswith("Then falls.")


def test_a_name_in_a_description_stays_text():
    (answer,) = described(
        ENGLISH, Reply("", files=[Picture("a.png", b"", "@everyone <@1> **leads**")])
    )
    assert answer.text.endswith("\\@\u200beveryone \\<\\@\u200b1\\> \\*\\*leads\\*\\*")


def test_a_panel_with_no_component_to_spare_is_described_in_a_second_message():
    rows = [(Button("Go", f"{row}-{one}") for one in range(5)) for row in range(6)]
    full = Panel(
        [Part("", [*map(tuple, rows), (Button("A", "a"),)], [Picture("a", b"", "A map.")])]
    )
    first, second = described(ENGLISH, full)
    assert first.fits
    assert second.text.endswith("A map.")


@pytest.mark.parametrize(
    ("shown", "read"),
    [
        ("🔴 **Ann**: £50k\n-# ⚖️ Fair: £1.5m", "**Ann**: £50,000\n-# Fair: £1.5 million"),
        ("⚙️ **Ann** passes.", "By standing orders: **Ann** passes."),
        ("-# ⚙️ marks a move", "-# ⚙️ marks a move"),
        ("**🦊** says “🎬 🍅”", "**🦊** says “🎬 🍅”"),
        ("−£60k, +£1,500 and +2", "minus £60,000, plus £1,500 and +2"),
        ("tile 8 ↻2 · £40", "tile 8 rotation 2, £40"),
    ],
)
def test_only_the_bot_s_own_symbols_are_put_into_words(shown, read):
    assert read_aloud(ENGLISH, shown) == read


@pytest.mark.parametrize(
    ("game", "command", "words"),
    [
        ("casting", "casting lineup", "The line-up of round 1"),
        ("casting", "game status", "The line-up of round 1"),
        ("1825", "1825 map", "The 1825 map"),
        ("1825", "game status", "### The picture"),
        ("lca", "game status", "### The picture"),
    ],
)
async def test_other_games_pictures_are_described_only_when_asked(server, game, command, words):
    await server.start(4, game=game)
    assert words not in private_text(await server.slash(server.ann, command))
    await server.slash(server.ann, "notify", pictures="described")
    assert words in private_text(await server.slash(server.ann, command))
    await server.slash(server.ann, "notify", pictures="shown")
    assert words not in private_text(await server.slash(server.ann, command))


async def test_the_choice_outlasts_a_question_about_a_zone_and_a_restart(server):
    asked = private(await server.slash(server.ann, "notify", zone="IST", pictures="described"))
    first = next(one for one in components(asked) if "options" in one)["options"][0]["label"]
    await choose(server.ann, asked, "Your time zone", first)
    await server.restart()
    assert "pictures are **described**" in private_text(await server.slash(server.ann, "privacy"))


async def test_a_button_s_tick_is_put_into_words(server):
    await server.slash(server.mod, "notify", pictures="described")
    options = private(await press(server.mod, await server.lobby(), "Options"))
    assert labels(options)[:3] == ["Over days", "Tonight", "As printed (chosen)"]
