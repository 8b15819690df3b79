"""`/mod reset`: removing a title, a tagline, a note or a post that a player wrote."""

from discord import app_commands

from bot.commands.moderation.common import any_table, moderating, table_command
from bot.game import Words
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Reply
from bot.messages.matching import pick
from bot.messages.text import clip, one_line
from bot.store import Table
from engine.core import Refused
from engine.core.phrases import Template, phrase

_LONGEST_CHOICE = 100  # characters, as Discord allows
_DONE = phrase(
    "Done. I will not show that again, even in the log, pictures and exports. "
    "You may need to delete messages that I have already sent."
)


async def _written(ctx: Context, table: Table) -> dict[str, str]:
    """All that can be reset at a table, the newest first, each under its first words."""
    game = ctx.services.games[table.game]
    if not game.writing.can_be_reset:
        raise Refused(
            "What players write in {game} is part of play, so I cannot reset it.", game=game.title
        )
    words = Words.of(table, await ctx.services.loader.texts(table), ctx.say)
    texts = filter(None, map(words.written, reversed(range(table.text_count))))
    return {clip(one_line(text), _LONGEST_CHOICE): text for text in texts}


@autocomplete
async def _suggest_texts(ctx: Context, typed: str) -> Suggestions:
    table = await any_table(ctx, ctx.interaction.namespace.table)
    return suggest(typed, {words: words for words in await _written(ctx, table)})


@table_command(
    "reset",
    "remove a title, note or post that a player wrote, even in a game that is over",
    text="The words to remove",
)
@app_commands.autocomplete(text=_suggest_texts)
async def reset(ctx: Context, text: Typed, table: Typed | None = None) -> Reply:
    target = await any_table(ctx, table)
    chosen = pick(
        text,
        await _written(ctx, target),
        Template("{typed} is not something that a player wrote in that game."),
    )
    await ctx.services.erasure.reset_text(target.id, chosen)
    if target.live:
        async with moderating(ctx, table) as change:
            change.note(
                "✂️ {moderator} has removed something that a player wrote.", moderator=ctx.person
            )
            change.announcements.repost_prompts()
    else:
        ctx.services.tables.deliver(target.id)  # a post's message is deleted
    await ctx.services.erasure.scrub()  # only now, since a vote or a prompt may have quoted it
    return Reply(ctx.say(_DONE))
