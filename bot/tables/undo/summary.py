"""Saying what an undo would take back, so that nobody agrees to it unawares."""

from collections import Counter
from collections.abc import Sequence

from bot.messages.text import bold, clip
from bot.store import Entry
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.history import History
from bot.tables.undo.take_back import TakeBack, is_counted
from engine.core.words import count

_ROOM = 1300  # characters for the moves and the money, which leaves the rest for the vote
_LEAST_ROOM = 200  # for the moves, however many treasuries change
_MOST_MOVES = 60  # more than could fit


async def summarise(history: History, loaded: LoadedTable, planned: TakeBack) -> str:
    """What an undo would remove, to follow the words "take back"."""
    seen = [move for move in planned.undone if is_counted(loaded, move)]
    told = await _told(history, loaded, seen[:_MOST_MOVES])
    later = sum(move is not planned.undone[0] for move in seen)
    first = "this move" if len(seen) > later and told[0] else "a secret move"
    heading = f"{first}, and {count(later, 'move')} after it" if later else first
    lines = [f"{heading}:" if any(told) else f"{heading}."]
    money = _money_lines(loaded, planned.result)
    room = most = max(_ROOM - len("".join(money)), _LEAST_ROOM)
    shown = 0
    for move_lines in told:
        quoted_lines = [f"> {line.lstrip('#> ')}" for line in move_lines]
        if (room := room - len("\n".join(quoted_lines))) < 0 and shown:
            break
        lines += clip("\n".join(quoted_lines), most).splitlines()
        shown += 1
    if shown < len(seen):
        lines.append(f"> …and {count(len(seen) - shown, 'more move')}, which `/game log` shows.")
    return "\n".join([*lines, *money])


async def _told(history: History, loaded: LoadedTable, moves: Sequence[Entry]) -> list[list[str]]:
    """A post is never quoted: only its own message can be changed when it is withdrawn."""
    told = await history.narrate(loaded, moves)
    for place, move in enumerate(moves):
        if move.seat is not None and loaded.post_in(move) is not None:
            author = bold(loaded.table.as_of(move.number).names[move.seat])
            told[place] = [loaded.say("A post by {player}. Its words go for good.", player=author)]
    return told


def _money_lines(now: LoadedTable, then: LoadedTable) -> list[str]:
    """How each player's cash and each treasury would change, in a game that has money."""
    game, table = now.game, now.table_view()
    if (accounts := game.accounts) is None:
        return []
    have, had = accounts.cash(now.view()), accounts.cash(then.view())

    def signed(gain: int) -> str:
        size = table.say(game.scoring.format(abs(gain)))
        return f"{'+' if gain > 0 else '−'}{size}" if gain else "no change"

    # A player who has gone bankrupt since is not in play now, and would be again.
    seats = sorted({*now.in_play(), *then.in_play()})
    players = ", ".join(f"{table.name(seat)} {signed(had[seat] - have[seat])}" for seat in seats)
    gains = Counter(accounts.treasuries(then.view()))
    gains.subtract(accounts.treasuries(now.view()))
    treasuries = ", ".join(f"{bold(name)} {signed(gain)}" for name, gain in gains.items() if gain)
    if have == had:
        players = "no change for any player" if treasuries else "no change for anyone"
    return [f"Cash: {players}. Treasuries: {treasuries}." if treasuries else f"Cash: {players}."]
