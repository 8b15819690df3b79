"""Lights, Camera, Action! in pictures: sheets, the slate, the tracker and the credits."""

from renders.lca.credits import draw_credits
from renders.lca.portrait import draw_portrait
from renders.lca.sheet import draw_sheet
from renders.lca.slate import draw_slate
from renders.lca.tracker import draw_tracker

__all__ = ["draw_credits", "draw_portrait", "draw_sheet", "draw_slate", "draw_tracker"]
