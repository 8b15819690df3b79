"""A lobby's public message."""

from collections.abc import Iterator

from bot.messages.controls import Button, Prompt
from bot.messages.text import mentions, plain
from bot.tables import table_options
from bot.tables.buttons import TableButton
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import lengths
from bot.tables.prompts.presets import preset_buttons
from engine.core.words import listed


def lobby_prompt(loaded: LoadedTable) -> Prompt:
    table, game, ref = loaded.table, loaded.game, loaded.ref
    sizes = loaded.rules.table_sizes()
    players = [f"{number}. {plain(name)}" for number, name in enumerate(table.names, 1)]
    if game.gm and players:
        players[0] += f" ({game.gm.title})"
    creator = f"<@{table.creator_id}>" if table.creator_id else "A moderator"
    lines = [
        f"**Players** ({sizes[0]}{f' to {sizes[-1]}' if sizes[1:] else ''})",
        *(players or ["Nobody yet."]),
        "",
        *_options(loaded),
        "",
        *_length_lines(loaded),
        f"Press **Join** to play. {creator} presses **Start** when everyone is in.",
    ]
    first = (
        Button("Join", TableButton.JOIN.custom_id(ref), "success"),
        Button("Leave", TableButton.LEAVE.custom_id(ref)),
        Button("Options", TableButton.OPTIONS.custom_id(ref)),
        Button("Start", TableButton.START.custom_id(ref), "primary"),
    )
    computer = Button("Add a computer", TableButton.ADD_COMPUTER.custom_id(ref), emoji="🤖")
    second = (*([computer] if game.computers.stand_in else []), *preset_buttons(game, ref))
    return Prompt("\n".join(lines), (first, tuple(_setting_buttons(loaded)), second))


def _options(loaded: LoadedTable) -> Iterator[str]:
    table = loaded.table
    chosen = table_options.chosen(loaded.game, table)
    for setting in table_options.settings(loaded.game):
        value = chosen[setting.key]
        meaning = "" if setting.several else setting.values[value]
        yield f"**{setting.label}:** {value.replace(',', ', ') or 'none'}. {meaning}".strip()
    if table_options.EDITION in chosen:
        yield f"**Edition:** {plain(chosen[table_options.EDITION])}"
    if table.invite_only:
        yield f"**Invited:** {listed(mentions(table.invited) or ['nobody yet'])}"


def _setting_buttons(loaded: LoadedTable) -> Iterator[Button]:
    chosen = table_options.chosen(loaded.game, loaded.table)
    for number, setting in enumerate(loaded.game.settings):
        for value, label in setting.buttons.items():
            takes = lengths.likely(loaded, {setting.key: value})
            custom_id = TableButton.PICK.custom_id(
                loaded.ref, number, [*setting.values].index(value)
            )
            tick = "✅" if chosen[setting.key] == value else None
            yield Button(f"{label}: {takes}" if takes else label, custom_id, emoji=tick)


def _length_lines(loaded: LoadedTable) -> Iterator[str]:
    if length := loaded.game.length:
        line = f"⏱️ With {lengths.players(loaded)} players, likely to take about "
        line += lengths.likely(loaded) or ""
        for preset in length.presets:
            label = loaded.game.orders.presets[preset].label
            line += f", or {lengths.likely(loaded, preset=preset)} if everyone picks **{label}**"
        yield f"{line}."
        if not lengths.is_one_sitting(loaded):
            yield "-# That is if each looks in twice a day."
