"""The counts that `backlot simulate` averages."""

from collections import Counter
from collections.abc import Iterable

from engine.railway_1825.events import Event

_TALLIED = {
    "round-began": "rounds",
    "floated": "companies",
    "tile-laid": "tiles",
    "train-bought": "trains",
    "paid": "dividends",
    "closed": "closures",
}


def tally(events: Iterable[Event]) -> Counter[str]:
    counts = Counter(dict.fromkeys(_TALLIED.values(), 0))
    counts.update(_TALLIED[event.type] for event in events if event.type in _TALLIED)
    return counts
