"""The counts that `backlot simulate` averages."""

from collections import Counter
from collections.abc import Iterable

from engine.movie_maker import events as ev

_TALLIED = {
    "rolls": ev.Rolled,
    "auctions": ev.AuctionOpened,
    "trades": ev.DealClosed,
    "films": ev.MadeFilm,
}


def tally(events: Iterable[ev.Event]) -> Counter[str]:
    counts = Counter(dict.fromkeys([*_TALLIED, "bankruptcies"], 0))
    for event in events:
        counts.update(name for name, kind in _TALLIED.items() if isinstance(event, kind))
        counts["bankruptcies"] += isinstance(event, ev.WentOut) and event.how == "bankrupt"
    return counts
