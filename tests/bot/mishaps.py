"""Bringing faults about, and reading what came of them."""

import re
import sqlite3
from contextlib import closing

import discord
from simcord.backend import serializers
from simcord.backend.models import Overwrite


def requests(club, method=None):
    mine = (one for one in club.env.http_requests if one.path.startswith("/channels/"))
    return [one for one in mine if method in (None, one.method)]


def allow(club, **permissions):
    granted, denied = discord.PermissionOverwrite(**permissions).pair()
    overwrite = Overwrite(club.bot.user.id, 1, granted.value, denied.value)
    club.env.backend.set_overwrite(club.channel.id, overwrite)


def tamper(club, sql):
    with closing(sqlite3.connect(club.database)) as db, db:
        db.execute(sql)


def references(caplog):
    """The faults that have been logged, by table and reference. They are then forgiven."""
    found = re.findall(r"Table (\d+): Fault (\w+)", caplog.text)
    caplog.get_records("call").clear()
    return found


async def roll(club, channel=None):
    return await (await club.awaited(channel)).slash(channel or club.channel, "roll")


async def in_a_thread(club):
    await club.slash(club.mod, "game new", thread=True)
    (thread,) = club.channel.threads
    for person in club.people[:2]:
        await person.slash(thread, "game join")
    await club.mod.slash(thread, "game start")
    return thread


def remove_bot(club):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})


async def invite_bot(club):
    backend = club.env.backend
    joined = serializers.guild_create_payload(backend, backend.get_guild(club.guild.id))
    del joined["unavailable"]  # which Discord sends only after an outage
    backend.emit("GUILD_CREATE", joined)
    await club.env.settle()


async def until_warned(club):
    """Four hours are then left."""
    await club.wait(hours=12)
    await club.wait(hours=8)


def timed_out(club, channel=None):
    return any("Time is up" in message.content for message in club.public(channel))
