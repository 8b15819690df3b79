"""A season's one message: the sign-up, and then the standings."""

from collections.abc import Iterator, Mapping
from enum import StrEnum

from bot.game import AnyGame
from bot.messages.controls import Button, Prompt
from bot.messages.custom_ids import NO_TABLE, write_custom_id
from bot.messages.text import bold, clip, plain
from bot.seasons import scoring
from bot.seasons.rounds import how_it_ended, round_name
from bot.seasons.scoring import MOST_POINTS, Standing
from bot.store.seasons import Season
from bot.tables import table_options
from bot.tables.lobbies import formats
from bot.tables.table_options import BUNDLED, EDITION
from engine.core.chance import fingerprint
from engine.core.phrases import Language
from engine.core.words import count, listed
from renders.picture import Picture
from renders.season import Mark, Row, draw_season

_NAMES_ROOM = 700  # characters
_LEADERS = 5
_MOST_LINKS = 25
_RULES = (
    f"-# First place earns {MOST_POINTS} points and last none, evenly between. "
    "Ties go by outright wins, then by the strength of the opposition, then by lot."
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


def message(season: Season, game: AnyGame) -> Prompt:
    title = f"## {plain(season.name)}"
    if season.stage == "sign-up":
        buttons = (
            SeasonButton.SIGN_UP.button("Sign up", season),
            SeasonButton.WITHDRAW.button("Withdraw", season),
        )
        return Prompt("\n".join([title, *_sign_up_lines(season, game)]), (buttons,))
    if not season.round:
        return Prompt(f"{title}\nThis season was cancelled.")
    buttons = (
        SeasonButton.MY_SEASON.button("My season", season),
        SeasonButton.EXPORT.button("Results (CSV)", season),
    )
    return Prompt("\n".join([title, *_standings_lines(season, game)]), (buttons,))


def picture(season: Season, game: AnyGame) -> Picture:
    winner, rows, finalists = scoring.champion(season), [], _finalists(season)
    for row in scoring.standings(season):
        entrant = row.entrant
        mark: Mark = "finalist" if entrant.number in finalists else None
        mark = "out" if entrant.withdrawn else "recused" if entrant.recused else mark
        mark = "champion" if entrant == winner else mark
        rows.append(Row(entrant.name, scoring.shown(row.points), row.wins, mark, row.final_place))
    return draw_season(season.say, season.name, f"{game.title} · {_stage(season)}", rows)


def standing_text(row: Standing) -> str:
    entrant = row.entrant
    final = f"place {row.final_place} in the final; " if row.final_place else ""
    out = ", withdrawn" if entrant.withdrawn else ", moderating" if entrant.recused else ""
    return f"{final}{scoring.shown(row.points)} points, {count(row.wins, 'win')}{out}"


def _sign_up_lines(season: Season, game: AnyGame) -> Iterator[str]:
    plan = season.plan
    final = f", and then a final for the top {plan.table_size}" if plan.final else ""
    course = f"{count(plan.rounds, 'round')} at tables of about {plan.table_size}{final}"
    yield f"A season of **{game.title}**: {course}."
    yield f"Each round has up to {count(plan.days, 'day')}, and opens by itself."
    yield from _format_lines(season.say, game, {**table_options.defaults(game), **plan.options})
    names: list[str] = []
    for entrant in season.entrants:
        if len(", ".join([*names, name := plain(clip(entrant.name, 20))])) >= _NAMES_ROOM:
            names.append(f"{len(season.entrants) - len(names)} more")
            break
        names.append(name)
    yield f"\n**Entrants ({len(season.entrants)}):** {listed(names or ['nobody yet'])}\n"
    yield _RULES
    yield _seed_line(season)


def _format_lines(say: Language, game: AnyGame, options: Mapping[str, str]) -> Iterator[str]:
    yield f"**Format:** {say(formats.nearest(game, options).label)}"
    changes = [f"{setting.key} {value}" for setting, value in formats.changes(game, options)]
    if options.get(EDITION, BUNDLED) != BUNDLED:
        changes.append(f"{EDITION} {options[EDITION]}")
    if changes:
        yield f"**Options:** {plain(', '.join(changes))}"


def _standings_lines(season: Season, game: AnyGame) -> Iterator[str]:
    stage = f"**{game.title}**, {_stage(season)}"
    ends = None if season.problem else season.deadline
    yield f"{stage}, which ends <t:{ends}:R> at the soonest." if ends else f"{stage}."
    if ends:
        yield "-# A table's time stands still for pauses, absences and its players' quiet hours."
    if season.problem:
        yield f"⚠️ {season.problem}"
    if winner := scoring.champion(season):
        yield f"🏆 {bold(winner.name)} is the champion. {how_it_ended(season)}"
    elif season.stage == "finished":
        yield how_it_ended(season)
    for place, row in enumerate(scoring.standings(season)[:_LEADERS], 1):
        if row.played:
            yield f"{place}. {bold(row.entrant.name)}: {standing_text(row)}"
    playing = [one for one in season.current_tables if one.channel_id and one.places is None]
    if playing and season.live:
        links = [f"<#{table.channel_id}>" for table in playing[:_MOST_LINKS]]
        others = [f"{len(playing) - _MOST_LINKS} more"] if playing[_MOST_LINKS:] else []
        yield f"\n**Still playing:** {listed([*links, *others])}"
    yield _RULES
    yield _seed_line(season)


def _seed_line(season: Season) -> str:
    if season.live:
        hashed = fingerprint(season.seed)
        return f"-# The draws come from a seed that is shown at the end. SHA-256 `{hashed}`"
    return f"-# The draws' seed was `{season.seed}`, and its salt `{season.salt}`."


def _stage(season: Season) -> str:
    if not season.live:
        return "final standings" if season.stage == "finished" else "cancelled"
    of = "" if season.is_final(season.round) else f" of {season.plan.rounds}"
    return round_name(season, season.round) + of


def _finalists(season: Season) -> set[int]:
    finals = (table for table in season.tables if season.is_final(table.round))
    return {number for table in finals for number in table.entrants}
