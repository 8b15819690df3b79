"""People who know nothing of the rules, and press what they can see."""

import asyncio
from collections.abc import Sequence
from random import Random

from discord import ButtonStyle, ComponentType

from bot.bench.crash.channels import contents
from bot.bench.fake_discord import Click, FakeDiscord, Message, User
from bot.bench.fake_discord.records import Json
from bot.bench.seeding import SeededTable
from bot.messages.custom_ids import read_custom_id
from bot.registry import PACKAGES

_ROUTES = {package.game.id: package.routes for package in PACKAGES}
_LONGEST_WAIT = 3  # seconds that a player waits for an answer
_AFTER_REPLY = 0.2  # and then for the channel to change, which after a refusal it never does
_DEEPEST = 8  # panels and forms followed from one public message
_SKIPS, _REPEATS, _DOUBLE_TAPS = 0.15, 0.1, 0.1  # shares of turns, interactions and presses
_LIKELY = {ButtonStyle.primary.value: 8, ButtonStyle.success.value: 8}
_TYPED = ("100k", "250k", "400k", "1m")  # as good an answer to a question as it is a bid


class RandomUsers:
    def __init__(self, discord: FakeDiscord, random: Random) -> None:
        self.redelivered = 0
        self._discord = discord
        self._random = random

    async def play(self, tables: Sequence[SeededTable]) -> None:
        """Go from table to table until cancelled."""
        while True:
            await asyncio.sleep(0.02)
            await self.act(self._random.choice(tables))

    async def repeat(self, click: Click) -> None:
        """A control's repeat is acknowledged afresh, which is harsher than Discord would be."""
        self.redelivered += 1
        await self._discord.redeliver(click, forget=click.message is not None)

    async def act(self, table: SeededTable) -> None:
        """Answer any of the table's prompts, or have a moderator skip."""
        if not (open_prompts := prompts(table)):
            return
        if self._random.random() < _SKIPS:
            await self.skip(table)
        else:
            await self.answer(table, self._random.choice(open_prompts))

    async def skip(self, table: SeededTable) -> None:
        # The log's note of a skip names its moderator, so a new one each time identifies it.
        moderator = self._discord.new_user("Moderator", moderator=True)
        await self._await(await self._discord.command(moderator, table.channel, "mod", "skip"))

    async def answer(self, table: SeededTable, message: Message) -> User:
        """Press one of a prompt's controls, and follow where it leads. Returns who did."""
        called = [user for user in table.users if f"<@{user.id}>" in message.content]
        user = self._random.choice(called or [table.users[0], *table.users])
        before = contents(table.channel)
        for _ in range(_DEEPEST):
            click = await self._await(await self._press(table, user, message))
            if form := click.form:
                answers = {name: self._random.choice(_TYPED) for name in _field_names(form)}
                click = await self._await(await self._discord.submit(click, form, answers))
            if not click.replies or not _controls(table, message := click.replies[-1]):
                break
        await self._discord.until(lambda: contents(table.channel) != before, _AFTER_REPLY)
        return user

    async def _press(self, table: SeededTable, user: User, message: Message) -> Click:
        controls = _controls(table, message)
        weights = [
            _LIKELY.get(control.get("style", ButtonStyle.primary.value), 1) for control in controls
        ]
        (control,) = self._random.choices(controls, weights)
        values = [self._random.choice(control["options"])["value"]] if "options" in control else []
        click = await self._discord.press(user, message, control, values)
        if self._random.random() < _DOUBLE_TAPS:
            (await self._discord.press(user, message, control, values)).doubles = click.id
        return click

    async def _await(self, click: Click) -> Click:
        before = contents(click.channel)
        if self._random.random() < _REPEATS:
            await self._discord.until(lambda: click.acknowledged_at, _LONGEST_WAIT)
            await self.repeat(click)
        await self._discord.until(
            lambda: click.form or click.replies or contents(click.channel) != before, _LONGEST_WAIT
        )
        return click


def prompts(table: SeededTable) -> list[Message]:
    """The messages that have a control of the game's, oldest first."""
    return [message for message in table.channel.messages.values() if _controls(table, message)]


def _controls(table: SeededTable, message: Message) -> list[Json]:
    """The game's own. The shared ones would undo moves, or open another game in the channel."""
    routes = {route.name for route in _ROUTES[table.game.id]}
    return [
        control
        for control in message.controls
        if not control.get("disabled")
        and control["type"] != ComponentType.user_select.value
        and (read := read_custom_id(control["custom_id"]))
        and read[0] in routes
    ]


def _field_names(form: Json) -> list[str]:
    return [label["component"]["custom_id"] for label in form["components"]]
