"""The public prompt for each phase, made from a spectator's view."""

from bot.casting import agents, director, info_commands
from bot.casting.context import TableView
from bot.messages.controls import Button, Prompt, in_rows
from bot.messages.text import clip, plain
from engine.casting import Phase
from engine.casting.contracts import AGENTS_FEE, DIRECTORS_FEE, bet_prize
from engine.casting.legality import possible_bets
from engine.casting.names import dollars, wording
from engine.core import Decision
from engine.core.phrases import Text, phrase, plural


def decision_in_words(table: TableView) -> Text:
    match table.view.position.phase:
        case Phase.QUESTION:
            return phrase("you direct, so pick a question")
        case Phase.ANSWERS:
            question = table.say(wording(table.view.question or ""))
            return phrase("answer “{question}”", question=plain(clip(question, 80)))
        case Phase.CASTING:
            return phrase("match the answers to the faces")
        case _:
            return phrase("bet on how many the Director got right")


def prompt(table: TableView, decision: Decision) -> Prompt:
    say, position, ref = table.say, table.view.position, table.ref(decision.id)
    awaited, director_name = table.mention(*decision.seats), table.name(position.director)
    if position.phase is Phase.QUESTION:
        text = say(
            "{player}, pick a question for the line-up.\n"
            "-# Everyone else is an agent, and secretly speaks for one face: see **My face**.",
            player=awaited,
        )
        buttons = [Button(say("Pick a question…"), director.show_card.custom_id(ref), "primary")]
    elif position.phase is Phase.ANSWERS:
        text = say(
            "Waiting for {players}.\n"
            "-# Look at **My face**, then answer as they would, without describing their looks. "
            "You earn {fee} if {director} can tell who is speaking.",
            players=awaited,
            fee=dollars(AGENTS_FEE),
            director=director_name,
        )
        if decision.seats != position.agents:  # answers have come between the question and this
            text = f"{info_commands.question_line(table)}\n{text}"
        buttons = [Button(say("Answer…"), agents.answer_form.custom_id(ref), "primary")]
    elif position.phase is Phase.CASTING:
        text = say(
            "{player}, who said what? Put each answer under a face.\n"
            "-# You earn {fee} for each that is right. Agents: no hints!",
            player=awaited,
            fee=dollars(DIRECTORS_FEE),
        )
        buttons = [
            Button(
                say("Place the answers…"), director.open_placement_panel.custom_id(ref), "primary"
            )
        ]
    else:
        text = say(
            "🎲 Place your bets: how many did {director} get right?\nWaiting for {players}.\n"
            "-# Bets are secret. An exact one earns {prize}, and a wrong one costs nothing.",
            director=director_name,
            players=awaited,
            prize=dollars(bet_prize(len(position.money))),
        )
        buttons = [
            Button(say(_bet_on(correct)), agents.bet.custom_id(ref, correct), "primary")
            for correct in possible_bets(table.view)
        ]
    extras = (
        Button(say("My face"), agents.my_face.custom_id(table.ref()), emoji="🤫"),
        Button(say("Line-up"), info_commands.line_up.custom_id(table.ref()), emoji="🎬"),
    )
    return Prompt(text, in_rows(buttons), (extras,))


def _bet_on(correct: int) -> Text:
    # Translators: a button, to bet on how many answers are under the right face.
    return plural("{count} right", "{count} right", correct)
