"""The state of a film. A field typed `Text` is the number of something that a person wrote."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from engine.core import Chance, Refused, Seat
from engine.lca.checks import Roll, Sum
from engine.lca.sheets import Attribute, Sheet, Status

Text: TypeAlias = int
Ordering: TypeAlias = Literal["fame", "dice"]

THE_SET = 1  # the id of the decision that stands for free play, and awaits the spotlight
WOUND_PENALTY = 2


class Intent(StrEnum):
    SCRATCH = "scratch"
    WOUND = "wound"
    KILL = "kill"


class Harm(StrEnum):
    NONE = "unharmed"
    WOUNDED = "wounded"
    BADLY_WOUNDED = "badly wounded"
    STUNNED = "stunned"
    UNCONSCIOUS = "unconscious"


@dataclass(frozen=True, slots=True)
class Actor:
    """The person behind a role, whose career goes on after the film."""

    id: int
    seat: Seat
    name: Text
    portrait: int
    sheet: Sheet  # their own, which the GM's corrections to the role leave alone


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    name: Text
    sheet: Sheet
    occupation: Text | None
    status: Status = Status.EXTRA
    actor: Actor | None = None  # None for the supporting cast, whom the GM plays
    group: int | None = None  # goons share one, and are told apart by `number`
    number: int | None = None
    wounds: Literal[0, 1, 2] = 0
    stunned: int = 0  # turns still to lose
    unconscious: bool = False
    fame_spent: int = 0
    just_failed: bool = False
    dropped: bool = False

    @property
    def fame_left(self) -> int:
        return max(0, self.sheet.fame - self.fame_spent)

    def sum(self, attribute: Attribute, *, occupation: bool, modifier: int) -> Sum:
        role = self.sheet.bonus(self.status, attribute)
        wounds = -WOUND_PENALTY * self.wounds
        return Sum(attribute, self.sheet[attribute], role, int(occupation), modifier, wounds)


@dataclass(frozen=True, slots=True)
class Attempt:
    """Who tries, with what, and whether their occupation bears on it."""

    character: int
    attribute: Attribute = Attribute.BODY
    occupation: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    """A check that the GM has asked for."""

    id: int
    attempt: Attempt
    modifier: int
    reason: Text | None


@dataclass(frozen=True, slots=True)
class Blow:
    """A hit that awaits the GM's word."""

    attacker: int
    defender: int
    intent: Intent
    defended: bool


@dataclass(frozen=True, slots=True)
class Fight:
    id: int  # new for each turn and each ruling
    fighters: tuple[int, ...]
    ordering: Ordering
    by_group: bool
    round: int = 0
    acting: tuple[int, ...] = ()  # more than one if they act at once
    to_come: tuple[tuple[int, ...], ...] = ()
    waiting: tuple[int, ...] = ()
    last_call: bool = False  # those acting have waited, and can wait no longer
    goals: tuple[tuple[int, Text], ...] = ()
    blows: tuple[Blow, ...] = ()
    ruling: bool = False  # the GM has been asked about them


@dataclass(frozen=True, slots=True)
class Post:
    """Words that may run to several lines. With no character, they are the GM's narration.

    Correcting or withdrawing one is no move, since no undo could bring the old words back. The
    text under the same number is replaced, or erased.
    """

    seat: Seat
    character: int | None
    words: Text


@dataclass(frozen=True, slots=True)
class Film:
    """Everything that is public."""

    gm: Seat = 0
    title: Text | None = None
    scenes: tuple[Text, ...] = ()
    characters: tuple[Character, ...] = ()
    calls: tuple[Call, ...] = ()
    fight: Fight | None = None
    left: tuple[Seat, ...] = ()
    last_id: int = THE_SET
    gains: tuple[tuple[int, int], ...] = ()  # each actor's character and Fame won, at the wrap
    ended: Literal["wrapped", "abandoned"] | None = None
    renamed: tuple[tuple[int, int], ...] = ()  # old and new ids, oldest first; see `renaming`
    latest_posts: tuple[Post, ...] = ()  # one for each seat that has posted
    in_scene: tuple[Seat, ...] | None = None  # None for every player
    yet_to_post: tuple[Seat, ...] | None = None  # None while the scene waits for nobody

    @property
    def players(self) -> list[Seat]:
        """The seats, besides the GM's, that have a character who is awake."""
        seats = (self.player_of(one.id) for one in self.cast if one.actor and not one.unconscious)
        return [seat for seat in dict.fromkeys(seats) if seat != self.gm]

    @property
    def spotlight(self) -> tuple[Seat, ...]:
        """Whom the scene waits for: the players who have yet to post, and after them the GM."""
        if self.yet_to_post is None or self.fight:
            return ()
        return tuple(seat for seat in self.players if seat in self.yet_to_post) or (self.gm,)

    @property
    def cast(self) -> list[Character]:
        return [character for character in self.characters if not character.dropped]

    @property
    def roles(self) -> list[Character]:
        """Everyone who has been in the film, under their latest name."""
        old_ids = dict(self.renamed)
        return [character for character in self.characters if character.id not in old_ids]

    def latest(self, character: int) -> int:
        """The id that a character has now, after any changes of name."""
        for old, new in self.renamed:
            if character == old:
                character = new
        return character

    def __getitem__(self, character: int) -> Character:
        for one in self.characters:
            if one.id == character:
                return one
        raise Refused("There is no such character in this film.")

    def player_of(self, character: int) -> Seat:
        actor = self[character].actor
        return actor.seat if actor else self.gm


@dataclass(frozen=True, slots=True)
class State:
    film: Film
    chance: Chance
    secret: tuple[tuple[Seat, Roll], ...] = ()  # the last few secret rolls, and who made each


@dataclass(frozen=True, slots=True)
class View:
    film: Film
    seat: Seat | None = None
    secret: tuple[Roll, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.seat == self.film.gm
