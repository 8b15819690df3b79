"""The `/game` commands."""

from typing import Any

import discord
from discord import app_commands

from bot.commands import catching_up, lobby, options, seats, undo
from bot.commands.opening import open_lobby
from bot.store import Status
from bot.tables.sitting import Sitting, find_table, sit
from bot.ui.choices import Suggestions, Typed, suggest
from bot.ui.confirm import confirmation
from bot.ui.controls import Reply
from bot.ui.routes import Routes
from bot.ui.visit import Interaction, Visit, slash
from engine.core import Refused

routes = Routes()


def game_group(titles: list[app_commands.Choice[str]]) -> app_commands.Group:
    group = app_commands.Group(name="game", description="Backlot: run a game", guild_only=True)
    for name, description, callback in (
        ("new", "open a lobby for a game", app_commands.choices(game=titles)(_new)),
        ("join", "take a seat in this lobby, an open one, or your own again", _join),
        ("leave", "give up your seat in this lobby", _leave),
        ("options", "change this lobby's options and players", _options),
        ("start", "start the game in this lobby", _start),
        ("cancel", "close this lobby without playing", _cancel),
        ("status", "what you missed, and your live buttons", _status),
        ("log", "everything that has happened in this game", _log),
        ("undo", "take back your last move", _undo),
        ("wake", "wake a sleeping game, or carry on after an undo", _wake),
        ("resign", "leave a game that has started", _resign),
        ("export", "download this game", _export),
    ):
        group.command(name=name, description=f"Backlot: {description}")(callback)
    return group


@app_commands.describe(
    game="What to play",
    thread="Play in a new thread instead of this channel",
    invite_only="Only people whom you invite may join",
)
@slash
async def _new(
    visit: Visit, game: str | None = None, thread: bool = False, invite_only: bool = False
) -> Reply:
    games = visit.bot.shelf.games
    chosen = games[game or next(iter(games))]
    return await open_lobby(visit, chosen, thread=thread, invite_only=invite_only)


@slash
async def _join(visit: Visit) -> Reply | None:
    started = (await find_table(visit)).status is Status.PLAYING
    return await (seats.join_late if started else lobby.join)(visit)


@slash
async def _leave(visit: Visit) -> Reply | None:
    return await lobby.leave(visit)


async def _settings(interaction: Interaction, typed: str) -> Suggestions:
    try:
        every = await options.choices(Visit(interaction))
    except Refused:
        return []
    return suggest(typed, {name: f"{name} ({one.meaning})" for name, one in every.items()})


@app_commands.describe(
    choose="An option to set",
    invite="Somebody to invite; this makes the game invite-only",
    remove="A player to remove",
    computers="How many computer players to add",
)
@app_commands.autocomplete(choose=_settings)
@slash
async def _options(
    visit: Visit,
    choose: Typed | None = None,
    invite: discord.User | None = None,
    remove: discord.User | None = None,
    computers: app_commands.Range[int, 0, 8] = 0,
) -> Reply | None:
    if choose:
        await options.set_option(visit, choose)
    if invite:
        await options.invite_people(visit, [invite.id])
    if remove:
        await options.remove_player(visit, remove.id)
    for _ in range(computers):
        await lobby.add_computer(visit)
    return await options.panel(visit)


@slash
async def _start(visit: Visit) -> None:
    await lobby.start(visit)


@slash
async def _cancel(visit: Visit) -> Reply | None:
    return await options.cancel(visit)


_status = slash(catching_up.status)
_export = slash(catching_up.export)
_undo = slash(undo.ask)


@slash
async def _wake(visit: Visit) -> None:
    await seats.carry_on(visit)


@slash
async def _log(visit: Visit) -> Reply | None:
    return await catching_up.log_page(visit, 0)


@app_commands.describe(confirm="Resign without being asked again")
@slash
async def _resign(visit: Visit, confirm: bool = False) -> Reply | None:
    if confirm:
        return await resign(visit)
    at: Sitting[Any, Any] = await sit(visit)
    at.check(at.session.rules.resignation())
    question = "Resign? You are out for good, and the others play on without you."
    return confirmation(question, "Resign", resign.at(at.anchor()), at.anchor(), grave=True)


@routes.add("game.resign")
async def resign(visit: Visit) -> Reply | None:
    at: Sitting[Any, Any] = await sit(visit)
    return await at.play(at.session.rules.resignation())
