"""A finished game as awards night looks back on it, and the sentences that it says."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Phrase, Template, Text
from engine.movie_maker import View
from engine.movie_maker import events as ev
from engine.movie_maker.state import Film
from engine.movie_maker.worth import worth

EventT = TypeVar("EventT", bound=ev.Event)

_AboutAFilm = ev.MadeFilm | ev.NamedFilm | ev.WonOscar | ev.Flopped


@dataclass(frozen=True)
class Recap:
    view: View  # as the game ended
    events: Sequence[ev.Event]  # of all the moves that stand

    @cached_property
    def scores(self) -> list[int]:
        return [worth(self.view.edition, one).total for one in self.view.position.producers]

    def every(self, kind: type[EventT]) -> Iterator[EventT]:
        return (event for event in self.events if isinstance(event, kind))

    def as_last_seen(self, seat: Seat, film: Film) -> Film:
        """A film with the title that it ended up with, even if it has since been boxed."""
        later = (event for event in reversed(self.events) if isinstance(event, _AboutAFilm))
        same = (one.film for one in later if (one.seat, one.film.cards) == (seat, film.cards))
        return next(same, film)


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words whose names and titles are filled in later, for a message or for a picture."""

    template: Template
    number: int = 0  # as money, {amount}
    film: Film | None = None
    thing: Text = ""  # a card's or a company's name
    player: Seat | None = None
    other: Seat | None = None
    count: int = 0
    takings: int = 0
    second: Text = ""  # another thing, such as the other side of a deal

    def told(self, name: Callable[[Seat], Text], title: Callable[[Film], Text]) -> Phrase:
        player, other = ("" if seat is None else name(seat) for seat in (self.player, self.other))
        return self.template(
            amount=brief(self.number),
            film=title(self.film) if self.film else "",
            thing=self.thing,
            player=player,
            other=other,
            count=self.count,
            takings=brief(self.takings),
            second=self.second,
        )
