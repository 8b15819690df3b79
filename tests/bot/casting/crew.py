"""Playing Casting through the bot's own buttons, knowing only what each person is shown."""

import re

from tests.bot.club import choose, press, private, said

NAMES = ("Ann", "Bob", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana")


class Crew:
    def __init__(self, club):
        self.club = club
        self.people = []

    async def start(self, players=4, names=(), **options):
        """The first person directs first."""
        club = self.club
        others = names or NAMES[len(club.people) : players]
        self.people = [*([] if names else club.people), *map(club.member, others)]
        await club.env.settle()
        await club.lobby(self.people, game="casting", director="1", **options)
        await club.slash(club.mod, "game start")
        return self

    async def face(self, agent):
        text = said(await self.club.slash(agent, "casting face"))
        return re.search(r"You speak for \*\*(.)\*\*", text)[1]

    async def ask(self, director):
        card = private(await press(director, self.club.showing("Pick a"), "Pick a"))
        await press(director, card, "Ask 1")

    async def answer(self, agent, text):
        form = await press(agent, self.club.showing("Answer"), "Answer")
        return await agent.submit_modal(form, {"answer": text})

    async def desk(self, director):
        return private(await press(director, self.club.showing("Place"), "Place"))

    async def place(self, director, letters):
        """Put the answers, in the order that they came, under these letters."""
        desk = await self.desk(director)
        for letter in letters:
            desk = private(await choose(director, desk, "Put it", letter))
        return desk

    async def cast(self, director, letters):
        await press(director, await self.place(director, letters), "It's in the box")

    async def bet(self, agent, correct):
        return await press(agent, self.club.showing("0 right"), f"{correct} right")

    async def money(self):
        return list((await self.club.session()).stage().view.position.money)
