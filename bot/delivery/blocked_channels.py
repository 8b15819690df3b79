"""A channel that refuses us: why, how it can be fixed, and when to try it again."""

from bot.clock import DAY, HOUR
from bot.messages.text import link
from bot.store import Table
from bot.store.blocked_channels import Block, Cause

# By Discord's error code. Any other refusal is taken for a missing permission.
CAUSES: dict[int, Cause] = {
    10003: "gone",
    10004: "removed",
    50001: "no access",  # a hidden channel, or a private thread that we are not in
    50083: "locked",
    160005: "locked",
}

IN_BRIEF: dict[Cause, str] = {
    "gone": "its channel was deleted",
    "locked": "its thread is locked",
    "forbidden": "I may not post there",
    "no access": "I cannot see its channel or thread",
    "removed": "I was removed from its server",
    "outage": "Discord has lost touch with its server",
}
_REMEDIES: dict[Cause, str] = {
    "gone": "A moderator can carry it on with {move}.",
    "locked": "A moderator can unlock it, or use {move}.",
    "forbidden": "An admin can allow me View Channel and Send Messages, or use {move}.",
    "no access": (
        "If it is a private thread, mention me in it to let me in. "
        "If not, an admin can allow me View Channel, or use {move}."
    ),
    "removed": "It goes on if I am invited back.",
    "outage": "It goes on by itself when the server is back.",
}
_MOST_REFUSALS = 30

OUTAGE = Block("outage", told=True)  # there is nothing that anyone could do about it


def after_refusal(code: int, earlier: Block | None, now: int) -> Block:
    """Repeated refusals get a host banned, so tries grow rare, and a hopeless case gets none."""
    if earlier and earlier.cause == "outage":  # no refusal, and nobody was told of it
        earlier = None
    cause, refusals = CAUSES.get(code, "forbidden"), earlier.refusals + 1 if earlier else 1
    lost = cause in ("gone", "removed") or refusals >= _MOST_REFUSALS
    retry_at = None if lost else now + min(HOUR * 2 ** (refusals - 1), DAY)
    return Block(cause, refusals, retry_at, told=bool(earlier and earlier.told))


def explanation(table: Table, block: Block) -> str:
    move = f"`/mod move table:{table.id}` with another channel"
    return (
        f"Your game in {link(table.guild_id, table.channel_id)} is waiting, because "
        f"{IN_BRIEF[block.cause]}. Nothing is lost, and nobody's time is running. "
        f"{_REMEDIES[block.cause].format(move=move)}"
    )
