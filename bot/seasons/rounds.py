"""A season's course: its start, each draw, the final and the end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.clock import DAY
from bot.messages.text import bold
from bot.seasons import draw, entries, scoring
from bot.seasons.change import SeasonChange
from bot.store import NamedPerson
from bot.store.posts import new_nonce
from bot.store.seasons import Season, SeasonTable
from engine.core import Chance, Refused
from engine.core.words import count, listed


def round_name(season: Season, round_: int) -> str:
    return "the final" if season.is_final(round_) else f"round {round_}"


def start(change: SeasonChange, salt: str, allowed: Sequence[int]) -> None:
    """The salt is mixed into the seed, so nobody should have known it when sign-up opened."""
    season = change.season
    if season.stage != "sign-up":
        raise Refused(f"{bold(season.name)} is past its sign-up.")
    if len(season.entrants) < allowed[0]:
        raise Refused(f"It takes {allowed[0]} entrants, and has {len(season.entrants)} so far.")
    change.season = replace(change.season, stage="playing", salt=salt)
    advance(change, allowed)


def is_round_over(season: Season) -> bool:
    """A table whose players have all withdrawn is not waited for."""
    active = {entrant.number for entrant in season.active}
    awaited = (table for table in season.current_tables if active & {*table.entrants})
    return season.stage == "playing" and all(table.places for table in awaited)


def advance(change: SeasonChange, allowed: Sequence[int]) -> None:
    """Draw the next round. With none left, or too few entrants to seat, the season ends."""
    season = change.season
    round_, plan = season.round + 1, season.plan
    numbers = [entrant.number for entrant in season.active]
    if season.is_final(round_):
        leaders = (row.entrant for row in scoring.standings(season))
        numbers = [leader.number for leader in leaders if leader.contends][: plan.table_size]
    sizes = draw.table_sizes(len(numbers), plan.table_size, allowed)
    if round_ > plan.rounds + plan.final or not sizes:
        _finish(change)
        return
    earlier = [table.entrants for table in season.tables]
    drawn = draw.draw(
        numbers, sizes, earlier, Chance.seeded(season.seed, f"{season.salt}:{round_}")
    )
    tables = (SeasonTable(round_, number, tuple(one)) for number, one in enumerate(drawn, 1))
    change.season = replace(
        change.season, round=round_, tables=(*season.tables, *tables), deadline=None
    )
    change.season = replace(change.season, extra_days=0, own_extension=0)


def mark_open(change: SeasonChange) -> None:
    season, deadline = change.season, change.now + change.season.plan.days * DAY
    if not season.live:
        return
    change.season = replace(change.season, deadline=deadline, problem=None)
    where = f"at {count(len(season.current_tables), 'table')}"
    if season.is_final(season.round):
        (final,) = season.current_tables
        names = listed(bold(season.entrant(number).name) for number in final.entrants)
        where = f"between {names}, in <#{final.channel_id}>"
    change.announce(f"{round_name(season, season.round)} has begun, {where}.")


def extend(change: SeasonChange, days: int, by: NamedPerson) -> None:
    season = change.season
    if season.stage != "playing" or season.deadline is None:
        raise Refused("No round is being played just now.")
    deadline = max(season.deadline, change.now) + days * DAY
    change.season = replace(change.season, deadline=deadline, extra_days=season.extra_days + days)
    change.announce(
        f"{bold(by.name)} extended {round_name(season, season.round)} to <t:{deadline}:f>."
    )
    # A moderator who is losing must not be able to put the result off for ever.
    if by.user_id and entries.contends(season, by.user_id):
        if season.own_extension + days > season.plan.days:
            entries.recuse(change, by.user_id)
        else:
            change.season = replace(change.season, own_extension=season.own_extension + days)


def move(change: SeasonChange, channel_id: int, by: NamedPerson) -> None:
    """Post the season in another channel from now on. Open tables stay where they are."""
    if change.season.channel_id == channel_id:
        raise Refused("That season is here already.")
    change.season = replace(
        change.season, channel_id=channel_id, message_id=None, nonce=new_nonce()
    )
    change.announce(f"{bold(by.name)} moved the season here.")


def cancel(change: SeasonChange, by: NamedPerson) -> None:
    if not change.season.live:
        raise Refused("That season is over.")
    games = " Its games go on, and earn no points." if change.season.round else ""
    change.season = replace(
        change.season, stage="cancelled", ended_at=change.now, deadline=None, problem=None
    )
    change.announce(f"{bold(by.name)} cancelled the season.{games}")


def how_it_ended(season: Season) -> str:
    """Why a finished season's champion is the champion, and why it ended early if it did."""
    winner, plan, sentences = scoring.champion(season), season.plan, []
    if season.round < plan.rounds + plan.final:
        sentences.append(
            f"The season ended after round {season.round}, "
            "as too few entrants were left for a table."
        )
    if winner is None:
        return " ".join([*sentences, "Nobody is left who could win it."])
    rows = scoring.by_merit(season)
    own = next(row for row in rows if row.entrant == winner)
    level = sum(row.final_place == own.final_place for row in rows) > 1
    if recused := [
        bold(row.entrant.name) for row in rows[: rows.index(own)] if row.entrant.recused
    ]:
        sentences.append(
            f"They are the highest of those who could win, as {listed(recused)} gave up the "
            "chance, to moderate."
        )
    elif own != rows[0]:
        sentences.append("They are the highest of those who saw the season through.")
    elif own.final_place is None:
        sentences.append("They lead the standings.")
    elif level:
        sentences.append("First place in the final was shared, so the earlier rounds decide.")
    else:
        sentences.append("They won the final, which decides the season whatever the points.")
    return " ".join(reversed(sentences))


def _finish(change: SeasonChange) -> None:
    change.season = replace(
        change.season, stage="finished", ended_at=change.now, deadline=None, problem=None
    )
    announce_champion(change)


def announce_champion(change: SeasonChange) -> None:
    if winner := scoring.champion(change.season):
        praise = f" Well played, <@{winner.user_id}>." if winner.user_id else ""
        change.announce(
            f"🏆 {bold(winner.name)} is the champion! {how_it_ended(change.season)}{praise}"
        )
    else:
        change.announce(f"the season is over. {how_it_ended(change.season)}")
