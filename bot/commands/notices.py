"""Everything that a table should be showing: its lobby, its game's prompts and its own notices."""

from dataclasses import replace

from bot.commands import opening, options, presets, seats, undo
from bot.commands.lobby import lobby_prompt
from bot.store import Status
from bot.tables import autopilot
from bot.tables.change import Call
from bot.tables.seats import MISSES_BEFORE_STAND_IN, is_last_person
from bot.tables.shelf import Session
from bot.ui.anchor import Anchor
from bot.ui.controls import Button, Prompt
from engine.core.automation import UNATTENDED_ROUNDS

# The ids of the table's own prompts. A seat's notice is FIRST_SEAT less the seat.
LOBBY, VOTE, AT_REST, FIRST_SEAT = 0, -1, -2, -10


def calls(session: Session) -> list[Call]:
    table = session.table
    anchor = Anchor(table.id, table.epoch)
    if table.status is Status.LOBBY:
        return [Call(LOBBY, lobby_prompt(session, Button("Options", options.panel.at(anchor))))]
    if not table.live:
        return []
    found = _game_calls(session, anchor)
    computer_held = table.held and any(table.members[s].computer for c in found for s in c.seats)
    if table.vote:
        found.append(
            Call(VOTE, undo.vote_prompt(session, table.vote), undo.voters(session, table.vote))
        )
    if table.halt == "asleep" or (computer_held and not table.halt):
        text = "Any move wakes the game." if table.halt else "The computer waits after an undo."
        button = Button(
            "Wake the game" if table.halt else "Carry on", seats.carry_on.at(anchor), "primary"
        )
        found.append(Call(AT_REST, Prompt(text, ((button,),))))
    for seat in session.in_play():
        member = table.members[seat]
        absent = member.misses >= MISSES_BEFORE_STAND_IN and not is_last_person(session, seat)
        if member.open or (member.user_id and (member.computer or absent)):
            found.append(Call(FIRST_SEAT - seat, seats.seat_prompt(session, seat)))
    return found


def _game_calls(session: Session, anchor: Anchor) -> list[Call]:
    table, stage = session.table, session.stage()
    found = [
        Call(one.id, session.game.prompt(stage, one), one.seats) for one in session.decisions()
    ]
    main, members = found[0].prompt, [table.members[seat] for seat in found[0].seats]
    if table.halt == "paused":
        main = replace(main, text=f"{main.text}\n⏸️ The game is paused.")
    elif any(one.orders for one in members) and autopilot.automation(session).unattended(
        session.state
    ):
        waiting = f"Nobody has moved for {UNATTENDED_ROUNDS} rounds, so standing orders wait."
        main = replace(main, text=f"{main.text}\n-# {waiting}")
    if session.rules.rounds(stage.view) <= 1:
        *rows, last = main.extras or ((),)
        main = replace(main, extras=(*rows, (*last, *presets.buttons(session.game, anchor))))
    return [replace(found[0], prompt=main), *found[1:]]


def parting(session: Session) -> Prompt:
    anchor = Anchor(session.table.id, session.table.epoch)
    return Prompt("", ((Button("Rematch", opening.rematch.at(anchor), "primary", "🔁"),),))
