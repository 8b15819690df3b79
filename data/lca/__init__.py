"""The head shots that an actor can choose from."""

from pathlib import Path

PORTRAITS = sorted((Path(__file__).parent / "portraits").glob("*.png"))
