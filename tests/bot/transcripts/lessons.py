"""Each lesson, taken by somebody who does as it asks."""

from tests.bot.practice.learner import Learner


async def movie_maker(server):
    lap = "roll buy bid roll buy roll deal send make roll sell roll buy"
    await _take(server, "movie-maker", *(f"mm.{route}" for route in lap.split()))


async def casting(server):
    await _take(server, "casting", "casting.lesson-face", "casting.lesson-say", "casting.bet")


async def railway_1825(server):
    turns = "lesson-buy lesson-buy pass turn tiles lay run train post pass turn run dividend post"
    await _take(server, "1825", *(f"rail.{route}" for route in turns.split()))


async def _take(server, game, *routes):
    learner = await Learner(server, server.ann).type(game=game)
    for route in (*routes, "practice.more"):
        await learner.use(route)
