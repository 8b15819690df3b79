"""The three tables at which a game is measured."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle, islice

from bot.bench.fake_discord import FakeDiscord
from bot.bench.long.long_game import Command, LongGame
from bot.bench.long.plan import LongPlan
from bot.bench.long.stored_tables import StoredTable, store_table, undo_moves
from bot.handlers.services import Services
from bot.tables.log import replay

USUAL, LONG, UNDONE = "usual", "long", "undone"  # the last is as long, and ends in undos


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: str
    tables: Mapping[str, StoredTable]
    commands: Mapping[str, list[Command]]  # the moves to measure, at the usual and long tables


async def store_game(
    plan: LongPlan, services: Services, discord: FakeDiscord, long_game: LongGame
) -> StoredGame:
    game, usual = long_game.game, long_game.transcript(0)
    # The measured moves count towards the length, and both logs end as far from a checkpoint.
    extra_moves = (plan.times - 1) * (len(usual.moves) + plan.repeats)
    checkpoints = math.ceil(extra_moves / replay.CHECKPOINT_EVERY)
    long = long_game.transcript(checkpoints * replay.CHECKPOINT_EVERY)
    tables, commands = {}, {}
    for name, transcript in ((USUAL, usual), (LONG, long)):
        tables[name] = await store_table(services, discord, game, transcript.moves)
        pair = long_game.filler_commands(transcript.match, tables[name].users)
        commands[name] = list(islice(cycle(pair), plan.repeats))
    for _ in range(plan.undos // 2):
        long_game.play_filler(long)
    tables[UNDONE] = await store_table(services, discord, game, long.moves)
    await undo_moves(services, tables[UNDONE], long.moves[-plan.undos :])
    return StoredGame(game.id, tables, commands)
