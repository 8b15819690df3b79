"""The buttons of a table's own prompts. `bot.commands` has the handlers."""

from bot.messages.controls import Button
from bot.messages.custom_ids import ControlRef, RouteName
from engine.core.phrases import Language


class TableButton(RouteName):
    """The routes of a table's buttons. Posted messages carry these names, so keep them."""

    JOIN = "lobby.join"
    LEAVE = "lobby.leave"
    OPTIONS = "lobby.options"
    PICK = "lobby.pick"  # on lobbies that 0.2.0 posted
    ADD_COMPUTER = "lobby.computer"
    START = "lobby.start"
    KEEP_OPEN = "lobby.keep"
    PRESET = "orders.preset"
    VOTE = "undo.vote"
    FINISH = "finish.vote"
    STAND_IN = "seat.stand-in"
    COME_BACK = "seat.back"
    TAKE_SEAT = "seat.take"
    JOIN_LATE = "seat.join"
    CARRY_ON = "game.carry-on"
    REMATCH = "game.rematch"
    MY_MOVE = "game.my-move"
    MY_GAMES = "game.my-games"
    UNFOLLOW = "follow.stop"
    NOTES = "game.notes"
    PAST_LOG = "past.log"
    PAST_EXPORT = "past.export"
    PAST_PICTURES = "past.pictures"
    PAST_REPLAY = "past.replay"
    PAST_REVIEW = "past.review"


class PracticeButton(RouteName):
    LEARN = "practice.learn"
    UNDO = "practice.undo"
    MORE = "practice.more"
    PLAY_ON = "practice.play-on"
    AGAIN = "practice.again"
    FIND = "practice.find"


class CopyButton(RouteName):
    OPEN = "copy.open"
    RESTART = "copy.restart"
    SEATS = "copy.seats"


def try_out_button(say: Language, ref: ControlRef, *log_number: int) -> Button:
    """It copies the game as it stood after a log entry, or else as it stands."""
    return Button(say("Try it out"), CopyButton.OPEN.custom_id(ref, *log_number), emoji="🧪")


def learn_button(say: Language, ref: ControlRef, *game_number: int) -> Button:
    return Button(
        say("Learn to play"), PracticeButton.LEARN.custom_id(ref, *game_number), emoji="🎓"
    )


def my_move_button(say: Language, ref: ControlRef) -> Button:
    return Button(say("My move"), TableButton.MY_MOVE.custom_id(ref), emoji="👤")


def review_button(say: Language, ref: ControlRef) -> Button:
    return Button(
        say("Review", context="of a finished game"),
        TableButton.PAST_REVIEW.custom_id(ref),
        emoji="📈",
    )


def back_button(say: Language, ref: ControlRef, seat: int) -> Button:
    return Button(say("I'm back"), TableButton.COME_BACK.custom_id(ref, seat), seats=(seat,))
