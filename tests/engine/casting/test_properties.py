"""What holds in every game, however it is played."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.casting import actions as do
from engine.casting import events as ev
from engine.core import Chance
from engine.core.export import Export, verify
from engine.core.match import RandomPlayer
from tests.engine.casting.table import CastingTable

games = given(players=st.integers(4, 8), seed=st.integers(0, 10**6))


def moves(table, random):
    """Yield each move of a careless table, with absences and leavers, before making it."""
    player = RandomPlayer(table.rules, random)
    while decisions := table.decisions():
        seat, whim = random.choice(decisions[0].seats), random.random()
        if whim < 0.01:
            move = random.choice(table.position.playing), do.Resign()
        elif whim < 0.1:
            move = seat, table.rules.default(table.view(seat), decisions[0].id)
        else:
            move = seat, player.choose(table.view(seat), decisions[0].id)
        yield move
        table.play(*move)


def with_other_secrets(state, viewer, random):
    """A state that differs in everything that the viewer should not know."""

    def scrambled(secrets):
        return {at: held if at == viewer else random.randrange(7) for at, held in secrets.items()}

    other = replace(
        state,
        chance=Chance.seeded("another"),
        tickets=scrambled(state.tickets),
        bets=scrambled(state.bets),
    )
    if viewer == state.position.director:
        return other
    return replace(other, card=(1, 2), draft={1: random.randrange(7)})


@settings(max_examples=20)
@games
def test_no_view_depends_on_anothers_secret(players, seed):
    table, random = CastingTable(players, str(seed)), Random(seed)
    for _ in moves(table, random):
        for viewer in (None, *range(players)):
            other = with_other_secrets(table.state, viewer, random)
            assert table.rules.view(other, viewer) == table.view(viewer)


@settings(max_examples=20)
@games
def test_nothing_public_depends_on_a_ticket_or_a_bet_until_the_reveal(players, seed):
    table, random = CastingTable(players, str(seed)), Random(seed)
    rules = table.rules
    for seat, action in moves(table, random):
        step = rules.apply(table.state, seat, action)
        if any(isinstance(event, ev.Revealed) for event in step.events):
            continue
        secrets = with_other_secrets(table.state, None, random)
        other = replace(table.state, tickets=secrets.tickets, bets=secrets.bets)
        twin = rules.apply(other, seat, do.Bet(0) if isinstance(action, do.Bet) else action)
        assert (twin.events, twin.state.position) == (step.events, step.state.position)


@settings(max_examples=15)
@games
def test_a_game_can_be_stored_at_any_point_ends_and_verifies(players, seed):
    table = CastingTable(players, str(seed), director="random")
    rules = table.rules
    for _ in moves(table, Random(seed)):
        stored = rules.states.validate_json(rules.states.dump_json(table.state))
        assert stored == table.state
        assert rules.spectate(rules.publish(stored)) == table.view()
    assert set(table.outcome().winners) <= set(table.position.playing)
    verify(Export.read(Export.of(table, ["Somebody"] * players).model_dump_json()), rules)
