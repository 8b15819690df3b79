"""The buttons on a table's own prompts. `bot.commands` has their handlers."""

from enum import StrEnum

from bot.messages.custom_ids import ControlRef, write_custom_id


class TableButton(StrEnum):
    """Each value is a route's name, which is in posted messages: keep it."""

    JOIN = "lobby.join"
    LEAVE = "lobby.leave"
    OPTIONS = "lobby.options"
    PICK = "lobby.pick"
    ADD_COMPUTER = "lobby.computer"
    START = "lobby.start"
    PRESET = "orders.preset"
    VOTE = "undo.vote"
    STAND_IN = "seat.stand-in"
    COME_BACK = "seat.back"
    TAKE_SEAT = "seat.take"
    JOIN_LATE = "seat.join"
    CARRY_ON = "game.carry-on"
    REMATCH = "game.rematch"

    def custom_id(self, ref: ControlRef, *arguments: int) -> str:
        return write_custom_id(self.value, ref, arguments)
