"""What a table's clock has due."""

from bot.clock import DAY
from bot.store import Member, Status, Table
from bot.tables import table_options
from bot.tables.clocks.table_clock import Allowance, Step, TableClock, Told


def steps_when_time_is_up_for(member):
    table = Table(
        guild_id=1,
        channel_id=1,
        game="lca",
        rules_version=1,
        edition="",
        options={},
        table_options=table_options.DEFAULTS,
        creator_id=None,
        seed="",
        status=Status.PLAYING,
        members=(member,),
    )
    wait = Allowance("1", 0, 0, 0, prompt=1, used=DAY, called=True, told=Told.WARNED)
    return [due.step for due in TableClock(at=DAY, allowances=[wait]).schedule(table)]


def test_a_person_whose_time_is_up_has_a_default_due():
    assert steps_when_time_is_up_for(Member(7, "Ann")) == [Step.DEFAULT, Step.IDLE]


def test_a_stand_in_that_waits_for_the_gm_has_no_default_due_which_nothing_would_take():
    assert steps_when_time_is_up_for(Member(7, "Ann", computer="defaults")) == [Step.IDLE]
