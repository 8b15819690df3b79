"""What players are told about their time."""

import re

from bot.messages.text import bold
from bot.store.posts import PromptId
from bot.tables import moves
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.players import seats
from engine.core import Seat
from engine.core.words import listed

_MOST_WARNED_OF = 10  # later deadlines, in one warning


def deadline_line(change: Change, prompt_id: PromptId) -> str:
    """What goes under a prompt. A long turn's also asks for whatever else awaits its player."""
    clock, table = change.clock, change.table
    own = [wait for wait in clock.waits if wait.prompt == prompt_id]
    own = [wait for wait in own if table.members[wait.seat].person]
    deadlines: dict[int, list[str]] = {}
    for wait in own:
        if moment := clock.deadline(table, wait):
            deadlines.setdefault(moment, []).append(bold(table.names[wait.seat]))
    times = ", ".join(
        f"<t:{moment}:R>" + (f" for {listed(names)}" if len(deadlines) > 1 else "")
        for moment, names in sorted(deadlines.items())
    )
    sentences = [f"Deadline: {times}."] if times else []
    for turn in (wait for wait in own if wait.ends_others):
        others = (clock.deadline(table, wait) for wait in clock.waits if wait.seat == turn.seat)
        first = min(filter(None, others), default=None)
        if first and all(first < moment for moment in deadlines):
            turn_ends = [f"The turn ends {times}."] if times else []
            sentences = [f"Your answer is due <t:{first}:R>.", *turn_ends]
    if any(wait.stands_still for wait in own):
        sentences.append("Your offer pauses your clock.")
    return f"\n-# {' '.join(sentences)}" if sentences else ""


def without_stale_times(change: Change, headline: str) -> str:
    """A message's call, without its warning if a deadline in that has moved."""
    if not (shown := re.findall(r"<t:(\d+):R>", headline)):
        return headline
    deadlines = {str(change.clock.deadline(change.table, wait)) for wait in change.clock.waits}
    return headline if deadlines.issuperset(shown) else headline.partition("\n")[0]


def reminder(loaded: LoadedTable) -> str:
    """The table may read it, so it says the same whether or not there is a draft."""
    text = "a gentle reminder: the table is waiting for you."
    if loaded.game.turns.finish_draft:
        text += " A move that is begun but **not posted** has not been made."
    return text


async def warning(change: Change, seat: Seat) -> str:
    """Says what will be done, and when. The table may read it, so it gives no draft away."""
    loaded, game, turn = change.loaded, change.loaded.game, change.loaded.long_turn()
    defaults: dict[int, dict[str, None]] = {}
    for wait in change.clock.waits:
        deadline = wait.seat == seat and change.clock.deadline(change.table, wait)
        if deadline and isinstance(wait.prompt, int) and loaded.awaits(seat, wait.prompt):
            action, view = await moves.default(change, seat, wait.prompt), loaded.view(seat)
            is_turn = turn and turn.decision == wait.prompt
            describe = (game.turns.describe_default if is_turn else None) or game.describe_default
            defaults.setdefault(deadline, {})[change.say(describe(view, action))] = None
    first, *later = sorted(defaults)
    text = f"time runs out <t:{first}:R>. {' '.join(defaults[first])}"
    for deadline in later[:_MOST_WARNED_OF]:
        text += f" Another deadline comes <t:{deadline}:R>. {' '.join(defaults[deadline])}"
    if game.turns.finish_draft:
        text += (
            " But if a turn of yours is **not posted**, I will play the move that you have begun."
        )
    if loaded.ranked and loaded.table.members[seat].misses:
        text += " You missed your last deadline too, and whoever is absent at the end ranks last."
    return text


def missed(loaded: LoadedTable, seat: Seat) -> str:
    text = "you missed a deadline, so I moved for you."
    if seats.is_absent(loaded, seat):
        return f"{text} The others can now play on without you, until you are back."
    return text
