"""Films' own titles and taglines, and offers' notes: what players write, and what becomes of it."""

import json

import pytest

from tests.bot.db_files import sql
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.engine.movie_maker.table import ANN, BOB, EPIC, HORROR

TITLE, TAGLINE, NOTE = "Zebra Crossing", "Quagga in peril", "Xylophone included"
MARKUP = "@everyone **x** <#1> [a](http://b.c)"
AS_TEXT = "\\@\u200beveryone"


@pytest.fixture
async def ready(movie_maker):
    """Ann can make Lions of Babylon."""
    await movie_maker.give(ANN, cards=EPIC.cards, locations=4)
    return movie_maker


@pytest.fixture
async def named(server, ready):
    """Ann has made her film, under her own title."""
    await make_named(server, TITLE, TAGLINE)
    return ready


async def make_named(server, title, tagline=""):
    form = await press(server.ann, server.last(), "Name it first")
    return await server.ann.submit_modal(form, {"title": title, "tagline": tagline})


async def offer_with(server, note):
    terms = {"player": server.bob, "give": "Turk Logan", "get": "50k", "note": note}
    return await server.slash(server.ann, "trade", **terms)


def poster(server):
    files = (file for message in reversed(server.public()) for file in message.attachments)
    return next(file.description for file in files if file.filename.startswith("poster"))


def told(server):
    return "\n".join(message.content for message in server.public())


async def log(server):
    return private_text(await server.slash(server.mod, "game log"))


def written_in(text):
    return [written for written in (TITLE, TAGLINE, NOTE) if written in text]


def stored_posts(server):
    return str(sql(server.database, "SELECT story, prompt FROM posts"))


async def test_a_film_is_still_made_in_one_tap_and_gets_a_review(server, ready):
    assert_accepted(await press(server.ann, server.last(), "Make Lions of Babylon"))
    assert "**Ann** presents **Lions of Babylon**, worth **£6.5m**.\n📰 *" in told(server)


async def test_a_title_and_a_tagline_are_in_the_story_and_on_the_poster(server, named):
    assert f"presents **{TITLE}**, worth **£6.5m**.\n> “{TAGLINE}”" in told(server)
    assert f"in {TITLE}, directed by" in poster(server)
    assert poster(server).endswith(f"“{TAGLINE}”")


async def test_a_form_left_empty_makes_the_film_under_its_storys_name(server, ready):
    await make_named(server, "")
    assert (await ready.producer(ANN)).films == (EPIC,)


async def test_the_newest_film_can_be_named_afterwards_and_out_of_turn(server, movie_maker):
    await movie_maker.give(BOB, films=[EPIC, HORROR])
    assert_accepted(await server.slash(server.bob, "title", title=TITLE))
    assert f"**Bob** bills the film of The Crypt Creaks as **{TITLE}**." in told(server)
    assert TITLE in poster(server)


async def test_the_form_shows_the_old_words_and_emptying_it_removes_them(server, named):
    panel = private(await server.slash(server.ann, "title"))
    form = await press(server.ann, panel, f"Name {TITLE}")
    assert TAGLINE in json.dumps(form.modal)
    await server.ann.submit_modal(form, {"title": "", "tagline": ""})
    assert (await named.producer(ANN)).films == (EPIC,)


async def test_a_new_tagline_keeps_the_title(server, named):
    await server.slash(server.ann, "title", tagline="Now in colour")
    assert f"in {TITLE}, directed by" in poster(server)


async def test_a_film_made_as_the_game_ends_has_its_working_title(server, ready):
    await server.slash(server.ann, "title", title=TITLE)
    for person in (server.bob, server.cleo):
        await press(person, private(await server.slash(person, "game resign")), "Resign")
    assert f"**Ann** presents **{TITLE}**" in told(server)


async def test_a_named_film_is_borrowed_on_by_its_title_after_a_restart(server, named):
    await server.restart()
    assert await server.suggestions(server.ann, "borrow", "film") == [TITLE]
    await server.slash(server.ann, "borrow", film=TITLE, confirm=True)
    assert f"**{TITLE}**" in server.last().content


async def test_an_oscar_is_placed_by_a_films_own_title(server, movie_maker):
    await movie_maker.give(ANN, films=[HORROR, EPIC])
    await server.slash(server.ann, "title", title="*Big* Cats")
    await movie_maker.land("Win an Oscar")
    assert "\\*Big\\* Cats: worth £6.5m" in server.last().content
    await press(server.ann, server.last(), "*Big* Cats")
    assert (await movie_maker.producer(ANN)).films[1].oscar


async def test_an_undo_takes_back_the_new_title_and_leaves_the_film(server, named):
    await server.slash(server.ann, "title", title="Second Thoughts")
    await server.slash(server.ann, "game undo")
    assert f"**{TITLE}**" in private_text(await server.slash(server.ann, "hand"))


