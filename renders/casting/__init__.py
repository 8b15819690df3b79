"""Casting's pictures: chalk on a clapperboard, and headshots on pink or blue."""

from renders.casting.clapperboard import draw_line_up
from renders.casting.credits import draw_credits
from renders.casting.reveal import draw_reveal
from renders.casting.ticket import draw_ticket

__all__ = ["draw_credits", "draw_line_up", "draw_reveal", "draw_ticket"]
