"""What concerns a player in a stock round, and so stops their orders or holds back their plan."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from engine.core.phrases import Phrase, phrase
from engine.railway_1825.state import View

_MAJORITY = 50  # percent, at which nobody can take a company away
TAKEN_BACK = phrase("A move was taken back.")


@dataclass(frozen=True, slots=True)
class Lookout:
    stock_round: int
    sales: tuple[str, ...]  # by others
    started: tuple[str, ...]
    open_bands: int
    rivals: tuple[tuple[str, int], ...]  # what others hold of each company that they could lose
    playing: int = 0  # how many players had not resigned; release 0.2.0 did not store it

    @classmethod
    def of(cls, view: View) -> Self:
        position, seat = view.position, view.seat
        assert seat is not None
        me = position.players[seat]
        return cls(
            position.stock_round,
            tuple(name for seller, name in view.stock_turn.sold if seller != seat),
            tuple(position.companies),
            position.open_bands,
            tuple(
                (name, sum(one.holding(name) for one in position.players) - me.holding(name))
                for name, company in position.companies.items()
                if company.director == seat and me.holding(name) < _MAJORITY
            ),
            len(position.round_from(position.priority)),
        )

    def news(self, view: View) -> Phrase | None:
        """Anything at all that has changed."""
        now = Lookout.of(view)
        # Release 0.1.0 kept a lookout through an undo, so a stored one may be from the future.
        if not set(self.started) <= set(now.started) or len(self.sales) > len(now.sales):
            return TAKEN_BACK
        if now.playing < self.playing:
            return phrase("Somebody has resigned, and their shares are in the pool.")
        if sold := self.sale(view, now.started):
            return sold
        if started := [name for name in now.started if name not in self.started]:
            return phrase("{company} was started.", company=started[0])
        if now.open_bands > self.open_bands:
            return phrase("A new band of companies opened.")
        return self.threat(view)

    def sale(self, view: View, companies: Collection[str]) -> Phrase | None:
        """News of a sale of one of these."""
        since = Lookout.of(view).sales[len(self.sales) :]
        sold = [name for name in since if name in companies]
        return phrase("Somebody sold {company}.", company=sold[0]) if sold else None

    def threat(self, view: View, but: Collection[str] = ()) -> Phrase | None:
        """News of a company that the player directed, and has lost or is nearer to losing."""
        rivals = dict(Lookout.of(view).rivals)
        for name, held in self.rivals:
            if name not in view.position.companies:  # the lookout is from another line of play
                return phrase("{company} has not been started.", company=name)
            if view.position.companies[name].director != view.seat:
                return phrase("Somebody took over {company}.", company=name)
            if name not in but and rivals.get(name, 0) > held:
                return phrase("Somebody bought into {company}.", company=name)
        return None
