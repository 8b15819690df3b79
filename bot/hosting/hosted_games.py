"""`BACKLOT_GAMES`: the games that a host runs, and whether the rest can be dropped."""

from bot.game.lists import UnknownGame, read_games
from bot.hosting.english import count, listed
from bot.hosting.failure import Failure
from bot.hosting.reading import readable
from bot.messages.text import clip
from bot.registry import GAMES
from bot.settings import Settings
from bot.store import files


async def checked(settings: Settings) -> list[str]:
    """The ids of the games to run. Fails if that would take commands from a game in play."""
    hosted, database = _named(settings), settings.backlot_db
    if len(hosted) == len(GAMES) or not (database.exists() and files.format_of(database)):
        return hosted
    async with readable(database) as store, store.transaction() as db:
        live = {
            "live table": await db.tables.live_counts(),
            "season": await db.seasons.live_counts(),
        }
    in_play = {
        game_id: listed(things)
        for game_id in GAMES
        if game_id not in hosted
        and (things := [count(by[game_id], noun) for noun, by in live.items() if game_id in by])
    }
    if in_play:
        games = listed(f"{game_id} ({things})" for game_id, things in in_play.items())
        raise Failure(
            f"BACKLOT_GAMES leaves out what is still being played: {games}. For now, set "
            f"BACKLOT_GAMES={','.join([*hosted, *in_play])}. On each server, `/setup games:` "
            "stops new ones, and `/mod end` and `/season cancel` end the rest"
        )
    return hosted


def _named(settings: Settings) -> list[str]:
    try:
        return read_games((settings.backlot_games or "").strip() or "all", GAMES)
    except UnknownGame as unknown:
        raise Failure(
            f"BACKLOT_GAMES: {clip(unknown.word, 20)!r} is not a game. "
            f"Write all, or any of {', '.join(GAMES)}"
        ) from None
