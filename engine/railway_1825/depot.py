"""The trains that the bank and the pool have for sale, and the limit on owning them."""

from engine.railway_1825.actions import BuyTrain
from engine.railway_1825.state import View


def on_sale(view: View) -> list[BuyTrain]:
    position, types = view.position, view.setup.trains
    left = [name for name in types if position.bank_trains.get(name)]
    reached = [phase.name for phase in view.setup.phases[: position.phase + 1]]
    return [
        *(
            BuyTrain(name)
            for name in left
            if name == left[0] or types[name].on_sale_from in reached
        ),
        *(BuyTrain(name, "pool") for name in dict.fromkeys(position.pool_trains)),
    ]


def has_room(view: View) -> bool:
    limit = view.phase.train_limit
    return limit is None or len(view.company.trains) < limit


def over_limit(view: View) -> list[str]:
    if (limit := view.phase.train_limit) is None:
        return []
    return [name for name, one in view.position.companies.items() if len(one.trains) > limit]
