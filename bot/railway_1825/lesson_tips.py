"""What the lesson says on each page of a turn, which depends on how far the draft has come."""

from dataclasses import dataclass, replace

from bot.messages.controls import Button, Row
from engine.railway_1825.state import CompanyTurn, View


@dataclass(frozen=True, slots=True)
class Tip:
    text: str = ""
    only: str = ""  # how the one useful button's label begins, where the others would be refused

    def dim(self, row: Row) -> Row:
        return tuple(
            replace(control, style="secondary", disabled=True)
            if isinstance(control, Button) and not control.label.startswith(self.only)
            else control
            for control in row
        )


_LOOKING = Tip("The lesson needs nothing from this page. **Back** returns to your turn.")
_SECOND_TURN = {
    "build": Tip(
        "You could lay more track, or place a token: a station for more routes to start from. "
        "But your train is ready, so press **Run the best**."
    ),
    "dividend": Tip(
        "This is a director's big choice: pay the earnings to the shareholders, or withhold them "
        "to save for trains. Today, **Pay**.",
        only="Pay",
    ),
    "trains": Tip("One train is enough for one route. Press **Post the turn**."),
}


def tip_for(view: View, *, is_submenu: bool) -> Tip:
    """For the game as the draft would leave it. A stock turn has only its step's tip."""
    turn = view.position.turn
    if not isinstance(turn, CompanyTurn):
        return Tip()
    if view.position.stock_round == 1:
        return _first_turn(view, is_submenu=is_submenu)
    return _LOOKING if is_submenu else _SECOND_TURN.get(turn.step, Tip())


def _first_turn(view: View, *, is_submenu: bool) -> Tip:
    if not view.turn.laid:
        if is_submenu:
            return Tip(
                "These are the ways to lay a tile here, each with what a train would then earn. "
                "Press **1**.",
                only="1",
            )
        return Tip(
            "LNWR's **token**, its station, is at Wolverton. One tile would join it to "
            "Birmingham. Press **T14**.",
            only="T14",
        )
    if is_submenu:
        return _LOOKING
    if view.turn.step == "build":
        return Tip("The line is open! Running comes next, but there is no train. Press **Go on**.")
    if not view.trains:
        return Tip(
            "LNWR paid out nothing, so its share price fell. **Buy a 2-train**, which runs "
            "between two stops.",
            only="Buy",
        )
    return Tip("So far this is a draft, and **Take back** undoes a step. Press **Post the turn**.")
