"""The prompts that a table has in its channel, as one user reads them in private."""

import asyncio

from bot.handlers.context import Context
from bot.handlers.services.lookup import Waiting
from bot.messages.controls import Prompt
from bot.store.posts import PromptId
from bot.tables.loaded_table import LoadedTable
from bot.tables.posts.reminders import with_deadline
from bot.tables.prompts.table import open_prompts
from bot.tables.table_options import language_of


async def for_reader(ctx: Context, waiting: Waiting) -> dict[PromptId, Prompt]:
    """They are stored in the table's language, and written anew for a user who reads another."""
    stored = {key: Prompt.read(post.prompt or "") for key, post in waiting.prompts.items()}
    if ctx.say is language_of(waiting.table):
        return stored
    loaded = (await ctx.services.loader.load(waiting.table)).read_in(ctx.say)
    written = await asyncio.to_thread(_written, loaded, waiting)
    return {key: written.get(key, prompt) for key, prompt in stored.items()}


def _written(loaded: LoadedTable, waiting: Waiting) -> dict[PromptId, Prompt]:
    posted = [decision for decision in loaded.decisions() if decision.id in waiting.prompts]
    prompts = open_prompts(loaded, posted)
    return {one.id: with_deadline(loaded, waiting.clock, one.id, one.prompt) for one in prompts}
