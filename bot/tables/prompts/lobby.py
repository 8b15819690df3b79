"""A lobby's public messages: the lobby itself, and the call to start."""

from collections.abc import Iterator

from bot.messages.controls import Button, Prompt, in_rows
from bot.messages.custom_ids import ControlRef
from bot.messages.text import mentions, paragraphs, plain
from bot.tables import table_options
from bot.tables.buttons import TableButton, learn_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import formats, lengths
from bot.tables.lobbies.editions import edition_name
from engine.core.phrases import Language, Text, lines, listed, phrase, plural


def lobby_prompt(loaded: LoadedTable) -> Prompt:
    say, ref = loaded.say, loaded.ref
    about = lines(lengths.format_line(loaded), *_unusual_options(loaded), _who_starts(loaded))
    buttons = [
        join_button(say, ref),
        Button(say("Leave", context="a lobby"), TableButton.LEAVE.custom_id(ref)),
        Button(say("Options", context="of a lobby"), TableButton.OPTIONS.custom_id(ref)),
        start_button(loaded),
    ]
    if loaded.game.computers.stand_in:
        buttons.append(
            Button(say("Add a computer"), TableButton.ADD_COMPUTER.custom_id(ref), emoji="🤖")
        )
    if loaded.offers_practice:
        buttons.append(learn_button(say, ref))
    return Prompt(paragraphs(say(_players(loaded)), say(about)), in_rows(buttons))


def ready_prompt(loaded: LoadedTable) -> Prompt:
    """The part of the creator's call that changes as people come and go."""
    players = plural("{count} player is in.", "{count} players are in.", len(loaded.table.members))
    return Prompt(
        loaded.say(lines(players, lengths.format_line(loaded))), ((start_button(loaded),),)
    )


def join_button(say: Language, ref: ControlRef) -> Button:
    return Button(say("Join"), TableButton.JOIN.custom_id(ref), "success")


def start_button(loaded: LoadedTable) -> Button:
    label = loaded.say("Start", context="a game")
    return Button(label, TableButton.START.custom_id(loaded.ref), "primary")


def _players(loaded: LoadedTable) -> Text:
    sizes, gm = loaded.rules.table_sizes(), loaded.game.gm
    heading = phrase("**Players** ({fewest} to {most})", fewest=sizes[0], most=sizes[-1])
    if len(sizes) == 1:
        heading = phrase("**Players** ({number})", number=sizes[0])
    players = [f"{number}. {plain(name)}" for number, name in enumerate(loaded.table.names, 1)]
    if gm and players:
        players[0] += f" ({loaded.say(gm.title)})"
    return lines(heading, *players, None if players else phrase("Nobody yet."))


def _unusual_options(loaded: LoadedTable) -> Iterator[Text]:
    table = loaded.table
    chosen = table_options.chosen(loaded.game, table)
    for setting, value in formats.changes(loaded.game, chosen):
        yield setting.line(value)
    if edition := chosen.get(table_options.EDITION):
        yield phrase("**Edition:** {edition}", edition=plain(loaded.say(edition_name(edition))))
    if table.invite_only and table.invited:
        yield phrase("**Invited:** {guests}", guests=listed(mentions(table.invited)))
    elif table.invite_only:
        yield phrase("**Invited:** nobody yet")


def _who_starts(loaded: LoadedTable) -> Text:
    if creator_id := loaded.table.creator_id:
        return phrase(
            "-# {creator} presses **Start** when everyone is in.", creator=f"<@{creator_id}>"
        )
    return phrase("-# A moderator presses **Start** when everyone is in.")
