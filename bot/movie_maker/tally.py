"""The counts that `backlot simulate` averages."""

from collections import Counter
from collections.abc import Iterable, Sequence

from engine.movie_maker import actions as do
from engine.movie_maker import events as ev

_TALLIED = {
    "rolls": ev.Rolled,
    "auctions": ev.AuctionOpened,
    "trades": ev.DealClosed,
    "films": ev.MadeFilm,
}


def tally(events: Iterable[ev.Event]) -> Counter[str]:
    counts = Counter(dict.fromkeys([*_TALLIED, "bankruptcies", "minimum_sales"], 0))
    for event in events:
        counts.update(name for name, kind in _TALLIED.items() if isinstance(event, kind))
        counts["bankruptcies"] += isinstance(event, ev.WentOut) and event.how == "bankrupt"
        if isinstance(event, ev.AuctionWon):
            counts["minimum_sales"] += event.price == event.auction.minimum
    return counts


def shares(events: Sequence[ev.Event], players: int) -> dict[str, float]:
    filmmakers = {event.seat for event in events if isinstance(event, ev.MadeFilm)}
    return {"filmless": 1 - len(filmmakers) / players}


def is_decision(action: do.Action) -> bool:
    return not isinstance(action, do.Roll)
