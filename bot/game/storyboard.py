"""Choosing the frames of a game's replay."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.game.definition import AnyGame
from bot.game.pictures import PictureSpec
from bot.game.view import Words
from engine.core import Chance, Refused
from engine.core.export import AnyRecord, AnyRules
from engine.core.phrases import Text, listed, phrase
from renders.animation import Frame
from renders.lettering import printable_names
from renders.picture import Picture

MOST_FRAMES = 50
_LONGEST = 30  # seconds, before the last frame
_LAST_FRAME = 5  # seconds
_THE_END = phrase("The end")


@dataclass(frozen=True, slots=True)
class PlannedFrame:
    spec: PictureSpec
    words: Words
    caption: str
    progress: float
    seconds: float

    def drawn(self, picture: Picture) -> Frame:
        return Frame(picture.png, self.caption, self.progress, self.seconds)


def storyboard(
    game: AnyGame,
    record: AnyRecord,
    words: Words,
    names_at: Callable[[int], Sequence[str]] | None = None,
) -> list[PlannedFrame]:
    """Frames from all through the game, of what a spectator saw. One state is held at a time.

    `names_at` gives the seats' names after so many moves, if they have changed hands.
    """
    replay, rules = game.pictures.replay, record.rules
    if replay is None:
        raise Refused("{game} has no replay.", game=game.title)
    events = [record.opening, *(move.events for move in record.moves)]
    shown = [number for number, made in enumerate(events) if replay.shows(made)]
    chosen = set(_spread(shown, min(MOST_FRAMES, int(_LONGEST / replay.seconds))))
    frames = []
    state = rules.start(len(words.names), Chance.seeded(record.seed, record.salt)).state
    for number in range(max(chosen, default=-1) + 1):
        if number:
            move = record.moves[number - 1]
            state = rules.apply(state, move.seat, move.action).state
        if number in chosen:
            spec: PictureSpec = {
                "position": rules.publish(state),
                "events": rules.events.dump_python(events[number], mode="json"),
                "only": "frame",
            }
            then = replace(words, names=names_at(number)) if names_at else words
            caption = _leader(
                game, rules, rules.view(state, None), printable_names(words.say, then.names)
            )
            frames.append(
                PlannedFrame(spec, then, words.say(caption), number / len(events), replay.seconds)
            )
    if (record.outcome() or words.standings) and game.pictures.final:
        spec = {"position": rules.publish(record.state), "only": "final"}
        frames.append(PlannedFrame(spec, words, words.say(_winners(words)), 1, 0))
    if not frames:
        raise Refused("Too little has happened in this game to make a replay of.")
    return [*frames[:-1], replace(frames[-1], progress=1, seconds=_LAST_FRAME)]


def _spread(numbers: Sequence[int], most: int) -> Sequence[int]:
    """
    >>> _spread(range(10), 4)
    [0, 3, 6, 9]
    """
    if len(numbers) <= most:
        return numbers
    return [numbers[step * (len(numbers) - 1) // (most - 1)] for step in range(most)]


def _winners(words: Words) -> Text:
    names = printable_names(words.say, words.names)
    winners = [names[standing.seat] for standing in words.standings if standing.won]
    return phrase("Won by {players}", players=listed(winners)) if winners else _THE_END


def _leader(game: AnyGame, rules: AnyRules, view: Any, names: Sequence[str]) -> Text:
    scores, playing = rules.scores(view), rules.in_play(view)
    if rules.outcome(view):
        return _THE_END
    if not scores or not playing:
        return game.title
    best = max(scores[seat] for seat in playing)
    first, *level = (names[seat] for seat in playing if scores[seat] == best)
    score = game.scoring.format(best)
    if level:
        # Translators: the number is of players, and is two or more.
        return phrase("{number} tied on {score}", number=len(level) + 1, score=score)
    return phrase("{player} leads with {score}", player=first, score=score)
