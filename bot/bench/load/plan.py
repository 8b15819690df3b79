"""How much load there is, and of what."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class LoadPlan:
    games: int = 10_000
    rate: int = 40  # moves a second
    seconds: float = 60
    brief: bool = False  # leaves out the costs of a move, and the deadlines
    mix: bool | None = None

    @property
    def is_mixed(self) -> bool:
        """Whether all the games are played, rather than Movie Maker's single rolls alone."""
        return not self.brief if self.mix is None else self.mix

    @property
    def moves(self) -> int:
        return max(1, round(self.rate * self.seconds))

    @property
    def sample(self) -> int:
        """How many moves each cost is taken over."""
        return max(1, min(self.moves // 10, self.games // 25))
