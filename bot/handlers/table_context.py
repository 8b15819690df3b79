"""A user at a table: finding their game, their seat and their view, and making their move."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial, update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

import discord

from bot.delivery import permissions
from bot.game import TableView
from bot.handlers.autocomplete import Autocomplete, Suggestions, autocomplete
from bot.handlers.context import Context
from bot.handlers.membership import admitted
from bot.messages.controls import Reply
from bot.messages.text import link, paragraphs, plain
from bot.store import Status, Table
from bot.tables.access import OUT, OVER, TAKEN_BACK, WATCHING, Outdated, check_ref
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.players.orders import revise_orders
from bot.thinking.fair_queue import Requester, Urgency
from engine.core import Refused, Rules, Seat
from engine.core.phrases import Text, lines, phrase, sentences
from engine.core.rules import ActionT, ViewT

P = ParamSpec("P")
ResultT = TypeVar("ResultT")

_MOST_LINKS = 10
_UNSEEN = phrase("Your move is saved, but the table may not see all of it yet.")


class SaveText(Protocol):
    """Stores what a person wrote, by default the user, and returns its number."""

    def __call__(self, text: str, author_id: int | None = None, /) -> int: ...


@dataclass(frozen=True, slots=True)
class TableContext(TableView[ViewT], Generic[ActionT, ViewT]):
    """A table as the user of one interaction has it open: their seat, their view and their move.

    A `LoadedTable` holds the whole state, every secret included, and belongs to no user. A
    `TableView` holds only what one seat may see, which is all that messages are written from. This
    is the user's `TableView` with the interaction and the `LoadedTable` added, so that a handler
    can also check and play a move.
    """

    ctx: Context
    loaded: LoadedTable
    seat: Seat | None

    async def check(self, action: ActionT) -> None:
        """Refuse now what would be refused after a confirmation or a form."""
        await self.think(partial(self.loaded.rules.check, self.view, action), Urgency.MOVE)

    async def think(
        self, work: Callable[[], ResultT], urgency: Urgency = Urgency.AWAITED
    ) -> ResultT:
        """Do work that may take a search, in this table's turn. It may be called more than once."""
        requester = Requester(self.row.guild_id, self.id, urgency)
        return await self.ctx.services.thinking_pool.run(requester, work)

    async def play(
        self,
        action: ActionT | Callable[[SaveText], ActionT],
        then: Callable[[ViewT], ActionT | None] | None = None,
        *,
        confirmed: bool = False,
    ) -> Reply | None:
        """Make the move of a context from `as_player`. Any reply is private.

        An action that holds a person's words is given as a function, which saves them. A move
        `confirmed` on a private page leaves its outcome there: were the page just taken away, an
        older one, with the old cash, could be the last thing on the screen.
        """
        ctx = self.ctx
        played = await ctx.services.tables.play(
            self.loaded,
            ctx.ref or self.ref(),
            ctx.user_id,
            action,
            ctx.interaction.id,
            then,
        )
        ctx.services.throttle.reset(ctx.user_id)
        before, after = played.before.view(self.seat), played.after.view(self.seat)
        receipt = self.say(self.loaded.game.wording.receipt(before, played.action, after) or "")
        if confirmed and ctx.on_private_page:
            receipt = paragraphs(f"✅ {self.say(self._outcome(played.after))}", receipt)
        problem = await _why_unseen(ctx, self.row) if ctx.is_at_table else None
        text = paragraphs(receipt, self.say(sentences(_UNSEEN, problem)) if problem else "")
        return Reply(text) if text else None

    def _outcome(self, after: LoadedTable) -> Text:
        accounts, seat, done = after.game.accounts, self.seat, phrase("Done.")
        if accounts is None or seat is None or seat not in after.in_play():
            return done
        view = after.view(seat)
        has = phrase("You have {cash}.", cash=accounts.money(accounts.cash(view)[seat]))
        return sentences(done, has, accounts.free_cash_in_words(view, seat))


