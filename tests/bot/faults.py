"""Causing faults on the simulated server, and reading their effects."""

import re
import sqlite3
from contextlib import closing

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite


def channel_requests(server, method=None):
    to_channels = (
        request for request in server.env.http_requests if request.path.startswith("/channels/")
    )
    return [request for request in to_channels if method in (None, request.method)]


def set_bot_permissions(server, **permissions):
    granted, denied = discord.PermissionOverwrite(**permissions).pair()
    overwrite = Overwrite(server.bot.user.id, 1, granted.value, denied.value)
    server.env.backend.set_overwrite(server.channel.id, overwrite)


def run_sql(server, sql):
    with closing(sqlite3.connect(server.database)) as db, db:
        db.execute(sql)


def take_logged_faults(caplog):
    """Return each logged fault's (table, reference), and keep it from failing the test."""
    found = re.findall(r"Table (\d+): Fault (\w+)", caplog.text)
    caplog.get_records("call").clear()
    return found


async def roll(server, channel=None):
    return await (await server.awaited_player(channel)).slash(channel or server.channel, "roll")


async def start_in_thread(server):
    await server.slash(server.mod, "game new", thread=True)
    (thread,) = server.channel.threads
    for person in server.people[:2]:
        await person.slash(thread, "game join")
    await server.mod.slash(thread, "game start")
    return thread


def remove_bot(server):
    server.env.backend.emit("GUILD_DELETE", {"id": str(server.guild.id)})


async def invite_bot(server):
    backend = server.env.backend
    joined = serializers.guild_create_payload(backend, backend.get_guild(server.guild.id))
    del joined["unavailable"]  # which Discord sends only after an outage
    backend.emit("GUILD_CREATE", joined)
    await server.env.settle()


async def wait_until_warned(server):
    """Advance to the last warning, four hours before the deadline."""
    await server.wait(hours=12)
    await server.wait(hours=8)


def timed_out(server, channel=None):
    return any("Time is up" in message.content for message in server.public(channel))
