"""Lights, Camera, Action! on Discord."""

from bot.lca.game import LcaGame

__all__ = ["LcaGame"]
