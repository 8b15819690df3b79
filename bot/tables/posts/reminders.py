"""What players are told about their time."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.messages.controls import Prompt
from bot.messages.text import bold
from bot.store.posts import PromptId
from bot.tables import moves
from bot.tables.change import Change
from bot.tables.clocks.table_clock import TableClock
from bot.tables.loaded_table import LoadedTable
from bot.tables.players import seats
from engine.core import Seat
from engine.core.phrases import Text, joined, listed, phrase, sentences

_MOST_WARNED_OF = 10  # later deadlines, in one warning


def with_deadline(
    loaded: LoadedTable, clock: TableClock, prompt_id: PromptId, prompt: Prompt
) -> Prompt:
    """The prompt with its time. A long turn's also asks for whatever else awaits its player."""
    table = loaded.table
    own = [wait for wait in clock.waits if wait.prompt == prompt_id]
    own = [wait for wait in own if table.members[wait.seat].person]
    deadlines: dict[int, list[str]] = {}
    for wait in own:
        if moment := clock.deadline(table, wait):
            deadlines.setdefault(moment, []).append(bold(table.names[wait.seat]))
    times = _times(deadlines)
    told = [phrase("Deadline: {times}.", times=times)] if deadlines else []
    for turn in (wait for wait in own if wait.ends_others):
        others = (clock.deadline(table, wait) for wait in clock.waits if wait.seat == turn.seat)
        first = min(filter(None, others), default=None)
        if first and all(first < moment for moment in deadlines):
            # Translators: the time reads as "in 5 hours".
            turn_ends = [phrase("The turn ends {time}.", time=times)] if deadlines else []
            told = [phrase("Your answer is due <t:{time}:R>.", time=first), *turn_ends]
    if any(wait.stands_still for wait in own):
        told.append(phrase("Your offer pauses your clock."))
    line = loaded.say(sentences(*told))
    return replace(prompt, text=f"{prompt.text}\n-# {line}") if line else prompt


def _times(deadlines: Mapping[int, Sequence[str]]) -> Text:
    """Each deadline, with the names of its players if there are several."""
    if len(deadlines) == 1:
        return f"<t:{min(deadlines)}:R>"
    each = (
        # Translators: an item of a list of deadlines, such as "in 5 hours for Ann and Bob".
        phrase("<t:{time}:R> for {players}", time=moment, players=listed(names))
        for moment, names in sorted(deadlines.items())
    )
    return joined(", ", each)


def without_stale_times(change: Change, headline: str) -> str:
    """A message's call, without its warning if a deadline in that has moved."""
    if not (shown := re.findall(r"<t:(\d+):R>", headline)):
        return headline
    deadlines = {str(change.clock.deadline(change.table, wait)) for wait in change.clock.waits}
    return headline if deadlines.issuperset(shown) else headline.partition("\n")[0]


def reminder(loaded: LoadedTable) -> Text:
    """The table may read it, so it says the same whether or not there is a draft."""
    # Translators: this follows the player's name and a comma.
    told = [phrase("a gentle reminder: the table is waiting for you.")]
    if loaded.game.turns.finish_draft:
        told.append(phrase("A move that is begun but **not posted** has not been made."))
    return sentences(*told)


async def warning(change: Change, seat: Seat) -> Text:
    """Says what will be done, and when. The table may read it, so it gives no draft away."""
    loaded, game, turn = change.loaded, change.loaded.game, change.loaded.long_turn()
    defaults: dict[int, dict[Text, None]] = {}
    for wait in change.clock.waits:
        deadline = wait.seat == seat and change.clock.deadline(change.table, wait)
        if deadline and isinstance(wait.prompt, int) and loaded.awaits(seat, wait.prompt):
            action, view = await moves.default(change, seat, wait.prompt), loaded.view(seat)
            is_turn = turn and turn.decision == wait.prompt
            describe = (game.turns.describe_default if is_turn else None) or game.describe_default
            defaults.setdefault(deadline, {})[describe(view, action)] = None
    first, *later = sorted(defaults)
    # Translators: this follows the player's name and a comma. The time reads as "in 4 hours".
    told = [phrase("time runs out <t:{time}:R>.", time=first), *defaults[first]]
    for deadline in later[:_MOST_WARNED_OF]:
        told += [phrase("Another deadline comes <t:{time}:R>.", time=deadline), *defaults[deadline]]
    if game.turns.finish_draft:
        told.append(
            phrase(
                "But if a turn of yours is **not posted**, I will play the move that you have "
                "begun."
            )
        )
    if loaded.ranked and loaded.table.members[seat].misses:
        told.append(
            phrase(
                "You missed your last deadline too, and whoever is absent at the end ranks last."
            )
        )
    return sentences(*told)


def missed(loaded: LoadedTable, seat: Seat) -> Text:
    # Translators: this follows the player's name and a comma.
    told = [phrase("you missed a deadline, so I moved for you.")]
    if seats.is_absent(loaded, seat):
        told.append(phrase("The others can now play on without you, until you are back."))
    return sentences(*told)
