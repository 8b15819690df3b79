"""`/mod deals`: who has gained far more from another player than they gave."""

from dataclasses import replace
from functools import partial, reduce
from typing import Any

from pydantic import ValidationError

from bot.commands.moderation.common import NOT_A_MODERATOR, any_table, moderates, table_command
from bot.game import TableView
from bot.handlers.context import Context
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.text import LONGEST_MESSAGE, bold, clip, paragraphs
from bot.store import Entry, Table
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from bot.thinking.fair_queue import Requester, Urgency
from engine.core import Refused, Unreadable
from engine.core.phrases import Language, Text, lines, phrase, plural

_GAMES_SEARCHED = 30
_CAUTION = phrase(
    "-# A poor bargain can be an honest one. `/game log` shows what else was going on."
)


@table_command(
    "deals",
    "show the lopsided deals in a game, even one that is over",
    everywhere=f"Search this server's {_GAMES_SEARCHED} newest games instead",
)
async def deals(ctx: Context, table: Typed | None = None, everywhere: bool = False) -> Reply:
    if everywhere and not table:
        return await _search_server(ctx)
    target = await any_table(ctx, table)
    if (game := ctx.services.games[target.game]).scoring.lopsided_deals is None:
        raise Refused(
            "I do not weigh deals in {game}. `/game log` shows every move.", game=game.title
        )
    if not (found := await _lopsided(ctx, target)):
        return Reply(ctx.say("No lopsided deals in {table}.", table=bold(target.name)))
    return _report(ctx.say, phrase("### Lopsided deals in {table}", table=bold(target.name)), found)


async def _search_server(ctx: Context) -> Reply:
    newest = await ctx.services.lookup.newest_started_in(ctx.guild_id, _GAMES_SEARCHED)
    tables = [table for table in newest if await moderates(ctx, table)]
    if not tables and not ctx.is_moderator:
        raise Refused(NOT_A_MODERATOR)
    worst, weighed = [], 0
    for table in (
        table for table in tables if ctx.services.games[table.game].scoring.lopsided_deals
    ):
        try:
            found = await _lopsided(ctx, table)
        except (Refused, Unreadable, ValidationError):
            continue  # one game that cannot be opened must not hide the others
        weighed += 1
        if found:
            summary = ctx.say(
                "{table} in {channel}: {detail}",
                table=bold(table.name),
                channel=f"<#{table.channel_id}>",
                detail=found[0].splitlines()[0],
            )
            worst.append(f"`{table.id}` {summary}")
    if not worst:
        none = plural(
            "No lopsided deals in the {count} game that I searched.",
            "No lopsided deals in the {count} games that I searched.",
            weighed,
        )
        return Reply(ctx.say(none))
    heading = plural(
        "### Lopsided deals in {number} of {count} game",
        "### Lopsided deals in {number} of {count} games",
        weighed,
        number=len(worst),
    )
    advice = phrase("For more, give a game's number as `table` in `/mod deals`.")
    return _report(ctx.say, lines(heading, advice), worst)


async def _lopsided(ctx: Context, table: Table) -> list[str]:
    loaded = (await ctx.services.loader.load(table)).read_in(ctx.say)
    if loaded.state is None:
        raise Refused("That game has not started yet.")
    weigh = partial(_weigh, loaded, await ctx.services.history.entries(table))
    requester = Requester(table.guild_id, table.id, Urgency.AWAITED)
    return await ctx.services.thinking_pool.run(requester, weigh)


def _weigh(loaded: LoadedTable, entries: list[Entry]) -> list[str]:
    """The game gets only spectators' views, so a moderator who plays learns no secret."""
    moves = replay.standing(entries)
    seen = (
        (loaded.rules.view(state, None), loaded.events_of(move))
        for move, state in zip(moves, replay.states(loaded, moves), strict=False)
    )
    review = loaded.game.scoring.lopsided_deals
    return review(_by_everyone(loaded), seen) if review else []


def _by_everyone(loaded: LoadedTable) -> TableView[Any]:
    """A seat that has changed hands goes by all its players' names, as any may have dealt."""

    def one_then_another(earlier: str, later: str) -> str:
        # Translators: the names of two people who have played one seat.
        return loaded.say("{earlier}, then {later}", earlier=earlier, later=later)

    table = loaded.table
    members = []
    for seat, member in enumerate(table.members):
        names = [*(gone.name for gone in table.former if gone.seat == seat), member.name]
        members.append(replace(member, name=reduce(one_then_another, dict.fromkeys(names))))
    return replace(loaded.table_view(), row=replace(table, members=tuple(members)))


def _report(say: Language, heading: Text, found: list[str]) -> Reply:
    def written(shown: list[str]) -> str:
        left = len(found) - len(shown)
        more = say(plural("And {count} more.", "And {count} more.", left)) if left else ""
        return f"{say(heading)}\n{paragraphs(*shown, more, say(_CAUTION))}"

    shown = [clip(found[0], LONGEST_MESSAGE - len(written(["…"])))]
    for text in found[1:]:
        if len(written([*shown, text])) > LONGEST_MESSAGE:
            break
        shown.append(text)
    return Reply(written(shown))
