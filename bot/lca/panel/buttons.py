"""The controls that lead to the panel's pages and forms.

Pages lead to one another, so they meet here by name rather than import each other's routes.
"""

from bot.game import TableView
from bot.messages.controls import Button
from bot.messages.custom_ids import RouteName
from engine.core.phrases import Phrase, phrase
from engine.lca import View

_BACK = phrase("Back to the film")


class PanelButton(RouteName):
    """The names of the panel's routes. They are in posted messages, so keep them."""

    OVERVIEW = "lca.direct"
    HEADING = "lca.heading-form"  # 1 for a scene, 0 for the title
    NARRATE = "lca.narrate-form"
    SPOTLIGHT = "lca.spotlight-form"
    CAST = "lca.casting"
    SUPPORT = "lca.support-form"
    CALL = "lca.call-form"  # a character, or 0 to ask for one
    OPPOSE = "lca.oppose-form"  # a character
    CALL_OFF = "lca.call-off-pick"
    FIGHT = "lca.fight-form"
    END_FIGHT = "lca.fight-end-ask"
    CHAIR = "lca.chair-pick"
    WRAP = "lca.wrap-panel"
    CHARACTER = "lca.character"  # a character, or 0 for the one selected
    CONDITION = "lca.condition-form"  # a character
    FIGURES = "lca.figures-form"  # a character


def direct_button(table: TableView[View]) -> Button:
    return Button(
        table.say("Direct (GM)…"),
        PanelButton.OVERVIEW.custom_id(table.ref()),
        emoji="🎬",
        seats=(table.view.film.gm,),
    )


def back_button(table: TableView[View], label: Phrase = _BACK) -> Button:
    return Button(table.say(label), PanelButton.OVERVIEW.custom_id(table.ref()))
