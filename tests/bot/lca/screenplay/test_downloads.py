"""A film's screenplay, as its players get it."""

import pytest

from bot.messages.uploads import LARGEST_FILE
from bot.tables import moves
from engine.lca import actions as do
from tests.bot.lca.director import submit
from tests.bot.lca.screenplay.readers import Page, fountain_story, parse_fountain, seen
from tests.bot.lca.test_films import film, gm  # noqa: F401
from tests.bot.lca.test_posts import own_post, post
from tests.bot.lca.test_renaming import wrap
from tests.bot.lca.test_true_messages import hit_doc
from tests.bot.privacy.test_names_and_erasure import erase
from tests.bot.sim_server import press, private

pytestmark = pytest.mark.usefixtures("film")


async def screenplay(server, wrapped=None):
    """The page and the Fountain text, from the button under the wrap."""
    answer = private(await press(server.cleo, wrapped or server.last(), "Screenplay"))
    assert [file.filename for file in answer.attachments] == [
        "screenplay-1.html",
        "screenplay-1.fountain",
    ]
    return [(await file.read()).decode() for file in answer.attachments]


async def post_all(server, posts):
    """Post as Ann's character, with nothing told in the channel."""
    loaded = await server.loaded()
    role = loaded.state.film.cast[0]
    for first in range(0, len(posts), 20):  # a change holds all of its texts
        async with server.bot.services.tables.change(loaded.table.id) as change:
            for words in posts[first : first + 20]:
                say = do.Say(change.save_text(words), role.id)
                moves.apply(change, role.actor.seat, say, "person")
            change.announcements.stories.clear()


async def test_the_wrap_gives_the_title_page_the_cast_the_scenes_and_the_rolls(server):
    await gm(server, "support", name="Thug", kind="goons", count=2, fame=1)
    await gm(server, "narrate", words="Fog rolls in.")
    await post_all(server, ["Who goes there?\n\nShe draws."])
    await server.slash(server.ann, "lca check", attribute="Body", reason="to see")
    rolled = server.last().content
    await gm(server, "rename", character="Captain Storm", name="Admiral")
    await gm(server, "scene", name="The pier")
    await gm(server, "chair", player=server.bob)
    await wrap(server, server.bob)
    await server.restart()
    html, text = await screenplay(server)

    title_page = {key: seen(lines[0]) for key, lines in parse_fountain(text).title_page.items()}
    assert title_page == {
        "Title": "Harbour Lights",
        "Credit": "Written by",
        "Author": "Maud, Bob and Ann",
        "Source": "Directed by Maud and Bob",
    }
    assert "\n!THUG × 2\n" in text
    page = Page(html)
    story = page.story
    assert story[:6] == [
        "Scene 1: The docks, night",
        "Enter Thug 1 and Thug 2.",
        "Fog rolls in.",
        "Captain Storm",
        "Who goes there?",
        "She draws.",
    ]
    dice = story[6].removeprefix("Captain Storm checks (to see). Rolls ")[:3]
    assert f"🎲 {dice.replace('+', ' + ')} =" in rolled
    assert story[7:10] == ["Captain Storm is now called Admiral.", "Scene 2: The pier", "The end"]
    assert [line.upper() for line in fountain_story(text) if line] == [one.upper() for one in story]

    links = [tag[key] for _, tag in page.tags for key in ("src", "href") if key in tag]
    assert [link[:14] for link in links] == [*["data:image/png"] * 2, "#scene-1", "#scene-2"]


async def test_only_the_posts_that_stand_are_kept_whoever_now_has_the_seat(server):
    await gm(server, "narrate", words="Undone.")
    await server.slash(server.mod, "game undo")
    for words in ("First.", "Reset.", "Mistyped."):
        await post(server, server.ann, words)
    form = await press(server.ann, await own_post(server, server.ann), "Correct")
    await submit(server.ann, form, text="Corrected.")
    await post(server, server.bob, "Withdrawn.")
    await press(server.bob, await own_post(server, server.bob), "Withdraw")
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.dev, confirm=True
    )
    await post(server, server.dev, "Last.")
    await wrap(server, server.mod)
    wrapped = server.last()
    for words in ("Reset.", "The docks", "Harbour Lights"):
        (choice,) = await server.suggestions(server.mod, "mod reset", "text", words)
        await server.slash(server.mod, "mod reset", text=choice)

    html, text = await screenplay(server, wrapped)
    cue = "Captain Storm"
    told = ["Scene 1", cue, "First.", cue, "Corrected.", cue, "Last.", "The end"]
    assert Page(html).story[:8] == told
    assert [line.upper() for line in fountain_story(text)[:8]] == [line.upper() for line in told]
    title_page = parse_fountain(text).title_page
    assert title_page["Title"] + title_page["Author"] == ["Untitled", "Maud, Ann, Dev and Bob"]


async def test_narration_as_0_2_0_logged_it_is_kept(server):
    async with server.bot.services.tables.change((await server.table()).id) as change:
        moves.apply(change, 0, do.Narrate(change.save_text("Fog rolls in.")), "person")
    await wrap(server, server.mod)
    assert fountain_story((await screenplay(server))[1])[1] == "Fog rolls in."


async def test_a_fight_is_told_blow_by_blow(server):
    await hit_doc(server, wounds="none")
    await gm(server, "harm", character="Doc", harm="wounded")
    await gm(server, "turn", character="Doc", choice="flee")
    await wrap(server, server.mod)
    story = Page((await screenplay(server))[0]).story
    assert [line.split(". Rolls")[0] for line in story[1:7]] == [
        "A fight breaks out between Captain Storm and Doc.",
        "Captain Storm tries to wound Doc",
        "Doc defends",
        "Doc is wounded.",
        "Doc flees.",
        "The fight is over.",
    ]


async def test_somebody_erased_leaves_no_name_face_or_words(server):
    await server.slash(server.ann, "lca check", attribute="Body", reason="a private joke")
    await erase(server.ann, server)
    await wrap(server, server.mod)
    html, text = await screenplay(server)
    assert [tag for tag, _ in Page(html).tags].count("img") == 1
    assert "Captain Storm checks. Rolls" in text
    for gone in ("Ann", "Ada Vane", "a private joke", "Erased "):
        assert gone not in html.split("base64")[0] + "".join(Page(html).story) + text


async def test_a_film_too_long_for_one_file_comes_whole_in_parts(server):
    posts = [f"{number} {'🎬' * 1790}" for number in range(1800)]
    await post_all(server, posts)
    result = await server.slash(server.ann, "game export")
    answers = [result.response, *result.followups]
    assert "too large for Discord" in answers[0].content
    files = [file for answer in answers for file in answer.attachments]
    assert (len(answers), max(file.size for file in files) <= LARGEST_FILE) == (2, True)
    for extension, read in (
        (".html", lambda html: Page(html).story),
        (".fountain", fountain_story),
    ):
        parts = [
            (await file.read()).decode() for file in files if file.filename.endswith(extension)
        ]
        assert "Part 2 of 2" in parts[1]
        assert [line for part in parts for line in read(part) if "🎬" in line] == posts
