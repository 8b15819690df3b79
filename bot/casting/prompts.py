"""What the table is asked. These are public, and are made from a spectator's view."""

from bot.casting import agents, director, looking
from bot.casting.table import Stage
from bot.ui.controls import Button, Prompt, in_rows
from engine.casting import Phase
from engine.casting.contracts import AGENTS_FEE, DIRECTORS_FEE, bet_prize
from engine.casting.legality import possible_bets
from engine.casting.words import dollars
from engine.core import Decision


def prompt(stage: Stage, decision: Decision) -> Prompt:
    position, anchor = stage.view.position, stage.anchor(decision.id)
    awaited, directing = stage.call(*decision.seats), stage.name(position.director)
    if position.phase is Phase.QUESTION:
        text = (
            f"{awaited}, pick a question for the line-up.\n"
            "-# Everyone else is an agent, and secretly speaks for one face: see **My face**."
        )
        buttons = [Button("Pick a question…", director.card.at(anchor), "primary")]
    elif position.phase is Phase.ANSWERS:
        # At first the question stands just above. Each answer then takes the prompt further off.
        reminder = "" if decision.seats == position.agents else f"{looking.asked(stage)}\n"
        text = (
            f"{reminder}Waiting for {awaited}.\n"
            f"-# Look at **My face**, then answer as they would, without describing their looks. "
            f"You earn {dollars(AGENTS_FEE)} if {directing} can tell who is speaking."
        )
        buttons = [Button("Answer…", agents.answer_form.at(anchor), "primary")]
    elif position.phase is Phase.CASTING:
        text = (
            f"{awaited}, who said what? Put each answer under a face.\n"
            f"-# You earn {dollars(DIRECTORS_FEE)} for each that is right. Agents: no hints!"
        )
        buttons = [Button("Place the answers…", director.desk.at(anchor), "primary")]
    else:
        prize = dollars(bet_prize(len(position.money)))
        text = (
            f"🎲 Place your bets: how many did {directing} get right?\nWaiting for {awaited}.\n"
            f"-# Bets are secret. An exact one earns {prize}, and a wrong one costs nothing."
        )
        buttons = [
            Button(f"{correct} right", agents.bet.at(anchor, correct), "primary")
            for correct in possible_bets(stage.view)
        ]
    extras = (
        Button("My face", agents.my_face.at(stage.anchor()), emoji="🤫"),
        Button("Line-up", looking.line_up.at(stage.anchor()), emoji="🎬"),
    )
    return Prompt(text, in_rows(buttons), (extras,))