@pytest.mark.parametrize(
    ("title", "reason"),
    [("\u200b\u3164", "blank"), ("the crypt creaks", "has that title"), (TITLE, "already")],
)
async def test_a_title_that_would_not_do_is_refused(server, named, title, reason):
    assert reason in await server.unchanged_by(server.slash(server.ann, "title", title=title))


async def test_there_must_be_something_to_name(server, named):
    refusal = await server.unchanged_by(server.slash(server.bob, "title", title="Mine"))
    assert "no film or story" in refusal


async def test_markup_in_a_title_or_a_tagline_stays_text(server, ready):
    await make_named(server, MARKUP, f"\u202e{MARKUP}\n# Big")
    assert told(server).count(f"{AS_TEXT} \\*\\*x\\*\\* \\<\\#1\\> \\[a\\](http\\:\\/\\/b.c)") == 2
    assert "\u202e" not in told(server)


async def test_a_note_is_one_form_away_on_the_offer_panel(server, ready):
    panel = private(await server.slash(server.ann, "trade", player=server.bob, give="Turk Logan"))
    assert "Send offer" in labels(panel)
    form = await press(server.ann, panel, "With a note")
    assert_accepted(await server.ann.submit_modal(form, {"note": MARKUP}))
    assert f"> “{AS_TEXT}" in server.last_with_button("Accept").content


async def test_a_counter_offer_has_its_own_note(server, ready):
    await offer_with(server, NOTE)
    await server.slash(server.bob, "offer counter", give="20k", get="Turk Logan", note="Too dear")
    assert "“Too dear”" in server.last_with_button("Accept").content
    assert f"> “{NOTE}”" not in server.last_with_button("Accept").content


async def test_a_note_is_not_lost_in_silence_when_the_offer_is_only_half_typed(server, ready):
    trade = server.slash(server.ann, "trade", player=server.bob, give="Turk Logan", note=NOTE)
    assert "both `give` and `get`" in await server.unchanged_by(trade)


async def test_what_somebody_wrote_is_erased_with_them(server, named):
    await named.give(ANN, cards=["dan-thacker"])
    terms = {"player": server.bob, "give": "Dan Thacker", "get": "50k", "note": NOTE}
    await server.slash(server.ann, "trade", **terms)
    assert written_in(told(server)) == [TITLE, TAGLINE, NOTE]
    await erase(server.ann, server)
    assert written_in(stored_posts(server)) == []
    assert written_in((await server.export()).decode()) == []
    assert "presents **Lions of Babylon**" in await log(server)


async def test_a_moderator_resets_a_title_and_its_tagline_stays(server, named):
    assert await server.suggestions(server.mod, "mod reset", "text") == [TAGLINE, TITLE]
    await server.slash(server.mod, "mod reset", text=TITLE)
    assert "**Maud** has removed something" in server.last().content
    assert f"presents **Lions of Babylon**, worth **£6.5m**.\n> “{TAGLINE}”" in await log(server)
    assert TITLE not in stored_posts(server)
    assert TITLE.encode() not in await server.export()


async def test_a_reset_note_leaves_its_open_offer(server, ready):
    await offer_with(server, NOTE)
    await server.slash(server.mod, "mod reset", text=NOTE)
    assert NOTE not in server.last_with_button("Accept").content


async def test_a_title_can_be_reset_once_the_game_is_over(server, named):
    for person in (server.bob, server.cleo):
        await press(person, private(await server.slash(person, "game resign")), "Resign")
    await server.slash(server.mod, "mod reset", text=TITLE)
    assert TITLE not in await log(server)


async def test_only_a_moderator_may_reset(server, named):
    command = server.env.backend.find_command("mod", None)
    server.guild.set_command_permissions(int(command["id"]), {server.guild.default_role: True})
    refusal = await server.unchanged_by(server.slash(server.bob, "mod reset", text=TITLE))
    assert "for moderators" in refusal


async def test_a_game_with_a_title_and_a_note_verifies(server, backlot, tmp_path):
    await server.start(2, variant="short")
    loaded = await server.loaded()
    cards = loaded.view().edition.cards
    seat, story = next(
        (producer.seat, cards[card].name)
        for producer in loaded.view().position.producers
        for card in producer.goods.cards
        if cards[card].genre
    )
    owner, other = server.people[seat], server.people[1 - seat]
    assert_accepted(await server.slash(owner, "title", title=TITLE, film=story))
    assert_accepted(
        await server.slash(owner, "trade", player=other, give=story, get="50k", note=NOTE)
    )
    await press(other, private(await server.slash(other, "game resign")), "Resign")
    (tmp_path / "game.json").write_bytes(await server.export())
    assert "Verified" in backlot("verify game.json")
