"""Each producer's chance of winning, estimated from the public position.

A producer's strength is a weighted sum of plain features, and the chances are the softmax of the
strengths. A lead counts for more as the end nears, so the weights depend on the rolls that remain.
`scripts/fit_odds.py` fits them, to positions in which nothing is open but a roll.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from engine.movie_maker import supply
from engine.movie_maker.edition import Edition, Part, SquareKind
from engine.movie_maker.ending import as_wrapped
from engine.movie_maker.holdings import by_part
from engine.movie_maker.outlook import Outlook
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Options, Over, Producer, View
from engine.movie_maker.worth import income, leaders, worth

STAGES = (0, 3, 8, 18, 40, 80)  # rolls left for each producer, at which the weights are given

_USEFUL_LOCATIONS, _USEFUL_CARDS = 6, 2  # the second is of each kind
_MOST_UNLIKE = 1.5  # how many times more or less of a trait an edition may have


@dataclass(frozen=True, slots=True)
class Odds:
    weights: Mapping[str, Sequence[float]]  # each feature's, at each of the `STAGES`
    fitted_to: Mapping[str, float]  # the `traits` of the edition

    def chances(self, view: View) -> list[float]:
        """By seat. They add up to 1, and once the game is over they are the shares of the win."""
        position = view.position
        if isinstance(position.question, Over):
            powers = {winner.seat: 1.0 for winner in leaders(view.edition, position.playing)}
        else:
            strengths = self._strengths(view)
            top = max(strengths.values())
            powers = {seat: math.exp(strength - top) for seat, strength in strengths.items()}
        total = sum(powers.values())
        return [powers.get(producer.seat, 0) / total for producer in position.producers]

    def suits(self, edition: Edition) -> bool:
        """Whether an edition is like enough to the one that the weights were fitted to."""
        return all(
            self.fitted_to[name] / _MOST_UNLIKE <= value <= self.fitted_to[name] * _MOST_UNLIKE
            for name, value in traits(edition).items()
        )

    def _strengths(self, view: View) -> dict[int, float]:
        stage, share = stage_of(view)
        weights = {
            name: (1 - share) * by_stage[stage] + share * by_stage[stage + 1]
            for name, by_stage in self.weights.items()
        }
        return {
            seat: sum(weight * own[name] for name, weight in weights.items())
            for seat, own in features(view).items()
        }


def stage_of(view: View) -> tuple[int, float]:
    """The index of the stage below the rolls that remain, and how far they are towards the next."""
    rolls = min(Outlook.of(view).rolls, STAGES[-1])
    stage = min(bisect(STAGES, rolls), len(STAGES) - 1) - 1
    return stage, (rolls - STAGES[stage]) / (STAGES[stage + 1] - STAGES[stage])


def features(view: View) -> dict[int, dict[str, float]]:
    """The features of each seat that is still playing. Money is in starting sums."""
    outlook = Outlook.of(view)
    return {producer.seat: _features(outlook, producer) for producer in view.position.playing}


@lru_cache(maxsize=256)
def _features(outlook: Outlook, producer: Producer) -> dict[str, float]:
    edition = outlook.edition
    unit, wrapped = edition.prices.starting_cash, as_wrapped(edition, producer)
    spares, planned = by_part(edition, wrapped.goods), next_film(edition, wrapped.goods)
    # `Outlook` can overlook a film that is ready, and making it would then pass for a feat.
    expected = max(outlook.score(producer), outlook.score(wrapped)) / unit
    paydays = max(0, outlook.laps + producer.square / len(edition.board) - 0.5)
    return {
        "worth": worth(edition, producer).total / unit,
        "score_if_ended": worth(edition, wrapped).total / unit,
        "outlook": expected,
        "log_outlook": math.log1p(expected),  # so that a great lead is not taken for a safe one
        "takings_to_come": paydays * income(edition, wrapped) / unit,
        "cash_in_hand": 1 - math.exp(-producer.cash / unit),
        "companies": len(producer.goods.companies),
        "next_film": planned.least_worth / 2**planned.lacking / unit,
        "spare_locations": min(wrapped.goods.locations, _USEFUL_LOCATIONS),
        "spare_stories": min(len(spares[Part.STORY]), _USEFUL_CARDS),
        "spare_cards": sum(min(len(cards), _USEFUL_CARDS) for cards in spares.values()),
        "turns_missed": -producer.turns_to_miss,
    }


def traits(edition: Edition) -> dict[str, float]:
    """The proportions of an edition that decide how its games go. Names and currency do not."""
    edition = supply.on_the_table(edition, Options(), producers=0)
    unit, cards = edition.prices.starting_cash, edition.cards.values()
    squares = Counter(square.kind for square in edition.board)
    genres = [card.genre for card in cards if card.genre]
    large = ("location", "company", "company_bonus", "oscar", "bad_publicity", "loan_fee")
    found = {f"{name} price": getattr(edition.prices, name) / unit for name in large}
    found |= {f"{kind} squares": squares[kind] / len(edition.board) for kind in _TELLING_SQUARES}
    for part in Part:
        own = [card for card in cards if card.part is part]
        found[f"{part} cards"] = len(own)
        found[f"{part} face"] = fmean(card.face for card in own) / unit
        found[f"{part} worth"] = fmean(fmean(card.worth.values()) for card in own) / unit
    bearers = (square.amount for square in edition.board if square.kind is SquareKind.BEARER)
    return found | {
        "paid to bearer": sum(bearers) / unit,
        "locations": edition.locations,
        "locations a film": fmean(genre.locations for genre in genres),
    }


_TELLING_SQUARES = (
    SquareKind.PRODUCTION_CARD,
    SquareKind.LOCATIONS,
    SquareKind.COMPANY,
    SquareKind.FLOP,
    SquareKind.BAD_PUBLICITY,
)