@dataclass(frozen=True, slots=True)
class GameTables(Generic[ActionT, ViewT]):
    """Opens tables for one game's handlers, or with no `rules` for any game's."""

    rules: type[Rules[Any, ActionT, Any, ViewT]] | None = None

    async def as_spectator(self, ctx: Context) -> TableContext[ActionT, ViewT]:
        """Open the game here for anyone, playing or not, and even if it is over."""
        table = await find_table_or_practice(ctx, self.rules.game if self.rules else None)
        if self.rules and table.game != self.rules.game:
            raise await wrong_game(ctx, table)
        if table.status is Status.LOBBY:
            raise Refused("The game has not started yet. `/game status` shows its lobby.")
        if table.status is Status.STOPPED and table.snapshot is None:
            raise Refused(OVER)
        return table_context(ctx, await ctx.services.loader.load(table))

    async def as_player(self, ctx: Context) -> TableContext[ActionT, ViewT]:
        """Open the game here for one of its players, and check the control that they used."""
        table = await self.as_spectator(ctx)
        if not table.row.live:
            raise await _with_own_games(ctx, OVER)
        if table.seat is None:
            raise Refused(WATCHING)
        if ctx.ref:
            check_ref(table.loaded, table.seat, ctx.ref)
        if table.seat not in table.loaded.in_play():
            raise Refused(OUT)
        ctx.moving = True
        return table

    def page(
        self, build: Callable[Concatenate[TableContext[ActionT, ViewT], P], ResultT]
    ) -> Callable[Concatenate[Context, P], Awaitable[ResultT]]:
        """Make a handler of a function that answers a player from their view alone.

        All of the function runs off the event loop, so it may ask the rules anything.
        """

        async def handler(ctx: Context, /, *args: P.args, **kwargs: P.kwargs) -> ResultT:
            table = await self.as_player(ctx)
            return await table.think(partial(build, table, *args, **kwargs))

        update_wrapper(handler, build)  # so that a route knows which arguments it takes
        return handler

    def autocomplete(
        self,
        offer: Callable[[TableContext[ActionT, ViewT], str], Suggestions],
        *,
        spectators: bool = False,
    ) -> Autocomplete:
        """`offer` runs in a thread, so it may ask the rules what is legal."""

        async def at_table(ctx: Context, typed: str) -> Suggestions:
            table = await (self.as_spectator if spectators else self.as_player)(ctx)
            return await asyncio.to_thread(offer, table, typed)

        return autocomplete(at_table)


any_game: GameTables[Any, Any] = GameTables()


def table_context(ctx: Context, loaded: LoadedTable) -> TableContext[Any, Any]:
    seat, loaded = loaded.table.seat_of(ctx.user_id), loaded.read_in(ctx.say)
    return TableContext(loaded.table, loaded.view(seat), loaded.texts, ctx.say, ctx, loaded, seat)


async def find_table(ctx: Context, table_id: int | None = None) -> Table:
    """The table that a control belongs to, or the one with this id, or else the channel's."""
    lookup, wanted = ctx.services.lookup, ctx.ref.table if ctx.ref else table_id
    if wanted is None and ctx.table and ctx.table.practice:  # a command has come to it already
        wanted = ctx.table.id
    table = await (lookup.latest_in(ctx.channel_id) if wanted is None else lookup.get(wanted))
    if table and table.practice and table.creator_id == ctx.user_id:
        return await _own_practice(ctx, table)
    if table is None and ctx.ref and ctx.on_my_move:
        raise Refused("That game has been deleted or replaced. `/practice` opens your practice.")
    if table is None or not (table.guild_id == ctx.interaction.guild_id or _belongs(ctx, table)):
        if ctx.ref and ctx.on_my_move:
            raise await _with_own_games(ctx, phrase("You are no longer in that game."))
        raise await _with_own_games(ctx, phrase("There is no game in this channel."))
    if ctx.ref and table.channel_id != ctx.channel_id:
        ctx.member = await admitted(ctx.interaction, table)
    if table.guild_id == ctx.interaction.guild_id and table.seat_of(ctx.user_id) is not None:
        table = await ctx.services.tables.follow_nickname(table, ctx.user_id, ctx.name)
    ctx.table = table
    return table


