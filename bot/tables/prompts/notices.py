"""The prompts that stand beside a game's own: a vote, a seat, a halt and the rematch."""

from functools import partial

from bot.messages.controls import Button, Prompt
from bot.store import Vote
from bot.tables.buttons import TableButton, back_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.seats import TAKES_DEFAULTS
from bot.tables.undo.summary import summary_lines
from bot.tables.votes.finishing import standings_lines
from engine.core import Seat
from engine.core.phrases import plural, sentences


def undo_prompt(loaded: LoadedTable, vote: Vote) -> Prompt:
    table, say = loaded.table_view(), loaded.say
    answer = partial(TableButton.VOTE.custom_id, loaded.ref, vote.asked_at)
    row = (
        Button(say("Allow the undo"), answer(True), "success"),
        Button(say("Refuse", context="an undo"), answer(False), "danger"),
    )
    lines = (
        say("↩️ {player} asks to undo.", player=table.name(vote.seat)),
        *(
            summary_lines(loaded, vote.summary)
            if vote.summary
            else [f"That takes back {vote.what}"]
        ),
        say("Waiting for {players}.", players=table.mention(*loaded.voters(vote))),
        say(
            "-# Everyone must agree, or one moderator who is not playing. Any public move ends "
            "this."
        ),
    )
    return Prompt("\n".join(lines), (row,))


def finish_prompt(loaded: LoadedTable, vote: Vote) -> Prompt:
    table, say, awaited = loaded.table_view(), loaded.say, tuple(loaded.voters(vote))
    answer = partial(TableButton.FINISH.custom_id, loaded.ref, vote.asked_at)
    row = (
        Button(say("Agree to finish"), answer(True), "danger", seats=awaited),
        Button(say("Keep playing"), answer(False), seats=(*vote.in_favour, *awaited)),
    )
    lines = (
        say(
            "🏁 {player} proposes to finish the game now, as it stands.",
            player=table.name(vote.seat),
        ),
        *standings_lines(loaded, vote),
        say("Waiting for {players}.", players=table.mention(*awaited)),
        say("-# Everyone must agree. Deadlines run on, and any public move ends this vote."),
    )
    return Prompt("\n".join(lines), (row,))


def seat_prompt(loaded: LoadedTable, seat: Seat) -> Prompt:
    """For a seat that is open, has a stand-in, or whose player is absent."""
    member, name, ref = loaded.table.members[seat], loaded.table_view().name(seat), loaded.ref
    say = loaded.say
    if member.open:
        return _open_seat_prompt(loaded, seat)
    back = back_button(say, ref, seat)
    if member.computer == TAKES_DEFAULTS:
        text = say("⏭️ The game goes on without {player} until they are back.", player=name)
        return Prompt(text, ((back,),))
    if member.computer:
        return Prompt(say("🤖 The computer is standing in for {player}.", player=name), ((back,),))
    stand_in = TableButton.STAND_IN.custom_id(ref, seat)
    if loaded.game.computers.stand_in:
        question = say("Shall the computer stand in for now?")
        agree = Button(say("Let the computer stand in"), stand_in, "primary")
    else:
        question = say("Shall the others play on until they are back?")
        agree = Button(say("Play on without them"), stand_in, "primary")
    missed = plural(
        "{player} has missed {count} deadline in a row.",
        "{player} has missed {count} deadlines in a row.",
        member.misses,
        player=name,
    )
    return Prompt(say(sentences(missed, question)), ((agree, back),))


def _open_seat_prompt(loaded: LoadedTable, seat: Seat) -> Prompt:
    say, take = loaded.say, TableButton.TAKE_SEAT.custom_id(loaded.ref, seat)
    minded = say("🪑 The computer is minding seat {number}.", number=seat + 1)
    if loaded.table.season_id:
        return Prompt(f"{minded} {say('A moderator can fill it with `/season substitute`.')}")
    button = Button(say("Take this seat"), take, "success", seats=())
    return Prompt(f"{minded} {say('A newcomer may take it over.')}", ((button,),))


def carry_on_prompt(loaded: LoadedTable) -> Prompt:
    say = loaded.say
    if loaded.table.halt:
        text, label = say("Any public move wakes the game."), say("Wake the game")
    else:
        text, label = say("The computer waits after an undo."), say("Carry on")
    return Prompt(text, ((Button(label, TableButton.CARRY_ON.custom_id(loaded.ref), "primary"),),))


def final_prompt(loaded: LoadedTable) -> Prompt:
    """The buttons that stay under a finished game's last message."""
    custom_id = TableButton.REMATCH.custom_id(loaded.ref)
    rematch = Button(loaded.say("Rematch"), custom_id, "primary", "🔁")
    return Prompt("", ((rematch, *loaded.game.wording.final_buttons(loaded.table_view())),))
