"""A season's results as a workbook, and as CSV."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import TypeAlias

import xlsxwriter

from bot.messages.controls import Download
from bot.seasons import scoring
from bot.store.seasons import Season, SeasonTable
from engine.core.phrases import ENGLISH, Language

Row: TypeAlias = Sequence[float | str]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def results_files(season: Season, say: Language) -> list[Download]:
    """The workbook is for its reader. The CSV is always in English, since programs read it."""
    return [
        Download(f"season-{season.id}.xlsx", _workbook(_rows(season, say))),
        Download(f"season-{season.id}.csv", _csv(_rows(season, ENGLISH))),
    ]


def _rows(season: Season, say: Language) -> list[Row]:
    return [list(_headings(season, say)), *_entrants(season, say)]


def _workbook(rows: Sequence[Row]) -> bytes:
    """Text is stored as text, so it is never taken for a formula, a link or a number."""
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 2)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                if not isinstance(cell, str):
                    sheet.write_number(down, across, cell)
                elif cell:
                    sheet.write_string(down, across, _not_markup(cell))
        sheet.autofit()
    return file.getvalue()


def _not_markup(text: str) -> str:
    """XlsxWriter takes text between these tags for its own XML, and does not escape it."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _csv(rows: Sequence[Row]) -> bytes:
    """The byte order mark tells Excel that the names are UTF-8."""
    text = io.StringIO()
    # A name may hold a semicolon, which some spreadsheets take for the end of a cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _headings(season: Season, say: Language) -> Iterator[str]:
    yield say("Rank", context="column of a season's results")
    yield say("Name", context="column of a season's results")
    yield say("Mention", context="column of a season's results")
    yield say("Points", context="column of a season's results")
    yield say("Wins", context="column of a season's results")
    # Translators: a tie-break, by the points of the opponents met.
    yield say("Opposition", context="column of a season's results")
    yield say("Withdrawn", context="column of a season's results")
    for number in range(1, season.round + 1):
        if season.is_final(number):
            yield say("Final table", context="column of a season's results")
            yield say("Final place", context="column of a season's results")
            yield say("Final points", context="column of a season's results")
        else:
            yield say("Round {number} table", number=number)
            yield say("Round {number} place", number=number)
            yield say("Round {number} points", number=number)


def _entrants(season: Season, say: Language) -> Iterator[Row]:
    rounds = range(1, season.round + 1)
    drawn = {(table.round, number): table for table in season.tables for number in table.entrants}
    for rank, row in enumerate(scoring.standings(season), 1):
        entrant = row.entrant
        # A bare id would be rounded, as a number with too many digits.
        mention = f"<@{entrant.user_id}>" if entrant.user_id else ""
        figures = (round(float(row.points), 2), row.wins, round(float(row.opposition), 2))
        tables = (drawn.get((round_, entrant.number)) for round_ in rounds)
        results = (cell for table in tables for cell in _result(season, entrant.number, table))
        withdrawn = say("yes") if entrant.withdrawn else ""
        yield [rank, entrant.name, mention, *figures, withdrawn, *results]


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
