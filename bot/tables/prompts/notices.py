"""The prompts that stand beside a game's own: a vote, a seat, a halt and the rematch."""

from functools import partial

from bot.messages.controls import Button, Prompt
from bot.store import Vote
from bot.tables.buttons import TableButton, back_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.seats import TAKES_DEFAULTS
from engine.core import Seat
from engine.core.words import count


def undo_prompt(loaded: LoadedTable, vote: Vote) -> Prompt:
    table, answer = loaded.table_view(), TableButton.VOTE.custom_id
    row = (
        Button("Allow the undo", answer(loaded.ref, vote.asked_at, True), "success"),
        Button("Refuse", answer(loaded.ref, vote.asked_at, False), "danger"),
    )
    text = (
        f"↩️ {table.name(vote.seat)} asks to take back {vote.what}\n"
        f"Waiting for {table.mention(*loaded.voters(vote))}.\n"
        "-# Everyone must agree, or one moderator who is not playing. Any public move ends this."
    )
    return Prompt(text, (row,))


def finish_prompt(loaded: LoadedTable, vote: Vote) -> Prompt:
    table, awaited = loaded.table_view(), tuple(loaded.voters(vote))
    answer = partial(TableButton.FINISH.custom_id, loaded.ref, vote.asked_at)
    row = (
        Button("Agree to finish", answer(True), "danger", seats=awaited),
        Button("Keep playing", answer(False), seats=(*vote.in_favour, *awaited)),
    )
    lines = (
        f"🏁 {table.name(vote.seat)} proposes to finish the game now, as it stands.",
        *vote.what.splitlines(),
        f"Waiting for {table.mention(*awaited)}.",
        "-# Everyone must agree. Deadlines run on, and any public move ends this vote.",
    )
    return Prompt("\n".join(lines), (row,))


def seat_prompt(loaded: LoadedTable, seat: Seat) -> Prompt:
    """For a seat that is open, has a stand-in, or whose player is absent."""
    member, name, ref = loaded.table.members[seat], loaded.table_view().name(seat), loaded.ref
    if member.open and loaded.table.season_id:
        how = "A moderator can fill it with `/season substitute`."
        return Prompt(f"🪑 The computer is minding seat {seat + 1}. {how}")
    if member.open:
        text = f"🪑 The computer is minding seat {seat + 1}. A newcomer may take it over."
        take = Button(
            "Take this seat", TableButton.TAKE_SEAT.custom_id(ref, seat), "success", seats=()
        )
        return Prompt(text, ((take,),))
    back = back_button(ref, seat)
    if member.computer == TAKES_DEFAULTS:
        return Prompt(f"⏭️ The game goes on without {name} until they are back.", ((back,),))
    if member.computer:
        return Prompt(f"🤖 The computer is standing in for {name}.", ((back,),))
    question, label = "Shall the others play on until they are back?", "Play on without them"
    if loaded.game.computers.stand_in:
        question, label = "Shall the computer stand in for now?", "Let the computer stand in"
    row = (Button(label, TableButton.STAND_IN.custom_id(ref, seat), "primary"), back)
    missed = count(member.misses, "deadline")
    return Prompt(f"{name} has missed {missed} in a row. {question}", (row,))


def carry_on_prompt(loaded: LoadedTable) -> Prompt:
    text, label = "The computer waits after an undo.", "Carry on"
    if loaded.table.halt:
        text, label = "Any public move wakes the game.", "Wake the game"
    return Prompt(text, ((Button(label, TableButton.CARRY_ON.custom_id(loaded.ref), "primary"),),))


def final_prompt(loaded: LoadedTable) -> Prompt:
    """The buttons that stay under a finished game's last message."""
    rematch = Button("Rematch", TableButton.REMATCH.custom_id(loaded.ref), "primary", "🔁")
    return Prompt("", ((rematch, *loaded.game.wording.final_buttons(loaded.table_view())),))
