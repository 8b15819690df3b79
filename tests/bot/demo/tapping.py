"""Tapping about the page at random, and checking each tap against what reached the bot."""

import asyncio

import discord
from simcord.components import walk_components

_WITHIN_SIGHT = 25  # messages
_ON_SHOW = """count => [
    document.querySelector("[aria-pressed=true]").textContent,
    [...document.querySelectorAll("article")].slice(-count).map((message) => [
        message.id, message.querySelectorAll("button:enabled:not(.link)").length,
    ]),
]"""


class Lost(AssertionError):
    pass


class Tapper:
    def __init__(self, visitor, demo, random):
        self.visitor = visitor
        self.simulation = demo.simulation
        self.clients = list(demo.clients.values())
        self.client = self.clients[0]
        self.random = random
        self.polls = 100  # a tenth of a second apart
        self.taps = self.switches = 0

    async def step(self):
        await (self.switch() if self.random.random() < 0.25 else self.tap())

    async def switch(self):
        self.switches += 1
        self.client = self.random.choice([one for one in self.clients if one is not self.client])
        await self.visitor.switch_to(self.client.member.name)
        await self._catch_up()

    async def tap(self):
        """The bot must hear of that very control, once, from that member, and answer."""
        self.taps += 1
        if not self._live():
            await self.visitor.type("/game status")
        live = self._live()
        public = [message for message in live if not message.is_ephemeral]
        message = self.random.choice([live[-1], *public[-1:] * 2])
        controls = _controls(message)
        # The first control is the one that moves the game on.
        place = self.random.choice([0, self.random.randrange(len(controls))])

        interactions = self.simulation.env.backend.interactions
        before = len(interactions)
        heard = asyncio.ensure_future(self.simulation.bot.wait_for("interaction"))
        await self.visitor.tap(self.visitor.controls_of(message.id).nth(place))
        while await self.visitor.answer_dialog(self.random):
            pass
        if heard.cancel():
            raise Lost("the tap never reached the bot")
        tap, *forms = arrived = list(interactions.values())[before:]
        assert heard.result().data["custom_id"] == controls[place]
        assert (tap.user_id, tap.source_message_id) == (self.client.member.id, message.id)
        assert all(form.type == discord.InteractionType.modal_submit.value for form in forms)
        assert all(one.responded for one in arrived), "the bot did not answer"
        await self._catch_up()

    async def _catch_up(self):
        """The bot may post again after it has answered, so the page is given a moment."""
        for _ in range(self.polls):
            shown = await self.visitor.page.evaluate(_ON_SHOW, _WITHIN_SIGHT)
            messages = [[f"message-{one.id}", len(_controls(one))] for one in self._in_sight()]
            if shown == [self.client.member.name, messages]:
                return
            await asyncio.sleep(0.1)
        raise Lost(f"the page is behind: it shows {shown}, not {messages}")

    def _live(self):
        return [message for message in self._in_sight() if _controls(message)]

    def _in_sight(self):
        return self.client.messages(self.simulation.channel)[-_WITHIN_SIGHT:]


def _controls(message):
    """The ids of the buttons and selects that can be used."""
    every = walk_components(message.components)
    return [one["custom_id"] for one in every if "custom_id" in one and not one.get("disabled")]
