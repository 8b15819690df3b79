"""Saying what an undo would take back, so that nobody agrees to it unawares."""

from bot.messages.text import clip
from bot.tables.history import History
from bot.tables.session import Session
from bot.tables.undo.take_back import TakeBack, is_counted
from engine.core import Seat
from engine.core.words import count

_ROOM = 1200  # characters for the moves, which leaves the rest of a message for the vote
_MOST_MOVES = 60  # more than could fit


async def summarise(history: History, session: Session, planned: TakeBack) -> str:
    """It follows the words "take back"."""
    seen = [move for move in planned.undone if is_counted(session, move)]
    told = await history.narrate(session, seen[:_MOST_MOVES])
    later = sum(move is not planned.undone[0] for move in seen)
    first = "this move" if len(seen) > later and told[0] else "a secret move"
    heading = f"{first}, and {count(later, 'move')} after it" if later else first
    lines = [f"{heading}:" if any(told) else f"{heading}."]
    room, shown = _ROOM, 0
    for move_lines in told:
        quoted_lines = [f"> {line.lstrip('#> ')}" for line in move_lines]
        if (room := room - len("\n".join(quoted_lines))) < 0 and shown:
            break
        lines += clip("\n".join(quoted_lines), _ROOM).splitlines()
        shown += 1
    if shown < len(seen):
        lines.append(f"> …and {count(len(seen) - shown, 'more move')}, which `/game log` shows.")
    return "\n".join([*lines, *_cash_lines(session, planned.earlier)])


def _cash_lines(now: Session, earlier: Session) -> list[str]:
    game, table = now.game, now.table_view()
    have, had = game.cash(now.view()), game.cash(earlier.view())
    if not have:
        return []
    if have == had:
        return ["Cash: no change for anyone."]

    def difference(seat: Seat) -> str:
        gain = had[seat] - have[seat]
        return f"{'+' if gain > 0 else '−'}{game.format_score(abs(gain))}" if gain else "no change"

    changes = (f"{table.name(seat)} {difference(seat)}" for seat in now.in_play())
    return [f"Cash: {', '.join(changes)}."]
