"""A game as versioned JSON, and checking one by playing it again. See docs/formats.md."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, JsonValue, PositiveInt, ValidationError
from pydantic_core import from_json

from engine.core.chance import fingerprint
from engine.core.errors import Refused, Unreadable
from engine.core.match import Match, Move, Record, TakeBack
from engine.core.rules import Outcome, Rules, Seat
from engine.core.shape import MOST_IN_AN_EDITION, check_shape
from engine.core.standings import Standing

# Nine players of 1825 make 200 KB, in 35,000 values and 360 moves.
LARGEST = 10 * 2**20  # bytes: as much as Discord would carry
MOST_VALUES = 2_000_000
MOST_MOVES = 100_000
LONGEST_NAME = 100
_LONGEST_QUOTE = 400  # characters of an event, in a discrepancy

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
    rules_version: int = Field(ge=1)
    status: Literal["playing", "finished", "stopped"]
    players: list[Annotated[str, Field(max_length=LONGEST_NAME)]] = Field(max_length=100)
    # What people wrote, which actions and events refer to by number.
    texts: list[str] = Field(default=[], fail_fast=True)
    options: dict[str, str]
    fingerprint: str
    seed: str | None = None
    salt: str
    outcome: Outcome | None = None
    # The table's result, which can differ from the rules' outcome: see docs/formats.md.
    standings: list[Standing] = Field(default=[], max_length=100)
    opening: list[JsonValue]
    moves: list[ExportedMove | ExportedUndo] = Field(max_length=MOST_MOVES, fail_fast=True)
    position: JsonValue
    edition: JsonValue

    @classmethod
    def read(cls, text: str) -> "Export":
        if len(text) > LARGEST:
            raise too_large()
        try:
            content = from_json(text)
        except ValueError as error:
            raise Unreadable(f"not a Backlot export: invalid JSON: {error}") from None
        check_shape("not a Backlot export", content, MOST_VALUES)
        for part in ("edition", "options", "position", "outcome"):
            check_shape(part, isinstance(content, dict) and content.get(part), MOST_IN_AN_EDITION)
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            wrong = (one["input"] for one in error.errors() if one["loc"] == ("format",))
            if any(isinstance(number, int) and number > 1 for number in wrong):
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


def too_large() -> Unreadable:
    return Unreadable(f"not a Backlot export: it is larger than {LARGEST // 2**20} MB")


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
            quote = f"{said!r:.{_LONGEST_QUOTE}}"
            raise Discrepancy(f"{where}: the file has {quote}, but the rules give {happened}")
