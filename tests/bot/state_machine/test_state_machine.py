"""A short run of the state machine for each game, which takes the same steps every time."""

import pytest

from tests.bot.state_machine.games import CHOICES
from tests.bot.state_machine.runner import run_game


@pytest.mark.parametrize("game", CHOICES)
def test_no_sequence_of_steps_breaks_an_invariant(game):
    run = run_game(game, steps=400, seed=0)
    assert run.failure is None, run.failure.report()
