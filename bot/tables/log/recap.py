"""Where people tell a story: what has happened from one player's last post on."""

from collections.abc import Sequence

from bot.game.parts import Storytelling
from bot.messages.text import clip
from bot.store import Entry
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.history import History
from engine.core import Seat
from engine.core.rules import EventT

_ROOM = 2000  # characters
_MOST_MOVES = 12


async def recap(
    history: History, loaded: LoadedTable, story: Storytelling[EventT], seat: Seat
) -> list[str]:
    moves: list[Entry] = []
    is_whole = True
    async for move in history.latest_moves(loaded.table):
        if not (is_whole := len(moves) < _MOST_MOVES):
            break
        moves.insert(0, move)
        if move.seat == seat and loaded.post_in(move) is not None:
            break
    told = ["\n".join(lines) for lines in await history.narrate(loaded, moves) if lines]
    shown = _shortened(told, _ROOM)
    more = [] if is_whole and shown == told else [loaded.say("-# `/game log` has it all.")]
    return [f"**{loaded.say(story.recap_heading)}**", *shown, *more] if shown else []


def _shortened(texts: Sequence[str], room: int) -> list[str]:
    """The longest texts, cut to one length that lets all of them fit.

    >>> _shortened(["abcdefgh", "ab", "abcdef"], 10)
    ['abc…', 'ab', 'abc…']
    """
    for done, length in enumerate(sorted(map(len, texts))):
        if length > (share := room // (len(texts) - done)):
            return [clip(text, share) for text in texts]
        room -= length
    return list(texts)
