"""The buttons that set standing orders in one tap."""

from bot.game import AnyGame
from bot.messages.controls import Button, Row
from bot.messages.custom_ids import ControlRef
from bot.tables.buttons import TableButton
from engine.core.phrases import Language


def preset_buttons(say: Language, game: AnyGame, ref: ControlRef) -> Row:
    return tuple(
        Button(say(preset.label), TableButton.PRESET.custom_id(ref, number), emoji="⚙️")
        for number, preset in enumerate(game.orders.presets.values())
    )
