"""Something that the bot does for people, which a kill can be aimed at."""

from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import ClassVar

from bot.bench.crash.channels import contents, private_replies, what_was_used
from bot.bench.crash.findings import Findings
from bot.bench.crash.random_users import RandomUsers
from bot.bench.crash.records import Record
from bot.bench.fake_discord import Channel, Click, FakeDiscord
from bot.bench.seeding import SeededTable
from bot.store.database import Transaction

LONGEST_WAIT = 10  # seconds for an answer that is sure to come
_AFTER_REPLY = 1  # seconds more for the channel to change, which after a refusal it never does


@dataclass(frozen=True, slots=True)
class Step:
    requests: str  # a pattern for those that the bot will make for it
    take: Callable[[], Awaitable[object]]  # to its end


@dataclass(frozen=True, slots=True)
class Life:
    """A run of the bot, from its start to its kill. Times are in seconds since 1970."""

    launched_at: int
    killed_at: int
    clicks: Sequence[Click] = ()
    requests: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """What a finished run has left for its activities to audit."""

    db: Transaction
    records: Mapping[int, Record]  # by channel
    lives: Sequence[Life]


class Activity(ABC):
    name: ClassVar[str]
    most_whole_steps: ClassVar[int] = 7  # in one life, before the step that is aimed at

    def __init__(self, discord: FakeDiscord, database: Path, random: Random) -> None:
        self.tables: list[SeededTable] = []  # not those that the bot opens itself
        self.users = RandomUsers(discord, random)
        self._discord = discord
        self._database = database
        self._random = random

    @abstractmethod
    async def prepare(self, last: Life) -> None:
        """Add what the next steps need, while the bot is down."""

    @abstractmethod
    def steps(self) -> AsyncGenerator[Step, None]:
        """What a kill may fall in. Whatever only leads up to a step is done before it is given."""

    @abstractmethod
    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        """Whether the bot had begun some of it and not finished, by the database that it left."""

    async def check(self, findings: Findings, evidence: Evidence) -> None:  # noqa: B027
        """Audit what this activity promises, beyond what is checked at every table."""

    def _new_channel(self) -> Channel:
        """Add a channel on a server of its own. The bot learns of it when it next connects."""
        return self._discord.rest.add_channel(guild_id=self._discord.rest.new_id())

    def _clicks_in(self, channel: Channel) -> list[Click]:
        return [click for click in self._discord.rest.clicks.values() if click.channel is channel]

    async def _answered(self, click: Click) -> bool:
        """Wait for a click to change its channel or be refused, and say whether it did either."""
        before = contents(click.channel)

        def changed() -> bool:
            return contents(click.channel) != before

        if not await self._discord.until(lambda: click.replies or changed(), LONGEST_WAIT):
            return False
        await self._discord.until(changed, _AFTER_REPLY)
        if click.original and click.original.private:
            await self._discord.until(lambda: click.replies, LONGEST_WAIT)
        return True


def messages_in(channels: Iterable[Channel], methods: str = "POST|PATCH") -> str:
    ids = "|".join(str(channel.id) for channel in channels)
    return rf"({methods}) /channels/({ids})/messages(/\d+)?"


def is_unanswered(life: Life, *used: str) -> bool:
    """Whether one of these commands or buttons was left "thinking"."""
    return any(
        click.original and click.original.private and not private_replies(click)
        for click in life.clicks
        if what_was_used(click) in used
    )


async def has_unsent(db: Transaction, tables: Iterable[SeededTable]) -> bool:
    return any([await db.posts.next_due(table.id) for table in tables])
