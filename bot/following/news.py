"""What a follower has yet to hear, written from the log and a spectator's view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.messages.text import LONGEST_MESSAGE, go_to_table, headed, link, pages
from bot.store import Entry, Table
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from bot.tables.results.posts import summary_lines
from engine.core.phrases import Language, phrase

_TAKEN_BACK = phrase("↩️ An undo has taken back some earlier news.")


class Highlight(NamedTuple):
    entry: Entry
    events: Sequence[Any]  # those worth telling; none for an undo of some that were told


def highlights(loaded: LoadedTable, entries: Sequence[Entry], told: int) -> list[Highlight]:
    """The highlights that stand after log number `told`, led by any undo of those before it.

    `entries` run to the end of the log, from `told` or from wherever a later undo went back to.
    """

    def of(moves: Sequence[Entry]) -> list[Highlight]:
        is_one = loaded.game.wording.highlights.is_one
        found = (Highlight(move, list(filter(is_one, loaded.events_of(move)))) for move in moves)
        return [highlight for highlight in found if highlight.events]

    then = of(replay.standing(entry for entry in entries if entry.number <= told))
    last_told = max((highlight.entry.number for highlight in then), default=0)
    undos = [
        Highlight(entry, ())
        for entry in entries
        if entry.number > told and entry.back_to is not None and entry.back_to < last_told
    ]
    return [*undos[:1], *of([move for move in replay.standing(entries) if move.number > told])]


def message(loaded: LoadedTable, news: Sequence[Highlight]) -> str:
    """One message, with the end if the game is over. Old highlights give way if it is too long."""
    table, lines = loaded.table, []
    for entry, events in news:
        then = replace(loaded, table=table.as_of(entry.number)).table_view()
        lines += loaded.game.narrate(then, events) if events else [loaded.say(_TAKEN_BACK)]
    start = [headed(loaded.say, table.name, loaded.game.title)] if lines or table.live else []
    end = [] if table.live else summary_lines(loaded.say, loaded.game, table)
    heading, *rest = *start, *lines, *end, way_there(loaded.say, table)
    body = pages(rest, LONGEST_MESSAGE - len(heading) - 1)[-1]
    return f"{heading}\n{body}"


def way_there(say: Language, table: Table) -> str:
    return f"-# {go_to_table(say, link(table.guild_id, table.channel_id))}"
