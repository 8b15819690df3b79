"""Correcting and withdrawing one's latest post."""

from dataclasses import replace

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import changing, table_context
from bot.lca.context import TableContext, as_player, clean_post
from bot.lca.narration import post_text
from bot.lca.posts import words_field
from bot.messages.controls import Button, Form, Reply
from bot.messages.text import clip, plain
from bot.tables.access import check_not_paused
from bot.tables.posts import placeholders
from engine.core import Refused
from engine.lca.state import Post

_EXCERPT = 300  # characters

routes = Routes()


async def _latest(table: TableContext, number: int | None = None) -> tuple[Post, str]:
    """The user's latest post and its words. A seat's may be by somebody who sat there before."""
    ctx = table.ctx
    for post in table.view.film.latest_posts:
        if post.seat == table.seat:
            if number not in (None, post.words):
                raise Refused("You have posted since, and only your latest post can be changed.")
            if words := await ctx.services.loader.text_by(table.row, post.words, ctx.user_id):
                return post, words
    raise Refused("You have no post to correct or withdraw.")


@routes.add("lca.own-post")
async def show_latest(ctx: Context) -> Reply:
    table = await as_player(ctx)
    (post, words), ref, say = await _latest(table), table.ref(), ctx.say
    buttons = (
        Button(
            say("Correct…", context="a post"), ask_correction.custom_id(ref, post.words), "primary"
        ),
        Button(say("Withdraw", context="a post"), withdraw.custom_id(ref, post.words), "danger"),
    )
    text = say(
        "Your latest post:\n> {words}\n"
        "-# Either way the old words are gone for good, and any roll stands.",
        words=plain(clip(words, _EXCERPT)),
    )
    return Reply(text, [buttons])


@routes.add("lca.correct-post-form", FirstResponse.MODAL)
async def ask_correction(ctx: Context, number: int) -> Form:
    table = await as_player(ctx)
    _, words = await _latest(table, number)
    field = words_field(ctx.say, ctx.say("As it should read"), words)
    return Form(ctx.say("Correct your post"), correct.custom_id(table.ref(), number), [field])


@routes.add("lca.correct-post")
async def correct(ctx: Context, number: int) -> Reply:
    words = clean_post(ctx.field("text"))
    async with changing(ctx, (await as_player(ctx)).row) as change:
        check_not_paused(change.table)
        post, old = await _latest(table_context(ctx, change.loaded), number)
        if words == old:
            raise Refused("That is how it reads already.")
        public = placeholders.for_texts(change.loaded).table_view()
        story = post_text(replace(public, texts={**public.texts, number: words}), post)
        change.rewrite_text(number, words, story)
        change.note("-# ✏️ {player} corrected their latest post.", player=ctx.person)
    return Reply(ctx.say("✅ Your post is corrected."))


@routes.add("lca.withdraw-post")
async def withdraw(ctx: Context, number: int) -> Reply:
    async with changing(ctx, (await as_player(ctx)).row) as change:
        await _latest(table_context(ctx, change.loaded), number)
        change.rewrite_text(number, None)
        change.note("-# ✂️ {player} withdrew their latest post.", player=ctx.person)
    return Reply(ctx.say("✅ Your post is withdrawn."))
