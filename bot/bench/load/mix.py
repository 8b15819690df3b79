"""The games that are played, the points that they have reached, and the move made at each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeAlias

from bot.bench.casting.load import is_bet
from bot.bench.fake_discord import Click, FakeDiscord
from bot.bench.movie_maker.load import is_roll
from bot.bench.railway_1825.load import is_pass
from bot.bench.seeding import WHOLE_GAME, ComputerGame, SeededTable
from bot.game import AnyGame
from bot.registry import GAMES

StartingPoint: TypeAlias = tuple[ComputerGame, int]

MOVIE_MAKER, _CASTING, _FILM, _RAILWAY = (
    GAMES[name] for name in ("movie-maker", "casting", "lca", "1825")
)
_SHARES = {MOVIE_MAKER: 0.55, _CASTING: 0.15, _FILM: 0.15, _RAILWAY: 0.15}
_ROUTES = {MOVIE_MAKER: "mm.roll", _CASTING: "casting.bet", _RAILWAY: "rail.pass"}


def movie_makers(count: int, random: Random, fixed: Mapping[str, str]) -> list[ComputerGame]:
    """Games of Movie Maker of every size, with random values of the options not in `fixed`."""
    games = []
    for _ in range(count):
        options = {one.key: random.choice(list(one.values)) for one in MOVIE_MAKER.settings}
        games.append(_played(MOVIE_MAKER, random, {**options, **fixed}))
    return games


def rolls(games: Sequence[ComputerGame]) -> list[StartingPoint]:
    return list(_before(games, is_roll))


def all_games(played: int, random: Random) -> Callable[[int], list[StartingPoint]]:
    """A way to draw starting points of every game, from about so many that computers played."""
    few = range(max(1, played // 10))
    pools = {
        MOVIE_MAKER: rolls(movie_makers(played, random, {})),
        _CASTING: list(_before([_played(_CASTING, random, {}) for _ in few], is_bet)),
        _FILM: [(ComputerGame(_FILM, 4, "film", {}, moves=0), 0)],
        _RAILWAY: list(
            _before(
                [ComputerGame(_RAILWAY, 4, str(random.random()), {}, WHOLE_GAME) for _ in few],
                is_pass,
            )
        ),
    }

    def draw(count: int) -> list[StartingPoint]:
        games = random.choices(list(_SHARES), list(_SHARES.values()), k=count)
        return [random.choice(pools[game]) for game in games]

    return draw


async def make_move(discord: FakeDiscord, table: SeededTable) -> Click:
    """Roll, bet or pass by the prompt's button. A film's GM types the next scene."""
    if table.game is _FILM:
        return await discord.command(
            table.users[0], table.channel, "lca", "scene", name="The docks"
        )
    route = _ROUTES[table.game]
    control = next(one for one in table.prompt.controls if one["custom_id"].startswith(route))
    return await discord.press(table.awaited[0], table.prompt, control)


def has_picture(table: SeededTable) -> bool:
    """Whether a table's move always has a picture. A bet or a pass has one only now and then."""
    return table.game in (MOVIE_MAKER, _FILM)


def _played(game: AnyGame, random: Random, options: Mapping[str, str]) -> ComputerGame:
    seats = random.choice(game.rules.seats)
    return ComputerGame(game, seats, str(random.random()), options, WHOLE_GAME)


def _before(
    games: Sequence[ComputerGame], wanted: Callable[[object], bool]
) -> Iterator[StartingPoint]:
    """Yield each point whose next move is `wanted`, but for the last, which may end the game."""
    for played in games:
        made = [number for number, move in enumerate(played.match.moves) if wanted(move.action)]
        yield from ((played, number) for number in made[:-1])
