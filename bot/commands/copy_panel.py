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
from engine.core.words import listed

_IS_A_COPY = "-# 🧪 This is your copy. Use its buttons: typed commands go to the real game."
_WELCOME = "-# You move for every seat. The table cannot tell that the copy exists."
_NO_HINTS = "-# The real game is played without hints, so the copy has no computer either."


def heading(real: LoadedTable) -> str:
    return f"### A copy of {plain(real.table.name)}"


def standing(table: TableContext[Any, Any], real: LoadedTable) -> str:
    """The game's summary, how the scores differ from the real ones, and whom the computer plays."""
    loaded = table.loaded
    lines = [loaded.game.summary(loaded.table_view())]
    here, there = (one.rules.scores(one.view()) for one in (loaded, real))
    differences = [
        f"{table.name(seat)} {'+' if gain > 0 else '−'}{loaded.game.scoring.format(abs(gain))}"
        for seat in loaded.in_play()
        if (gain := here[seat] - there[seat])
    ]
    if not differences:
        lines.append("-# Everyone stands as they do in the real game.")
    elif real.table.live:
        lines.append(f"Against the real game now: {', '.join(differences)}.")
    else:
        lines.append(f"Against the real game's end: {', '.join(differences)}.")
    if handed := [table.name(seat) for seat, one in enumerate(table.row.members) if one.computer]:
        lines.append(f"-# 🤖 The computer plays for {listed(handed)}.")
    if not table.row.live:
        lines.insert(0, "🏁 **This line ends the game.**")
    return "\n".join(lines)


def footer(table: TableContext[Any, Any], real: LoadedTable, *, can_undo: bool) -> Part:
    """It says that this is a copy, since on a phone the heading is off the screen."""
    loaded, ref = table.loaded, table.ref()
    has_moved = table.row.snapshot != table.row.first_state

    def for_the_line() -> Iterator[Control]:
        yield from hints.buttons(table)
        if can_undo:
            yield Button("Undo", PracticeButton.UNDO.custom_id(ref), emoji="↩️")
        if has_moved:
            yield Button("Back to the start", CopyButton.RESTART.custom_id(ref), emoji="⏮️")
        if table.row.live and copies.computer_for(loaded):
            yield Button("Computer…", CopyButton.SEATS.custom_id(ref), emoji="🤖")

    def ways_out() -> Iterator[Control]:
        copying = loaded.game.computers.practice.copying
        is_playing = real.table.live and real.table.seat_of(table.ctx.user_id) in real.in_play()
        if copying and copying.carry_back and is_playing and has_moved:
            yield Button("Carry a turn back…", copying.carry_back(ref))
        yield replace(my_move_button(real.ref), label="Real game")
        yield Button("More…", PracticeButton.MORE.custom_id(ref))

    lines = [_IS_A_COPY]
    if not has_moved:
        lines += [_WELCOME, *[_NO_HINTS] * (not copies.computer_for(loaded))]
    return Part(
        "\n".join(lines), [row for row in (tuple(for_the_line()), tuple(ways_out())) if row]
    )


def page_note(table: TableContext[Any, Any]) -> str:
    """A game's pages look the same in a copy, so each has to say that it is one."""
    if table.ctx.moving and table.seat is not None:
        return f"-# 🧪 This is your copy. You are moving for {table.name(table.seat)}."
    return "-# 🧪 This is your copy."
