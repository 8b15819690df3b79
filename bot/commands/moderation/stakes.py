"""What it costs a moderator to act in a game or a season that they are playing in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial

from bot.handlers.context import Context
from bot.seasons import entries
from bot.store import NamedPerson
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.players import former_players
from bot.tables.players.seats import take_over
from bot.tables.results import recusal
from engine.core import Refused, Seat
from engine.core.phrases import Text, phrase, sentences

CONFIRM = "Go ahead, even if that costs you your own place"
_FREE = phrase("A moderator who is not playing can do it at no cost.")
_LAST = phrase(
    "You are playing in this game, so you give up your place in it: you come last, and your "
    "rating can fall but not rise."
)
_NO_TITLE = phrase(
    "You are playing in this season, so you can then no longer reach its final or win it."
)


@dataclass(frozen=True, slots=True)
class Cost:
    """What a moderator gives up by one act. It is false if they give up nothing new."""

    rivals: Sequence[Seat] = ()  # whom they act against, if they have a stake
    at_table: bool = False  # they have a stake in this game
    place: bool = False  # and have not yet given their place up
    season_id: int | None = None  # of the season that they could still have won

    def __bool__(self) -> bool:
        return self.place or self.season_id is not None

    @property
    def warning(self) -> Text:
        """Sentences to put before the moderator, or nothing."""
        losses = [_LAST] * self.place + [_NO_TITLE] * (self.season_id is not None)
        return sentences("⚖️", *losses, _FREE) if losses else ""

    def check_accepted(self, why: Text = "", *, confirm: bool) -> None:
        if self and not confirm:
            raise Refused(sentences(why, self.warning, phrase("Add `confirm:True` to go ahead.")))


async def has_stake(ctx: Context, change: Change) -> bool:
    """Whether the user plays in this game, has done, or plays in its season."""
    if recusal.has_stake(change.loaded, ctx.user_id):
        return True
    season = await ctx.services.seasons.get(change.table.season_id or 0)
    return bool(season and season.live and season.entry_of(ctx.user_id))


async def cost_of(ctx: Context, change: Change, seats: Collection[Seat] | None = None) -> Cost:
    """The cost of acting against these seats' players, or else against the whole table."""
    loaded = change.loaded
    if loaded.state is None or not await has_stake(ctx, change):
        return Cost()
    every = range(len(change.table.members))
    rivals = recusal.rivals(change, ctx.user_id, every if seats is None else seats)
    if not rivals:
        return Cost()
    at_table = recusal.has_stake(loaded, ctx.user_id)
    season = await ctx.services.seasons.get(change.table.season_id or 0)
    contends = season and season.live and entries.contends(season, ctx.user_id)
    return Cost(
        rivals,
        at_table,
        place=at_table and not recusal.is_recused(loaded, ctx.user_id),
        season_id=change.table.season_id if contends else None,
    )


async def pay(ctx: Context, change: Change, cost: Cost) -> None:
    """Charge a moderator the cost of an act.

    Call this once nothing can refuse the act, and before the act has changed the standings.
    """
    recusal.spare(change, cost.rivals)
    if cost.at_table:
        recusal.recuse(change, ctx.user_id)
    if cost.place:
        change.note(
            "⚖️ {moderator} gives up their place in this game, to moderate it.", moderator=ctx.person
        )
    if cost.season_id:
        recuse = partial(entries.recuse, user_id=ctx.user_id)
        await ctx.services.seasons.edit(cost.season_id, recuse)


async def give_seat(
    ctx: Context, change: Change, seat: Seat, newcomer: NamedPerson, cost: Cost
) -> None:
    """Hand a seat over as a moderator, who may be its newcomer."""
    await pay(ctx, change, cost)
    if takes_it := newcomer.user_id == ctx.user_id:
        recusal.spare(change, recusal.rivals(change, ctx.user_id, [seat]))
    take_over(change, seat, newcomer, ctx.person)
    if takes_it:
        take_seat_as_moderator(change, ctx.user_id)


def seat_terms(loaded: LoadedTable, user_id: int) -> Text:
    """What a moderator is told about a seat that they take over."""
    terms = phrase("As a moderator, you play this seat with no claim to a place.")
    is_new = not former_players.seats_left(loaded.table, user_id)
    return sentences(terms, phrase("The game is not rated for you.") if is_new else None)


def take_seat_as_moderator(change: Change, user_id: int) -> None:
    """A moderator can empty the leader's seat, so one who takes a seat over cannot win from it."""
    if change.loaded.ranked and (seat := change.table.seat_of(user_id)) is not None:
        recusal.recuse(change, user_id, behind=0)
        recusal.leave_unrated(change, user_id)
        change.note(
            "⚖️ {player} is a moderator, and so plays this seat with no claim to a place.",
            player=change.table.person_in(seat),
        )
