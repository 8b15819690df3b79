"""Saying what an undo would take back, so that nobody agrees to it unawares."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.messages.text import bold, clip
from bot.store import Entry
from bot.store.tables import UndoSummary
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import narration
from bot.tables.undo.take_back import TakeBack, is_counted
from engine.core.phrases import Text, joined, phrase, plural, sentences

_ROOM = 1300  # characters for the moves and the money, which leaves the rest for the vote
_LEAST_ROOM = 200  # for the moves, however many treasuries change
_MOST_MOVES = 60  # more than could fit


def summarise(loaded: LoadedTable, planned: TakeBack) -> UndoSummary:
    seen, then = [move for move in planned.undone if is_counted(loaded, move)], planned.result
    cash, gains = {}, Counter[str]()
    if accounts := loaded.game.accounts:
        have, had = accounts.cash(loaded.view()), accounts.cash(then.view())
        # A player who has gone bankrupt since is not in play now, and would be again.
        seats = sorted({*loaded.in_play(), *then.in_play()})
        cash = {seat: had[seat] - have[seat] for seat in seats}
        gains.update(accounts.treasuries(then.view()))
        gains.subtract(accounts.treasuries(loaded.view()))
    return UndoSummary(
        moves=tuple(replace(move, action=None) for move in seen[:_MOST_MOVES]),
        seen=len(seen),
        begins_in_secret=not is_counted(loaded, planned.undone[0]),
        cash=cash,
        treasuries={name: gain for name, gain in gains.items() if gain},
    )


def summary_lines(loaded: LoadedTable, summary: UndoSummary) -> list[str]:
    """The table must be as it was summarised, and have the texts of the summary's moves."""
    say, told = loaded.say, [_told(loaded, move) for move in summary.moves]
    later = summary.seen - (not summary.begins_in_secret)
    lines = [say(_heading(later, is_secret=summary.begins_in_secret, is_told=any(told[:1])))]
    money = [say(_money(loaded, summary))] if summary.cash else []
    room = most = max(_ROOM - len("".join(money)), _LEAST_ROOM)
    shown = 0
    for move_lines in told:
        quoted_lines = [f"> {line.lstrip('#> ')}" for line in move_lines]
        if (room := room - len("\n".join(quoted_lines))) < 0 and shown:
            break
        lines += clip("\n".join(quoted_lines), most).splitlines()
        shown += 1
    if shown < summary.seen:
        rest = plural(
            "…and {count} more move, which `/game log` shows.",
            "…and {count} more moves, which `/game log` shows.",
            summary.seen - shown,
        )
        lines.append(f"> {say(rest)}")
    return [*lines, *money]


def _heading(later: int, *, is_secret: bool, is_told: bool) -> Text:
    """A move may be neither secret nor told, as when a roll of a long turn comes to nothing."""
    if not is_secret and not is_told:
        return plural("That takes back a move.", "That takes back {count} moves.", later + 1)
    if not later:
        secret = phrase("That takes back a secret move.")
        return secret if is_secret else phrase("That takes back this move:")
    if is_secret:
        return plural(
            "That takes back a secret move, and {count} move after it:",
            "That takes back a secret move, and {count} moves after it:",
            later,
        )
    return plural(
        "That takes back this move, and {count} move after it:",
        "That takes back this move, and {count} moves after it:",
        later,
    )


def _told(loaded: LoadedTable, move: Entry) -> list[str]:
    """A post is never quoted: only its own message can be changed when it is withdrawn."""
    if move.seat is None or loaded.post_in(move) is None:
        return narration.entry_lines(loaded, move)
    author = bold(loaded.table.as_of(move.number).names[move.seat])
    return [loaded.say("A post by {player}. Its words go for good.", player=author)]


def _money(loaded: LoadedTable, summary: UndoSummary) -> Text:
    """How each player's cash and each treasury would change."""

    def signed(gain: int) -> Text:
        if not gain:
            return phrase("no change", context="in a player's cash")
        return joined("", ["+" if gain > 0 else "−", loaded.game.scoring.format(abs(gain))])

    def changes(gains: Iterable[tuple[str, int]]) -> Text:
        return joined(", ", (joined(" ", [bold(name), signed(gain)]) for name, gain in gains))

    if any(summary.cash.values()):
        gains = ((loaded.table.names[seat], gain) for seat, gain in summary.cash.items())
        cash = phrase("Cash: {changes}.", changes=changes(gains))
    elif summary.treasuries:
        cash = phrase("Cash: no change for any player.")
    else:
        cash = phrase("Cash: no change for anyone.")
    treasuries = phrase("Treasuries: {changes}.", changes=changes(summary.treasuries.items()))
    return sentences(cash, treasuries if summary.treasuries else None)
