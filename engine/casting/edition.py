"""What is in the box: the candidates' tiles and the Director's cards."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from engine.core.content import Content
from engine.core.errors import Invalid
from engine.core.phrases import phrase

LETTERS = "CASTING"
MOST_PLAYERS = len(LETTERS) + 1
QUESTIONS_A_CARD = 3

_MOST_DRAWS = MOST_PLAYERS // 2  # each draw of tiles serves two rounds

Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class Candidate(Content):
    portrait: str = Field(pattern=r"^[a-z0-9-]{1,40}$")
    costume: str
    looks: str = Field(min_length=1, max_length=100)  # for those who cannot see the portrait


class Tile(Content):
    """Tiles of one family could be taken for each other, so no line-up has two of them."""

    family: str
    actress: Candidate
    actor: Candidate

    def dressed_like(self, other: "Tile") -> bool:
        return (
            self.actress.costume == other.actress.costume
            or self.actor.costume == other.actor.costume
        )


class Edition(Content):
    tiles: tuple[Tile, ...]
    cards: tuple[tuple[Question, Question, Question], ...]

    def question(self, number: int) -> str:
        """Questions are numbered straight through the cards."""
        card, line = divmod(number, QUESTIONS_A_CARD)
        return self.cards[card][line]

    def candidates(self, tiles: tuple[int, ...], round_: int) -> list[Candidate]:
        """Odd rounds show the actresses, and even rounds the actors."""
        return [self.tiles[one].actress if round_ % 2 else self.tiles[one].actor for one in tiles]

    @model_validator(mode="after")
    def _lasts_a_full_table(self) -> Self:
        sizes = Counter(tile.family for tile in self.tiles).values()
        if sum(size >= _MOST_DRAWS for size in sizes) < len(LETTERS):
            raise Invalid(
                phrase(
                    "it takes {families} families of {tiles} tiles or more",
                    families=len(LETTERS),
                    tiles=_MOST_DRAWS,
                )
            )
        if len(self.cards) * QUESTIONS_A_CARD < MOST_PLAYERS:
            raise Invalid(phrase("it takes {fewest} questions or more", fewest=MOST_PLAYERS))
        return self
