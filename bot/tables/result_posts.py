"""A finished game's standings in words, and their post in the server's results channel."""

import json
from collections.abc import Sequence

from bot.game import AnyGame, PictureSpec
from bot.messages.controls import Button, Prompt, Row
from bot.messages.custom_ids import ControlRef
from bot.messages.text import bold, headed, link, plain
from bot.store import Post, Result, Table
from bot.store.database import Transaction
from bot.tables.buttons import TableButton
from bot.tables.ending import Ending
from engine.core.words import listed

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def queue_result(db: Transaction, ending: Ending) -> None:
    """Delivery decides whether the results channel may be told, for only it knows who sees what."""
    table, session = ending.table, ending.finished
    if session is None:
        return
    channel_id = (await db.servers.get(table.guild_id)).results_channel_id
    if channel_id is None or channel_id == table.channel_id:  # which has the last message already
        return
    game = session.game
    headings = await db.seasons.headings_in(table.guild_id) if table.season_id else []
    season = next((heading.name for heading in headings if heading.id == table.season_id), None)
    where = f"[Go to the table]({link(table.guild_id, table.channel_id)})"
    lines = [
        headed(table.name, f"{game.title}, {outcome_in_words(table, ending.standings)}"),
        *standings_lines(game, table, ending.standings),
        f"-# {plain(season)} · {where}" if season else f"-# {where}",
    ]
    picture: PictureSpec = {"position": session.rules.publish(session.state), "only": "final"}
    post = Post(
        table_id=table.id,
        channel_id=channel_id,
        story="\n".join(lines),
        pictures=json.dumps([picture]) if game.pictures.final else None,
        prompt=Prompt("", (past_game_buttons(game, table),)).stored(),
        is_result=True,
    )
    await db.posts.add(post)


def outcome_in_words(table: Table, standings: Sequence[Result]) -> str:
    winners = [bold(table.names[one.seat]) for one in standings if one.won and one.seat is not None]
    return f"won by {listed(winners)}" if winners else "finished"


def standings_lines(game: AnyGame, table: Table, standings: Sequence[Result]) -> list[str]:
    """A line a seat, the best first. With no standings, only who played."""
    if not standings:
        return [f"With {listed(map(bold, table.names))}."]
    lines = []
    for result in sorted(standings, key=lambda result: result.place):
        if result.seat is not None:
            mark, score = "▫️", "left or absent"
            if result.score is not None:
                mark, score = _MEDALS.get(result.place, mark), game.format_score(result.score)
            lines.append(f"{mark} {result.place}. {bold(table.names[result.seat])} · {score}")
    return lines


def past_game_buttons(game: AnyGame, table: Table) -> Row:
    ref = ControlRef(table.id, table.epoch)
    replay = Button("Replay", TableButton.PAST_REPLAY.custom_id(ref), "primary", "🎞️")
    return (
        *([replay] if game.pictures.replay else []),
        Button("Pictures", TableButton.PAST_PICTURES.custom_id(ref)),
        Button("Log", TableButton.PAST_LOG.custom_id(ref)),
        Button("Export", TableButton.PAST_EXPORT.custom_id(ref)),
    )
