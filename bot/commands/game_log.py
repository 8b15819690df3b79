"""Paging through `/game log`."""

from bot.handlers.context import Context
from bot.handlers.past_tables import load_for_reading
from bot.handlers.router import Routes
from bot.messages.controls import Reply
from bot.messages.paging import page_buttons, page_number
from bot.messages.text import plain
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.history import Cursor, Page

routes = Routes()


async def newest_page(ctx: Context, loaded: LoadedTable) -> Reply:
    history = ctx.services.history
    page, number = await history.page_before(loaded), await history.page_count(loaded)
    return await _reply(ctx, loaded, page, number)


@routes.add("game.log-earlier")
async def earlier_page(ctx: Context, number: int, entry: int, line: int) -> Reply:
    loaded = await load_for_reading(ctx)
    page = await ctx.services.history.page_before(loaded, _cursor(loaded, entry, line))
    return await _reply(ctx, loaded, page, number)


@routes.add("game.log-later")
async def later_page(ctx: Context, number: int, entry: int, line: int) -> Reply:
    loaded = await load_for_reading(ctx)
    page = await ctx.services.history.page_after(loaded, _cursor(loaded, entry, line))
    return await _reply(ctx, loaded, page, number)


def _cursor(loaded: LoadedTable, entry: int, line: int) -> Cursor:
    """A restore can leave a button pointing past the end of the log."""
    return Cursor(min(max(entry, 0), loaded.table.moves + 1), line)


async def _reply(ctx: Context, loaded: LoadedTable, page: Page, number: int) -> Reply:
    # The count may have drifted, so what lies on either side has the last word.
    before = max(number - 1, 1) if page.earlier else 0
    total = max(await ctx.services.history.page_count(loaded), before + 1 + bool(page.later))
    if not page.later:
        before, total = (total - 1, total) if page.earlier else (0, 1)
    number, ref = before + 1, loaded.ref
    earlier = earlier_page.custom_id(ref, number - 1, *(page.earlier or Cursor(0)))
    later = later_page.custom_id(ref, number + 1, *(page.later or Cursor(0)))
    row = page_buttons(ctx.say, number, total, lambda to: earlier if to < number else later)
    # A game that is over may be read from anywhere, or beside the next game's lobby.
    name = "" if loaded.table.live else f"{plain(loaded.table.name)} · "
    return Reply(
        f"{page.text}\n-# {name}{ctx.say(page_number(number, total))}", [row] if row else []
    )
