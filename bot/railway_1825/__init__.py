"""1825 on Discord."""

from bot.railway_1825.game import Railway1825Game

__all__ = ["Railway1825Game"]
