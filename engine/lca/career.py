"""An actor between films."""

from dataclasses import dataclass, replace

from engine.lca.sheets import Sheet, Status, fame_after


@dataclass(frozen=True, slots=True)
class Credit:
    title: str  # empty if the film had none
    role: str
    status: Status
    gain: int


@dataclass(frozen=True, slots=True)
class Career:
    name: str
    occupation: str
    sheet: Sheet
    portrait: int
    films: tuple[Credit, ...] = ()

    def after(self, credit: Credit) -> "Career":
        """The career with a film added. Gains in Fame add up, so films can run side by side."""
        sheet = replace(self.sheet, fame=fame_after(self.sheet.fame, credit.gain))
        return replace(
            self,
            sheet=sheet,
            films=(*self.films, replace(credit, gain=sheet.fame - self.sheet.fame)),
        )