async def find_table_or_practice(ctx: Context, game_id: str | None = None) -> Table:
    """As `find_table`, but a typed command that could mean no real game goes to practice."""
    services = ctx.services
    if not (ctx.ref or ctx.table or await services.lookup.has_had_table(ctx.channel_id)):
        practice = await services.practice.find(ctx.user_id, game_id)
        if practice and not await services.lookup.live_for(ctx.user_id):
            ctx.table = practice
    return await find_table(ctx)


async def _own_practice(ctx: Context, table: Table) -> Table:
    ctx.services.practice.check_on()
    # A copy shows the real game's names and scores, so it is shut to anyone who is shut out there.
    real = await ctx.services.lookup.get(table.copy_of) if table.copy_of else None
    if real and real.channel_id != ctx.channel_id and ctx.member is None:
        ctx.member = await admitted(ctx.interaction, real)
    await ctx.services.admission.make_way()
    ctx.table = table
    return table


@asynccontextmanager
async def changing(ctx: Context, table: Table | None = None) -> AsyncIterator[Change]:
    """Change the user's table, unless their control was voided by an undo or a restore."""
    async with ctx.services.tables.change((table or await find_table(ctx)).id) as change:
        if ctx.ref and ctx.ref.epoch != change.table.epoch:
            raise Outdated(TAKEN_BACK)
        change.is_watched = ctx.is_at_table or ctx.on_my_move
        yield change


async def change_orders(
    ctx: Context, edit: Callable[[LoadedTable, Any], Any]
) -> tuple[LoadedTable, Any]:
    """Replace the user's standing orders with what `edit` makes of the table and the old ones."""
    async with changing(ctx) as change:
        orders = await asyncio.to_thread(revise_orders, change, ctx.user_id, edit)
    return change.loaded, orders


async def wrong_game(ctx: Context, table: Table) -> Refused:
    """The refusal of one game's command at another's table, naming the one to use instead."""
    games, command = ctx.services.games, ctx.interaction.command
    here, used = games[table.game], command and f"/{command.qualified_name}"
    known = (item for game in games.values() for item in game.manual.by_purpose.items())
    purpose = next((purpose for purpose, names in known if used in names), None)
    instead, *_ = (purpose and here.manual.by_purpose.get(purpose)) or ["/game status"]
    problem = phrase(
        "This channel is playing **{game}**, so try `{command}`.", game=here.title, command=instead
    )
    return await _with_own_games(ctx, problem, or_new=False)


async def _why_unseen(ctx: Context, table: Table) -> Text | None:
    """What stops the bot posting at the table where the user is, if anything does."""
    problem, channel = permissions.problem(ctx.interaction), ctx.interaction.channel
    if problem is None and isinstance(channel, discord.Thread) and channel.is_private():
        block = (await ctx.services.lookup.waiting(table)).block
        if block and block.cause == "no access":
            problem = permissions.how_to_let_in(channel)
    return problem and ctx.say(problem)


def _belongs(ctx: Context, table: Table) -> bool:
    """Whether the user, or one who just left, may use a table's buttons from off its server."""
    asked = ctx.user_id in (table.creator_id, *table.invited)
    has_part = asked or table.seat_of(ctx.user_id) is not None or ctx.member is not None
    return ctx.ref is not None and has_part


async def _with_own_games(ctx: Context, problem: Text, *, or_new: bool = True) -> Refused:
    """A refusal that links to the games that the user may have meant."""
    tables = await ctx.services.lookup.live_for(ctx.user_id)
    links = (
        f"- {plain(table.name)}, {ctx.services.games[table.game].title}: "
        f"{link(table.guild_id, table.channel_id)}"
        for table in tables[:_MOST_LINKS]
    )
    new = phrase("`/game new` opens a new one, and `/help` says more.") if or_new else None
    practice = phrase("`/practice` has the buttons of your practice game.")
    return Refused(
        lines(
            sentences(problem, phrase("Your games:") if tables else new),
            *links,
            practice if await ctx.services.practice.find(ctx.user_id) else None,
        )
    )
