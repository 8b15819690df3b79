"""Casting on Discord."""

from bot.casting.game import CastingGame

__all__ = ["CastingGame"]
