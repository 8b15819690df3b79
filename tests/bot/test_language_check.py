"""The check of languages can fail, wherever a word may be."""

import pytest

from renders.lettering import Face, label
from tests.bot.casting.driver import CastingDriver
from tests.bot.language_check import PRIVATE, PUBLIC
from tests.bot.sim_server import labels, private, use


@pytest.fixture
def send(server):
    async def sending(content, channel=None):
        await server.bot.get_partial_messageable((channel or server.channel).id).send(
            content, nonce=1
        )

    return sending


@pytest.mark.parametrize(
    ("text", "english"),
    [
        (f"{PUBLIC('Your turn')}, Ann and Bob", "and"),
        (f"{PUBLIC('film')}s", f"{PUBLIC('film')}s"),
        ("£250K", "250k"),
        ("North", "north"),
        ("```\nCash\n```", "cash"),
    ],
)
async def test_a_plain_word_is_found(made_up, send, text, english):
    await send(text)
    (fault,) = made_up.faults()
    assert fault.startswith(f"unmarked {[english]} in ")


async def test_names_texts_code_and_notation_are_let_through(made_up, send):
    made_up.allow("A dark night")
    await send("**Ann**: “A dark night”, Frank N. S…, LNWR, V20, 3T, G, `/game new`, <t:1:R>")
    assert made_up.faults() == []


async def test_a_word_in_a_picture_is_found(made_up):
    for line in ("THE END", "LOGAN", PUBLIC("Wanted")):
        label(line, Face.PLAIN, 20)
    assert made_up.faults() == ["unmarked ['the end'] drawn in 'THE END'"]


async def test_a_readers_language_in_the_channel_is_found(made_up, send):
    await send(PRIVATE("Pass"))
    assert made_up.faults() == ["a reader's language in public, from 'Pass' in 'Pass'"]


async def test_the_tables_language_in_a_dm_is_found(server, made_up, send):
    await send(PUBLIC("Pass"), await server.bot.create_dm(server.ann))
    assert made_up.faults() == ["the table's language in private, from 'Pass' in 'Pass'"]


async def test_every_part_of_a_real_answer_is_read(server, made_up):
    casting = await CastingDriver(server).start()
    await casting.ask(server.ann)
    made_up.faults()
    server.set_locale(server.bob, "en-GB")
    face = private(await server.slash(server.bob, "casting face"))
    form = (await use(server.bob, face, "casting.answer-form")).modal
    (field,) = form["components"]
    suggestion, *_ = await server.bob.autocomplete(server.channel, "rules", "topic", "")
    found = made_up.faults()
    for text in (
        *(
            face.content.splitlines()[0],
            *labels(face),
            face.attachments[0].description,
            suggestion["name"],
        ),
        *(form["title"], field["label"], field["component"]["placeholder"]),
    ):
        assert any(fault.endswith(f"in {text!r}") for fault in found), text


async def test_a_reply_is_in_its_readers_language_and_a_post_in_its_tables(server, made_up):
    casting = await CastingDriver(server).start()
    card = private(await server.use(server.ann, "casting.card"))
    assert PRIVATE("Ask {number}", number=1) in labels(card)
    await casting.ask(server.ann)
    assert PUBLIC("Answer…") in labels(server.last())
