"""A thinking process. `bot.workers` runs it.

It imports only what its jobs name. They keep it small by needing neither Discord nor Pillow.
"""

import operator
import os
import sys
from collections.abc import Callable

_NICENESS = 5  # so that on a busy host the bot and its pictures come first


def start() -> Callable[[Callable[[], object]], object]:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    return operator.call
