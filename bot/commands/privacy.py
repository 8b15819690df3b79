"""The `/privacy` command: what is stored about a person, and erasing it."""

from bot.clock import seconds
from bot.commands import notify
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import NO_TABLE
from bot.messages.text import plain
from bot.store import Person
from engine.core.words import count, listed

routes = Routes()
command = CommandDecorator("Backlot")


@command("privacy", "see what is stored about you, or erase it")
async def privacy(ctx: Context) -> Reply:
    stored = await ctx.services.erasure.stored_about(ctx.user_id)
    tables, person = stored.tables, stored.person
    mine = [member for table in tables for member in table.members if member.user_id == ctx.user_id]
    lines = []
    if mine:
        names = listed(list(dict.fromkeys(plain(member.name) for member in mine))[:10])
        lines.append(
            f"- Your seat, moves, orders and result in {count(len(mine), 'game')}, as {names}."
        )
    if len(tables) > len(mine):
        lines.append(
            f"- Your id in {count(len(tables) - len(mine), 'game')} "
            "that you opened, left or were invited to."
        )
    if stored.texts:
        lines.append(
            f"- {count(stored.texts, 'answer or name', 'answers and names')} that you wrote."
        )
    if stored.records:
        lines.append(f"- {count(stored.records, 'character')} that you keep between games.")
    if stored.private_notes:
        lines.append(f"- Your private notes or plans in {count(stored.private_notes, 'game')}.")
    if stored.queues:
        lines.append(f"- Your name in {count(stored.queues, 'queue')} of `/game find`.")
    if stored.notes:
        lines.append(f"- Your id and name in {count(stored.notes, 'line')} of games' logs.")
    if stored.seasons:
        lines.append(f"- Your id, name and results in {count(stored.seasons, 'season')}.")
    if stored.ratings:
        lines.append(f"- Your results and rating on {count(len(stored.ratings), 'leaderboard')}.")
    if person != Person():
        lines.append("- " + notify.describe(person, seconds(ctx.services.clock)).replace("\n", " "))
    if not lines:
        return Reply("I store nothing about you.")
    text = "\n".join(
        ["**With your Discord id, I store:**", *lines, "-# I never read your messages."]
    )
    return Reply(text, [(Button("Erase it all…", ask_to_erase.custom_id(NO_TABLE), "danger"),)])


@routes.add("privacy.ask")
async def ask_to_erase(ctx: Context) -> Reply:
    question = (
        "Erase everything? You leave your games for good. So that the others' games are whole, "
        "your moves stay with no name on them, as do the names of tables, films and characters. "
        "Until each live game ends, a hash stops you taking another seat in it. "
        "Messages already posted stay on Discord."
    )
    return confirmation(
        question, "Erase everything", erase.custom_id(NO_TABLE), NO_TABLE, danger=True
    )


@routes.add("privacy.erase")
async def erase(ctx: Context) -> Reply:
    await ctx.services.erasure.erase(ctx.user_id, ctx.name)
    return Reply("It is all erased.")
