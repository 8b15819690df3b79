"""The pictures in a game's public messages."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypedDict

from pydantic import JsonValue

from bot.game.view import Words
from engine.core.export import AnyRules
from engine.core.rules import EventT, ViewT
from engine.core.standings import standings
from renders.picture import Passage, Picture


class PictureSpec(TypedDict, total=False):
    """What pictures are drawn from, later: only what a spectator may see. A stored format."""

    position: JsonValue
    events: list[JsonValue]
    fleeting: bool
    alone: bool
    running: bool
    only_updates: bool  # of a running picture: it is drawn only as part of an earlier one
    scores: list[tuple[int, ...]]  # in place of events, for the end of the game
    # One picture: a replay's frame, how the game ended, or its awards, with all its events.
    only: Literal["frame", "final", "awards"]
    request: JsonValue  # in place of events: what somebody has asked to see. It is never stored


@dataclass(frozen=True, slots=True)
class Replay(Generic[EventT, ViewT]):
    """How a game is animated."""

    shows: Callable[[Sequence[EventT]], bool]  # whether a move is worth a frame
    frame: Callable[[ViewT, Words, Sequence[EventT]], Picture]  # best all of one size
    seconds: float  # for which each is shown


@dataclass(frozen=True, slots=True)
class Pictures(Generic[EventT, ViewT]):
    # Whether a move has any.
    wanted_for: Callable[[ViewT, Sequence[EventT]], bool]
    # A move's pictures. With no events, the game as it stands.
    for_move: Callable[[ViewT, Words, Sequence[EventT]], list[Picture]]
    # The last message's, given every seat's score after each move.
    for_ending: Callable[[ViewT, Words, Sequence[Sequence[int]]], list[Picture]] | None = None
    # Whether a move's are left out when a later move's share their message.
    fleeting: Callable[[Sequence[EventT]], bool] | None = None
    # Whether a move's are so large that it needs a message to itself, with no prompt.
    alone: Callable[[Sequence[EventT]], bool] = lambda events: False
    # Whether a move shows on the running picture. A message has one at most, which `for_move`
    # draws from the latest position and the events of all such moves that the message tells of.
    running: Callable[[ViewT, Sequence[EventT]], bool] = lambda view, events: False
    # Draws the slow parts that most pictures share, before anybody is waiting for them.
    warm_caches: Callable[[], None] | None = None
    # How a game ended, with the places in `Words.standings`.
    final: Callable[[ViewT, Words], Picture] | None = None
    # Likewise, from the whole game's events. It is posted in place of `final` and `for_ending`.
    awards: Callable[[ViewT, Words, Sequence[EventT]], Picture] | None = None
    replay: Replay[EventT, ViewT] | None = None
    # The files of which a message that tells of several moves shows only the last.
    only_latest: Collection[str] = ()
    # What somebody has asked to see, described in a form of the game's own.
    on_request: Callable[[ViewT, Words, JsonValue], list[Picture]] | None = None
    # For a screen reader, on My move: from the reader's view and the events from their last move
    # on. By default the picture of the game as it stands is described.
    in_words: Callable[[ViewT, Words, Sequence[EventT]], Sequence[Passage]] | None = None

    def draw(self, rules: AnyRules, words: Words, spec: PictureSpec) -> list[Picture]:
        view = rules.spectate(spec["position"])
        if "request" in spec:
            return self.on_request(view, words, spec["request"]) if self.on_request else []
        if "scores" in spec:
            return self.for_ending(view, words, spec["scores"]) if self.for_ending else []
        if spec.get("only") == "final":
            words = replace(words, standings=words.standings or standings(rules, view))
            return [self.final(view, words)] if self.final else []
        events = rules.events.validate_python(spec["events"])
        if spec.get("only") == "awards":
            return [self.awards(view, words, events)] if self.awards else []
        if spec.get("only") == "frame":
            return [self.replay.frame(view, words, events)] if self.replay else []
        return self.for_move(view, words, events)

    def without_outdated(self, pictures: Sequence[Picture]) -> list[Picture]:
        latest = {picture.filename: picture for picture in pictures}
        return [
            picture
            for picture in pictures
            if picture.filename not in self.only_latest or picture is latest[picture.filename]
        ]


def drawn(specs: Sequence[PictureSpec]) -> list[PictureSpec]:
    """The specs that make a picture by themselves."""
    return [spec for spec in specs if not spec.get("only_updates")]


def combined(earlier: Sequence[PictureSpec], later: Sequence[PictureSpec]) -> list[PictureSpec]:
    """The specs of a message that tells of some moves and then of more."""
    specs = [spec for spec in earlier if not (spec.get("fleeting") and drawn(later))]
    for spec in later:
        place = next((place for place, one in enumerate(specs) if one.get("running")), None)
        if place is None or not spec.get("running"):
            specs.append(spec)
        else:
            events = [*specs[place]["events"], *spec["events"]]
            only_updates = not drawn([specs[place], spec])
            specs[place] = {**spec, "events": events, "only_updates": only_updates}
    return specs
