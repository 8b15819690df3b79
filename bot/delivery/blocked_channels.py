"""A channel that refuses us: why, how it can be fixed, and when to try it again."""

from bot.clock import DAY, HOUR
from bot.messages.text import link
from bot.store import Table
from bot.store.blocked_channels import Block, Cause
from engine.core.phrases import Phrase, Template, Text, phrase, sentences

# By Discord's error code. Any other refusal is taken for a missing permission.
CAUSES: dict[int, Cause] = {
    10003: "gone",
    10004: "removed",
    50001: "no access",  # a hidden channel, or a private thread that we are not in
    50083: "locked",
    160005: "locked",
}

REASONS: dict[Cause, Phrase] = {
    # Translators: this and the next five follow a sentence that says that a game is held up.
    "gone": phrase("Its channel was deleted."),
    "locked": phrase("Its thread is locked."),
    "forbidden": phrase("I may not post there."),
    "no access": phrase("I cannot see its channel or thread."),
    "removed": phrase("I was removed from its server."),
    "outage": phrase("Discord has lost touch with its server."),
}
_REMEDIES: dict[Cause, Template] = {
    "gone": Template("A moderator can carry it on with {command} with another channel."),
    "locked": Template("A moderator can unlock it, or use {command} with another channel."),
    "forbidden": Template(
        "An admin can allow me View Channel and Send Messages, "
        "or use {command} with another channel."
    ),
    "no access": Template(
        "If it is a private thread, mention me in it to let me in. "
        "If not, an admin can allow me View Channel, or use {command} with another channel."
    ),
    "removed": Template("It goes on if I am invited back."),
    "outage": Template("It goes on by itself when the server is back."),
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


def explanation(table: Table, block: Block) -> Text:
    return sentences(
        phrase(
            "Your game in {channel} is waiting.", channel=link(table.guild_id, table.channel_id)
        ),
        REASONS[block.cause],
        phrase("Nothing is lost, and nobody's time is running."),
        _REMEDIES[block.cause](command=f"`/mod move table:{table.id}`"),
    )
