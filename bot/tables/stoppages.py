"""A channel that refuses us: why, how it can be mended, and when to try it again."""

from bot.store import Table
from bot.store.posts import Cause, Stoppage
from bot.tables.schedule import DAY, HOUR
from bot.ui.text import link

# By Discord's error code. Any other refusal is taken for a missing permission.
CAUSES: dict[int, Cause] = {10003: "gone", 10004: "removed", 50083: "locked", 160005: "locked"}

IN_BRIEF: dict[Cause, str] = {
    "gone": "its channel was deleted",
    "locked": "its thread is locked",
    "forbidden": "I may not post there",
    "removed": "I was removed from its server",
}
_MENDING: dict[Cause, str] = {
    "gone": "A moderator can carry it on with {move}.",
    "locked": "A moderator can unlock it, or use {move}.",
    "forbidden": "An admin can allow me View Channel and Send Messages, or use {move}.",
    "removed": "It goes on if I am invited back.",
}


def after(code: int, earlier: Stoppage | None, now: int) -> Stoppage:
    """Repeated refusals get a host banned, so the tries grow rare, and a lost cause gets none."""
    cause, refusals = CAUSES.get(code, "forbidden"), earlier.refusals + 1 if earlier else 1
    if cause in ("gone", "removed"):
        return Stoppage(cause, refusals)
    return Stoppage(cause, refusals, now + min(HOUR * 2 ** min(refusals - 1, 5), DAY))


def explained(table: Table, stoppage: Stoppage) -> str:
    mending = _MENDING[stoppage.cause].format(move=f"`/mod move table:{table.id}`")
    return (
        f"Your game in {link(table.guild_id, table.channel_id)} is waiting, because "
        f"{IN_BRIEF[stoppage.cause]}. Nothing is lost, and nobody's time is running. {mending}"
    )
