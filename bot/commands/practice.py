"""`/practice` and Learn to play, and the buttons that only a practice table has."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.commands import find_game, game_log, game_numbers, practice_panel
from bot.game import AnyGame
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse, panel_message
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator
from bot.handlers.table_context import any_game, changing, find_table
from bot.messages.controls import Button, Panel, Part, Reply, in_rows
from bot.messages.described import described
from bot.store import Member, Table
from bot.tables.buttons import PracticeButton
from bot.tables.practice import lessons
from bot.tables.table_options import DEFAULTS, TIMING
from engine.core import Refused
from engine.core.phrases import phrase

routes = Routes()
command = CommandDecorator("Backlot")

_ABOUT_PRACTICE = phrase(
    "Only you see this game, and it counts for nothing. `/practice` brings it back, until it has "
    "had no move for a week. Beginning again replaces it."
)
_ABOUT_A_COPY = phrase(
    "Only you see this copy, and it counts for nothing. **Try it out**, at the real game, brings "
    "it back, until it has had no move for a week."
)


@command(
    "practice",
    "learn a game, or play it in private against computers",
    game="What to play",
    start="Begin again, instead of going on where you were",
)
@app_commands.choices(
    start=[
        app_commands.Choice(name="The lesson", value="lesson"),
        app_commands.Choice(name="A new game, with no lesson", value="game"),
    ]
)
async def practice(ctx: Context, game: str | None = None, start: str | None = None) -> Panel:
    services = ctx.services
    last = None if game else await services.practice.find(ctx.user_id)
    if last and last.game in await services.offered.on(ctx.interaction.guild_id):
        game = last.game
    chosen = await services.offered.choose(ctx.interaction.guild_id, game)
    if start:
        return await _begin(ctx, chosen, as_lesson=start == "lesson")
    return await _resume(ctx, chosen)


@routes.add(PracticeButton.LEARN, FirstResponse.PRIVATE)
async def learn(ctx: Context, game_number: int = 0) -> Panel:
    """Practise the game of this number, or else that of the lobby that has the button."""
    lobby = await ctx.services.lookup.get(ctx.ref.table) if ctx.ref and ctx.ref.table else None
    named = game_numbers.game_of(ctx, game_number)
    game_id = named.id if named else lobby.game if lobby else None
    return await _resume(ctx, await ctx.services.offered.choose(ctx.interaction.guild_id, game_id))


@routes.add(PracticeButton.AGAIN)
async def begin_again(ctx: Context, as_lesson: int) -> Panel:
    game = await ctx.services.offered.choose(None, (await _own_table(ctx)).game)
    return await _begin(ctx, game, as_lesson=bool(as_lesson))


@routes.add(PracticeButton.PLAY_ON)
async def play_on(ctx: Context) -> None:
    async with changing(ctx, await _own_table(ctx)) as change:
        lessons.play_on(change)


@routes.add(PracticeButton.UNDO)
async def undo(ctx: Context) -> Reply:
    async with changing(ctx, await _own_table(ctx)) as change:
        await ctx.services.undo.request(change, ctx.user_id)
    return Reply("↩️ " + ctx.say("Your move is taken back."))


@routes.add(PracticeButton.FIND)
async def find_real_game(ctx: Context) -> Reply:
    table = await _own_table(ctx)
    if ctx.interaction.guild_id is None:  # the panel has been moved to a DM
        return Reply(ctx.say(practice_panel.FIND_ON_SERVER))
    game = await ctx.services.offered.choose(ctx.guild_id, table.game)
    # The user's rights are those of their channel, and not of the practice table.
    return await find_game.wait_for(replace(ctx, table=None), game, DEFAULTS[TIMING.key])


@routes.add(PracticeButton.MORE)
async def more(ctx: Context) -> Reply:
    loaded = await ctx.services.loader.load(await _own_table(ctx))
    is_copy = loaded.table.copy_of is not None
    ways_on = () if is_copy else practice_panel.ways_on(ctx, loaded)
    buttons = [*ways_on, Button(ctx.say("Log"), log.custom_id(loaded.ref))]
    if ctx.interaction.message and ctx.interaction.message.flags.ephemeral:
        buttons.append(Button(ctx.say("Move to DMs"), move_to_dms.custom_id(loaded.ref)))
    buttons.append(Button(ctx.say("Delete"), delete.custom_id(loaded.ref), "danger"))
    return Reply(ctx.say(_ABOUT_A_COPY if is_copy else _ABOUT_PRACTICE), in_rows(buttons))


@routes.add("practice.log")
async def log(ctx: Context) -> Panel:
    await _own_table(ctx)
    page = await game_log.newest_page(ctx, (await any_game.as_spectator(ctx)).loaded)
    return await practice_panel.as_page(ctx, page)


@routes.add("practice.dm")
async def move_to_dms(ctx: Context) -> Panel | Reply:
    """A private panel goes when Discord's app is closed, and a DM stays."""
    await _own_table(ctx)
    panel = await practice_panel.show(ctx)
    try:
        for one in described(ctx.say, panel) if ctx.wants_pictures_described else [panel]:
            message = one if isinstance(one, Panel) else Panel([Part(one.text)])
            await ctx.interaction.user.send(**panel_message(ctx, message))
    except discord.HTTPException:
        return Reply(ctx.say("I cannot DM you, so your game stays here."))
    return Panel([Part("📬 " + ctx.say("Your game is in your DMs."))])


@routes.add("practice.delete")
async def delete(ctx: Context) -> Panel:
    await ctx.services.tables.delete((table := await _own_table(ctx)).id)
    if table.copy_of:
        return Panel([Part(ctx.say("That copy is deleted."))])
    return Panel([Part(ctx.say("That practice game is deleted. `/practice` starts another."))])


async def _resume(ctx: Context, game: AnyGame) -> Panel:
    if table := await ctx.services.practice.find(ctx.user_id, game.id):
        return await practice_panel.open_at(ctx, table)
    return await _begin(ctx, game, as_lesson=True)


async def _begin(ctx: Context, game: AnyGame, *, as_lesson: bool) -> Panel:
    await ctx.services.admission.make_way()
    person = Member(ctx.user_id, ctx.name)
    return await practice_panel.open_at(
        ctx, await ctx.services.practice.open(game, person, ctx.say, as_lesson=as_lesson)
    )


async def _own_table(ctx: Context) -> Table:
    if not (table := await find_table(ctx)).practice:
        raise Refused("That is for practice games. `/practice` starts one.")
    return table
