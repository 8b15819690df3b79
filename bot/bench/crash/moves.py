"""Ordinary moves, at tables of every game."""

from collections.abc import AsyncGenerator
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from bot.bench.crash.activity import Activity, Life, Step, has_unsent, messages_in
from bot.bench.crash.random_users import prompts
from bot.bench.fake_discord import FakeDiscord
from bot.bench.seeding import ComputerGame, seed
from bot.game import AnyGame
from bot.registry import GAMES
from bot.store.database import Transaction

_MOST_SEEDED_MOVES = 200


class Moves(Activity):
    name = "move"

    def __init__(self, discord: FakeDiscord, database: Path, random: Random) -> None:
        super().__init__(discord, database, random)
        # Each game has its turn, so that one with quick moves does not crowd out the rest.
        self._games = cycle(GAMES.values())

    async def prepare(self, last: Life) -> None:
        """A table of each game at first. Then one more each time, in mid-game if it can be."""
        games = [self._random.choice(list(GAMES.values()))] if self.tables else GAMES.values()
        points = [self._starting_point(game) for game in games]
        self.tables += await seed(self._database, self._discord, points)

    async def steps(self) -> AsyncGenerator[Step, None]:
        game = next(self._games)
        while tables := [one for one in self.tables if one.game is game and prompts(one)]:
            table = self._random.choice(tables)
            yield Step(messages_in([table.channel]), partial(self.users.act, table))

    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        return await has_unsent(db, self.tables)

    async def play_meanwhile(self) -> None:
        """Play at the next game's tables until cancelled."""
        game = next(self._games)
        await self.users.play([table for table in self.tables if table.game is game])

    def _starting_point(self, game: AnyGame) -> tuple[ComputerGame, int]:
        moves = (
            self._random.randrange(_MOST_SEEDED_MOVES)
            if game.computers.players and self.tables
            else 0
        )
        played = computer_game(game, self._random, moves=moves)
        return played, len(played) // 2 if played.match.outcome() else len(played)


def computer_game(game: AnyGame, random: Random, moves: int = 0, **options: str) -> ComputerGame:
    players = max(3, game.rules.seats[0]) + random.randrange(2)
    return ComputerGame(game, players, f"{random.getrandbits(64):016x}", options, moves)
