"""`backlot bench load`: many live games, and a steady stream of moves with their pictures."""

from bot.bench.load.benchmark import measure
from bot.bench.load.plan import LoadPlan
from bot.bench.load.targets import shortfalls

__all__ = ["LoadPlan", "measure", "shortfalls"]
