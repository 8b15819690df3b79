"""`python -m tests.replay_1825 FILE...`: check recorded games of 1825 against the rules."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from data.railway_1825.transcript import Transcript, replay
from engine.core import Unreadable
from engine.core.export import Discrepancy


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tests.replay_1825", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    for path in parser.parse_args(arguments).files:
        try:
            actions = sum(1 for _ in replay(Transcript.read(path)))
        except (Discrepancy, Unreadable, OSError) as problem:
            print(f"{path.name}: {problem}", file=sys.stderr)
            return 1
        print(f"{path.name}: all {actions:,} actions and the result agree")
    return 0


if __name__ == "__main__":
    sys.exit(main())
