"""The lobby: its public message, and joining, leaving and starting."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.game import AnyGame
from bot.store import Member, Status, Table, Transaction
from bot.tables import permissions
from bot.tables.sitting import find_table
from bot.ui.anchor import Anchor
from bot.ui.choices import pick
from bot.ui.controls import Button, Option, PeoplePicker, Prompt, Reply, Row, Select
from bot.ui.routes import Routes
from bot.ui.text import mentions, plain
from bot.ui.visit import First, Visit
from engine.core import Refused
from engine.core.words import listed

LOBBY = 0  # stands for the decision that a lobby's message holds
MOST_INVITED = 20

routes = Routes()


def lobby_prompt(game: AnyGame, table: Table) -> Prompt:
    anchor, seats = Anchor(table.id, table.epoch), game.rules.seats
    lines = [f"**Players** ({seats[0]} to {seats[-1]})"]
    lines += [f"{n}. {plain(name)}" for n, name in enumerate(table.names, 1)] or ["Nobody yet."]
    lines.append("")
    for setting in game.settings:
        value = table.options[setting.key]
        lines.append(f"**{setting.label}:** {value}. {setting.values[value]}")
    if table.invite_only:
        lines.append(f"**Invited:** {listed(mentions(table.invited) or ['nobody yet'])}")
    host = f"<@{table.host_id}>" if table.host_id else "A moderator"
    lines.append(f"Press **Join** to play. {host} presses **Start** when everyone is in.")
    row = (
        Button("Join", join.at(anchor), "success"),
        Button("Leave", leave.at(anchor)),
        Button("Options", options.at(anchor)),
        Button("Start", start.at(anchor), "primary"),
    )
    return Prompt("\n".join(lines), (row,))


@asynccontextmanager
async def _in_lobby(
    visit: Visit, *, as_host: bool = False
) -> AsyncIterator[tuple[Transaction, Table]]:
    async with visit.bot.tables.changing((await find_table(visit)).id) as (db, table):
        if table.status is not Status.LOBBY:
            raise Refused("That game has started. A player can leave it with `/game resign`.")
        if as_host and visit.user_id != table.host_id and not visit.is_moderator:
            raise Refused(f"That is for <@{table.host_id}>, who opened the lobby, or a moderator.")
        yield db, table


async def _update(visit: Visit, db: Transaction, table: Table) -> Table:
    await db.tables.save(table)
    prompt = lobby_prompt(visit.bot.shelf.games[table.game], table)
    await db.posts.reword((await db.posts.prompting(table.id))[LOBBY], prompt.stored())
    return table


@routes.add("lobby.join", First.PRIVATE)
async def join(visit: Visit) -> Reply:
    async with _in_lobby(visit) as (db, table):
        game = visit.bot.shelf.games[table.game]
        if table.seat_of(visit.user_id) is not None:
            raise Refused("You are already in. You will be pinged when it is your move.")
        if table.invite_only and visit.user_id not in (table.host_id, *table.invited):
            raise Refused(f"This game is by invitation. Ask <@{table.host_id}> for one.")
        if len(table.members) >= game.rules.seats[-1]:
            raise Refused(f"All {len(table.members)} seats are taken.")
        members = (*table.members, Member(visit.user_id, visit.name))
        await _update(visit, db, replace(table, members=members))
    return Reply(f"**You're in!**\n{game.goal}\n-# You will be pinged when it is your move.")


@routes.add("lobby.leave", First.PRIVATE)
async def leave(visit: Visit) -> Reply:
    async with _in_lobby(visit) as (db, table):
        if table.seat_of(visit.user_id) is None:
            raise Refused("You have not joined this game.")
        await _update(visit, db, _without(table, [visit.user_id]))
    return Reply("You have left the lobby.")


@routes.add("lobby.start")
async def start(visit: Visit) -> None:
    async with _in_lobby(visit, as_host=True) as (db, table):
        fewest = visit.bot.shelf.games[table.game].rules.seats[0]
        if len(table.members) < fewest:
            raise Refused(f"It takes {fewest} players. So far there are {len(table.members)}.")
        if problem := permissions.problem(visit.interaction):
            raise Refused(problem)
        await visit.bot.tables.start(db, table, visit.interaction.id)


@routes.add("lobby.options", First.PRIVATE)
async def options(visit: Visit) -> Reply:
    async with _in_lobby(visit, as_host=True) as (_, table):
        return _panel(visit, table)


def _panel(visit: Visit, table: Table) -> Reply:
    anchor, game = Anchor(table.id, table.epoch), visit.bot.shelf.games[table.game]
    changes = tuple(
        Option(f"{setting.label}: {value}", f"{setting.key} {value}", meaning)
        for setting in game.settings
        for value, meaning in setting.values.items()
        if value != table.options[setting.key]
    )
    players = tuple(Option(one.name, str(one.user_id)) for one in table.members)
    rows: list[Row] = [(Select("Change an option…", choose.at(anchor), changes),)]
    if table.invite_only:
        rows.append((PeoplePicker("Invite people…", invite.at(anchor)),))
    if players:
        rows.append((Select("Remove a player…", remove.at(anchor), players),))
    access = "Open to everyone" if table.invite_only else "Make invite-only"
    rows.append(
        (
            Button(access, restrict.at(anchor, not table.invite_only)),
            Button("Cancel the game", cancel.at(anchor), "danger"),
        )
    )
    now = [f"{setting.label}: **{table.options[setting.key]}**" for setting in game.settings]
    now.append(f"Who may join: **{'those invited' if table.invite_only else 'anyone'}**")
    return Reply("\n".join(now), rows)


def setting_choices(game: AnyGame) -> dict[str, tuple[str, str]]:
    return {f"{one.key} {value}": (one.key, value) for one in game.settings for value in one.values}


async def set_option(visit: Visit, choice: str) -> Reply:
    async with _in_lobby(visit, as_host=True) as (db, table):
        key, value = pick(choice, setting_choices(visit.bot.shelf.games[table.game]), "an option")
        table = await _update(visit, db, replace(table, options={**table.options, key: value}))
    return _panel(visit, table)


@routes.add("lobby.choose")
async def choose(visit: Visit) -> Reply:
    return await set_option(visit, "".join(visit.chosen))


@routes.add("lobby.restrict")
async def restrict(visit: Visit, invite_only: int) -> Reply:
    async with _in_lobby(visit, as_host=True) as (db, table):
        table = await _update(visit, db, replace(table, invite_only=bool(invite_only)))
    return _panel(visit, table)


async def invite_people(visit: Visit, user_ids: list[int]) -> Reply:
    async with _in_lobby(visit, as_host=True) as (db, table):
        invited = tuple(dict.fromkeys((*table.invited, *user_ids)))
        if len(invited) > MOST_INVITED:
            raise Refused(f"You can invite {MOST_INVITED} people at most.")
        table = await _update(visit, db, replace(table, invite_only=True, invited=invited))
    return _panel(visit, table)


@routes.add("lobby.invite")
async def invite(visit: Visit) -> Reply:
    return await invite_people(visit, visit.numbers)


async def remove_people(visit: Visit, user_ids: list[int]) -> Reply:
    async with _in_lobby(visit, as_host=True) as (db, table):
        invited = tuple(one for one in table.invited if one not in user_ids)
        smaller = replace(_without(table, user_ids), invited=invited)
        if smaller == table:
            raise Refused("They are not in this lobby.")
        table = await _update(visit, db, smaller)
    return _panel(visit, table)


@routes.add("lobby.remove")
async def remove(visit: Visit) -> Reply:
    return await remove_people(visit, visit.numbers)


@routes.add("lobby.cancel")
async def cancel(visit: Visit) -> Reply:
    async with _in_lobby(visit, as_host=True) as (db, table):
        await visit.bot.tables.stop(db, table, f"**{plain(visit.name)}** cancelled the game.")
    return Reply("The game is cancelled.")


def _without(table: Table, user_ids: list[int]) -> Table:
    return replace(
        table, members=tuple(one for one in table.members if one.user_id not in user_ids)
    )
