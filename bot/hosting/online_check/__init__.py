"""`backlot doctor --online`: asking Discord itself whether the bot is set up to work.

It uses no gateway connection and no database, so it is safe beside a running bot.
"""

from collections.abc import Callable, Collection

import discord

from bot.delivery.errors import REQUEST_ERRORS
from bot.hosting.online_check import application, channel
from bot.hosting.online_check.alerts import check as check_alerts
from bot.hosting.online_check.findings import Finding, Level, explained
from bot.hosting.serving import REFUSED

__all__ = ["Finding", "Level", "check", "check_alerts"]


async def check(
    token: str,
    channel_id: int | None,
    report: Callable[[Finding], None],
    hosted: Collection[str] | None = None,
) -> None:
    """Report each finding as it is made. `hosted` has the ids of the host's games, if not all."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    ) as client:
        try:
            await client.login(token)
        except (discord.LoginFailure, ValueError):
            report(Finding(Level.WRONG, "Token", REFUSED))
            return
        except REQUEST_ERRORS as error:
            report(Finding(Level.WRONG, "Token", f"cannot be checked: {explained(error)}"))
            return
        report(Finding(Level.OK, "Token", f"Discord accepts it, for {client.user}"))
        assert client.application  # logging in fetches it
        for finding in application.settings(client.application):
            report(finding)
        report(await application.registered_commands(client, hosted))
        if channel_id is not None:
            await channel.check(client, channel_id, report)
