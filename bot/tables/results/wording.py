"""A result in words."""

from collections.abc import Iterator, Mapping

from bot.game import AnyGame
from bot.messages.text import bold
from bot.store import Placing, Result, Status, Table
from engine.core.phrases import Language, Phrase, Text, listed, phrase, plural
from engine.core.standings import Finish

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_NO_SCORE: Mapping[Finish, Phrase] = {
    "out": phrase("bankrupt", context="in place of a player's score"),
    "absent": phrase("absent at the end", context="in place of a player's score"),
    "left": phrase("left the game", context="in place of a player's score"),
    "replaced": phrase("was replaced", context="in place of a player's score"),
    "recused": phrase("gave up their place to moderate", context="in place of a player's score"),
}


def outcome(table: Table) -> Phrase:
    """How a game ended, as a label beside its name."""
    if winners := table.result.winners if table.result else []:
        return phrase("won by {winners}", winners=_names(winners), context="how a game ended")
    if table.status is Status.STOPPED:
        return phrase("stopped", context="how a game ended")
    if table.result:
        return phrase("finished with no winner", context="how a game ended")
    return phrase("finished", context="how a game ended")


def announcement(say: Language, game: AnyGame, result: Result) -> list[str]:
    """Who has won, and then the standings."""
    headline, winners = phrase("Nobody wins this game."), result.winners
    if winners:
        headline = plural(
            "🏆 {winners} wins!",
            "🏆 {winners} share the win!",
            len(winners),
            winners=_names(winners),
        )
    return [say(headline), *standings_lines(say, game, result)]


def standings_lines(say: Language, game: AnyGame, result: Result) -> list[str]:
    """A line for each player, the best first, and whatever else a reader must know."""
    lines = [_line(say, game, row, is_decided=bool(result.winners)) for row in result.placings]
    return [*lines, *map(say, _small_print(result))]


def _line(say: Language, game: AnyGame, row: Placing, *, is_decided: bool) -> str:
    has_medal = is_decided and (row.won or row.status == "finished")
    mark = _MEDALS.get(row.place, "▫️") if has_medal else "▫️"
    score = _NO_SCORE[row.status] if row.score is None else game.scoring.format(row.score)
    return f"{mark} {row.place}. {bold(row.name)} · {say(score)}"


def _small_print(result: Result) -> Iterator[Phrase]:
    if result.agreed:
        yield phrase("-# The game was finished early, by agreement.")
    if result.is_corrected:
        yield phrase("-# A moderator has corrected these places.")
    if result.stopped:
        yield phrase("-# A stopped game is a tie for all who were still playing, and is not rated.")
        if lost := [row for row in result.placings if row.counts]:
            yield plural(
                "-# It counts only for {players}, who gave up their place.",
                "-# It counts only for {players}, who gave up their places.",
                len(lost),
                players=_names(lost),
            )
    elif result.unrated == "short":
        yield phrase("-# The players did not play a full round, so this game is not rated.")
    elif result.unrated is None and (spared := _spared(result)):
        yield phrase(
            "-# This game is not rated for {players}, as a moderator stepped in.",
            players=_names(spared),
        )


def _spared(result: Result) -> list[Placing]:
    return [row for row in result.placings if row.is_person and not row.counts]


def _names(placings: list[Placing]) -> Text:
    return listed(bold(row.name) for row in placings)
