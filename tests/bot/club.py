"""A Discord server, simulated, with the real bot in it and a real database behind it."""

import asyncio
import itertools
from dataclasses import replace
from unittest.mock import AsyncMock, patch

import discord

from bot.app import create_bot


def controls(message):
    """A message's buttons and selects, as Discord's payloads."""
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def private(result):
    """The private message with which the bot answered."""
    assert result.acknowledged
    answer = result.followups[-1] if result.followups else result.response
    assert answer is not None
    assert answer.ephemeral
    return answer


def said(result):
    return private(result).content


def quiet(result):
    """Assert that a move went through: the bot had nothing to say but perhaps a receipt."""
    assert result.acknowledged
    for answer in (result.response, *result.followups):
        if answer is not None and answer.ephemeral:
            assert answer.content.startswith(("🤫", "You pass", "The leader's", "You needed")), (
                answer
            )


async def press(person, message, label):
    """Press the first button whose label starts so."""
    button = next(one for one in controls(message) if one.get("label", "").startswith(label))
    return await person.click(message, custom_id=button["custom_id"])


async def choose(person, message, placeholder, *wanted):
    """In the select so headed, choose the options whose labels start so."""
    menu = next(
        one for one in controls(message) if one.get("placeholder", "").startswith(placeholder)
    )
    values = [
        next(one["value"] for one in menu["options"] if one["label"].startswith(name))
        for name in wanted
    ]
    return await person.select(message, values, custom_id=menu["custom_id"])


class Club:
    def __init__(self, env, database):
        self.env = env
        self.interaction_ids = itertools.count(1)
        self.database = database
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.moderators = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_messages=True)
        )
        self.mod = self.member("Maud", roles=[self.moderators])
        self.people = [self.member(name) for name in ("Ann", "Bob", "Cleo", "Dev")]
        self.ann, self.bob, self.cleo, self.dev = self.people

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name), **details)

    async def restart(self, down_for=0, **keywords):
        old = self.bot
        await old.tables.timekeeper.stop()
        await old.outbox.close()
        if down_for:
            await self.env.advance_time(down_for)
        await self.env.restart_bot(create_bot(self.database, **keywords))
        await old.close()
        await self.env.settle()

    async def wait(self, *, days=0, hours=0, minutes=0):
        for _ in range(days):
            await self.env.advance_time(86400)
        await self.env.advance_time(hours * 3600 + minutes * 60)

    def dms(self, person):
        channel = self.env.backend.dm_channels.get(person.id)
        return [one.content for one in self.env.backend.messages.get(channel, {}).values()]

    async def awaited(self, channel=None):
        """The first person whom play waits for."""
        session = await self.session(channel)
        user_id = session.table.members[session.decisions()[0].seats[0]].user_id
        return next(person for person in self.people if person.id == user_id)

    def backstage(self):
        """For calling the bot directly: SimCord then waits for, and times, the tasks that start."""
        return self.env._bot_scope()

    async def play_as(self, choose, moves):
        """Make the people's moves straight at the table service, which is quicker than clicking."""
        for _ in range(moves):
            if not (decisions := (session := await self.session()).decisions()):
                break
            decision = next(one for one in reversed(decisions) if one.seats)
            seat, anchor = decision.seats[0], session.stage().anchor()
            action = choose(session.stage(seat).view, decision.id)
            with self.backstage():
                user_id = session.table.members[seat].person
                await self.bot.tables.play(anchor, user_id, action, next(self.interaction_ids))
        await self.env.settle(timeout=120)

    async def play_by_default(self, moves):
        await self.play_as((await self.session()).rules.default, moves)

    async def export(self):
        (file,) = private(await self.slash(self.mod, "game export")).attachments
        return await file.read()

    async def lobby(self, people=(), channel=None, game="movie-maker", **options):
        channel = channel or self.channel
        await self.mod.slash(channel, "game new", game=game)
        for key, value in options.items():
            await self.mod.slash(channel, "game options", choose=f"{key} {value}")
        for person in people:
            await person.slash(channel, "game join")
        return self.last(channel)

    async def start(self, players=3, channel=None, **options):
        await self.lobby(self.people[:players], channel, **options)
        quiet(await self.mod.slash(channel or self.channel, "game start"))

    async def slash(self, person, name, /, **options):
        return await person.slash(self.channel, name, **options)

    async def suggestions(self, person, name, option, typed="", **filled):
        offered = await person.autocomplete(self.channel, name, option, typed, **filled)
        return [choice["value"] for choice in offered]

    def public(self, channel=None):
        return [one for one in (channel or self.channel).history() if not one.flags.ephemeral]

    def since(self, message):
        return [one for one in self.public() if one.id > message.id]

    def last(self, channel=None):
        return (channel or self.channel).last_message

    def showing(self, label):
        """The newest public message with a button whose label starts so."""
        return next(
            m for m in reversed(self.public()) if any(one.startswith(label) for one in labels(m))
        )

    def pinged(self, message):
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    async def table(self, channel=None):
        async with self.bot.store.transaction() as db:
            return await db.tables.latest_in((channel or self.channel).id)

    async def session(self, channel=None):
        table = await self.table(channel)
        async with self.bot.store.transaction() as db:
            return await self.bot.shelf.open(db, table)

    async def arrange(self, change):
        """Put the stored game into `change(state)`, and have its prompts posted afresh."""
        with self.backstage():
            async with self.bot.tables.changing((await self.table()).id) as working:
                working.session = replace(working.session, state=change(working.session.state))
                working.timers.clear()
        await self.env.settle()

    async def at_once(self, *actions):
        """Deliver these interactions before the bot has dealt with any of them."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await action for action in actions]
        await asyncio.sleep(0)
        await self.env.settle()
        return results

    async def unchanged_by(self, action):
        """Assert that an interaction changes nothing, and return the private explanation."""
        table, seen = await self.table(), [(m.id, m.content) for m in self.public()]
        text = said(await action)
        assert await self.table() == table
        assert [(m.id, m.content) for m in self.public()] == seen
        return text
