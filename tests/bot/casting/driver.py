"""Playing Casting through the bot's own buttons, knowing only what each person is shown."""

import re

from engine.casting import LETTERS
from tests.bot.sim_server import private, private_text, use

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana")


class CastingDriver:
    """Starts a game of Casting and makes each player's moves."""

    def __init__(self, server):
        self.server = server
        self.people = []

    async def start(self, players=4, names=(), **options):
        """Start a game in which the first person is the first director."""
        server = self.server
        others = names or NAMES[len(server.people) : players]
        self.people = [*([] if names else server.people), *map(server.member, others)]
        await server.env.settle()
        await server.lobby(self.people, game="casting", director="1", **options)
        await server.slash(server.mod, "game start")
        return self

    async def face(self, agent):
        """The letter of the face that was dealt to `agent`."""
        text = private_text(await self.server.slash(agent, "casting face"))
        return re.search(r"\*\*(.)\*\*", text)[1]

    async def ask(self, director):
        await use(director, private(await self.server.use(director, "casting.card")), "casting.ask")

    async def answer(self, agent, text):
        form = await self.server.use(agent, "casting.answer-form")
        return await agent.submit_modal(form, {"answer": text})

    async def open_placement_panel(self, director):
        return private(await self.server.use(director, "casting.desk"))

    async def place(self, director, letters, panel=None):
        """Put the answers, in the order that they came, under these letters."""
        panel = panel or await self.open_placement_panel(director)
        for face in map(LETTERS.index, letters):
            panel = private(await use(director, panel, "casting.place", values=[face]))
        return panel

    async def cast(self, director, letters, panel=None):
        """Place the answers and confirm the placement."""
        await use(director, await self.place(director, letters, panel), "casting.box")

    async def bet(self, agent, correct):
        return await self.server.use(agent, "casting.bet", correct)

    async def play_round(self, director, *, swapped, bets):
        """Everyone is recognised but for the first two agents, if they are `swapped`."""
        agents = [person for person in self.people if person is not director]
        await self.ask(director)
        faces = [await self.face(agent) for agent in agents]
        for agent in agents:
            await self.answer(agent, f"So says {agent.name}")
        await self.cast(director, [faces[1], faces[0], *faces[2:]] if swapped else faces)
        for agent, bet in zip(agents, bets, strict=True):
            await self.bet(agent, bet)

    async def money(self):
        return list((await self.server.loaded()).view().position.money)
