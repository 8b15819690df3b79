"""1825 on the command line."""

from collections import Counter
from collections.abc import Iterable
from types import MappingProxyType

from pydantic import JsonValue

from bot.game import Box
from bot.railway_1825.bench import benchmark
from data.railway_1825 import default_edition
from engine.railway_1825 import Financier, Railway1825, View
from engine.railway_1825.actions import Action
from engine.railway_1825.events import Event

_TALLIED = {
    "round-began": "rounds",
    "floated": "companies",
    "tile-laid": "tiles",
    "train-bought": "trains",
    "paid": "dividends",
    "closed": "closures",
}


class Railway1825Box(Box[Action, Event, View]):
    rules = Railway1825
    title = "1825"
    players = MappingProxyType({"financier": lambda rules, random: Financier(random)})
    benchmarks = MappingProxyType({"1825": benchmark})

    def edition(self) -> JsonValue:
        return default_edition().model_dump(mode="json", exclude_defaults=True)

    def tally(self, events: Iterable[Event]) -> Counter[str]:
        counts = Counter(dict.fromkeys(_TALLIED.values(), 0))
        counts.update(_TALLIED[event.type] for event in events if event.type in _TALLIED)
        return counts
