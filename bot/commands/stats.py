"""The `/stats` command: a player's record and the server's leaderboards."""

import discord
from discord import app_commands

from bot.tables.results import points
from bot.ui.controls import Reply
from bot.ui.text import paragraphs
from bot.ui.visit import Visit, slash
from engine.core.words import count

_LEADERS = 10


@app_commands.command(description="Backlot: a player's record, and this server's leaderboards")
@app_commands.guild_only()
@app_commands.describe(player="Whose record; yours if left out")
@slash
async def stats(visit: Visit, player: discord.User | None = None) -> Reply:
    user_id, sections = player.id if player else visit.user_id, []
    async with visit.bot.store.transaction() as db:
        for game in (one for one in visit.bot.shelf.games.values() if one.rated):
            record = await db.ratings.get(visit.guild_id, game.id, user_id)
            board = await db.ratings.leaderboard(visit.guild_id, game.id)
            lines = [f"<@{user_id}> has not finished a game."]
            if record.played:
                rank = f" Ranked {board.index(record) + 1} of {len(board)}." if record.rated else ""
                best = game.score(record.best)
                lines = [
                    f"<@{user_id}> has won {record.won} of {record.played}. "
                    f"Best score: {best}.{rank}"
                ]
            lines += (
                f"{place}. <@{one.user_id}> **{points(one)}** "
                f"({count(one.won, 'win')} in {one.played})"
                for place, one in enumerate(board[:_LEADERS], 1)
            )
            sections.append("\n".join([f"### {game.title}", *lines]))
    return Reply(paragraphs(*sections, "-# Ratings move only in games with two people or more."))
