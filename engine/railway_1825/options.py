"""Which units, kits and numbers a game is played with."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from typing import Self

from engine.core import Unreadable
from engine.core.phrases import ENGLISH, either, listed, phrase
from engine.railway_1825.edition import Edition, Kit

BANKS = ("standard", "large", "summed")


@dataclass(frozen=True, slots=True)
class Options:
    units: str = "1"
    kits: tuple[str, ...] = ()
    numbers: str = "sheet"
    bank: str = "standard"

    @classmethod
    def read(cls, written: Mapping[str, str]) -> Self:
        """
        >>> Options.read({"units": "1+2", "kits": "r1, K3"}).kits
        ('K3', 'R1')
        """
        defaults = cls().written()
        for key in written:
            _one_of("an option", key, defaults)
        chosen = {**defaults, **written}
        kits = set(chosen["kits"].upper().replace(",", " ").split())
        return cls(chosen["units"], tuple(sorted(kits)), chosen["numbers"], chosen["bank"])

    def written(self) -> dict[str, str]:
        return asdict(self) | {"kits": ",".join(self.kits)}

    @property
    def parts(self) -> frozenset[str]:
        return frozenset([*(f"unit{unit}" for unit in self.units.split("+")), *self.kits])

    def check(self, edition: Edition) -> None:
        """Raise `Unreadable` for a combination that does not exist, naming those that do."""
        _one_of("units", self.units, edition.units)
        _one_of("numbers", self.numbers, edition.numbers)
        _one_of("bank", self.bank, BANKS)
        for name in self.kits:
            _one_of("a kit", name, edition.kits)
            self._check_kit(name, edition.kits[name])

    def _check_kit(self, name: str, kit: Kit) -> None:
        if self.units not in kit.units:
            units = either(kit.units)
            # Translators: this follows "Those options do not go together:".
            raise Unreadable(phrase("kit {kit} goes with units {units}", kit=name, units=units))
        if not self.parts.issuperset(kit.needs):
            # Translators: this follows "Those options do not go together:".
            raise Unreadable(phrase("kit {kit} needs kit {kits}", kit=name, kits=listed(kit.needs)))
        if not self.parts.isdisjoint(kit.excludes):
            kits = either(kit.excludes)
            # Translators: this follows "Those options do not go together:".
            raise Unreadable(phrase("kit {kit} cannot be played with {kits}", kit=name, kits=kits))


def _one_of(subject: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise Unreadable(f"{subject} can be {ENGLISH(either(known))}, not {value!r}")
