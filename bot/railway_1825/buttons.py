"""The routes of a turn's pages that the lesson points to."""

from bot.messages.custom_ids import RouteName


class TurnButton(RouteName):
    """Each takes the draft's checksum first."""

    TILES = "rail.tiles"
    LAY = "rail.lay"
    TRAIN = "rail.train"
    DIVIDEND = "rail.dividend"
