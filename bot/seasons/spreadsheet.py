"""A season's results as CSV."""

import csv
import io
from collections.abc import Iterator

from bot.messages.controls import Download
from bot.seasons import scoring
from bot.store.seasons import Season, SeasonTable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def results_file(season: Season) -> Download:
    """A row for each entrant. The byte order mark tells Excel that the names are UTF-8."""
    rounds = range(1, season.round + 1)
    titles = ["Final" if season.is_final(round_) else f"Round {round_}" for round_ in rounds]
    text = io.StringIO()
    # A name may hold a semicolon, which some spreadsheets take for the end of a cell.
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(
        ["Rank", "Name", "Mention", "Points", "Wins", "Opposition", "Withdrawn"]
        + [f"{title} {column}" for title in titles for column in ("table", "place", "points")]
    )
    drawn = {(table.round, number): table for table in season.tables for number in table.entrants}
    for rank, row in enumerate(scoring.standings(season), 1):
        entrant = row.entrant
        # A bare id would be rounded, as a number with too many digits.
        mention = f"<@{entrant.user_id}>" if entrant.user_id else ""
        figures = (round(float(row.points), 2), row.wins, round(float(row.opposition), 2))
        tables = (drawn.get((round_, entrant.number)) for round_ in rounds)
        results = (cell for table in tables for cell in _result(season, entrant.number, table))
        withdrawn = "yes" if entrant.withdrawn else ""
        sheet.writerow([rank, _inert(entrant.name), mention, *figures, withdrawn, *results])
    return Download(f"season-{season.id}.csv", text.getvalue().encode("utf-8-sig"))


def _result(season: Season, number: int, table: SeasonTable | None) -> Iterator[float | str]:
    yield table.number if table else ""
    if table and table.places:
        index = table.entrants.index(number)
        yield table.places[index]
        final = season.is_final(table.round)
        yield "" if final else round(float(scoring.points(table.places)[index]), 2)
    else:
        yield from ("", "")


def _inert(text: str) -> str:
    """
    >>> _inert("=1+1"), _inert("Ann")
    ("'=1+1", 'Ann')
    """
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
