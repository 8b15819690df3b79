"""A season's one message: the sign-up, and then the standings."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from fractions import Fraction
from itertools import accumulate

from bot.game import AnyGame
from bot.messages.controls import Button, Prompt
from bot.messages.custom_ids import NO_TABLE, write_custom_id
from bot.messages.text import bold, clip, first_few, paragraphs, plain
from bot.seasons import scoring
from bot.seasons.rounds import how_it_ended
from bot.seasons.scoring import MOST_POINTS, Standing
from bot.store.seasons import Season
from bot.tables import table_options
from bot.tables.lobbies import formats
from bot.tables.table_options import BUNDLED, EDITION
from engine.core.chance import fingerprint
from engine.core.phrases import (
    Language,
    Phrase,
    Template,
    Text,
    joined,
    lines,
    listed,
    phrase,
    plural,
    sentences,
)
from renders.picture import Picture
from renders.season import Mark, Row, draw_season

_NAMES_ROOM = 700  # characters
_LEADERS = 5
_MOST_LINKS = 25
_WITH_NO_FINAL = Template(
    "A season of **{game}**: {count} round at tables of about {size}.",
    "A season of **{game}**: {count} rounds at tables of about {size}.",
)
_WITH_A_FINAL = Template(
    "A season of **{game}**: {count} round at tables of about {size}, "
    "and then a final for the top {size}.",
    "A season of **{game}**: {count} rounds at tables of about {size}, "
    "and then a final for the top {size}.",
)
_RULES = phrase(
    "-# First place earns {most} points and last none, evenly between. "
    "Ties go by outright wins, then by the strength of the opposition, then by lot.",
    most=MOST_POINTS,
)


class SeasonButton(StrEnum):
    """The routes of a season's buttons. Posted messages carry these names, so keep them."""

    SIGN_UP = "season.sign-up"
    WITHDRAW = "season.withdraw-ask"
    MY_SEASON = "season.mine"
    EXPORT = "season.export"

    def button(self, label: str, season: Season) -> Button:
        custom_id = write_custom_id(self.value, NO_TABLE, [season.id])
        return Button(label, custom_id, "success" if self is SeasonButton.SIGN_UP else "secondary")


def message(say: Language, season: Season, game: AnyGame) -> Prompt:
    title = f"## {plain(season.name)}"
    if season.stage == "sign-up":
        buttons = (
            SeasonButton.SIGN_UP.button(say("Sign up"), season),
            SeasonButton.WITHDRAW.button(say("Withdraw", context="from a season"), season),
        )
        text = paragraphs(
            say(lines(title, *_plan_lines(season, game))),
            say(_entrants_line(say, season)),
            say(lines(_RULES, _seed_line(season))),
        )
        return Prompt(text, (buttons,))
    if not season.round:
        return Prompt(say(lines(title, phrase("This season was cancelled."))))
    buttons = (
        SeasonButton.MY_SEASON.button(say("My season"), season),
        SeasonButton.EXPORT.button(say("Results (CSV)"), season),
    )
    return Prompt(say(lines(title, *_standings_lines(say, season, game))), (buttons,))


def pictures(say: Language, season: Season, game: AnyGame) -> list[Picture]:
    """The standings, once there has been a draw."""
    if not season.round:
        return []
    winner, rows, finalists = scoring.champion(season), [], _finalists(season)
    for row in scoring.standings(season):
        entrant, points = row.entrant, say(scoring.shown(row.points))
        mark: Mark = "finalist" if entrant.number in finalists else None
        mark = "out" if entrant.withdrawn else "recused" if entrant.recused else mark
        mark = "champion" if entrant == winner else mark
        rows.append(Row(entrant.name, points, row.wins, mark, row.final_place))
    return [draw_season(say, season.name, f"{game.title} · {say(_stage(season))}", rows)]


def _points(score: Fraction) -> Text:
    shown = scoring.shown(score)
    # Catalogues have forms for whole numbers only, so a fraction takes the form for two.
    count = int(shown.value) if shown.value % 1 == 0 else 2
    return plural("{points} point", "{points} points", count, points=shown)


