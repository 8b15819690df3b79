"""Paging through `/game log`."""

from bot.handlers.context import Context
from bot.handlers.past_tables import past_session
from bot.handlers.router import Routes
from bot.handlers.table_context import any_game
from bot.messages.controls import Reply
from bot.messages.paging import page_buttons
from bot.messages.text import plain
from bot.tables.log.history import Cursor, Page
from bot.tables.session import Session

routes = Routes()


async def newest_page(ctx: Context, session: Session) -> Reply:
    history = ctx.services.history
    page, number = await history.page_before(session), await history.page_count(session)
    return await _reply(ctx, session, page, number)


@routes.add("game.log")
async def recent_page(ctx: Context, back: int) -> Reply:
    """The page that is `back` pages before the newest. Buttons from release 0.1.0 name one so."""
    history, session = ctx.services.history, await _session(ctx)
    page, number = await history.page_before(session), await history.page_count(session)
    oldest_wanted = number - back
    while page.earlier and number > oldest_wanted:
        page, number = await history.page_before(session, page.earlier), number - 1
    return await _reply(ctx, session, page, number)


@routes.add("game.log-earlier")
async def earlier_page(ctx: Context, number: int, entry: int, line: int) -> Reply:
    session = await _session(ctx)
    page = await ctx.services.history.page_before(session, _cursor(session, entry, line))
    return await _reply(ctx, session, page, number)


@routes.add("game.log-later")
async def later_page(ctx: Context, number: int, entry: int, line: int) -> Reply:
    session = await _session(ctx)
    page = await ctx.services.history.page_after(session, _cursor(session, entry, line))
    return await _reply(ctx, session, page, number)


async def _session(ctx: Context) -> Session:
    """Reading a past game from elsewhere takes less than playing: its thread may be locked."""
    table = await ctx.services.lookup.get(ctx.ref.table) if ctx.ref else None
    if table and not table.live and table.guild_id == ctx.interaction.guild_id:
        return await past_session(ctx)
    return (await any_game.as_spectator(ctx)).session


def _cursor(session: Session, entry: int, line: int) -> Cursor:
    """A restore can leave a button pointing past the end of the log."""
    return Cursor(min(max(entry, 0), session.table.moves + 1), line)


async def _reply(ctx: Context, session: Session, page: Page, number: int) -> Reply:
    # The count may have drifted, so what lies on either side has the last word.
    before = max(number - 1, 1) if page.earlier else 0
    total = max(await ctx.services.history.page_count(session), before + 1 + bool(page.later))
    if not page.later:
        before, total = (total - 1, total) if page.earlier else (0, 1)
    number, ref = before + 1, session.ref
    earlier = earlier_page.custom_id(ref, number - 1, *(page.earlier or Cursor(0)))
    later = later_page.custom_id(ref, number + 1, *(page.later or Cursor(0)))
    row = page_buttons(number, total, lambda to: earlier if to < number else later)
    # A game that is over may be read from anywhere, or beside the next game's lobby.
    name = "" if session.table.live else f"{plain(session.table.name)} · "
    return Reply(f"{page.text}\n-# {name}Page {number} of {total}", [row] if row else [])
