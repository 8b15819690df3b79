"""People's records in a season's finished games, with any corrections, for `/stats`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import fmean

from bot.store import Result
from bot.store.seasons import Season


@dataclass(frozen=True, slots=True)
class SeasonRecord:
    user_id: int
    played: int
    won: int
    best: int
    mean_place: float


def corrected(season: Season, table_id: int, result: Result) -> Result:
    """With the place that the season gives that person at that table."""
    entrant = season.entry_of(result.user_id) if result.user_id else None
    table = next((one for one in season.tables if one.table_id == table_id), None)
    if not (entrant and table and table.places and entrant.number in table.entrants):
        return result
    place = table.places[table.entrants.index(entrant.number)]
    return result if place == result.place else replace(result, place=place, won=place == 1)


def ranked_records(season: Season, results: Iterable[tuple[int, Result]]) -> list[SeasonRecord]:
    """By wins, and then by mean place. Each result comes with its table's id."""
    by_user: defaultdict[int, list[Result]] = defaultdict(list)
    for table_id, result in results:
        if result.user_id:
            by_user[result.user_id].append(corrected(season, table_id, result))
    records = (
        SeasonRecord(
            user_id,
            played=len(own),
            won=sum(one.won for one in own),
            best=max((one.score for one in own if one.score is not None), default=0),
            mean_place=fmean(one.place for one in own),
        )
        for user_id, own in by_user.items()
    )
    return sorted(records, key=lambda one: (-one.won, one.mean_place, one.user_id))
