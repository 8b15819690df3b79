"""A result in words."""

from collections.abc import Mapping

from bot.game import AnyGame
from bot.messages.text import bold
from bot.store import Placing, Result, Status, Table
from engine.core.phrases import ENGLISH
from engine.core.standings import Finish
from engine.core.words import listed

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NO_SCORE: Mapping[Finish, str] = {
    "out": "bankrupt",
    "absent": "absent at the end",
    "left": "left the game",
    "replaced": "was replaced",
    "recused": "gave up their place to moderate",
}


def outcome(table: Table) -> str:
    """How a game ended, in a few words that follow its name."""
    if winners := table.result.winners if table.result else []:
        return f"won by {_names(winners)}"
    if table.status is Status.STOPPED:
        return "stopped"
    return "finished with no winner" if table.result else "finished"


def announcement(game: AnyGame, result: Result) -> list[str]:
    """Who has won, and then the standings."""
    winners, headline = result.winners, "Nobody wins this game."
    if winners:
        wins = "wins" if len(winners) == 1 else "share the win"
        headline = f"🏆 {_names(winners)} {wins}!"
    return [headline, *standings_lines(game, result)]


def standings_lines(game: AnyGame, result: Result) -> list[str]:
    """A line for each player, the best first, and whatever else a reader must know."""
    lines = [_line(game, row, is_decided=bool(result.winners)) for row in result.placings]
    if result.agreed:
        lines.append("-# The game was finished early, by agreement.")
    if result.is_corrected:
        lines.append("-# A moderator has corrected these places.")
    if result.stopped:
        lines.append("-# A stopped game is a tie for all who were still playing, and is not rated.")
        if lost := [row for row in result.placings if row.counts]:
            lines.append(f"-# It counts only for {_names(lost)}, who gave up their place.")
    elif result.unrated == "short":
        lines.append("-# The players did not play a full round, so this game is not rated.")
    elif result.unrated is None and (spared := _spared(result)):
        lines.append(f"-# This game is not rated for {_names(spared)}, as a moderator stepped in.")
    return lines


def _line(game: AnyGame, row: Placing, *, is_decided: bool) -> str:
    has_medal = is_decided and (row.won or row.status == "finished")
    mark = _MEDALS.get(row.place, "▫️") if has_medal else "▫️"
    score = _NO_SCORE[row.status] if row.score is None else ENGLISH(game.scoring.format(row.score))
    return f"{mark} {row.place}. {bold(row.name)} · {score}"


def _spared(result: Result) -> list[Placing]:
    return [row for row in result.placings if row.is_person and not row.counts]


def _names(placings: list[Placing]) -> str:
    return listed(bold(row.name) for row in placings)
