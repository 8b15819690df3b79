"""Running the state machine for a number of steps, and reporting what it did and found."""

import argparse
import gc
import time
import traceback
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import hypothesis
from hypothesis.errors import FlakyStrategyDefinition
from hypothesis.stateful import run_state_machine_as_test

from tests.bot.state_machine.games import CHOICES
from tests.bot.state_machine.inline_io import inline_loop
from tests.bot.state_machine.invariants import INVARIANTS, Violation
from tests.bot.state_machine.machine import STEPS_AN_EXAMPLE, TableMachine
from tests.bot.state_machine.steps import ACCEPTED, CANCELLED, IMPOSSIBLE, REFUSED, Scenario

_LONGEST_LINE = 260
_SETTINGS = hypothesis.settings(
    max_examples=10**9,  # the count of steps ends a run
    stateful_step_count=STEPS_AN_EXAMPLE,
    phases=[hypothesis.Phase.generate],
    suppress_health_check=list(hypothesis.HealthCheck),
    verbosity=hypothesis.Verbosity.quiet,
    deadline=None,
    database=None,
)


class _Stop(BaseException):
    """Ends a run. Hypothesis would take an `Exception` for a failure to reproduce."""


@dataclass
class Failure:
    violation: Violation
    steps: list
    trace: list

    def report(self, most_lines=100):
        lines = [" / ".join(line.splitlines())[:_LONGEST_LINE] for line in self.trace[-most_lines:]]
        if len(self.trace) > most_lines:
            lines.insert(0, f"({len(self.trace) - most_lines} earlier lines are left out)")
        return "\n".join([f"In {len(self.steps)} steps:", *lines, f"FAILED {self.violation}"])


class Run:
    """One game's run. Each of Hypothesis's examples has a database of its own."""

    def __init__(self, game, most_steps, seed, skipped, loop, folder):
        self.game = game
        self.seed = seed
        self.steps = 0
        self.results = defaultdict(Counter)  # by kind of step
        self.games_finished = 0
        self.deepest = 0  # the most moves that stood in one game
        self.failure = None
        self._most_steps = most_steps
        self._skipped = skipped
        self._complete = loop.run_until_complete
        self._paths = (folder / f"{number}.db" for number in count())
        self._scenario = None

    def search(self):
        factory = hypothesis.seed(self.seed)(lambda: TableMachine(self))
        try:
            run_state_machine_as_test(factory, settings=_SETTINGS)
        except _Stop:
            pass
        except FlakyStrategyDefinition:
            # Hypothesis objects if the run stops inside a prefix that it has seen go further.
            if self.failure is None and self.steps < self._most_steps:
                raise

    def begin_example(self):
        self._scenario = self._open()
        return self._scenario

    def take(self, step, seed):
        if self.steps >= self._most_steps:
            raise _Stop
        scenario, was_live = self._scenario, self._scenario.live
        self.steps += 1
        result = self._checked(scenario.take(step, seed))
        self.steps -= result == IMPOSSIBLE
        self.results[step][result] += 1
        self.games_finished += was_live and not scenario.live
        self.deepest = max(self.deepest, scenario.invariants.moves_standing)
        return result

    def end_example(self):
        try:
            if self.failure is None:
                self._checked(self._scenario.finish())
        finally:
            self._close(self._scenario)

    def _checked(self, coroutine):
        try:
            return self._carry_out(coroutine)
        except Violation as violation:
            self.failure = Failure(violation, self._scenario.taken, self._scenario.harness.trace)
            raise _Stop from None

    def _carry_out(self, coroutine):
        try:
            return self._complete(coroutine)
        except Violation:
            raise
        except Exception as error:
            raise Violation("uncaught_error", traceback.format_exc()) from error

    def _open(self):
        scenario = Scenario(self.game, next(self._paths), self._skipped)
        self._complete(scenario.harness.start())
        return scenario

    def _close(self, scenario):
        self._complete(scenario.harness.stop())
        scenario.harness.path.unlink()

    def shrink(self, seconds):
        """Leave out ever smaller runs of steps, for as long as the same invariant fails.

        Hypothesis's own shrinker would take many minutes over examples of this length.
        """
        give_up = time.monotonic() + seconds
        steps = self.failure.steps
        last_game = max(index for index, (step, _) in enumerate(steps) if step == "new_game")
        self._try(steps[last_game:])
        size = max(len(self.failure.steps) // 2, 1)
        while time.monotonic() < give_up:
            length = end = len(self.failure.steps)
            while end > 0 and time.monotonic() < give_up:
                steps, start = self.failure.steps, max(end - size, 0)
                self._try(steps[:start] + steps[end:])
                end = min(start, len(self.failure.steps))
            if size == 1 and len(self.failure.steps) == length:
                return
            size = max(min(size, len(self.failure.steps)) // 2, 1)

    def _try(self, steps):
        scenario = self._open()
        try:
            for step, seed in steps:
                self._carry_out(scenario.take(step, seed))
            self._carry_out(scenario.finish())
        except Violation as violation:
            if violation.invariant == self.failure.violation.invariant:
                self.failure = Failure(violation, scenario.taken, scenario.harness.trace)
        finally:
            self._close(scenario)

    def summary(self):
        lines = [f"{'step':<22}{ACCEPTED:>10}{REFUSED:>10}{CANCELLED:>10}"]
        for step, results in sorted(self.results.items()):
            counts = [results[result] for result in (ACCEPTED, REFUSED, CANCELLED)]
            if any(counts):
                lines.append(f"{step:<22}" + "".join(f"{number:>10}" for number in counts))
        lines.append(
            f"{self.game}: {self.steps} steps, {self.results['new_game'][ACCEPTED]} games begun, "
            f"{self.games_finished} finished, the deepest {self.deepest} moves"
        )
        return "\n".join(lines)


def run_game(game, steps, seed, *, skipped=(), shrink_seconds=0):
    """Stops at the first failure, which is left in the result's `failure`."""
    with inline_loop() as loop, TemporaryDirectory() as folder:
        run = Run(game, steps, seed, skipped, loop, Path(folder))
        run.search()
        if run.failure and shrink_seconds:
            run.shrink(shrink_seconds)
        return run


def main():
    parser = argparse.ArgumentParser("python -m tests.bot.state_machine", description=__doc__)
    parser.add_argument("game", nargs="?", choices=CHOICES, help="all four if left out")
    parser.add_argument("--steps", type=int, default=10_000, help="for each game")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-shrink", action="store_true", help="print a failure as it was found")
    parser.add_argument("--shrink-seconds", type=int, default=60)
    parser.add_argument(
        "--skip", action="append", default=[], choices=INVARIANTS, help="switch an invariant off"
    )
    options = parser.parse_args()
    gc.freeze()  # or each full collection walks through all that was imported
    failed = False
    for game in [options.game] if options.game else CHOICES:
        began = time.process_time()
        run = run_game(
            game,
            options.steps,
            options.seed,
            skipped=options.skip,
            shrink_seconds=0 if options.no_shrink else options.shrink_seconds,
        )
        print(f"{run.summary()}, {time.process_time() - began:.1f} s of CPU", flush=True)
        if run.failure:
            failed = True
            print(run.failure.report(), flush=True)
    return int(failed)
