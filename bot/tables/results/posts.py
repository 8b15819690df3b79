"""The posts that take a result to the server's results channel, and tell of a correction."""

import asyncio
import json
from collections.abc import Sequence

from bot.game import AnyGame, PictureSpec
from bot.messages.controls import Button, Prompt, Row
from bot.messages.custom_ids import ControlRef
from bot.messages.text import bold, go_to_table, headed, link, plain
from bot.store import Entry, Post, Table
from bot.store.database import Transaction
from bot.tables.buttons import TableButton, review_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from bot.tables.results import wording
from engine.core.phrases import Language, listed


async def queue_result(db: Transaction, loaded: LoadedTable) -> None:
    """Delivery decides whether the results channel may be told, for only it knows who sees what."""
    table = loaded.table
    channel_id = (await db.servers.get(table.guild_id)).results_channel_id
    if channel_id is None or channel_id == table.channel_id:  # which has the last message already
        return
    headings = await db.seasons.headings_in(table.guild_id) if table.season_id else []
    season = next((heading.name for heading in headings if heading.id == table.season_id), None)
    where = go_to_table(loaded.say, link(table.guild_id, table.channel_id))
    footer = f"-# {plain(season)} · {where}" if season else f"-# {where}"
    await db.posts.add(await _post(db, loaded, channel_id, footer))


async def queue_correction(db: Transaction, loaded: LoadedTable) -> None:
    """Wherever the old result was posted, but not on top of a later game at the same table."""
    table = loaded.table
    await queue_result(db, loaded)
    if (latest := await db.tables.latest_in(table.channel_id)) and latest.id == table.id:
        await db.posts.add(await _post(db, loaded, table.channel_id))


def summary_lines(say: Language, game: AnyGame, table: Table) -> list[str]:
    """A past game's name and outcome, and its standings or else only who played."""
    heading = headed(say, table.name, f"{game.title}, {say(wording.outcome(table))}")
    if table.result is None:
        return [heading, say("With {players}.", players=listed(map(bold, table.names)))]
    return [heading, *wording.standings_lines(say, game, table.result)]


def past_game_buttons(say: Language, game: AnyGame, table: Table) -> Row:
    ref = ControlRef(table.id, table.epoch)
    replay = Button(
        say("Replay", context="button of a past game"),
        TableButton.PAST_REPLAY.custom_id(ref),
        "primary",
        "🎞️",
    )
    return (
        *([replay] if game.pictures.replay else []),
        *([review_button(say, ref)] if game.scoring.review else []),
        Button(
            say("Pictures", context="button of a past game"),
            TableButton.PAST_PICTURES.custom_id(ref),
        ),
        Button(say("Log"), TableButton.PAST_LOG.custom_id(ref)),
        Button(
            say("Export", context="button of a past game"), TableButton.PAST_EXPORT.custom_id(ref)
        ),
    )


def final_picture(loaded: LoadedTable) -> PictureSpec:
    return {"position": loaded.rules.publish(loaded.state), "only": "final"}


def result_picture(loaded: LoadedTable, entries: Sequence[Entry]) -> PictureSpec | None:
    """The picture that goes with a result: the game's awards if it has any, given its log."""
    if not loaded.game.pictures.awards:
        return final_picture(loaded) if loaded.game.pictures.final else None
    moves = replay.standing(entries)
    events = [event for move in moves for event in json.loads(move.events or "[]")]
    return {"position": loaded.rules.publish(loaded.state), "events": events, "only": "awards"}


async def _post(db: Transaction, loaded: LoadedTable, channel_id: int, *footer: str) -> Post:
    game, table = loaded.game, loaded.table
    entries = (
        await db.log.between(table.id, 1, table.moves, table.moves) if game.pictures.awards else []
    )
    picture = await asyncio.to_thread(result_picture, loaded, entries)
    return Post(
        table_id=table.id,
        channel_id=channel_id,
        story="\n".join([*summary_lines(loaded.say, game, table), *footer]),
        pictures=json.dumps([picture]) if picture else None,
        prompt=Prompt("", (past_game_buttons(loaded.say, game, table),)).stored(),
        is_result=True,
    )
