"""The steps with which anybody looks over a game, which cost something different in each."""

from bot.bench.commands.script import SUGGESTED, Place


async def look_back(place: Place) -> None:
    player = place.mover
    await player.type("game status")
    await player.press("game.my-move")
    await player.type("rules", topic=SUGGESTED)
    await player.type("game log")
    await player.press("game.log-earlier", "game.log-later")
    await player.type("game export")
