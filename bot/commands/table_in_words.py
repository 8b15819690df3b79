"""For a screen reader, the end of My move: what others see in the channel's latest picture."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.handlers.table_context import TableContext
from bot.messages import described
from bot.messages.controls import LONGEST_PANEL, Panel, Part
from bot.messages.read_aloud import read_aloud
from bot.store import Entry
from bot.tables.loaded_table import events_of
from bot.tables.moves import picture_spec
from renders.picture import Passage


async def added_to(panel: Panel, table: TableContext[Any, Any], moves: Sequence[Entry]) -> Panel:
    """The panel with as much as fits, if its reader wants that. Its decisions still come first.

    `moves` are those from the reader's last one on.
    """
    if not (table.row.live and table.ctx.wants_pictures_described):
        return panel
    commands = table.loaded.game.manual.by_purpose
    names = [f"`{name}`" for name in (*commands.get("board", ()), *commands.get("holdings", ()))]
    pointer = table.say("There is more in these: {commands}.", commands=", ".join(names))
    more = f"\n{pointer}" if names else ""
    room = (
        LONGEST_PANEL
        - sum(len(read_aloud(table.say, part.text)) for part in panel.parts)
        - len(more)
    )
    said = "\n".join(part.text for part in panel.parts)
    unsaid = (
        Passage(heading, [line for line in lines if line not in said])
        for heading, lines in await _passages(table, moves)
    )
    text, _ = described.fill("", described.lines_of(table.say, unsaid), room)
    *parts, footer = panel.parts
    if not text:
        return panel
    if (longer := Panel([*parts, Part(text + more, footer.rows)])).fits:
        return longer
    # With no component to spare, it shares the first, at the cost of coming before the decisions.
    return Panel([Part(f"{parts[0].text}\n{text}{more}", parts[0].rows), *parts[1:], footer])


async def _passages(table: TableContext[Any, Any], moves: Sequence[Entry]) -> Sequence[Passage]:
    loaded, render_pool = table.loaded, table.ctx.services.render_pool
    if in_words := loaded.game.pictures.in_words:
        return await asyncio.to_thread(
            lambda: in_words(table.view, table.words, events_of(loaded, moves))
        )
    spec = await asyncio.to_thread(picture_spec, loaded)
    pictures = await render_pool.render(loaded.game, loaded.rules, table.words, spec)
    return [passage for picture in pictures for passage in described.passages_of(picture)]
