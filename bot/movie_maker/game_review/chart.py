"""The review's first section: the chart of the chances, and its turning points."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase

from pydantic import JsonValue, TypeAdapter

from bot.game import Words
from bot.game.review import Section
from bot.messages.text import clip
from bot.movie_maker.awards_night import credit, is_won_by_play
from bot.movie_maker.game_review.estimates import ReviewedGame, caveats, name, percent, told
from bot.movie_maker.game_review.turning_points import TurningPoint, stretches, turning_points
from engine.core import Seat
from engine.core.phrases import Text, phrase, sentences
from engine.movie_maker import View
from engine.movie_maker.analysis import SURE, Analysis
from engine.movie_maker.state import Film, Over
from renders.movie_maker.odds import Marker, OddsChart, draw_odds
from renders.movie_maker.props import credits_for, title_of
from renders.picture import Picture
from renders.results import verdict

_LONGEST_NAME = 16  # characters, in the picture's sentences
_RICHEST = phrase("richest", context="in place of a chance, at the end of a game")
_CHARTS = TypeAdapter(OddsChart)


def section(game: ReviewedGame) -> Section:
    view, words = game.table.view, game.table.words
    points = turning_points(view, game.analysis)
    lines = [
        sentences(f"**{letter}.**", told(game, point.sentence), _swing(point, partial(name, game)))
        for letter, point in zip(ascii_uppercase, points, strict=False)
    ]
    small_print = [*_how_it_ended(view, words), *caveats(game)]
    chart = odds_chart(view, words, game.analysis, small_print)
    return Section(
        phrase("Turning points"),
        lines or [phrase("No roll or choice moved the chances far.")],
        small_print,
        _CHARTS.dump_python(chart, mode="json"),
    )


def draw(words: Words, request: JsonValue) -> Picture:
    return draw_odds(words.say, _CHARTS.validate_python(request))


def odds_chart(
    view: View, words: Words, analysis: Analysis, small_print: Sequence[Text]
) -> OddsChart:
    edition, printed = view.edition, credits_for(words.say, words.names)
    short = [clip(name, _LONGEST_NAME) for name in printed]
    spoken = partial(credit, words, words.names, str)

    def title(film: Film) -> Text:
        return phrase("“{text}”", text=title_of(words.say, edition, film, words.written))

    rows, points = [one.after for one in stretches(analysis)], turning_points(view, analysis)
    markers = [
        Marker(
            point.roll,
            words.say(point.sentence.told(short.__getitem__, title)),
            point.seat,
            words.say(percent(point.before)),
            words.say(_RICHEST if point.after is None else percent(point.after)),
        )
        for point in points
    ]
    # A long text is cut short, so the turning points come last: the message has them too.
    alt: list[Text] = [
        phrase("A chart of each producer's estimated chance of winning, roll by roll."),
        *([words.say(verdict(words.standings, words.names))] if words.standings else []),
        *(
            _range_of(words.names[seat], [row[seat] for row in rows])
            for seat in range(len(printed))
        ),
        *(
            sentences(
                phrase("Roll {number}:", number=one.roll),
                one.sentence.told(spoken, title),
                _swing(one, spoken),
            )
            for one in points
        ),
    ]
    return OddsChart(
        words.say(verdict(words.standings, printed)) if words.standings else "",
        printed,
        [[round(chance / SURE, 3) for chance in row] for row in rows],
        markers,
        [*map(words.say, small_print)],
        words.say(sentences(*alt)),
    )


def _swing(point: TurningPoint, name_of: Callable[[Seat], str]) -> Text:
    player, before = name_of(point.seat), percent(point.before)
    if point.after is None:
        return phrase(
            "{player} ended richest, from a chance of {before}.", player=player, before=before
        )
    after = percent(point.after)
    if point.after > point.before:
        return phrase(
            "{player}'s chance rose from {before} to {after}.",
            player=player,
            before=before,
            after=after,
        )
    return phrase(
        "{player}'s chance fell from {before} to {after}.",
        player=player,
        before=before,
        after=after,
    )


def _range_of(player: str, chances: Sequence[int]) -> Text:
    """The last chance is left out, since it is as a rule the result."""
    in_play = chances[:-1] or chances
    peak, halfway = percent(max(in_play)), percent(in_play[len(in_play) // 2])
    return phrase(
        "{player} had {halfway} at halfway, and {peak} at best.",
        player=player,
        halfway=halfway,
        peak=peak,
    )


def _how_it_ended(view: View, words: Words) -> list[Text]:
    """Why the chart may not end where the result does."""
    if not isinstance(view.position.question, Over):
        return [phrase("The game was ended early, so the chart stops where play did.")]
    if words.standings and not is_won_by_play(view, words):
        return [phrase("The chart follows the play. An absence or a moderator changed the result.")]
    return []
