"""What the practice panel says and offers at a copy of a real game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.commands import hints
from bot.handlers.table_context import TableContext
from bot.messages.controls import Button, Control, Part
from bot.messages.text import plain
from bot.tables.buttons import CopyButton, PracticeButton, my_move_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.practice import copies
from engine.core.phrases import Text, joined, listed, phrase


def heading(table: TableContext[Any, Any], real: LoadedTable) -> str:
    return "### " + table.say("A copy of {table}", table=plain(real.table.name))


def standing(table: TableContext[Any, Any], real: LoadedTable) -> str:
    """The game's summary, how the scores differ from the real ones, and whom the computer plays."""
    loaded, say = table.loaded, table.say
    lines = [loaded.game.summary(loaded.table_view()), say(_against(table, real))]
    if handed := [table.name(seat) for seat, one in enumerate(table.row.members) if one.computer]:
        lines.append("-# 🤖 " + say("The computer plays for {players}.", players=listed(handed)))
    if not table.row.live:
        lines.insert(0, "🏁 " + say("**This line ends the game.**"))
    return "\n".join(lines)


def footer(table: TableContext[Any, Any], real: LoadedTable, *, can_undo: bool) -> Part:
    """It says that this is a copy, since on a phone the heading is off the screen."""
    loaded, ref, say = table.loaded, table.ref(), table.say
    has_moved, has_computer = (
        table.row.snapshot != table.row.first_state,
        copies.computer_for(loaded),
    )

    def for_the_line() -> Iterator[Control]:
        yield from hints.buttons(table)
        if can_undo:
            yield Button(say("Undo"), PracticeButton.UNDO.custom_id(ref), emoji="↩️")
        if has_moved:
            yield Button(say("Back to the start"), CopyButton.RESTART.custom_id(ref), emoji="⏮️")
        if table.row.live and has_computer:
            yield Button(say("Computer…"), CopyButton.SEATS.custom_id(ref), emoji="🤖")

    def ways_out() -> Iterator[Control]:
        copying = loaded.game.computers.practice.copying
        is_playing = real.table.live and real.table.seat_of(table.ctx.user_id) in real.in_play()
        if copying and copying.carry_back and is_playing and has_moved:
            yield Button(say("Carry a turn back…"), copying.carry_back(ref))
        yield replace(my_move_button(say, real.ref), label=say("Real game"))
        yield Button(say("More…"), PracticeButton.MORE.custom_id(ref))

    lines = ["🧪 " + say("This is your copy. Use its buttons: typed commands go to the real game.")]
    if not has_moved:
        lines.append(say("You move for every seat. The table cannot tell that the copy exists."))
    if not (has_moved or has_computer):
        lines.append(say("The real game is played without hints, so its copies have no computer."))
    rows = [row for row in (tuple(for_the_line()), tuple(ways_out())) if row]
    return Part("\n".join(f"-# {line}" for line in lines), rows)


def page_note(table: TableContext[Any, Any]) -> str:
    """A game's pages look the same in a copy, so each has to say that it is one."""
    note = phrase("This is your copy.")
    if table.ctx.moving and table.seat is not None:
        note = phrase(
            "This is your copy. You are moving for {player}.", player=table.name(table.seat)
        )
    return f"-# 🧪 {table.say(note)}"


def _against(table: TableContext[Any, Any], real: LoadedTable) -> Text:
    loaded = table.loaded
    here, there = (one.rules.scores(one.view()) for one in (loaded, real))
    differences = [
        joined(
            " +" if gain > 0 else " −", [table.name(seat), loaded.game.scoring.format(abs(gain))]
        )
        for seat in loaded.in_play()
        if (gain := here[seat] - there[seat])
    ]
    if not differences:
        return phrase("-# Everyone stands as they do in the real game.")
    if real.table.live:
        return phrase("Against the real game now: {scores}.", scores=joined(", ", differences))
    return phrase("Against the real game's end: {scores}.", scores=joined(", ", differences))
