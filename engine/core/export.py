"""A game as versioned JSON, and checking one by playing it again. See docs/formats.md."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, JsonValue, PositiveInt, ValidationError

from engine.core.chance import fingerprint
from engine.core.errors import Refused, Unreadable
from engine.core.match import Match, Move, Record, TakeBack
from engine.core.rules import Outcome, Rules, Seat

AnyRules: TypeAlias = Rules[Any, Any, Any, Any]
AnyRecord: TypeAlias = Record[Any, Any, Any, Any]
AnyMatch: TypeAlias = Match[Any, Any, Any, Any]


class Discrepancy(Exception):
    """An export that is not what the rules and its seed give."""


class ExportedMove(BaseModel):
    model_config = ConfigDict(frozen=True)

    seat: Seat
    action: JsonValue = None
    events: list[JsonValue]


class ExportedUndo(BaseModel):
    model_config = ConfigDict(frozen=True)

    takes_back: PositiveInt


class Export(BaseModel):
    """While `status` is `playing` there is no seed and no action: only what spectators saw."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    game: str
    rules_version: int
    status: Literal["playing", "finished", "stopped"]
    players: list[str]
    texts: list[str] = []  # what people wrote, which actions and events refer to by number
    options: dict[str, str]
    fingerprint: str
    seed: str | None = None
    salt: str
    outcome: Outcome | None = None
    opening: list[JsonValue]
    moves: list[ExportedMove | ExportedUndo]
    position: JsonValue
    edition: JsonValue

    @classmethod
    def read(cls, text: str) -> "Export":
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            if any(problem["loc"] == ("format",) for problem in error.errors()):
                raise Unreadable("this export needs a newer version of Backlot") from None
            raise Unreadable.because("not a Backlot export", error) from None

    @classmethod
    def of(
        cls,
        record: AnyRecord,
        players: Sequence[str],
        *,
        stopped: bool = False,
        history: Sequence[Move[Any, Any] | TakeBack] | None = None,
    ) -> "Export":
        """`history` is every move ever made and every undo, if there have been any."""
        rules, outcome = record.rules, record.outcome()
        over = stopped or outcome is not None
        edition, options = rules.pinned()
        # A move with no events, such as changing a sealed bid, was never seen.
        moves = (history or record.moves) if over else [one for one in record.moves if one.events]
        return cls(
            game=rules.game,
            rules_version=rules.version,
            status="finished" if outcome else "stopped" if stopped else "playing",
            players=list(players),
            options=options,
            fingerprint=fingerprint(record.seed),
            seed=record.seed if over else None,
            salt=record.salt,
            outcome=outcome,
            opening=rules.events.dump_python(record.opening, mode="json"),
            moves=[
                ExportedUndo(takes_back=move.moves)
                if isinstance(move, TakeBack)
                else ExportedMove(
                    seat=move.seat,
                    action=rules.actions.dump_python(move.action, mode="json") if over else None,
                    events=rules.events.dump_python(move.events, mode="json"),
                )
                for move in moves
            ],
            position=rules.publish(record.state),
            edition=edition,
        )


def replay(export: Export, rules: AnyRules) -> Iterator[AnyMatch]:
    """Yield the match at its start and after each move, raising at the first `Discrepancy`."""
    if export.seed is None:
        raise Unreadable("this game is still being played, so it cannot be checked yet")
    if fingerprint(export.seed) != export.fingerprint:
        raise Discrepancy("the seed does not match the fingerprint shown in the lobby")
    try:
        match: AnyMatch = Match(rules, len(export.players), export.seed, export.salt)
    except Refused as refusal:
        raise Discrepancy(f"set-up: {refusal}") from None
    _compare("set-up", export.opening, rules.events.dump_python(match.opening, mode="json"))
    yield match
    states = [match.state]
    for number, move in enumerate(export.moves, 1):
        if isinstance(move, ExportedUndo):
            if move.takes_back > len(match.moves) or match.outcome():
                raise Discrepancy(f"move {number} takes back more than can be taken back")
            del states[-move.takes_back :], match.moves[-move.takes_back :]
            match.state = states[-1]
            yield match
            continue
        try:
            events = match.play(move.seat, rules.actions.validate_python(move.action))
        except ValidationError:
            raise Discrepancy(f"move {number}: its action is not one of this game's") from None
        except Refused as refusal:
            raise Discrepancy(f"move {number} breaks the rules: {refusal}") from None
        _compare(f"move {number}", move.events, rules.events.dump_python(events, mode="json"))
        states.append(match.state)
        yield match


def verify(export: Export, rules: AnyRules) -> None:
    """Check every move, roll and shuffle, and the result."""
    *_, match = replay(export, rules)
    outcome = match.outcome()
    if export.outcome != outcome or (export.status == "finished") != (outcome is not None):
        raise Discrepancy("the result is not the one that the moves lead to")
    if export.position != rules.publish(match.state):
        raise Discrepancy("the last position is not the one that the moves lead to")


def _compare(where: str, recorded: list[JsonValue], replayed: list[JsonValue]) -> None:
    for said, happened in zip([*recorded, "nothing"], [*replayed, "nothing"], strict=False):
        if said != happened:
            raise Discrepancy(f"{where}: the file has {said}, but the rules give {happened}")
