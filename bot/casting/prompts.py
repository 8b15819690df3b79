"""The public prompt for each phase, made from a spectator's view."""

from bot.casting import agents, director, info_commands
from bot.casting.context import TableView
from bot.messages.controls import Button, Prompt, in_rows
from bot.messages.text import clip, plain
from engine.casting import Phase
from engine.casting.contracts import AGENTS_FEE, DIRECTORS_FEE, bet_prize
from engine.casting.legality import possible_bets
from engine.casting.words import dollars
from engine.core import Decision
from engine.core.phrases import Text, phrase


def decision_in_words(table: TableView) -> Text:
    match table.view.position.phase:
        case Phase.QUESTION:
            return phrase("you direct, so pick a question")
        case Phase.ANSWERS:
            return phrase(
                "answer “{question}”", question=plain(clip(table.view.question or "", 80))
            )
        case Phase.CASTING:
            return phrase("match the answers to the faces")
        case _:
            return phrase("bet on how many the Director got right")


def prompt(table: TableView, decision: Decision) -> Prompt:
    position, ref = table.view.position, table.ref(decision.id)
    awaited, director_name = table.mention(*decision.seats), table.name(position.director)
    if position.phase is Phase.QUESTION:
        text = (
            f"{awaited}, pick a question for the line-up.\n"
            "-# Everyone else is an agent, and secretly speaks for one face: see **My face**."
        )
        buttons = [Button("Pick a question…", director.show_card.custom_id(ref), "primary")]
    elif position.phase is Phase.ANSWERS:
        # The question is repeated once answers have come between it and the prompt.
        reminder = (
            "" if decision.seats == position.agents else f"{info_commands.question_line(table)}\n"
        )
        text = (
            f"{reminder}Waiting for {awaited}.\n"
            f"-# Look at **My face**, then answer as they would, without describing their looks. "
            f"You earn {dollars(AGENTS_FEE)} if {director_name} can tell who is speaking."
        )
        buttons = [Button("Answer…", agents.answer_form.custom_id(ref), "primary")]
    elif position.phase is Phase.CASTING:
        text = (
            f"{awaited}, who said what? Put each answer under a face.\n"
            f"-# You earn {dollars(DIRECTORS_FEE)} for each that is right. Agents: no hints!"
        )
        buttons = [
            Button("Place the answers…", director.open_placement_panel.custom_id(ref), "primary")
        ]
    else:
        prize = dollars(bet_prize(len(position.money)))
        text = (
            f"🎲 Place your bets: how many did {director_name} get right?\nWaiting for {awaited}.\n"
            f"-# Bets are secret. An exact one earns {prize}, and a wrong one costs nothing."
        )
        buttons = [
            Button(f"{correct} right", agents.bet.custom_id(ref, correct), "primary")
            for correct in possible_bets(table.view)
        ]
    extras = (
        Button("My face", agents.my_face.custom_id(table.ref()), emoji="🤫"),
        Button("Line-up", info_commands.line_up.custom_id(table.ref()), emoji="🎬"),
    )
    return Prompt(text, in_rows(buttons), (extras,))
