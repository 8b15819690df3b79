"""Tapping about the page at random, and checking each tap against what reached the bot."""

import asyncio

import discord
from simcord.components import walk_components

_WITHIN_SIGHT = 25  # messages
_POLLS = 100


class Tapper:
    def __init__(self, visitor, env, channel, members, random):
        self.visitor = visitor
        self.backend = env.backend
        self.channel = channel
        self.members = members
        self.member = members[0]
        self.random = random
        self.taps = self.switches = 0

    async def step(self):
        """One tap or one switch of member. Raises `AssertionError` if it was lost."""
        if self.random.random() < 0.25:
            self.switches += 1
            self.member = self.random.choice([m for m in self.members if m is not self.member])
            await self.visitor.switch_to(self.member.name)
        else:
            self.taps += 1
            await self._tap()
        await self._catch_up()

    async def _catch_up(self):
        """The bot may post again after it has answered, so the page is given a moment."""
        for _ in range(_POLLS):
            if await self.visitor.newest_id() == self._visible()[-1].id:
                return
            await asyncio.sleep(0.1)
        raise AssertionError("the page is behind")

    async def _tap(self):
        if not self._live():
            await self.visitor.type("/game status")
        live = self._live()
        public = [message for message in live if not message.is_ephemeral]
        message = self.random.choice([live[-1], *public[-1:] * 2])
        controls = await self.visitor.controls_of(message.id).all()
        assert controls, "the page shows no live control"
        before = len(self.backend.interactions)
        # The first control is the one that moves the game on.
        await self.visitor.tap(self.random.choice([controls[0], self.random.choice(controls)]))
        while await self.visitor.answer_dialog(self.random):
            pass
        arrived = list(self.backend.interactions.values())[before:]
        assert arrived, "the tap never reached the bot"
        tap, *forms = arrived
        assert (tap.user_id, tap.source_message_id) == (self.member.id, message.id)
        assert all(form.type == discord.InteractionType.modal_submit.value for form in forms)
        assert all(one.responded for one in arrived), "the bot did not answer"

    def _live(self):
        return [
            message
            for message in self._visible()[-_WITHIN_SIGHT:]
            if any(
                "label" in component and not component.get("disabled")
                for component in walk_components(message.components)
            )
        ]

    def _visible(self):
        messages = self.backend.messages[self.channel.id].values()
        return [message for message in messages if message.visible_to(self.member.id)]
