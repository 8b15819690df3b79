"""Discord's objects as JSON, with the fields that discord.py reads."""

from collections.abc import Iterable, Mapping, Sequence

import discord

from bot.bench.fake_discord.records import Channel, Click, Json, Message, OptionValue, Upload, User

BOT = User(1 << 50, "Backlot")

_EVERYONE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    attach_files=True,
    read_message_history=True,
)
_MODERATOR = _EVERYONE | discord.Permissions(manage_messages=True)
_MODERATORS = {"id": "2", "name": "Moderators", "permissions": str(_MODERATOR.value)}  # a role

_Option = discord.AppCommandOptionType
_OPTION_TYPES = {
    str: _Option.string,
    int: _Option.integer,
    bool: _Option.boolean,
    User: _Option.user,
    Channel: _Option.channel,
    Upload: _Option.attachment,
}


def user(who: User) -> Json:
    names = {"username": who.name, "global_name": who.name, "discriminator": "0"}
    return {"id": str(who.id), "avatar": None, "bot": who is BOT, **names}


def member(who: User) -> Json:
    permissions = _MODERATOR if who.moderator else _EVERYONE
    roles = [_MODERATORS["id"]] if who.moderator else []
    return {"user": user(who), "roles": roles, "flags": 0, "permissions": str(permissions.value)}


def application() -> Json:
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(BOT),
        "verify_key": "",
        "flags": 0,
    }


def channel(place: Channel) -> Json:
    if place.parent_id:
        return _thread(place)
    return {
        "id": str(place.id),
        "guild_id": str(place.guild_id),
        "type": discord.ChannelType.text.value,
        "name": f"table-{place.id}",
        "position": 0,
        "permission_overwrites": [],
    }


def _thread(place: Channel) -> Json:
    opened = discord.utils.snowflake_time(place.id).isoformat()
    return {
        "id": str(place.id),
        "guild_id": str(place.guild_id),
        "parent_id": str(place.parent_id),
        "owner_id": str(BOT.id),
        "type": discord.ChannelType.public_thread.value,
        "name": place.name,
        "message_count": len(place.messages),
        "member_count": 1,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 10080,
            "archive_timestamp": opened,
        },
    }


def inbox(place: Channel, owner: User) -> Json:
    kind = discord.ChannelType.private.value
    return {"id": str(place.id), "type": kind, "recipients": [user(owner)]}


def guild(guild_id: int, channels: Sequence[Channel]) -> Json:
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(_EVERYONE.value)}
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id}",
        "unavailable": False,
        "roles": [everyone, _MODERATORS],
        "members": [member(BOT)],
        "channels": [channel(listed) for listed in channels if not listed.parent_id],
        "threads": [channel(listed) for listed in channels if listed.parent_id],
    }


def message(said: Message) -> Json:
    return {
        "id": str(said.id),
        "channel_id": str(said.channel_id),
        "type": discord.MessageType.default.value,
        "author": user(BOT),
        "content": said.content,
        "components": said.components,
        "nonce": said.nonce,
        "flags": discord.MessageFlags(
            ephemeral=said.private, components_v2=bool(said.panel_texts)
        ).value,
        "attachments": [
            {"id": str(said.id + n), "filename": f"{n}.png", "size": 0, "url": "", "proxy_url": ""}
            for n in range(said.files)
        ],
    }


def command(path: Sequence[str], values: Mapping[str, OptionValue], focused: str = "") -> Json:
    options = [
        _option(name, value) | {"focused": name == focused} for name, value in values.items()
    ]
    for name, kind in zip(
        path[:0:-1], (_Option.subcommand, _Option.subcommand_group), strict=False
    ):
        options = [{"type": kind.value, "name": name, "options": options}]
    resolved = _resolved(values.values())
    return {"id": "1", "type": 1, "name": path[0], "options": options, "resolved": resolved}


def message_command(name: str, message_id: int, author: User, place: Channel, words: str) -> Json:
    target = str(message_id)
    written = message(Message(message_id, place.id, words)) | {"author": user(author)}
    resolved = {"messages": {target: written}}
    return {"id": "2", "type": 3, "name": name, "target_id": target, "resolved": resolved}


def _resolved(values: Iterable[OptionValue]) -> Json:
    found: Json = {"users": {}, "members": {}, "channels": {}, "attachments": {}}
    for value in values:
        if isinstance(value, User):
            found["users"][str(value.id)] = user(value)
            found["members"][str(value.id)] = member(value)
        elif isinstance(value, Channel):
            granted = {"permissions": str(_EVERYONE.value)}
            found["channels"][str(value.id)] = channel(value) | granted
        elif isinstance(value, Upload):
            file = {"filename": value.name, "size": value.size, "url": value.url, "proxy_url": ""}
            found["attachments"][str(value.id)] = {"id": str(value.id), **file}
    return found


def _option(name: str, value: OptionValue) -> Json:
    sent = value if isinstance(value, str | int) else str(value.id)
    return {"type": _OPTION_TYPES[type(value)].value, "name": name, "value": sent}


def interaction(click: Click) -> Json:
    return {
        "id": str(click.id),
        "token": str(click.id),
        "application_id": str(BOT.id),
        "version": 1,
        "type": click.kind,
        "data": click.data,
        "guild_id": str(click.channel.guild_id),
        "channel": channel(click.channel),
        "member": member(click.user),
        "app_permissions": str(_EVERYONE.value),
        "attachment_size_limit": 10 << 20,
        **({"message": message(click.message)} if click.message else {}),
    }
