"""What happens when time runs out, for a player or for a table where nobody acts."""

from bot.store import Status
from bot.tables import moves, pausing
from bot.tables.change import Change
from bot.tables.timers import IDLE_LIMITS
from bot.tables.timing import DAY
from engine.core import Seat


async def time_out(change: Change, seat: Seat, decision_id: int) -> None:
    """Take a seat's default, and let lapse whatever else lapses with a missed deadline."""
    change.update(held=False)
    change.note("⏰ Time is up for {0}.", change.table.person_in(seat))
    lapsing = [decision.id for decision in change.session.decisions() if decision.lapses]
    for missed in (*lapsing, decision_id):
        await moves.take_default(change, seat, missed)
    if decision_id not in lapsing:
        change.update_seat(seat, misses=change.table.members[seat].misses + 1)


def close_idle(change: Change) -> None:
    days = IDLE_LIMITS[change.table.status] // DAY
    if change.table.status is Status.LOBBY:
        note = f"This lobby closed after {days} quiet days. `/game new` opens another."
        pausing.stop(change, note)
    else:
        change.note(f"💤 Nobody has moved for {days} days, so the game is asleep. Nothing is lost.")
        change.update(halt="asleep")
