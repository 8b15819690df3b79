"""1825 (Francis Tresham). The rules and rulings are in docs/1825.md."""

from engine.railway_1825.computer import Financier
from engine.railway_1825.edition import Edition
from engine.railway_1825.magnate import Magnate
from engine.railway_1825.options import Options
from engine.railway_1825.rules import Railway1825, Railway1825V1
from engine.railway_1825.state import View

__all__ = ["Edition", "Financier", "Magnate", "Options", "Railway1825", "Railway1825V1", "View"]
