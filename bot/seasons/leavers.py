"""Withdrawing the entrants who have left the server, which Discord tells only when it is asked."""

from collections.abc import Collection

import discord

from bot.delivery.errors import UNKNOWN_MEMBER
from bot.seasons import entries
from bot.seasons.change import SeasonChange
from bot.seasons.service import SeasonService
from bot.store.seasons import Season


async def withdraw_leavers(
    seasons: SeasonService,
    guild: discord.Guild | None,
    season: Season,
    among: Collection[int] | None = None,
) -> None:
    """Ask about some entrants, or all. Only Discord's word that one is unknown withdraws them."""
    gone = set()
    for entrant in season.active:
        try:
            if guild and entrant.user_id and (among is None or entrant.user_id in among):
                await guild.fetch_member(entrant.user_id)
        except discord.HTTPException as error:
            gone |= {entrant.user_id} if error.code == UNKNOWN_MEMBER else set()

    def withdraw(change: SeasonChange) -> None:
        for entrant in change.season.active:
            if entrant.user_id in gone:
                entries.withdraw(change, entrant)

    if gone:
        await seasons.edit(season.id, withdraw)
