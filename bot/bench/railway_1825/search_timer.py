"""A script that times searches with whichever `engine` is on its path, so an old one too.

It answers each line, a position in JSON, with its cost. It uses only what release 0.1.0 has.
"""

import json
import sys
import time
from collections.abc import Mapping
from typing import Any

from data.railway_1825 import default_edition
from engine.railway_1825 import Options, Railway1825, earnings, legality


def measure(case: Mapping[str, Any]) -> tuple[float, int | None]:
    """The seconds, and the revenue. For a receiver, it is the check that its turn begins with."""
    # New rules have a new map, of which nothing has been traced or kept.
    rules = Railway1825(default_edition(), Options.read(case["options"]))
    view = rules.spectate(case["position"])
    began, revenue = time.process_time(), None
    if view.company.director is None:
        legality.forced(view)
    else:
        revenue = earnings.best_routes(view).revenue
    return time.process_time() - began, revenue


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(measure(json.loads(line))), flush=True)
