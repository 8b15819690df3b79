"""A season's course: its start, each draw, the final and the end."""

from collections.abc import Sequence
from dataclasses import replace

from bot.clock import DAY
from bot.messages.text import bold
from bot.seasons import draw, entries, scoring
from bot.seasons.change import SeasonChange
from bot.store import NamedPerson
from bot.store.posts import new_nonce
from bot.store.seasons import Entrant, Season, SeasonTable
from engine.core import Chance, Refused
from engine.core.phrases import Phrase, Template, Text, listed, phrase, plural, sentences

_EXTENDED_ROUND = Template("{moderator} extended round {round} to {time}.")
_EXTENDED_FINAL = Template("{moderator} extended the final to {time}.")


def start(change: SeasonChange, salt: str, allowed: Sequence[int]) -> None:
    """The salt is mixed into the seed, so nobody should have known it when sign-up opened."""
    season = change.season
    if season.stage != "sign-up":
        raise Refused("{season} is past its sign-up.", season=bold(season.name))
    if len(season.entrants) < allowed[0]:
        raise Refused(
            "It takes {fewest} entrants, and has {joined} so far.",
            fewest=allowed[0],
            joined=len(season.entrants),
        )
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
    if season.is_final(season.round):
        (final,) = season.current_tables
        # Translators: a season's announcements follow its name and a colon.
        begun = phrase(
            "the final has begun, between {players}, in {channel}.",
            players=listed(bold(season.entrant(number).name) for number in final.entrants),
            channel=f"<#{final.channel_id}>",
        )
    else:
        begun = plural(
            "round {round} has begun, at {count} table.",
            "round {round} has begun, at {count} tables.",
            len(season.current_tables),
            round=season.round,
        )
    change.announce(begun)


def extend(change: SeasonChange, days: int, by: NamedPerson) -> None:
    season = change.season
    if season.stage != "playing" or season.deadline is None:
        raise Refused("No round is being played just now.")
    deadline = max(season.deadline, change.now) + days * DAY
    change.season = replace(change.season, deadline=deadline, extra_days=season.extra_days + days)
    extended = _EXTENDED_FINAL if season.is_final(season.round) else _EXTENDED_ROUND
    change.announce(extended(moderator=bold(by.name), round=season.round, time=f"<t:{deadline}:f>"))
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
    change.announce(phrase("{moderator} moved the season here.", moderator=bold(by.name)))


def cancel(change: SeasonChange, by: NamedPerson) -> None:
    if not change.season.live:
        raise Refused("That season is over.")
    games = phrase("Its games go on, and earn no points.") if change.season.round else None
    change.season = replace(
        change.season, stage="cancelled", ended_at=change.now, deadline=None, problem=None
    )
    cancelled = phrase("{moderator} cancelled the season.", moderator=bold(by.name))
    change.announce(sentences(cancelled, games))


def how_it_ended(season: Season) -> Text:
    """Why a finished season's champion is the champion, and why it ended early if it did."""
    early = None
    if season.round < season.plan.rounds + season.plan.final:
        early = phrase(
            "The season ended after round {round}, as too few entrants were left for a table.",
            round=season.round,
        )
    if winner := scoring.champion(season):
        return sentences(_why_champion(season, winner), early)
    return sentences(early, phrase("Nobody is left who could win it."))


def _why_champion(season: Season, winner: Entrant) -> Phrase:
    rows, name = scoring.by_merit(season), bold(winner.name)
    own = next(row for row in rows if row.entrant == winner)
    if recused := [row.entrant.name for row in rows[: rows.index(own)] if row.entrant.recused]:
        return plural(
            "{champion} is the highest of those who could win, "
            "as {moderators} gave up the chance, to moderate.",
            "{champion} is the highest of those who could win, "
            "as {moderators} gave up the chance, to moderate.",
            len(recused),
            champion=name,
            moderators=listed(map(bold, recused)),
        )
    if own != rows[0]:
        return phrase(
            "{champion} is the highest of those who saw the season through.", champion=name
        )
    if own.final_place is None:
        return phrase("{champion} leads the standings.", champion=name)
    if sum(row.final_place == own.final_place for row in rows) > 1:
        return phrase("First place in the final was shared, so the earlier rounds decide.")
    return phrase(
        "{champion} won the final, which decides the season whatever the points.", champion=name
    )


def _finish(change: SeasonChange) -> None:
    change.season = replace(
        change.season, stage="finished", ended_at=change.now, deadline=None, problem=None
    )
    announce_champion(change)


def announce_champion(change: SeasonChange) -> None:
    ending = how_it_ended(change.season)
    if winner := scoring.champion(change.season):
        crowned = phrase("🏆 {player} is the champion!", player=bold(winner.name))
        praise = phrase("Well played, {player}.", player=f"<@{winner.user_id}>")
        change.announce(sentences(crowned, ending, praise if winner.user_id else None))
    else:
        change.announce(sentences(phrase("the season is over."), ending))
