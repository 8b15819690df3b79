"""Whatever people write, and wherever, a screenplay keeps its shape and shows their words."""

from hypothesis import example, given, settings
from hypothesis import strategies as st
from screenplain.richstring import Italic, parse_emphasis
from screenplain.types import Action, Dialog, PageBreak, Slug

from bot.lca.screenplay import fountain, web_page
from bot.lca.screenplay.directions import isolated
from bot.lca.screenplay.elements import Direction, Heading, Narration, Role, Screenplay, Speech
from bot.messages.text import one_line
from engine.core.phrases import ENGLISH
from tests.bot.lca.screenplay.readers import Page, lines_of, parse_fountain, seen

MARKS = (
    *"@!><#=~^*_\\/()[].:& a",
    *("INT. HOUSE", "CUT TO:", "BOB", "===", "[[", "]]", "/*", "*/", "**", "#1#", "(V.O.)"),
    *("Author:", "<script>", "</title>", "<!--", "&amp;", '"', "\u202e", "\u2068", "\n"),
    *("ПРИВЕТ", "שלום", "你好", "नमस्ते", "🎬"),
)
pieces = st.sampled_from(MARKS) | st.characters(
    exclude_categories=["Cs", "Co", "Cf"], exclude_characters="＿"
)
typed = st.lists(pieces, min_size=1, max_size=5).map("".join).map(one_line).filter(bool)


def written(form, words):
    lines = [words, "", words]
    elements = [
        Heading(1, f"Scene 1: {isolated(words)}"),
        Narration(lines),
        Speech(words, lines),
        Speech(words, [words]),
        Direction(f"{isolated(words)} wants to: {isolated(words)}"),
        Narration([words]),
    ]
    screenplay = Screenplay(
        ENGLISH, words, isolated(words), [words], [Role(words, [words], 0)], elements
    )
    return form.opening(screenplay) + "".join(map(form.element, elements))


def with_every_mark(test):
    for mark in filter(one_line, MARKS):
        for words in (mark, f"{mark}a{mark}"):
            test = example(one_line(words))(test)
    return settings(max_examples=150, deadline=None)(given(typed)(test))


@with_every_mark
def test_fountain_takes_no_markup_from_people(words):
    parsed, capitals = parse_fountain(written(fountain, words)), words.upper()
    title_page = {
        key: [seen(parse_emphasis(line)) for line in lines]
        for key, lines in parsed.title_page.items()
    }
    assert title_page == {
        "Title": [words],
        "Credit": ["Written by"],
        "Author": [words],
        "Source": [words],
    }
    assert [(type(one), [seen(line) for line in lines_of(one)]) for one in parsed] == [
        (Action, ["CAST"]),
        (Action, [capitals, words]),
        (PageBreak, []),
        (Slug, [f"SCENE 1: {capitals}".upper()]),
        (Action, [words, "", words]),
        (Dialog, [capitals, words, "", words]),
        (Dialog, [capitals, words]),
        (Action, [f"{words} wants to: {words}"]),
        (Action, [words]),
    ]
    _, _, _, heading, _, speech, _, direction, _ = parsed
    assert heading.scene_number is None
    assert not any(is_parenthetical for is_parenthetical, _ in speech.blocks)
    for paragraph in parsed:
        styles = {frozenset(part.styles) for line in lines_of(paragraph) for part in line.segments}
        assert styles <= {frozenset([Italic] if paragraph is direction else [])}


@with_every_mark
def test_the_page_takes_no_markup_from_people(words):
    page = Page(written(web_page, words))
    assert page.tags == Page(written(web_page, "harmless")).tags
    assert page.story == [f"Scene 1: {words}", *[words] * 7, f"{words} wants to: {words}", words]


def test_characters_that_a_reader_keeps_for_itself_do_not_reach_it():
    (action,) = parse_fountain(fountain.element(Narration(["a\ue701b"])))
    assert [str(line) for line in action.lines] == ["a\ufffdb"]
