"""Storing long games through the table service, so that they are as the bot would have them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.bench.fake_discord import Channel, FakeDiscord, User
from bot.bench.long.transcript import PLAYERS, TranscriptMove
from bot.game import AnyGame
from bot.handlers.services import Services
from bot.store import Member
from bot.tables import moves, pausing
from bot.tables.lobbies import lobby

_GUILD = 1 << 22
_MOVES_A_CHANGE = 250


@dataclass(frozen=True, slots=True)
class StoredTable:
    id: int
    channel: Channel
    users: Sequence[User]


async def store_table(
    services: Services, discord: FakeDiscord, game: AnyGame, played: Sequence[TranscriptMove]
) -> StoredTable:
    """Store a played game with only its prompt left to post, as its pictures would take hours."""
    channel = discord.rest.add_channel(_GUILD)
    users = [discord.new_user(f"Player {seat + 1}") for seat in range(PLAYERS)]
    members = [Member(user.id, user.name) for user in users]
    table = await services.lobbies.open(game, _GUILD, channel.id, members=members)
    async with services.tables.change(table.id) as change:
        await lobby.start(change, salt="")
        change.announcements.stories.clear()
    for first in range(0, len(played), _MOVES_A_CHANGE):
        async with services.tables.change(table.id) as change:
            for seat, action, texts in played[first : first + _MOVES_A_CHANGE]:
                pausing.mark_active(change, users[seat].id)
                for text in texts:
                    change.save_text(text)
                # Without an interaction, a digest would not see where its player last acted.
                moves.apply(change, seat, action, "person", interaction_id=discord.rest.new_id())
            change.announcements.stories.clear()
    return StoredTable(table.id, channel, users)


async def undo_moves(
    services: Services, table: StoredTable, last_moves: Sequence[TranscriptMove]
) -> None:
    """Have whoever made each of the table's last moves take it back."""
    for move in reversed(last_moves):
        async with services.tables.change(table.id) as change:
            await services.undo.request(change, table.users[move.seat].id)
            change.announcements.stories.clear()
