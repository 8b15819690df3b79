"""What the lesson says on each page of a turn, which depends on how far the draft has come."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.messages.controls import Button, Control, Row
from bot.messages.custom_ids import read_custom_id
from bot.railway_1825.buttons import TurnButton
from engine.core.phrases import Text, phrase
from engine.railway_1825.actions import Lay
from engine.railway_1825.state import CompanyTurn, View

TO_BIRMINGHAM = Lay("T14", "8", 2)


@dataclass(frozen=True, slots=True)
class Tip:
    text: Text = ""
    only: TurnButton | None = None  # the one useful button, where the others would be refused
    arguments: tuple[int, ...] = ()  # the first of that button's, after the checksum

    def keeps(self, control: Control) -> bool:
        if self.only is None or not (read := read_custom_id(control.custom_id)):
            return True
        route, _, numbers = read
        return route == self.only and tuple(numbers[1:][: len(self.arguments)]) == self.arguments

    def dim(self, row: Row) -> Row:
        return tuple(
            replace(control, style="secondary", disabled=True)
            if isinstance(control, Button) and not self.keeps(control)
            else control
            for control in row
        )


_LOOKING = Tip(phrase("The lesson needs nothing from this page. **Back** returns to your turn."))
_SECOND_TURN = {
    "build": Tip(
        phrase(
            "You could lay more track, or place a token: a station for more routes to start "
            "from. But your train is ready, so press **Run the best**."
        )
    ),
    "dividend": Tip(
        phrase(
            "This is a director's big choice: pay the earnings to the shareholders, or withhold "
            "them to save for trains. Today, **Pay**."
        ),
        only=TurnButton.DIVIDEND,
        arguments=(True,),
    ),
    "trains": Tip(phrase("One train is enough for one route. Press **Post the turn**.")),
}


def tip_for(view: View, rows: Sequence[Row], *, is_submenu: bool) -> Tip:
    """For the game as the draft would leave it. A stock turn has only its step's tip."""
    turn = view.position.turn
    if not isinstance(turn, CompanyTurn):
        return Tip()
    if view.position.stock_round == 1:
        return _first_turn(view, rows, is_submenu=is_submenu)
    return _LOOKING if is_submenu else _SECOND_TURN.get(turn.step, Tip())


def _first_turn(view: View, rows: Sequence[Row], *, is_submenu: bool) -> Tip:
    if not view.turn.laid:
        hex_ = list(view.setup.map.hexes).index(TO_BIRMINGHAM.hex)
        if is_submenu:
            tile = list(view.setup.edition.tiles).index(TO_BIRMINGHAM.tile)
            tip = Tip(
                phrase(
                    "These are the ways to lay a tile here, each with what a train would then "
                    "earn. Press **1**."
                ),
                only=TurnButton.LAY,
                arguments=(hex_, tile, TO_BIRMINGHAM.rotation),
            )
            return tip if any(tip.keeps(control) for row in rows for control in row) else _LOOKING
        return Tip(
            phrase(
                "LNWR's **token**, its station, is at Wolverton. One tile would join it to "
                "Birmingham. Press **T14**."
            ),
            only=TurnButton.TILES,
            arguments=(hex_,),
        )
    if is_submenu:
        return _LOOKING
    if view.turn.step == "build":
        return Tip(
            phrase("The line is open! Running comes next, but there is no train. Press **Go on**.")
        )
    if not view.trains:
        return Tip(
            phrase(
                "LNWR paid out nothing, so its share price fell. **Buy a 2-train**, which runs "
                "between two stops."
            ),
            only=TurnButton.TRAIN,
        )
    return Tip(
        phrase("So far this is a draft, and **Take back** undoes a step. Press **Post the turn**.")
    )
