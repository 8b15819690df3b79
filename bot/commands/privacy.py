"""The `/privacy` command: what is stored about a person, and erasing it."""

import re

from bot.clock import seconds
from bot.commands import notify
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import NO_TABLE
from bot.messages.text import LONGEST_MESSAGE, clip, one_line, paragraphs, plain
from bot.settings import Privacy
from engine.core.phrases import sentences
from engine.core.words import count, listed

routes = Routes()
command = CommandDecorator("Backlot")

_HELD_UP = (
    "Your request to be erased is recorded, but a fault on my side has held it up. I will finish "
    "it by myself as soon as I can, and you need not ask again. `/privacy` shows what is left."
)


@command("privacy", "see or erase what is stored about you, or report a problem")
async def privacy(ctx: Context) -> Reply:
    stored = await ctx.services.erasure.stored_about(ctx.user_id)
    seats, person = sum(stored.seats.values()), stored.person
    lines = []
    if seats:
        names = listed(map(plain, list(stored.seats)[:10]))
        lines.append(
            f"- Your seat, moves, orders and result in {count(seats, 'game')}, as {names}."
        )
    if stored.tables > seats:
        lines.append(
            f"- Your id in {count(stored.tables - seats, 'game')} "
            "that you opened, left or were invited to."
        )
    if stored.practice:
        lines.append(f"- Your name and moves in {count(stored.practice, 'practice game')}.")
    if stored.texts:
        lines.append(
            f"- {count(stored.texts, 'text')} that you wrote, such as answers, names and notes."
        )
    if stored.records:
        lines.append(f"- {count(stored.records, 'character')} that you keep between games.")
    if stored.private_notes:
        lines.append(f"- Your private notes or plans in {count(stored.private_notes, 'game')}.")
    if stored.followed:
        lines.append(f"- Your id in {count(stored.followed, 'game')} that you follow.")
    if stored.queues:
        lines.append(f"- Your name in {count(stored.queues, 'queue')} of `/game find`.")
    if stored.notes:
        lines.append(f"- Your id and name in {count(stored.notes, 'line')} of games' logs.")
    if stored.seasons:
        lines.append(f"- Your id, name and results in {count(stored.seasons, 'season')}.")
    if stored.ratings:
        lines.append(f"- Your results and rating on {count(len(stored.ratings), 'leaderboard')}.")
    if person.locale:
        lines.append(
            ctx.say("- Your Discord's language, `{code}`, for my messages.", code=person.locale)
        )
    if person.has_preferences:
        lines.append(
            "- " + ctx.say(sentences(*notify.describe(person, seconds(ctx.services.clock))))
        )
    terms = ctx.services.privacy
    footer = paragraphs(_small_print(terms, erased_lately=stored.erased_lately), _links(terms))
    if stored.being_erased:
        footer = paragraphs("A fault has held up your erasure. I will finish it by myself.", footer)
    if not lines:
        nothing = "I store nothing about you" + (" but a hash." if stored.erased_lately else ".")
        return Reply(paragraphs(nothing, footer))
    text = "\n".join(["**With your Discord id, I store:**", *lines])
    return Reply(
        paragraphs(clip(text, LONGEST_MESSAGE - len(footer) - 2), footer),
        [(Button("Erase it all…", ask_to_erase.custom_id(NO_TABLE), "danger"),)],
    )


def _small_print(terms: Privacy, *, erased_lately: bool) -> str:
    games = (
        f"Games are deleted {count(terms.game_days, 'day')} after they end"
        if terms.game_days
        else "Finished games are kept"
    )
    lines = [
        f"-# I never read your messages. {games}, and backups last up to "
        f"{count(terms.backup_days, 'day')}. A server's data is deleted "
        f"{count(terms.removed_server_days, 'day')} after it removes me."
    ]
    if erased_lately:
        lines.append("-# A hash of your id records your erasure, until no backup could undo it.")
    return "\n".join(lines)


def _links(terms: Privacy) -> str:
    contact = one_line(terms.contact or "").replace("`", "")
    if re.fullmatch(r"https?://[^\s<>]+", contact):
        report = f"Report a problem: <{contact}>"
    elif contact:
        report = f"Report a problem: `{contact}`"  # as code, so that an address can be copied
    else:
        report = "To report a problem, ask a moderator who hosts this bot."
    return f"Privacy policy: <{terms.policy_url}>\n{report}" if terms.policy_url else report


@routes.add("privacy.ask")
async def ask_to_erase(ctx: Context) -> Reply:
    question = (
        "Erase everything? You leave your games for good. So that the others' games are whole, "
        "your moves stay with no name on them, as do the names of tables, films and characters. "
        "Until each live game ends, a hash stops you taking another seat in it. "
        "I delete your posts in films. Other messages already posted stay on Discord."
    )
    return confirmation(
        ctx.say, question, "Erase everything", erase.custom_id(NO_TABLE), NO_TABLE, danger=True
    )


@routes.add("privacy.erase")
async def erase(ctx: Context) -> Reply:
    if not await ctx.services.erasure.erase(ctx.user_id, ctx.name):
        return Reply(_HELD_UP)
    days = count(ctx.services.privacy.backup_days, "day")
    return Reply(
        f"Your data is erased from my database. Backups made before now hold it for up to {days}. "
        "Until they are gone I keep a hash of your id, to erase you again if one is restored."
    )
