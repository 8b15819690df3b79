"""What the commands share."""

import argparse
from collections.abc import Callable
from typing import TypeAlias

AddParser: TypeAlias = Callable[..., argparse.ArgumentParser]


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)
