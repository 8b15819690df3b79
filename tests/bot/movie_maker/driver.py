"""Setting up positions in a game of Movie Maker on the simulated server."""

from dataclasses import replace

from tests.bot.sim_server import assert_accepted
from tests.engine.movie_maker.table import ANN, about_to_land, with_producer


class MovieMakerDriver:
    """Starts a game with Ann to roll, and changes and reads its state."""

    def __init__(self, server):
        self.server = server

    async def start(self, players=3, **options):
        await self.server.start(players, **options)
        await self.server.arrange(
            lambda state: replace(state, position=replace(state.position, turn=ANN))
        )
        return self

    async def give(self, seat, **things):
        """Set the cash, cards or other holdings of the producer in `seat`."""
        await self.server.arrange(lambda state: with_producer(state, seat, **things))

    async def land(self, square, card=None):
        """Have the current player roll and land on `square`, with `card` next in the deck."""
        single = (await self.server.loaded()).rules.options.turns == "single"
        await self.server.arrange(lambda state: about_to_land(state, square, card), repost=single)
        result = await self.server.slash(self.server.people[(await self.position()).turn], "roll")
        assert_accepted(result)
        return result

    async def auction(self):
        """Have Ann put Turk Logan up for auction, and return the auction's prompt."""
        await self.land("Production Card", "turk-logan")
        await self.server.ann.click(self.server.last(), label="Auction it")
        return self.server.last()

    async def position(self):
        return (await self.server.loaded()).state.position

    async def producer(self, seat):
        return (await self.position()).producers[seat]
