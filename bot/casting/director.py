"""The Director's round, all of it private: picking a question, and placing the answers."""

from discord import app_commands

from bot.casting.looking import asked, clapperboard
from bot.casting.table import Sitting, command, completes, letter, sit
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.controls import Button, Option, Reply, Row, Select
from bot.ui.routes import Routes
from bot.ui.text import clip, paragraphs, plain
from bot.ui.visit import First, Visit, slash
from engine.casting import LETTERS, Phase
from engine.casting import actions as do
from engine.casting.legality import check_directing
from engine.core import Seat

_DESK_ROOM = 1700  # characters, shared by the answers

routes = Routes()


async def _direct(visit: Visit, phase: Phase) -> Sitting:
    at = await sit(visit)
    check_directing(at.view, phase)
    return at


def _questions(at: Sitting) -> dict[str, int]:
    return {at.view.edition.question(number): number for number in at.view.card}


@routes.add("casting.card", First.PRIVATE)
async def card(visit: Visit) -> Reply:
    at = await _direct(visit, Phase.QUESTION)
    anchor = at.anchor(at.view.position.decision)
    lines, buttons = ["Which question would these seven answer most differently?"], []
    for line, (question, number) in enumerate(_questions(at).items(), 1):
        lines.append(f"{line}. **{plain(question)}**")
        buttons.append(Button(f"Ask {line}", ask.at(anchor, number), "primary"))
    return Reply("\n".join(lines), [tuple(buttons)], [await clapperboard(at)])


@routes.add("casting.ask")
async def ask(visit: Visit, question: int) -> Reply | None:
    return await (await sit(visit)).play(do.Ask(question))


@routes.add("casting.desk", First.PRIVATE)
async def desk(visit: Visit) -> Reply:
    return await _desk(visit)


async def _desk(visit: Visit, holding: Seat | None = None) -> Reply:
    """Two selects serve any number of answers: one picks an answer up, and one puts it down.

    Unless told, the Director holds the first answer that has no face yet.
    """
    at = await _direct(visit, Phase.CASTING)
    view, answers = at.view, at.view.position.answers
    anchor = at.anchor(view.position.decision)
    if holding not in answers:
        holding = next(iter(view.unplaced), None)

    rows: list[Row] = [(Select("Move an answer…", hold.at(anchor), _to_pick_up(at, holding)),)]
    if holding is None:
        lead = "Every answer has a face. Move any that you like, then put it in the box."
    else:
        lead = f"Which face gave {at.name(holding)}'s answer? Nobody else sees this yet."
        rows.append((Select("Put it under a face…", place.at(anchor, holding), _to_put_under(at)),))
    waiting = bool(view.unplaced)
    rows.append((Button("It's in the box!", box.at(anchor), "success", "🎬", disabled=waiting),))
    so_far = (
        f"{letter(view.draft[agent]) if agent in view.draft else '**?**'} · "
        f"{at.name(agent)}: “{at.text(text)}”"
        for agent, text in answers.items()
    )
    so_far = (clip(line, _DESK_ROOM // len(answers)) for line in so_far)
    return Reply(paragraphs(asked(at), lead, "\n".join(so_far)), rows, [await clapperboard(at)])


def _to_pick_up(at: Sitting, holding: Seat | None) -> tuple[Option, ...]:
    draft, words = at.view.draft, at.words
    return tuple(
        Option(
            f"{words.names[agent]}: {words.text(text)}",
            str(agent),
            f"Under {LETTERS[draft[agent]]}" if agent in draft else "Not placed",
            selected=agent == holding,
        )
        for agent, text in at.view.position.answers.items()
    )


def _to_put_under(at: Sitting) -> tuple[Option, ...]:
    names = at.words.names
    taken = {face: f" (has {names[agent]}'s answer)" for agent, face in at.view.draft.items()}
    return tuple(
        Option(LETTERS[face] + taken.get(face, ""), str(face), candidate.looks)
        for face, candidate in enumerate(at.view.line_up)
    )


@routes.add("casting.hold")
async def hold(visit: Visit) -> Reply:
    return await _desk(visit, sum(visit.numbers))


@routes.add("casting.place")
async def place(visit: Visit, agent: int) -> Reply:
    await (await sit(visit)).play(do.Place(agent, sum(visit.numbers)))
    return await _desk(visit)


@routes.add("casting.box")
async def box(visit: Visit) -> Reply | None:
    return await (await sit(visit)).play(do.Box())


def _suggest_questions(at: Sitting, typed: str) -> Suggestions:
    return suggest(typed, {question: question for question in _questions(at)})


def _answers(at: Sitting) -> dict[str, Seat]:
    """Numbered, because two agents may share both a name and an answer."""
    answers = enumerate(at.view.position.answers.items(), 1)
    return {
        f"{line}. {at.words.names[agent]}: {at.words.text(text)}"[:100]: agent
        for line, (agent, text) in answers
    }


def _suggest_answers(at: Sitting, typed: str) -> Suggestions:
    return suggest(typed, {label: label for label in _answers(at)})


def _suggest_faces(at: Sitting, typed: str) -> Suggestions:
    faces = zip(LETTERS, at.view.line_up, strict=True)
    labels = {name: f"{name} ({candidate.looks})" for name, candidate in faces}
    meant = typed.strip().upper()
    return suggest(typed, {meant: labels[meant]} if meant in labels else labels)


@command("ask", "as Director, see your card or put one of its questions")
@app_commands.describe(question="Leave this out to see the card and the faces first")
@app_commands.autocomplete(question=completes(_suggest_questions))
@slash
async def _ask(visit: Visit, question: Typed | None = None) -> Reply | None:
    if question is None:
        return await card(visit)
    at = await _direct(visit, Phase.QUESTION)
    return await at.play(do.Ask(pick(question, _questions(at), "on your card")))


@command("place", "as Director, put the answers under the faces")
@app_commands.describe(answer="Whose answer to move", face="The letter to put it under")
@app_commands.autocomplete(answer=completes(_suggest_answers), face=completes(_suggest_faces))
@slash
async def _place(visit: Visit, answer: Typed | None = None, face: Typed | None = None) -> Reply:
    at = await _direct(visit, Phase.CASTING)
    if answer is None:
        return await _desk(visit)
    agent = pick(answer, _answers(at), "one of the answers")
    if face is None:
        return await _desk(visit, agent)
    letters = {name: number for number, name in enumerate(LETTERS)}
    await at.play(do.Place(agent, pick(face, letters, "a face")))
    return await _desk(visit)


@command("box", "as Director, make your placement final: it's in the box!")
@slash
async def _box(visit: Visit) -> Reply | None:
    return await box(visit)
