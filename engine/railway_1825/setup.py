"""What is on the table for one choice of units and kits."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from engine.core import Refused
from engine.core.phrases import either, phrase, sentences
from engine.core.portable import Portable
from engine.railway_1825.edition import Charter, Edition
from engine.railway_1825.hexes import Map
from engine.railway_1825.options import Options

RULES_VERSION = 2  # the newest

_K3_SIX_TRAINS = 3
_MINORS_FOLLOW_PAR = 71
_FULL_TABLE = 9


@dataclass(frozen=True, slots=True)
class Terms:
    """The figures that a game starts from."""

    bank: int
    cash: int
    certificate_limit: int
    trains: Mapping[str, int]


class Setup(Portable):
    def __init__(self, edition: Edition, options: Options, version: int = RULES_VERSION) -> None:
        options.check(edition)
        self.edition = edition
        self.options = options
        self._version = version
        # Version 2's four corrections. They are not in the edition, because a rematch takes the
        # newest rules with the old game's edition.
        self.printed_rules = version >= 2 and options.numbers == "sheet"
        parts = options.parts
        self.map = Map(edition, parts)
        self.trains = edition.trains
        self.phases = [phase for phase in edition.phases if phase.applies(parts)]
        self.ladder = [
            price for one in edition.ladders if one.applies(parts) for price in one.prices
        ]
        self.monopolies = [one for one in edition.monopolies if one.applies(parts)]
        self.privates = {
            name: edition.privates[name] for name in edition.units[options.units].privates
        }
        self.supply: Counter[str] = Counter()
        for supply in edition.supply:
            if supply.applies(parts):
                self.supply.update(supply.tiles)
        self.charters = {
            name: charter
            for name, charter in edition.charters.items()
            if not parts.isdisjoint(charter.comes_with)
        }
        for amendment in edition.amendments:
            if amendment.applies(parts) and (charter := self.charters.get(amendment.company)):
                self.charters[amendment.company] = amendment.amend(charter)
        # For whom each hex is reserved, in a game that enforces it.
        self.reserved_hexes = {
            hex_: name
            for name, charter in self.charters.items()
            for hex_ in charter.reserved_hexes
            if self.printed_rules
        }
        self.bands = _bands(self.charters)
        self.band = {name: number for number, band in enumerate(self.bands) for name in band}
        self.minors_need_a_director = not parts.isdisjoint(("unit1", "unit2"))

    def builder(self) -> Callable[[], object]:
        return partial(Setup, self.edition, self.options, self._version)

    def pars(self, company: str) -> list[int]:
        """The prices at which a company may be started."""
        charter = self.charters[company]
        if charter.train is None:
            return [charter.par]
        price = self.trains[charter.train].price
        least_capital = price if self.printed_rules else price + 1
        return [par for par in self.ladder[:-1] if 10 * par >= least_capital]

    def terms(self, players: int) -> Terms:
        self._check_table(players)
        edition, options = self.edition, self.options
        numbers = edition.numbers[options.numbers]
        allowance = edition.units[options.units].players[players]
        minors = sum(numbers.minors_added.get(kit, 0) for kit in options.kits)
        increase = numbers.limit_increase[minors][players] if minors else 0

        banks = options.units.split("+") if options.bank == "summed" else [options.units]
        bank = sum(numbers.banks[units] for units in banks) + minors * numbers.bank_per_minor
        bank += sum(numbers.bank_per_kit.get(kit, 0) for kit in options.kits)

        trains = Counter(numbers.trains[options.units])
        for kit in options.kits:
            if kit not in numbers.trains_include:
                trains.update(edition.kits[kit].trains.get(options.units, {}))
        if self.printed_rules and "K3" in options.kits:
            trains["6"] = _K3_SIX_TRAINS  # Unit 2's own leave the game
        return Terms(
            bank=edition.large_bank if options.bank == "large" else bank,
            cash=allowance.cash,
            certificate_limit=allowance.certificate_limit + increase,
            trains={name: trains[name] for name in self.trains if trains[name] > 0},
        )

    def _check_table(self, players: int) -> None:
        edition, units = self.edition, self.options.units
        if players not in (counts := edition.units[units].players):
            fitting = [name for name, one in edition.units.items() if players in one.players]
            # Translators: a unit is one of 1825's boxes. {units} is such as "1" or "1+2".
            sizes = phrase("Units {units} take {sizes} players.", units=units, sizes=either(counts))
            advice = phrase(
                "For {number}, choose units {units}.", number=players, units=either(fitting)
            )
            raise Refused(sentences(sizes, advice) if fitting else sizes)
        regional = [name for name, kit in edition.kits.items() if kit.seats_nine]
        if players == _FULL_TABLE and self.options.parts.isdisjoint(regional):
            raise Refused("Nine players need kit {kits}.", kits=either(regional))


def _bands(charters: Mapping[str, Charter]) -> list[list[str]]:
    """Majors by par, highest first. Minors join the band after the last of £71 or more."""
    majors = {name: charter.par for name, charter in charters.items() if not charter.minor}
    pars = sorted(set(majors.values()), reverse=True)
    bands = [[name for name in majors if majors[name] == par] for par in pars] + [[]]
    bands[sum(par >= _MINORS_FOLLOW_PAR for par in pars)] += [
        name for name in charters if name not in majors
    ]
    return [band for band in bands if band]
