"""A lobby's buttons: joining, leaving, adding a computer and starting."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot.delivery import permissions
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import changing
from bot.matchmaking import queue
from bot.messages.controls import Reply
from bot.messages.text import paragraphs
from bot.store import Member, Status, Table
from bot.tables import pausing
from bot.tables.access import check_invited
from bot.tables.buttons import TableButton
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import lobby
from bot.tables.prompts.presets import preset_buttons
from engine.core import Refused
from engine.core.phrases import Text, lines, phrase, sentences

routes = Routes()


def runs_lobby(ctx: Context, table: Table) -> bool:
    return ctx.user_id == table.creator_id or ctx.is_moderator


@asynccontextmanager
async def in_lobby(ctx: Context, *, as_creator: bool = False) -> AsyncIterator[Change]:
    async with changing(ctx) as change:
        table = change.table
        if table.status is not Status.LOBBY:
            raise Refused("That game has started. A player can leave it with `/game resign`.")
        if as_creator and not runs_lobby(ctx, table):
            if table.creator_id is None:
                raise Refused("That is for the person who opened the lobby, or a moderator.")
            raise Refused(
                "That is for {creator} who opened the lobby, or a moderator.",
                creator=f"<@{table.creator_id}>",
            )
        pausing.mark_active(change, ctx.user_id)
        yield change
    if change.table != change.before.table:
        await ctx.services.open_panels.redraw(change.table.id)


def welcome(loaded: LoadedTable, notice: Text = "") -> Reply:
    say, game = loaded.say, loaded.game
    greeting = lines(sentences(phrase("**You're in!**"), notice), game.manual.goal)
    presets = [
        f"-# **{say(preset.label)}** {say(preset.meaning)}"
        for preset in game.orders.presets.values()
    ]
    calls = sentences(
        phrase("I will call you when it is your move."),
        lines(phrase("To be pinged less, pick standing orders:"), *presets) if presets else None,
    )
    return Reply(paragraphs(say(greeting), say(calls)), [preset_buttons(say, game, loaded.ref)])


@routes.add(TableButton.JOIN, FirstResponse.PRIVATE)
async def join(ctx: Context) -> Reply:
    async with in_lobby(ctx) as change:
        if change.table.seat_of(ctx.user_id) is not None:
            raise Refused("You are already in. I will call you when it is your move.")
        check_invited(change.table, ctx.user_id)
        lobby.add_member(change, Member(ctx.user_id, ctx.name))
    table = change.table
    await ctx.services.queue.leave(table.guild_id, ctx.user_id, partial(queue.is_wanted, table))
    return welcome(change.loaded.read_in(ctx.say))


@routes.add(TableButton.LEAVE, FirstResponse.PRIVATE)
async def leave(ctx: Context) -> Reply:
    async with in_lobby(ctx) as change:
        if (seat := change.table.seat_of(ctx.user_id)) is None:
            raise Refused("You have not joined this game.")
        lobby.remove_member(change, seat)
    return Reply(ctx.say("You have left the lobby."))


@routes.add(TableButton.ADD_COMPUTER)
async def add_computer(ctx: Context) -> None:
    async with in_lobby(ctx, as_creator=True) as change:
        lobby.add_computer(change)


@routes.add(TableButton.START)
async def start(ctx: Context) -> Reply | None:
    outside = await permissions.outside_thread(ctx.interaction.channel)
    async with in_lobby(ctx, as_creator=True) as change:
        lobby.check_can_start(change)
        if ctx.is_at_table and (problem := permissions.problem(ctx.interaction) or outside):
            raise Refused(problem)
        # Nobody could know this interaction's id when the seed was fixed.
        await lobby.start(change, str(ctx.interaction.id), ctx.interaction.id)
        pausing.mark_active(change, ctx.user_id)
    return None if change.is_watched else Reply(ctx.say("The game has started."))


@routes.add(TableButton.KEEP_OPEN, FirstResponse.PRIVATE)
async def keep_open(ctx: Context) -> Reply:
    async with in_lobby(ctx):
        return Reply(ctx.say("The lobby stays open for another week."))
