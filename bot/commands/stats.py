"""The `/stats` command: a player's record and the server's leaderboards."""

import discord

from bot.game import AnyGame
from bot.handlers.context import Context
from bot.handlers.slash_commands import CommandDecorator
from bot.messages.controls import Reply
from bot.messages.text import paragraphs
from bot.store import Rating
from bot.tables.ratings import points
from engine.core.words import count

_LEADERS = 10

command = CommandDecorator("Backlot", guild_only=True)


@command(
    "stats",
    "a player's record, and this server's leaderboards",
    player="Whose record; yours if left out",
)
async def stats(ctx: Context, player: discord.User | None = None) -> Reply:
    user_id = player.id if player else ctx.user_id
    sections = [
        _section(game, *await ctx.services.people.rating(ctx.guild_id, game.id, user_id))
        for game in ctx.services.games.values()
        if game.rated
    ]
    return Reply(paragraphs(*sections, "-# Ratings move only in games with two people or more."))


def _section(game: AnyGame, own: Rating, leaders: list[Rating]) -> str:
    record = f"<@{own.user_id}> has not finished a game."
    if own.played:
        rank = f" Ranked {leaders.index(own) + 1} of {len(leaders)}." if own.rated else ""
        best = game.format_score(own.best)
        record = f"<@{own.user_id}> has won {own.won} of {own.played}. Best score: {best}.{rank}"
    places = (
        f"{place}. <@{leader.user_id}> **{points(leader)}** "
        f"({count(leader.won, 'win')} in {leader.played})"
        for place, leader in enumerate(leaders[:_LEADERS], 1)
    )
    return "\n".join([f"### {game.title}", record, *places])
