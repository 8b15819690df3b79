"""A lobby's public messages: the lobby itself, and the call to start."""

from bot.messages.controls import Button, Prompt, in_rows
from bot.messages.text import mentions, plain
from bot.tables import table_options
from bot.tables.buttons import TableButton, learn_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import formats, lengths
from engine.core.words import count, listed


def lobby_prompt(loaded: LoadedTable) -> Prompt:
    table, game, ref = loaded.table, loaded.game, loaded.ref
    sizes = loaded.rules.table_sizes()
    players = [f"{number}. {plain(name)}" for number, name in enumerate(table.names, 1)]
    if game.gm and players:
        players[0] += f" ({loaded.say(game.gm.title)})"
    creator = f"<@{table.creator_id}>" if table.creator_id else "A moderator"
    lines = [
        f"**Players** ({sizes[0]}{f' to {sizes[-1]}' if sizes[1:] else ''})",
        *(players or ["Nobody yet."]),
        "",
        lengths.format_line(loaded),
        *_unusual_options(loaded),
        f"-# {creator} presses **Start** when everyone is in.",
    ]
    buttons = [
        Button("Join", TableButton.JOIN.custom_id(ref), "success"),
        Button("Leave", TableButton.LEAVE.custom_id(ref)),
        Button("Options", TableButton.OPTIONS.custom_id(ref)),
        start_button(loaded),
    ]
    if game.computers.stand_in:
        buttons.append(
            Button("Add a computer", TableButton.ADD_COMPUTER.custom_id(ref), emoji="🤖")
        )
    if loaded.offers_practice:
        buttons.append(learn_button(ref))
    return Prompt("\n".join(lines), in_rows(buttons))


def ready_prompt(loaded: LoadedTable) -> Prompt:
    """The part of the creator's call that changes as people come and go."""
    players = count(len(loaded.table.members), "player is", "players are")
    return Prompt(f"{players} in.\n{lengths.format_line(loaded)}", ((start_button(loaded),),))


def start_button(loaded: LoadedTable) -> Button:
    return Button("Start", TableButton.START.custom_id(loaded.ref), "primary")


def _unusual_options(loaded: LoadedTable) -> list[str]:
    table = loaded.table
    chosen = table_options.chosen(loaded.game, table)
    lines = [
        loaded.say(setting.line(value)) for setting, value in formats.changes(loaded.game, chosen)
    ]
    if table_options.EDITION in chosen:
        lines.append(f"**Edition:** {plain(chosen[table_options.EDITION])}")
    if table.invite_only:
        lines.append(f"**Invited:** {listed(mentions(table.invited) or ['nobody yet'])}")
    return lines
