"""The Director's private controls: picking a question, and placing the answers."""

from discord import app_commands

from bot.casting.context import TableContext, as_player, autocomplete, command, face_letter
from bot.casting.info_commands import answer_line, line_up_picture, question_line
from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Button, Option, Reply, Row, Select
from bot.messages.matching import as_typed, pick
from bot.messages.text import clip, paragraphs, plain
from engine.casting import LETTERS, Phase
from engine.casting import actions as do
from engine.casting.legality import check_directing
from engine.casting.names import looks, wording
from engine.core import Seat
from engine.core.phrases import Template, Text

_ANSWERS_MAX_CHARS = 1700  # characters, shared by the answers

routes = Routes()


async def _as_director(ctx: Context, phase: Phase) -> TableContext:
    table = await as_player(ctx)
    check_directing(table.view, phase)
    return table


def _questions(table: TableContext) -> dict[str, int]:
    view = table.view
    return {table.say(wording(view.edition.question(number))): number for number in view.card}


def _question_named(table: TableContext, typed: str) -> int:
    view = table.view
    questions: dict[Text, int] = {
        wording(view.edition.question(number)): number for number in view.card
    }
    named = as_typed(typed, questions, table.say)
    return pick(typed, named, Template("{typed} is not on your card."))


@routes.add("casting.card", FirstResponse.PRIVATE)
async def show_card(ctx: Context) -> Reply:
    table = await _as_director(ctx, Phase.QUESTION)
    say, ref = table.say, table.ref(table.view.position.decision)
    lines, buttons = [say("Which question would these seven answer most differently?")], []
    for line, (question, number) in enumerate(_questions(table).items(), 1):
        lines.append(f"{line}. **{plain(question)}**")
        buttons.append(
            Button(say("Ask {number}", number=line), ask.custom_id(ref, number), "primary")
        )
    return Reply("\n".join(lines), [tuple(buttons)], [await line_up_picture(table)])


@routes.add("casting.ask")
async def ask(ctx: Context, question: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Ask(question))


@routes.add("casting.desk", FirstResponse.PRIVATE)
async def open_placement_panel(ctx: Context) -> Reply:
    return await _placement_panel(ctx)


async def _placement_panel(ctx: Context, selected_agent: Seat | None = None) -> Reply:
    """The panel for placing answers: one select picks an answer, and another picks its face.

    By default, the selected answer is the first that has no face yet.
    """
    table = await _as_director(ctx, Phase.CASTING)
    say, view, answers = table.say, table.view, table.view.position.answers
    ref = table.ref(view.position.decision)
    if selected_agent not in answers:
        selected_agent = next(iter(view.unplaced), None)

    options = _answer_options(table, selected_agent)
    rows: list[Row] = [(Select(say("Move an answer…"), select_answer.custom_id(ref), options),)]
    if selected_agent is None:
        instruction = say(
            "Every answer has a face. Move any that you like, then put it in the box."
        )
    else:
        instruction = say(
            "Which face gave {player}'s answer? Nobody else sees this yet.",
            player=table.name(selected_agent),
        )
        custom_id = place.custom_id(ref, selected_agent)
        rows.append((Select(say("Put it under a face…"), custom_id, _face_options(table)),))
    incomplete = bool(view.unplaced)
    rows.append(
        (Button(say("It's in the box!"), box.custom_id(ref), "success", "🎬", disabled=incomplete),)
    )
    answer_lines = (
        f"{face_letter(view.draft[agent]) if agent in view.draft else '**?**'} · "
        f"{answer_line(table, agent, text)}"
        for agent, text in answers.items()
    )
    answer_lines = (clip(line, _ANSWERS_MAX_CHARS // len(answers)) for line in answer_lines)
    content = paragraphs(question_line(table), instruction, "\n".join(answer_lines))
    return Reply(content, rows, [await line_up_picture(table)])


def _answer_options(table: TableContext, selected_agent: Seat | None) -> tuple[Option, ...]:
    say, draft, words = table.say, table.view.draft, table.words
    return tuple(
        Option(
            say("{label}: {value}", label=words.names[agent], value=words.text(text)),
            str(agent),
            say("Under {letter}", letter=LETTERS[draft[agent]])
            if agent in draft
            else say("Not placed"),
            selected=agent == selected_agent,
        )
        for agent, text in table.view.position.answers.items()
    )


def _face_options(table: TableContext) -> tuple[Option, ...]:
    say, names = table.say, table.words.names
    taken = {
        face: say("{letter} (has {player}'s answer)", letter=LETTERS[face], player=names[agent])
        for agent, face in table.view.draft.items()
    }
    return tuple(
        Option(taken.get(face, LETTERS[face]), str(face), say(looks(candidate)))
        for face, candidate in enumerate(table.view.line_up)
    )


@routes.add("casting.hold")
async def select_answer(ctx: Context) -> Reply:
    return await _placement_panel(ctx, sum(ctx.selected_numbers))


@routes.add("casting.place")
async def place(ctx: Context, agent: int) -> Reply:
    await (await as_player(ctx)).play(do.Place(agent, sum(ctx.selected_numbers)))
    return await _placement_panel(ctx)


@routes.add("casting.box")
async def box(ctx: Context) -> Reply | None:
    return await (await as_player(ctx)).play(do.Box())


def _suggest_questions(table: TableContext, typed: str) -> Suggestions:
    return suggest(typed, {question: question for question in _questions(table)})


def _answers(table: TableContext) -> dict[str, Seat]:
    """The agents by their answers' labels, numbered since two may share a name and an answer."""
    answers = enumerate(table.view.position.answers.items(), 1)
    return {
        f"{line}. {table.words.names[agent]}: {table.words.text(text)}"[:100]: agent
        for line, (agent, text) in answers
    }


def _suggest_answers(table: TableContext, typed: str) -> Suggestions:
    return suggest(typed, {label: label for label in _answers(table)})


def _suggest_faces(table: TableContext, typed: str) -> Suggestions:
    faces = zip(LETTERS, table.view.line_up, strict=True)
    labels = {name: f"{name} ({table.say(looks(candidate))})" for name, candidate in faces}
    typed_letter = typed.strip().upper()
    return suggest(
        typed, {typed_letter: labels[typed_letter]} if typed_letter in labels else labels
    )


@command(
    "ask",
    "as Director, see your card or put one of its questions",
    question="Leave this out to see the card and the faces first",
)
@app_commands.autocomplete(question=autocomplete(_suggest_questions))
async def _ask(ctx: Context, question: Typed | None = None) -> Reply | None:
    if question is None:
        return await show_card(ctx)
    table = await _as_director(ctx, Phase.QUESTION)
    return await table.play(do.Ask(_question_named(table, question)))


@command(
    "place",
    "as Director, put the answers under the faces",
    answer="Whose answer to move",
    face="The letter to put it under",
)
@app_commands.autocomplete(answer=autocomplete(_suggest_answers), face=autocomplete(_suggest_faces))
async def _place(ctx: Context, answer: Typed | None = None, face: Typed | None = None) -> Reply:
    table = await _as_director(ctx, Phase.CASTING)
    if answer is None:
        return await _placement_panel(ctx)
    agent = pick(answer, _answers(table), Template("{typed} is not one of the answers."))
    if face is None:
        return await _placement_panel(ctx, agent)
    letters = {name: number for number, name in enumerate(LETTERS)}
    await table.play(do.Place(agent, pick(face, letters, Template("{typed} is not a face."))))
    return await _placement_panel(ctx)


command("box", "as Director, make your placement final: it's in the box!")(box.handler)
