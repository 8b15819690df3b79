"""Undos: free ones, and those that the table or a moderator votes on."""

from collections.abc import AsyncGenerator
from functools import partial

from bot.bench.crash.activity import (
    LONGEST_WAIT,
    Activity,
    Evidence,
    Life,
    Step,
    is_unanswered,
    messages_in,
)
from bot.bench.crash.channels import buttons, contents, count_in, private_replies, was_told
from bot.bench.crash.findings import Findings
from bot.bench.crash.moves import computer_game
from bot.bench.crash.random_users import prompts
from bot.bench.crash.stories import UNDO_LAPSED
from bot.bench.fake_discord import Click, Message, User
from bot.bench.fake_discord.records import Json
from bot.bench.seeding import SeededTable, seed
from bot.registry import GAMES
from bot.store.database import Transaction
from bot.tables.buttons import TableButton

_ASKED = "I have asked the table"
_REFUSED = "the undo, so play goes on"
_REFUSALS, _BY_MODERATOR = 0.15, 0.3  # shares of votes
_LONGEST_MOVE = 1  # seconds to wait for a move to be told, which a refused or secret one never is


class Undos(Activity):
    name = "undo"

    async def prepare(self, last: Life) -> None:
        """Add a table of the next game, until every game has one."""
        for game in list(GAMES.values())[len(self.tables) :][:1]:
            played = computer_game(game, self._random)
            self.tables += await seed(self._database, self._discord, [(played, 0)])

    async def steps(self) -> AsyncGenerator[Step, None]:
        while tables := [table for table in self.tables if prompts(table)]:
            # A vote that a kill interrupted comes first.
            voting = (table for table in tables if buttons(table.channel, TableButton.VOTE))
            table = next(voting, None) or self._random.choice(tables)
            requests = messages_in([table.channel], "POST")
            if answers := buttons(table.channel, TableButton.VOTE)[-2:]:
                message, button = answers[self._random.random() < _REFUSALS]
                yield Step(requests, partial(self._vote, table, message, button))
            elif mover := await self._move(table):
                yield Step(requests, partial(self._ask, table, mover))

    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        for seeded in self.tables:
            if await db.posts.next_due(seeded.id) and (table := await db.tables.get(seeded.id)):
                (latest,) = await db.log.entries(table.id, table.moves)
                if table.vote or latest.back_to is not None:
                    return True
        return is_unanswered(life, "game undo")

    async def check(self, findings: Findings, evidence: Evidence) -> None:
        """An announced undo is a line of the log. Here a request must have exactly one end."""
        for record in (evidence.records[table.channel.id] for table in self.tables):
            requests = record.undo_requests
            accepted = sum(map(_was_accepted, requests))
            unanswered = sum(not private_replies(click) for click in requests)
            undone = sum(entry.back_to is not None for entry in record.entries)
            not_undone = len(record.notes(_REFUSED)) + count_in(record.channel, UNDO_LAPSED)
            ends = undone + not_undone + (record.loaded.table.vote is not None)
            findings.expect(ends, least=accepted, most=accepted + unanswered)
            findings.checked.update(undo_requests=accepted, undos=undone)

    async def _move(self, table: SeededTable) -> User | None:
        """Who moved, if the table was told of it."""
        before = contents(table.channel).keys()
        user = await self.users.answer(table, prompts(table)[-1])
        told = await self._discord.until(
            lambda: table.channel.messages.keys() - before, _LONGEST_MOVE
        )
        return user if told else None

    async def _ask(self, table: SeededTable, user: User) -> None:
        click = await self._discord.command(user, table.channel, "game", "undo")
        await self._discord.until(lambda: click.replies, LONGEST_WAIT)
        if _was_accepted(click):
            await self._discord.until(lambda: table.channel.since(click.at), LONGEST_WAIT)

    async def _vote(self, table: SeededTable, message: Message, button: Json) -> None:
        waiting = message.content.rpartition("Waiting for")[2]
        voters = [user for user in table.users if f"<@{user.id}>" in waiting]
        if not voters or self._random.random() < _BY_MODERATOR:
            voters = [self._discord.new_user("Moderator", moderator=True)]
        await self._answered(await self._discord.press(voters[0], message, button))


def _was_accepted(request: Click) -> bool:
    """A free undo is confirmed by taking the "thinking" away."""
    return private_replies(request) == [""] or was_told(request, _ASKED)
