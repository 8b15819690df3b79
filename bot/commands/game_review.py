"""`/game review`: why a game was won or lost, a section at a time."""

from bot.handlers.context import Context
from bot.handlers.past_tables import load_for_reading
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.messages.controls import Button, Reply
from bot.messages.matching import nth
from bot.messages.paging import page_and_last, page_buttons, page_number
from bot.messages.text import LONGEST_MESSAGE, pages, plain
from bot.tables.buttons import TableButton
from bot.tables.loaded_table import LoadedTable
from engine.core import Refused

_A_PAGE = 1200  # characters, if the heading and the small print leave so many
_PAGE_NUMBER_ROOM = 40

routes = Routes()


async def first_page(ctx: Context, loaded: LoadedTable) -> Reply:
    return await _page(ctx, loaded, 0, 1)


@routes.add(TableButton.PAST_REVIEW, FirstResponse.PRIVATE)
async def review_button(ctx: Context) -> Reply:
    return await first_page(ctx, await load_for_reading(ctx))


@routes.add("review.section")
async def open_section(ctx: Context, number: int) -> Reply:
    return await _page(ctx, await load_for_reading(ctx), number, 1)


@routes.add("review.page")
async def turn_page(ctx: Context, number: int, page: int) -> Reply:
    return await _page(ctx, await load_for_reading(ctx), number, page)


async def _page(ctx: Context, loaded: LoadedTable, number: int, page: int) -> Reply:
    if (review := loaded.game.scoring.review) is None:
        raise Refused(
            "{game} has no review. `/game log` tells the whole game.", game=loaded.game.title
        )
    if loaded.table.live:
        raise Refused(
            "A review shows every secret, so it waits until the game is over. "
            "`/game history` has earlier games."
        )
    write = nth([*review.sections.values()], number)
    section, pictures = await ctx.services.game_reviews.section(loaded, review, write, ctx.user_id)
    heading, where = f"### {ctx.say(section.heading)}", plain(loaded.table.name)
    small_print = [f"-# {ctx.say(line)}" for line in section.small_print]
    room = LONGEST_MESSAGE - len("\n".join([heading, *small_print, where])) - _PAGE_NUMBER_ROOM
    texts = pages(map(ctx.say, section.lines), min(_A_PAGE, room), first_full=True)
    page, last = page_and_last(page, len(texts), 1)
    if last > 1:
        where += f" · {ctx.say(page_number(page, last))}"
    tabs = tuple(
        Button(ctx.say(label), open_section.custom_id(loaded.ref, index), disabled=index == number)
        for index, label in enumerate(review.sections)
    )
    turning = page_buttons(
        ctx.say, page, last, lambda to: turn_page.custom_id(loaded.ref, number, to)
    )
    text = "\n".join([heading, texts[page - 1], *small_print, f"-# {where}"])
    return Reply(text, [turning, tabs] if turning else [tabs], pictures)
