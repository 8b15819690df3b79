"""The Hypothesis state machine, which chooses the steps and their seeds."""

from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from tests.bot.state_machine.steps import IMPOSSIBLE

STEPS_AN_EXAMPLE = 400
_LONGEST_OPENING = 20  # moves
_SEEDS = st.integers(0, 255)

# Hypothesis picks rules evenly, which would end every game within a few moves. So a step is taken
# only this often when its rule is picked. Otherwise one is drawn, with these as the weights.
_COMMON_STEPS = {
    "move": 5,
    "move_unasked": 1,
    "write": 3,
    "my_move": 1,
    "hint": 0.7,
    "open_past_roll": 1,
    "set_orders": 1,
    "wait": 1.5,
    "undo": 1,
    "vote": 1,
    "propose_finish": 0.3,
    "vote_on_finish": 0.5,
    "carry_on": 1,
    "ask_for_stand_in": 1,
    "come_back": 0.6,
    "rewind": 0.4,
    "reset_text": 0.3,
    "skip": 0.4,
    "rename": 0.4,
    "notify": 1,
    "take_seat": 0.3,
    "pause": 0.2,
    "resume": 0.2,
    "restart": 0.1,
    "set_clock": 0.2,
    "extend_round": 0.1,
    "change_timing": 0.1,
    "queue": 0.2,
    "follow": 0.5,
    "practise": 0.15,
    "try_out": 0.3,
    "change_edition": 0.05,
}
# These are also thinned by each example's `departure_rate`, so that some games are played out.
_DEPARTURES = {
    "replace_with_stand_in": 0.5,
    "replace_with_newcomer": 0.5,
    "kick": 0.3,
    "resign": 0.3,
    "erase": 0.5,
}


class TableMachine(RuleBasedStateMachine):
    """`Scenario.take` checks the invariants, since one rule may take several steps."""

    def __init__(self, run):
        super().__init__()
        self._run = run
        self._scenario = run.begin_example()
        self._example_seed = self._shares = None

    @initialize(seed=st.integers(0, 2**32), departure_rate=st.sampled_from([0.5, 1, 0.05]))
    def begin(self, seed, departure_rate):
        # Hypothesis often varies only the end of an example, which would redo all the rest.
        self._example_seed = f"{self._run.seed} {self._run.steps} {seed}"
        self._shares = _COMMON_STEPS | {
            step: share * departure_rate for step, share in _DEPARTURES.items()
        }
        self._new_game(Random(self._example_seed))

    def teardown(self):
        self._run.end_example()

    def _take(self, step, random):
        return self._run.take(step, random.getrandbits(32))

    def _new_game(self, random):
        self._take("new_game", random)
        scenario, choices = self._scenario, self._scenario.choices
        for _ in range(random.choice([0, _LONGEST_OPENING, _LONGEST_OPENING])):
            if scenario.live and not choices.is_past_opening(scenario.seen.loaded):
                self._take("move", random)
        for _ in range(random.choice(choices.head_starts)):
            if scenario.live:
                self._take("move", random)

    def apply_rule(self, step, seed):
        # Hypothesis repeats small numbers, which must not mean the same choice every time.
        random = Random(f"{self._example_seed} {self._scenario.attempts} {seed}")
        if not self._scenario.live:
            self._take(random.choice([step, "erase"]), random)
            self._new_game(random)
            return
        # Hypothesis switches most rules off in an example, and a fault may need one of those too.
        if random.random() >= self._shares[step] or random.random() < 0.5:
            step = self._weighted_step(random)
        if random.random() < 0.5:
            step = self._step_that_unblocks() or step
        while self._take(step, random) == IMPOSSIBLE:
            step = self._weighted_step(random)

    def _weighted_step(self, random):
        return random.choices(list(self._shares), list(self._shares.values()))[0]

    def _step_that_unblocks(self):
        seen = self._scenario.seen
        if seen.table.halt == "paused":
            return "resume"
        if seen.table.vote:
            return "vote" if seen.table.undo_vote else "vote_on_finish"
        return "carry_on" if seen.buttons("game.carry-on") else None


def _rule_for(step):
    def take_step(self, seed):
        self.apply_rule(step, seed)

    take_step.__name__ = step
    return rule(seed=_SEEDS)(take_step)


for _step in (*_COMMON_STEPS, *_DEPARTURES):
    setattr(TableMachine, _step, _rule_for(_step))
