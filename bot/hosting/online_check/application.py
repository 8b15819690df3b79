"""Checking what is set in Discord's developer portal, and the commands that Discord has."""

from collections.abc import Collection, Iterator

import discord
from discord import app_commands

from bot import commands
from bot.delivery import permissions
from bot.delivery.errors import REQUEST_ERRORS
from bot.handlers import command_sync
from bot.handlers.slash_commands import add_commands
from bot.hosting.english import listed
from bot.hosting.online_check.findings import Finding, Level, explained
from bot.registry import PACKAGES

_INSTALL_SETTINGS = "under Default Install Settings on the portal's Installation page"


def settings(app: discord.AppInfo) -> Iterator[Finding]:
    yield _installation(app)
    if app.bot_require_code_grant:
        advice = "nobody can add it until Requires OAuth2 Code Grant is off on the Bot page"
        yield Finding(Level.WRONG, "Bot", advice)
    if app.interactions_endpoint_url:
        advice = "clear Interactions Endpoint URL on the General Information page, or none arrive"
        yield Finding(Level.WRONG, "Commands and buttons", advice)
    if not app.privacy_policy_url:
        advice = "Discord's terms want a link to one on the General Information page"
        yield Finding(Level.NOTE, "Privacy policy", advice)


async def registered_commands(client: discord.Client, hosted: Collection[str] | None) -> Finding:
    """Check the registered commands, but leave them: another version may be using them."""
    tree = app_commands.CommandTree(client)
    add_commands(tree, commands.all_commands(PACKAGES, hosted))
    try:
        registered = await command_sync.registered(client)
    except REQUEST_ERRORS as error:
        return Finding(Level.WRONG, "Commands", f"cannot be checked: {explained(error)}")
    if not registered:
        return Finding(Level.WRONG, "Commands", "Discord has none yet. `backlot run` sends them")
    if names := command_sync.differing(await command_sync.declared(tree), registered):
        which = listed(f"/{name}" for name in names)
        advice = "Restart `backlot run`, which sends them or logs why it cannot"
        return Finding(Level.WRONG, "Commands", f"not as in this version: {which}. {advice}")
    return Finding(Level.OK, "Commands", f"Discord has all {len(registered)}, as in this version")


def _installation(app: discord.AppInfo) -> Finding:
    """What the Add App button on the bot's profile would do."""
    subject, for_servers = "Installation", app.guild_integration_config
    if for_servers is None and app.user_integration_config:
        return Finding(Level.WRONG, subject, "tick Guild Install on the portal's Installation page")
    if app.custom_install_url:
        return Finding(Level.NOTE, subject, "Add App opens your own link, which must add the bot")
    asked = (for_servers and for_servers.oauth2_install_params) or app.install_params
    if asked is None:
        return Finding(Level.OK, subject, "there is no Add App button, so use the invite link")
    if "bot" not in asked.scopes:
        advice = f"Add App installs the commands with no bot. Add the scope bot {_INSTALL_SETTINGS}"
        return Finding(Level.WRONG, subject, advice)
    if not asked.permissions.administrator and (lack := permissions.not_granted(asked.permissions)):
        return Finding(Level.WRONG, subject, f"add {listed(lack)} {_INSTALL_SETTINGS}")
    return Finding(Level.OK, subject, "Add App adds the bot, with the permissions that it needs")
