"""Sending followers their DMs, apart from the outbox and slowly, so that no table waits on them."""

import asyncio
import logging
from hashlib import sha256

import discord

from bot.clock import MINUTE, Clock, seconds
from bot.delivery import audiences, dms
from bot.delivery.errors import REQUEST_ERRORS
from bot.following.service import DELAY, Bulletin, FollowService
from bot.keyed_worker import KeyedWorker
from bot.messages import to_discord
from bot.messages.controls import Button
from bot.messages.custom_ids import ControlRef
from bot.messages.read_aloud import read_aloud
from bot.messages.text import LONGEST_MESSAGE
from bot.store import Person, StoreError, Table
from bot.tables.buttons import TableButton
from bot.tables.clocks import hours
from engine.core.phrases import Language

log = logging.getLogger(__name__)

_LOOK_AFTER = DELAY  # from a change to a followed table, so that a run of moves costs one look
_RETRY_AFTER = 2 * MINUTE  # Discord still knows the nonce then
_BETWEEN_DMS = 1  # second, over all tables: a DM takes up to 5 of the 50 requests allowed in one
_DMS_A_TURN = 5  # and then another table's followers have theirs


def stop_button(say: Language, table: Table) -> Button:
    ref = ControlRef(table.id, table.epoch)
    return Button(say("Stop following"), TableButton.UNFOLLOW.custom_id(ref))


async def send_dm(
    client: discord.Client,
    say: Language,
    user_id: int,
    table: Table,
    text: str,
    *,
    nonce: str,
    silent: bool,
) -> bool:
    """As `dms.send`, with a way to stop following while the game goes on."""
    view = to_discord.view([(stop_button(say, table),)] if table.live else [])
    return await dms.send(client, user_id, text, view, nonce=nonce, silent=silent)


class FollowerSender:
    """A follower's place in the log moves on only after their DM, so a restart loses no news."""

    def __init__(
        self,
        client: discord.Client,
        following: FollowService,
        places: audiences.Places,
        clock: Clock,
    ) -> None:
        self._client = client
        self._following = following
        self._places = places
        self._clock = clock
        self._worker = KeyedWorker(self._send_due, clock)
        self._turn = asyncio.Lock()  # first come, first served
        self._changed: set[int] = set()  # tables that changed while their job was under way

    async def catch_up(self) -> None:
        await self._following.load()
        for table_id in self._following.followed:
            self._worker.wake(table_id)

    def table_changed(self, table_id: int) -> None:
        if table_id not in self._following.followed:
            return
        if self._worker.is_idle(table_id):
            self._worker.wake_after(table_id, _LOOK_AFTER)
        else:
            self._changed.add(table_id)

    async def close(self) -> None:
        await self._worker.close()

    async def _send_due(self, table_id: int) -> int | None:
        """Take one turn for a table. Returns the seconds until its next."""
        try:
            async with self._turn:
                self._changed.discard(table_id)
                due = await self._following.next_bulletin(table_id, _DMS_A_TURN)
                if isinstance(due, Bulletin):
                    for user_id, person in due.readers.items():
                        await self._tell(due, user_id, person)
                        await self._clock.sleep(_BETWEEN_DMS)
                    self._worker.wake(table_id)
                    return None
        except (StoreError, *REQUEST_ERRORS) as error:
            log.warning("Table %d: its followers must wait (%s)", table_id, type(error).__name__)
            return _RETRY_AFTER
        return due or (_LOOK_AFTER if table_id in self._changed else None)

    async def _tell(self, bulletin: Bulletin, user_id: int, person: Person) -> None:
        """Somebody who cannot be told is dropped: Discord bans a bot that it often refuses."""
        table, text = bulletin.table, bulletin.texts[person.say.code]
        if person.pictures == "described" and len(read_aloud(person.say, text)) <= LONGEST_MESSAGE:
            text = read_aloud(person.say, text)
        nonce = sha256(f"{user_id} {table.id} {table.moves} {table.live}".encode()).hexdigest()[:24]
        silent = person.notify == "none" or not hours.may_be_disturbed(person, seconds(self._clock))
        may_be_told = user_id not in bulletin.playing and await self._can_see(table, user_id)
        if may_be_told and await send_dm(
            self._client, person.say, user_id, table, text, nonce=nonce, silent=silent
        ):
            await self._following.mark_told(table, user_id)
        else:
            await self._following.stop(table.id, user_id)

    async def _can_see(self, table: Table, user_id: int) -> bool:
        """Discord is asked each time, because it tells us of no removal or lost role."""
        if (guild := self._client.get_guild(table.guild_id)) is None:
            return False
        if guild.unavailable:
            raise ConnectionError("Discord has lost touch with the server")
        try:
            member = await guild.fetch_member(user_id)
            return await audiences.can_still_see(member, table, self._places)
        except (discord.NotFound, discord.Forbidden):
            return False
