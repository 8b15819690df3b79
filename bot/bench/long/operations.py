"""Using a table through the fake Discord, and checking that each operation really happened."""

import asyncio
from dataclasses import replace

from bot.bench.fake_discord import Click, FakeDiscord, Message, User
from bot.bench.long.long_game import Command
from bot.bench.long.stored_tables import StoredTable
from bot.hosting.failure import Failure
from bot.store import Entry
from bot.store.database import Store

_QUIET = 0.005  # seconds
_LONGEST_DELIVERY = 60


class Operations:
    """What users do at a table. A method returns once the bot has answered and posted."""

    def __init__(self, discord: FakeDiscord, store: Store) -> None:
        self._discord = discord
        self._store = store

    async def move(self, table: StoredTable, command: Command) -> None:
        before = await self._last_entry(table)
        answer = await self._send(table, command)
        if command.posted_by:
            answer = await self._send(table, Command(command.user, command.posted_by, {}))
        entry = await self._last_entry(table)
        _expect(entry.number == before.number + 1 and entry.action, command.name, answer)

    async def ask(self, table: StoredTable, command: Command, expected: str) -> None:
        answer = await self._send(table, command)
        _expect(expected in answer.content, command.name, answer)

    async def undo(self, table: StoredTable, user: User) -> None:
        before = await self._last_entry(table)
        answer = await self._send(table, Command(user, "game undo", {}))
        entry = await self._last_entry(table)
        _expect(entry.number == before.number + 1 and entry.back_to, "game undo", answer)

    async def newest_page(self, table: StoredTable) -> Message:
        answer = await self._send(table, Command(self._new_user(), "game log", {}))
        _expect("-# Page" in answer.content, "game log", answer)
        return answer

    async def earlier_page(self, table: StoredTable, page: Message) -> None:
        answer = await self._press(table, self._new_user(), page, "Earlier")
        _expect("-# Page" in answer.content and answer.content != page.content, "Earlier", answer)

    async def status(self, table: StoredTable, user: User) -> None:
        answer = await self._send(table, Command(user, "game status", {}))
        _expect(answer.controls, "game status", answer)

    async def export(self, table: StoredTable) -> None:
        answer = await self._send(table, Command(self._new_user(), "game export", {}))
        _expect(answer.files, "game export", answer)

    async def end(self, table: StoredTable) -> None:
        moderator = self._new_user(moderator=True)
        question = await self._send(table, Command(moderator, "mod end", {}))
        answer = await self._press(table, moderator, question, "End the game")
        async with self._store.transaction() as db:
            row = await db.tables.get(table.id)
        _expect(row and not row.live, "mod end", answer)

    async def until_posted(self, table: StoredTable) -> None:
        try:
            async with asyncio.timeout(_LONGEST_DELIVERY):
                while True:
                    await self._discord.until_quiet(_QUIET)
                    async with self._store.transaction() as db:
                        if await db.posts.next_due(table.id) is None:
                            return
        except TimeoutError:
            raise Failure("the bot under test did not post its messages") from None

    def _new_user(self, *, moderator: bool = False) -> User:
        """Make a new user, since one person who clicked this often would be throttled."""
        return self._discord.new_user("Spectator", moderator=moderator)

    async def _send(self, table: StoredTable, command: Command) -> Message:
        user, name, options, _ = command
        click = await self._discord.command(user, table.channel, *name.split(), **options)
        return await self._answer(table, click)

    async def _press(self, table: StoredTable, user: User, message: Message, label: str) -> Message:
        buttons = [control for control in message.controls if control.get("label") == label]
        _expect(buttons, f"the button {label}", message)
        # The bot edits a private message in place, and the caller may press it again.
        click = await self._discord.press(user, replace(message), buttons[0])
        return await self._answer(table, click)

    async def _answer(self, table: StoredTable, click: Click) -> Message:
        if not await self._discord.until(lambda: click.replies):
            raise Failure("the bot under test did not answer")
        await self.until_posted(table)
        return click.replies[-1]

    async def _last_entry(self, table: StoredTable) -> Entry:
        async with self._store.transaction() as db:
            row = await db.tables.get(table.id)
            assert row
            (entry,) = await db.log.entries(table.id, row.moves)
        return entry


def _expect(happened: object, operation: str, answer: Message) -> None:
    """A refusal is cheap, and must never be taken for a fast operation."""
    if not happened:
        raise Failure(f"{operation} did not work, and the bot said: {answer.content!r}")
