"""The `/privacy` command: what is stored about a person, and erasing it."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.clock import seconds
from bot.commands import notify
from bot.commands.lobby import unseat
from bot.store import Member, Person, Status, Table
from bot.tables import seats
from bot.tables.change import Change
from bot.ui.anchor import NOWHERE
from bot.ui.confirm import confirmation
from bot.ui.controls import Button, Reply
from bot.ui.routes import Routes
from bot.ui.text import plain
from bot.ui.visit import Visit, slash
from engine.core.words import count, listed

ERASED = "A former player"

routes = Routes()


@app_commands.command(description="Backlot: see what is stored about you, or erase it")
@slash
async def privacy(visit: Visit) -> Reply:
    user_id = visit.user_id
    async with visit.bot.store.transaction() as db:
        tables, records = await db.tables.knowing(user_id), await db.ratings.of(user_id)
        person, notes = await db.people.get(user_id), await db.log.count_naming(user_id)
        texts, kept = await db.tables.count_texts(user_id), await db.keepsakes.count(user_id)
    mine = [one for table in tables for one in table.members if one.user_id == user_id]
    lines = []
    if mine:
        names = listed(list(dict.fromkeys(plain(member.name) for member in mine))[:10])
        lines.append(
            f"- Your seat, moves and standing orders in {count(len(mine), 'game')}, as {names}."
        )
    if len(tables) > len(mine):
        lines.append(
            f"- Your id in {count(len(tables) - len(mine), 'game')} "
            "that you opened, left or were invited to."
        )
    if texts:
        lines.append(f"- {count(texts, 'answer or name', 'answers and names')} that you wrote.")
    if kept:
        lines.append(f"- {count(kept, 'character')} that you keep between games.")
    if notes:
        lines.append(f"- Your id and name in {count(notes, 'line')} of games' logs.")
    if records:
        lines.append(f"- Your results and rating on {count(len(records), 'leaderboard')}.")
    if person != Person():
        lines.append("- " + notify.describe(person, seconds(visit.bot.clock)).replace("\n", " "))
    if not lines:
        return Reply("I store nothing about you.")
    text = "\n".join(
        ["**With your Discord id, I store:**", *lines, "-# I never read your messages."]
    )
    return Reply(text, [(Button("Erase it all…", ask_to_erase.at(NOWHERE), "danger"),)])


@routes.add("privacy.ask")
async def ask_to_erase(visit: Visit) -> Reply:
    question = (
        "Erase everything? You leave your games. The moves stay, with no name on them, so that "
        "the others' games are whole, and so do titles and roles in others' filmographies. "
        "Until each live game ends, a hash stops you taking another seat in it. "
        "Messages already posted stay on Discord."
    )
    return confirmation(question, "Erase everything", erase.at(NOWHERE), NOWHERE, grave=True)


@routes.add("privacy.erase")
async def erase(visit: Visit) -> Reply:
    bot, user_id = visit.bot, visit.user_id
    async with bot.store.transaction() as db:
        live = [table.id for table in await db.tables.knowing(user_id) if table.live]
        await db.tables.erase_texts(user_id)
    await bot.tables.change_each(live, lambda change: _leave(change, user_id))
    async with bot.store.transaction() as db:
        for table in await db.tables.knowing(user_id):
            await db.tables.save(replace(table, **_without(table, user_id)))
        await db.log.rename(user_id, ERASED)
        await db.posts.unping(user_id)
        await db.keepsakes.erase(user_id)
        await db.ratings.erase(user_id)
        await db.people.erase(user_id)
    return Reply("It is all erased.")


async def _leave(change: Change, user_id: int) -> None:
    seat = change.table.seat_of(user_id)
    if seat is not None and change.table.status is Status.LOBBY:
        unseat(change, seat)
    elif seat is not None:
        change.amend(seat, name=ERASED)
        await change.note("🚪 A player has left the game.")
        await seats.vacate(change, seat)
    change.update(**_without(change.table, user_id))
    # A message is stored for as long as it holds a prompt, and may name or quote them.
    await change.retire_prompts()


def _without(table: Table, user_id: int) -> dict[str, Any]:
    members = (Member(None, ERASED) if one.user_id == user_id else one for one in table.members)
    return {
        "host_id": None if table.host_id == user_id else table.host_id,
        "invited": tuple(one for one in table.invited if one != user_id),
        "members": tuple(members),
    }
