"""Which prompts a table should be showing now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from bot.game.parts import NO_ORDERS
from bot.messages.controls import MOST_BUTTONS, MOST_ROWS, Button, Prompt
from bot.store import Status
from bot.store.posts import CARRY_ON, FINISH, LOBBY, VOTE, PromptId, TablePrompt
from bot.tables import automatic_moves
from bot.tables.buttons import my_move_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies.lobby_calls import standing_call
from bot.tables.players.seats import is_absent
from bot.tables.prompts.lobby import lobby_prompt, ready_prompt
from bot.tables.prompts.notices import carry_on_prompt, finish_prompt, seat_prompt, undo_prompt
from bot.tables.prompts.presets import preset_buttons
from engine.core import Decision, Seat
from engine.core.automation import UNATTENDED_ROUNDS


@dataclass(frozen=True, slots=True)
class OpenPrompt:
    id: PromptId
    prompt: Prompt
    seats: Sequence[Seat] = ()
    lapses: bool = False  # with any deadline that its seat misses
    newly_awaited: Sequence[Seat] = ()


def open_prompts(loaded: LoadedTable, decisions: Sequence[Decision]) -> list[OpenPrompt]:
    """Those of these decisions, the main one first, and then the table's own."""
    table = loaded.table
    if table.status is Status.LOBBY:
        lobby, call = OpenPrompt(LOBBY, lobby_prompt(loaded)), standing_call(loaded)
        return [lobby, OpenPrompt(call, ready_prompt(loaded))] if call else [lobby]
    if not table.live:
        return []
    prompts = _game_prompts(loaded, decisions) if decisions else []
    awaited = (table.members[seat] for prompt in prompts for seat in prompt.seats)
    computer_held = table.held and any(member.computer for member in awaited)
    if vote := table.undo_vote:
        prompts.append(OpenPrompt(VOTE, undo_prompt(loaded, vote), loaded.voters(vote)))
    elif table.vote:
        prompts.append(OpenPrompt(FINISH, finish_prompt(loaded, table.vote)))
    if table.halt == "asleep" or (computer_held and not table.halt):
        prompts.append(OpenPrompt(CARRY_ON, carry_on_prompt(loaded)))
    for seat in loaded.in_play():
        member = table.members[seat]
        if member.open or (member.user_id and (member.computer or is_absent(loaded, seat))):
            prompts.append(OpenPrompt(TablePrompt("seat", seat), seat_prompt(loaded, seat)))
    button = my_move_button(loaded.say, loaded.ref)
    return [replace(one, prompt=_with_extra(one.prompt, button)) for one in prompts]


def holding_up(prompts: Sequence[OpenPrompt]) -> OpenPrompt | None:
    """The prompt that play waits for, which must be the channel's last message.

    If the main decision awaits nobody or would only lapse, as between a film's fights, it is the
    newest that must be answered.
    """
    halts = (prompt for prompt in prompts if prompt.id in (VOTE, CARRY_ON))
    awaited = [prompt for prompt in (*prompts[:1], *reversed(prompts)) if prompt.seats]
    binding = (prompt for prompt in awaited if not prompt.lapses)
    return next(chain(halts, binding, awaited, prompts), None)


def _with_extra(prompt: Prompt, button: Button) -> Prompt:
    """If the message has no room for it, the last row of extras makes way."""
    *rows, last = prompt.extras or ((),)
    if len(last) >= MOST_BUTTONS or not all(isinstance(one, Button) for one in last):
        rows, last = [*rows, last], ()
    room = MOST_ROWS - len(prompt.rows) - 1
    return replace(prompt, extras=(*rows[:room], (*last, button))) if room >= 0 else prompt


def _game_prompts(loaded: LoadedTable, decisions: Sequence[Decision]) -> list[OpenPrompt]:
    table = loaded.table_view()
    first, *rest = (
        OpenPrompt(
            decision.id, loaded.game.prompt(table, decision), decision.seats, decision.lapses
        )
        for decision in decisions
    )
    main = replace(first.prompt, text=first.prompt.text + why_waiting(loaded, first.seats))
    if loaded.rules.rounds(table.view) <= 1:
        *rows, last = main.extras or ((),)
        main = replace(
            main, extras=(*rows, (*last, *preset_buttons(loaded.say, loaded.game, loaded.ref)))
        )
    return [replace(first, prompt=main), *rest]


def why_waiting(loaded: LoadedTable, seats: Sequence[Seat]) -> str:
    if loaded.table.halt == "paused":
        return "\n" + loaded.say("⏸️ The game is paused.")
    members = [loaded.table.members[seat] for seat in seats]
    # Whether they have any orders is their secret.
    if loaded.game.orders is not NO_ORDERS and any(member.orders_held for member in members):
        return "\n" + loaded.say(
            "-# After an undo or a restore, any standing orders wait for their owner to move."
        )
    has_orders = any(member.orders for member in members)
    if has_orders and automatic_moves.automation(loaded).unattended(loaded.state):
        return "\n" + loaded.say(
            "-# Nobody has moved for {rounds} rounds, so standing orders wait.",
            rounds=UNATTENDED_ROUNDS,
        )
    return ""
