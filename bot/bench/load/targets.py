"""What a run must achieve."""

from collections.abc import Iterator, Mapping

from bot.bench.fake_discord.rate_limits import GLOBAL_LIMIT
from bot.bench.load.plan import LoadPlan

# The cheapest host's. Peaks are added up, though they need not coincide, and shared pages count in
# each process, so a figure that passes leaves room for the system.
MOST_MEGABYTES = 512
_MOST_REQUESTS = 1.2  # counted ones, for a move
_MOST_REFUSED = 10  # 429s a second; Discord bans a host at 10,000 in ten minutes
_LONGEST_WAIT = 5000  # milliseconds, for 99% of moves
_FEWEST_DEADLINES = 2  # served a second, beside the moves
_COMFORTABLE = 0.8 * GLOBAL_LIMIT  # moves a second, past which Discord itself may make them wait


def shortfalls(plan: LoadPlan, figures: Mapping[str, float]) -> Iterator[str]:
    """A load that Discord could not carry may wait, or be turned away. It may not be lost."""
    yield from _of_traffic(plan, figures, "")
    if figures["channels_behind"]:
        yield f"{figures['channels_behind']:g} channels never caught up"
    if figures["rss_mb"] >= MOST_MEGABYTES:
        yield f"memory reached {figures['rss_mb']:g} MB, and must stay under {MOST_MEGABYTES}"
    if (requests := figures["requests_per_move"]) > _MOST_REQUESTS:
        yield f"a move took {requests:g} counted requests, and may take {_MOST_REQUESTS}"
    if figures["rate_limited"] > _MOST_REFUSED * plan.seconds:
        yield f"{figures['rate_limited']:g} requests broke a rate limit"
    if "deadlines" in figures:
        yield from (
            f"beside the deadlines, {one}" for one in _of_traffic(plan, figures, "deadlines_")
        )
        served, all_due = figures["deadlines_served_meanwhile"], figures["deadlines"]
        if served < min(all_due, int(_FEWEST_DEADLINES * figures["deadlines_seconds"])):
            yield f"only {served:g} of {all_due:g} deadlines were served"


def _of_traffic(plan: LoadPlan, figures: Mapping[str, float], prefix: str) -> Iterator[str]:
    if late := figures[f"{prefix}unacknowledged"]:
        yield f"{late:g} clicks were not acknowledged within 3 s"
    if lost := figures[f"{prefix}unanswered"]:
        yield f"{lost:g} clicks were neither posted nor turned away"
    if plan.rate <= _COMFORTABLE:
        if refused := figures[f"{prefix}turned_away"]:
            yield f"{refused:g} clicks were turned away"
        if (wait := figures[f"{prefix}post_p99_ms"]) > _LONGEST_WAIT:
            yield f"moves fell {wait / 1000:.1f} s behind, and may fall {_LONGEST_WAIT / 1000:g}"