def standing_text(row: Standing) -> Text:
    figures: list[Text] = [
        _points(row.points),
        plural("{count} win", "{count} wins", row.wins),
    ]
    if row.entrant.withdrawn:
        figures.append(phrase("withdrawn", context="beside an entrant of a season"))
    elif row.entrant.recused:
        figures.append(phrase("moderating", context="beside an entrant of a season"))
    final = phrase("place {place} in the final", place=row.final_place) if row.final_place else None
    return joined("; ", [final, joined(", ", figures)])


def _plan_lines(season: Season, game: AnyGame) -> Iterator[Text]:
    plan = season.plan
    course = _WITH_A_FINAL if plan.final else _WITH_NO_FINAL
    yield course(game=game.title, count=plan.rounds, size=plan.table_size)
    yield plural(
        "Each round has up to {count} day, and opens by itself.",
        "Each round has up to {count} days, and opens by itself.",
        plan.days,
    )
    yield from _format_lines(game, {**table_options.defaults(game), **plan.options})


def _format_lines(game: AnyGame, options: Mapping[str, str]) -> Iterator[Text]:
    yield phrase("**Format:** {format}", format=formats.nearest(game, options).label)
    changes = [(one.label, one.name_of(value)) for one, value in formats.changes(game, options)]
    if options.get(EDITION, BUNDLED) != BUNDLED:
        changes.append((phrase("Edition"), plain(options[EDITION])))
    if changes:
        each = (phrase("{label}: {value}", label=label, value=value) for label, value in changes)
        yield phrase("**Options:** {options}", options=joined(" · ", each))


def _entrants_line(say: Language, season: Season) -> Text:
    names = [plain(clip(entrant.name, 20)) for entrant in season.entrants]
    ends = accumulate(len(f"{name}, ") for name in names)
    shown = first_few(say, names, sum(end <= _NAMES_ROOM for end in ends))
    return phrase(
        "**Entrants ({number}):** {players}",
        number=len(names),
        players=listed(shown) if names else phrase("nobody yet"),
    )


def _standings_lines(say: Language, season: Season, game: AnyGame) -> Iterator[Text]:
    stage = joined(", ", [f"**{game.title}**", _stage(season)])
    if season.deadline and not season.problem:
        ends = phrase("It ends {when} at the soonest.", when=f"<t:{season.deadline}:R>")
        yield joined(". ", [stage, ends])
        yield phrase(
            "-# A table's time stands still for pauses, absences and its players' quiet hours."
        )
    else:
        yield stage
    if season.problem:
        yield sentences("⚠️", season.problem)
    if winner := scoring.champion(season):
        crowned = phrase("🏆 {player} is the champion.", player=bold(winner.name))
        yield sentences(crowned, how_it_ended(season))
    elif season.stage == "finished":
        yield how_it_ended(season)
    for place, row in enumerate(scoring.standings(season)[:_LEADERS], 1):
        if row.played:
            leader = f"{place}. {bold(row.entrant.name)}"
            yield phrase("{label}: {value}", label=leader, value=standing_text(row))
    playing = [one for one in season.current_tables if one.channel_id and one.places is None]
    if playing and season.live:
        links = first_few(say, [f"<#{table.channel_id}>" for table in playing], _MOST_LINKS)
        yield "\n" + say("**Still playing:** {tables}", tables=listed(links))
    yield _RULES
    yield _seed_line(season)


def _seed_line(season: Season) -> Phrase:
    if season.live:
        return phrase(
            "-# The draws come from a seed that is shown at the end. SHA-256 `{hash}`",
            hash=fingerprint(season.seed),
        )
    return phrase(
        "-# The draws' seed was `{seed}`, and its salt `{salt}`.",
        seed=season.seed,
        salt=season.salt,
    )


def _stage(season: Season) -> Phrase:
    if season.stage == "finished":
        return phrase("final standings", context="stage of a season")
    if season.stage == "cancelled":
        return phrase("cancelled", context="stage of a season")
    if season.is_final(season.round):
        return phrase("the final", context="stage of a season")
    return phrase("round {round} of {rounds}", round=season.round, rounds=season.plan.rounds)


def _finalists(season: Season) -> set[int]:
    finals = (table for table in season.tables if season.is_final(table.round))
    return {number for table in finals for number in table.entrants}
