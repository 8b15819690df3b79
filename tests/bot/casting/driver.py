"""Playing Casting through the bot's own buttons, knowing only what each person is shown."""

import re

from tests.bot.sim_server import choose, press, private, private_text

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
        return re.search(r"You speak for \*\*(.)\*\*", text)[1]

    async def ask(self, director):
        card = private(await press(director, self.server.last_with_button("Pick a"), "Pick a"))
        await press(director, card, "Ask 1")

    async def answer(self, agent, text):
        form = await press(agent, self.server.last_with_button("Answer"), "Answer")
        return await agent.submit_modal(form, {"answer": text})

    async def open_placement_panel(self, director):
        return private(await press(director, self.server.last_with_button("Place"), "Place"))

    async def place(self, director, letters):
        """Put the answers, in the order that they came, under these letters."""
        panel = await self.open_placement_panel(director)
        for letter in letters:
            panel = private(await choose(director, panel, "Put it", letter))
        return panel

    async def cast(self, director, letters):
        """Place the answers and confirm the placement."""
        await press(director, await self.place(director, letters), "It's in the box")

    async def bet(self, agent, correct):
        return await press(agent, self.server.last_with_button("0 right"), f"{correct} right")

    async def money(self):
        return list((await self.server.loaded()).view().position.money)
