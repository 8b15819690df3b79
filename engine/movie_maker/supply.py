"""How much is put on the table: what the box holds, or with `supply=generous` more."""

from functools import lru_cache
from typing import TypeVar

from engine.movie_maker.edition import MOST_ROLLS, Edition, Listed
from engine.movie_maker.state import Options, Position, Producer

LOCATIONS_EACH = 7
MOST_HELD_FOR_A_GIFT = 3  # locations
_PRODUCERS_IN_THE_BOX = 4  # the most for whom it has enough

ListedT = TypeVar("ListedT", bound=Listed)


def on_the_table(edition: Edition, options: Options, producers: int) -> Edition:
    """An edition with only the cards, locations and rolls of one game, which every view has."""
    return _for_producers(edition, producers if options.supply == "generous" else 0)


def is_given_a_location(options: Options, position: Position, producer: Producer) -> bool:
    """Whether a producer who passes Box Office gets one."""
    in_need = not producer.showing and producer.goods.locations <= MOST_HELD_FOR_A_GIFT
    return options.supply == "generous" and in_need and position.locations_left > 0


@lru_cache(maxsize=64)
def _for_producers(edition: Edition, producers: int) -> Edition:
    def used(entries: tuple[ListedT, ...]) -> tuple[ListedT, ...]:
        return tuple(entry for entry in entries if (entry.producers or 0) <= producers)

    further = max(0, producers - _PRODUCERS_IN_THE_BOX)
    fields = {name: getattr(edition, name) for name in Edition.model_fields}
    return Edition.read(
        fields
        | {field: used(fields[field]) for field in ("stories", "directors", "stars")}
        | {
            "locations": max(edition.locations, LOCATIONS_EACH * producers),
            "long_turn": min(edition.long_turn + further, MOST_ROLLS),
        }
    )
