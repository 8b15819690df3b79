"""As much of a server, its members and an interaction as the handlers use."""

from dataclasses import dataclass, field
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord

from bot.commands.my_move import around_command

GUILD_ID = 1
_BOT_PERMISSIONS = discord.Permissions.all()
_PLAYER_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True)
_MODERATOR_PERMISSIONS = _PLAYER_PERMISSIONS | discord.Permissions(manage_messages=True)


@dataclass(eq=False, slots=True)
class FakeMember:
    id: int
    name: str
    display_name: str
    guild: "FakeGuild"
    is_moderator: bool = False
    bot: bool = False

    @property
    def guild_permissions(self):
        return _MODERATOR_PERMISSIONS if self.is_moderator else _PLAYER_PERMISSIONS

    def __repr__(self):
        return self.name


@dataclass(slots=True)
class FakeChannel:
    id: int
    guild: "FakeGuild"
    name: str = "games"

    def permissions_for(self, member):
        return member.guild_permissions


@dataclass(slots=True)
class FakeGuild:
    id: int = GUILD_ID
    members: dict = field(default_factory=dict)

    def get_channel_or_thread(self, channel_id):
        return FakeChannel(channel_id, self)

    @property
    def me(self):
        return FakeMember(0, "Backlot", "Backlot", self, bot=True)

    def get_member(self, user_id):
        """The bot has no members intent, so its cache is empty."""

    async def fetch_member(self, user_id):
        return self.members[user_id]


async def _open_dm(user):
    return SimpleNamespace(send=AsyncMock())


class FakeInteraction:
    """Records the reply's text and controls. It is its own `response` and `followup`."""

    locale = guild_locale = discord.Locale.british_english
    command = application_id = token = _session = None
    app_permissions = _BOT_PERMISSIONS

    def __init__(
        self,
        interaction_id,
        user,
        channel_id,
        services,
        data=None,
        *,
        on_panel=None,
        on_my_move=False,
    ):
        self.id = interaction_id
        self.user = user
        self.permissions = user.guild_permissions
        self.guild, self.guild_id = user.guild, user.guild.id
        self.channel, self.channel_id = FakeChannel(channel_id, user.guild), channel_id
        self.client = SimpleNamespace(get_guild={user.guild.id: user.guild}.get, create_dm=_open_dm)
        self.extras = {"services": services, "around": around_command}
        self.data = data or {}
        self.type = discord.InteractionType["component" if data else "application_command"]
        self.message = data and SimpleNamespace(
            id=interaction_id,
            interaction_metadata=None,
            flags=SimpleNamespace(ephemeral=bool(on_panel), components_v2=on_my_move),
        )
        self.text = ""
        self.controls = []
        self._done = False

    @property
    def response(self):
        return self

    followup = response

    def is_done(self):
        return self._done

    async def defer(self, **options):
        self._done = True

    async def send(self, content=None, *, view=None, **options):
        self._done = True
        items = list(view.walk_children()) if view else []
        self.text = content or "\n".join(item.content for item in items if hasattr(item, "content"))
        self.controls = [item for item in items if hasattr(item, "custom_id")]

    send_message = edit_original_response = send

    async def send_modal(self, modal):
        await self.send(f"(a form: {modal.title})")

    async def delete_original_response(self):
        await self.send()

    @property
    def buttons(self):
        buttons = (item for item in self.controls if isinstance(item, discord.ui.Button))
        return [button for button in buttons if button.custom_id and not button.disabled]

    def button(self, *styles):
        """The reply's first button in one of these styles, or None."""
        return next((button for button in self.buttons if button.style.name in styles), None)

    def confirm_button(self):
        """The danger or success button that stands beside Cancel, or None."""
        cancels = any(item.custom_id.startswith("dismiss:") for item in self.controls)
        return self.button("danger", "success") if cancels else None
