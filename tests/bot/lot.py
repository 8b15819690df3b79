"""Movie Maker at the club, arranged for a test."""

from dataclasses import replace

from tests.bot.club import quiet
from tests.engine.movie_maker.studio import ANN, about_to_land, with_producer


class Lot:
    """Three people at Movie Maker, with Ann to roll."""

    def __init__(self, club):
        self.club = club

    async def open(self, players=3, **options):
        await self.club.start(players, **options)
        await self.club.arrange(
            lambda state: replace(state, position=replace(state.position, turn=ANN))
        )
        return self

    async def give(self, seat, **things):
        await self.club.arrange(lambda state: with_producer(state, seat, **things))

    async def land(self, square, card=None):
        await self.club.arrange(lambda state: about_to_land(state, square, card))
        result = await self.club.slash(self.club.people[(await self.position()).turn], "roll")
        quiet(result)
        return result

    async def auction(self):
        await self.land("Production Card", "turk-logan")
        await self.club.ann.click(self.club.last(), label="Auction it")
        return self.club.last()

    async def position(self):
        return (await self.club.session()).state.position

    async def producer(self, seat):
        return (await self.position()).producers[seat]
