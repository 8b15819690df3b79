"""The `/privacy` command: what is stored about a person, and erasing it."""

import re
from collections.abc import Iterator

from bot.clock import seconds
from bot.commands import notify
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import NO_TABLE
from bot.messages.text import LONGEST_MESSAGE, clip, one_line, paragraphs, plain
from bot.privacy.stored_about import StoredAbout
from bot.settings import Privacy
from engine.core.phrases import Template, Text, lines, listed, phrase, plural, sentences

routes = Routes()
command = CommandDecorator("Backlot")

_SEATS = Template(
    "Your seat, moves, orders and result in {count} game, as {names}.",
    "Your seat, moves, orders and result in {count} games, as {names}.",
)
_OTHER_TABLES = Template(
    "Your id in {count} game that you opened, left or were invited to.",
    "Your id in {count} games that you opened, left or were invited to.",
)
_PRACTICE = Template(
    "Your name and moves in {count} practice game.",
    "Your name and moves in {count} practice games.",
)
_TEXTS = Template(
    "{count} text that you wrote, such as answers, names and notes.",
    "{count} texts that you wrote, such as answers, names and notes.",
)
_RECORDS = Template(
    "{count} character that you keep between games.",
    "{count} characters that you keep between games.",
)
_PRIVATE_NOTES = Template(
    "Your private notes or plans in {count} game.", "Your private notes or plans in {count} games."
)
_FOLLOWED = Template(
    "Your id in {count} game that you follow.", "Your id in {count} games that you follow."
)
_QUEUES = Template(
    "Your name in {count} queue of `/game find`.", "Your name in {count} queues of `/game find`."
)
_LOG_LINES = Template(
    "Your id and name in {count} line of games' logs.",
    "Your id and name in {count} lines of games' logs.",
)
_SEASONS = Template(
    "Your id, name and results in {count} season.", "Your id, name and results in {count} seasons."
)
_RATINGS = Template(
    "Your results and rating on {count} leaderboard.",
    "Your results and rating on {count} leaderboards.",
)
_HELD_UP = phrase(
    "Your request to be erased is recorded, but a fault on my side has held it up. I will finish "
    "it by myself as soon as I can, and you need not ask again. `/privacy` shows what is left."
)


@command("privacy", "see or erase what is stored about you, or report a problem")
async def privacy(ctx: Context) -> Reply:
    say, terms = ctx.say, ctx.services.privacy
    stored = await ctx.services.erasure.stored_about(ctx.user_id)
    footer = paragraphs(
        say("A fault has held up your erasure. I will finish it by myself.")
        if stored.being_erased
        else "",
        say(_small_print(terms, erased_lately=stored.erased_lately)),
        say(_links(terms)),
    )
    items = [f"- {say(item)}" for item in _items(stored, seconds(ctx.services.clock))]
    if not items and stored.erased_lately:
        return Reply(paragraphs(say("I store nothing about you but a hash."), footer))
    if not items:
        return Reply(paragraphs(say("I store nothing about you."), footer))
    text = "\n".join([say("**With your Discord id, I store:**"), *items])
    return Reply(
        paragraphs(clip(text, LONGEST_MESSAGE - len(footer) - 2), footer),
        [(Button(say("Erase it all…"), ask_to_erase.custom_id(NO_TABLE), "danger"),)],
    )


def _items(stored: StoredAbout, now: int) -> Iterator[Text]:
    seats, person = sum(stored.seats.values()), stored.person
    counted = (
        (_SEATS, seats),
        (_OTHER_TABLES, stored.tables - seats),
        (_PRACTICE, stored.practice),
        (_TEXTS, stored.texts),
        (_RECORDS, stored.records),
        (_PRIVATE_NOTES, stored.private_notes),
        (_FOLLOWED, stored.followed),
        (_QUEUES, stored.queues),
        (_LOG_LINES, stored.notes),
        (_SEASONS, stored.seasons),
        (_RATINGS, len(stored.ratings)),
    )
    names = listed(map(plain, list(stored.seats)[:10]))
    yield from (item(count=count, names=names) for item, count in counted if count > 0)
    if person.locale:
        yield phrase("Your Discord's language, `{code}`, for my messages.", code=person.locale)
    if person.has_preferences:
        yield sentences(*notify.describe(person, now))


def _small_print(terms: Privacy, *, erased_lately: bool) -> Text:
    games = plural(
        "Games are deleted {count} day after they end.",
        "Games are deleted {count} days after they end.",
        terms.game_days or 0,
    )
    backups = plural(
        "Backups last up to {count} day.", "Backups last up to {count} days.", terms.backup_days
    )
    removed = plural(
        "A server's data is deleted {count} day after it removes me.",
        "A server's data is deleted {count} days after it removes me.",
        terms.removed_server_days,
    )
    erased = phrase("-# A hash of your id records your erasure, until no backup could undo it.")
    return lines(
        sentences(
            phrase("-# I never read your messages."),
            games if terms.game_days else phrase("Finished games are kept."),
            backups,
            removed,
        ),
        erased if erased_lately else None,
    )


def _links(terms: Privacy) -> Text:
    contact = one_line(terms.contact or "").replace("`", "")
    # What is no link is shown as code, so that an address can be copied.
    shown = f"<{contact}>" if re.fullmatch(r"https?://[^\s<>]+", contact) else f"`{contact}`"
    return lines(
        phrase("Privacy policy: {link}", link=f"<{terms.policy_url}>")
        if terms.policy_url
        else None,
        phrase("Report a problem: {contact}", contact=shown)
        if contact
        else phrase("To report a problem, ask a moderator who hosts this bot."),
    )


@routes.add("privacy.ask")
async def ask_to_erase(ctx: Context) -> Reply:
    question = ctx.say(
        "Erase everything? You leave your games for good. So that the others' games are whole, "
        "your moves stay with no name on them, as do the names of tables, films and characters. "
        "Until each live game ends, a hash stops you taking another seat in it. "
        "I delete your posts in films. Other messages already posted stay on Discord."
    )
    return confirmation(
        ctx.say,
        question,
        ctx.say("Erase everything"),
        erase.custom_id(NO_TABLE),
        NO_TABLE,
        danger=True,
    )


@routes.add("privacy.erase")
async def erase(ctx: Context) -> Reply:
    if not await ctx.services.erasure.erase(ctx.user_id, ctx.name):
        return Reply(ctx.say(_HELD_UP))
    backups = plural(
        "Backups made before now hold it for up to {count} day.",
        "Backups made before now hold it for up to {count} days.",
        ctx.services.privacy.backup_days,
    )
    hashed = phrase(
        "Until they are gone I keep a hash of your id, to erase you again if one is restored."
    )
    return Reply(
        ctx.say(sentences(phrase("Your data is erased from my database."), backups, hashed))
    )
