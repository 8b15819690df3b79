"""The computer player that people meet. It judges its choices by a forecast of the game."""

from engine.railway_1825.magnate.player import Magnate

__all__ = ["Magnate"]
