"""Lights, Camera, Action! (Mikko Kauppinen, 1994). The rules are in docs/lca.md."""

from engine.lca.rules import LightsCameraAction
from engine.lca.state import View

__all__ = ["LightsCameraAction", "View"]
