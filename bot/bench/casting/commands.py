"""Casting's script for `backlot bench commands`: a round at the largest table."""

from bot.bench.commands.looking_back import look_back
from bot.bench.commands.script import Place, Scripts, Start, latest
from bot.bench.seeding import WHOLE_GAME, ComputerGame
from bot.registry import GAMES
from engine.casting import Casting
from engine.casting import actions as do

scripts = Scripts()


def _late_round() -> Start:
    played = ComputerGame(GAMES[Casting.game], Casting.seats[-1], "c", {}, WHOLE_GAME)
    return latest([played], lambda _, action: isinstance(action, do.Ask))


@scripts.add(_late_round)
async def casting(place: Place) -> None:
    director, (first, *agents) = place.mover, place.others
    await look_back(place)
    await first.type("game replay")
    await director.type("casting ask")
    await director.press("casting.card", "casting.ask", "casting.line-up")
    await first.type("casting face")
    await first.press("casting.face", "casting.answer-form")
    for agent in agents:
        await agent.type("casting answer", text="Only on Tuesdays")
    await director.press("casting.desk", "casting.hold", "casting.place")
    for agent, letter in zip(place.others, "ASTINGC", strict=True):
        await director.type("casting place", answer=agent.user.name, face=letter)
    await director.press("casting.box")
    await place.take_back()
    await director.type("casting box")
    await first.press("casting.bet")
    for agent in agents:
        await agent.type("casting bet", correct=2)
    for name in ("lineup", "reveal", "money"):
        await first.type(f"casting {name}")
