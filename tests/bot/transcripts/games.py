"""Each game from its lobby to its result, with the pages that a player can open on the way."""

from itertools import count
from random import Random

from bot.railway_1825.browser import Subject
from engine.railway_1825 import Financier
from tests.bot.casting.driver import CastingDriver
from tests.bot.lca.short_film import shoot_a_film
from tests.bot.movie_maker.reading import OVER_DAYS, Screen, sitting
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.sim_server import follow, private, routed, use

_DAY_OF_BROWSING = 3
_LAST_ROUND = "SR4"


async def movie_maker(server):
    await _open_lobby(server, "movie-maker", 3, **OVER_DAYS)
    ann, screen = server.ann, Screen(server, server.ann)
    for day in count(1):
        for person in server.people[:3]:
            await sitting(server, person, screen if person is ann else None)
        if not (await server.table()).live:
            break
        await server.wait(hours=12)
        if day == _DAY_OF_BROWSING:
            await _type(server, "board", "orders", "film", "title", "borrow", "auction")
            await _open_each(ann, await server.slash(ann, "hand"), "mm.bank", "mm.casting")
            await follow(ann, await server.slash(ann, "trade"), "mm.partner", "mm.cash-form")
            await server.suggestions(ann, "sell", "items")
    await _look_back(server)
    review = private(await server.slash(ann, "game review"))
    for section in range(1, len(routed(review, "review.section"))):
        await use(ann, review, "review.section", section)


async def casting(server):
    game = CastingDriver(server)
    game.people = server.people
    await _open_lobby(server, "casting", 4, director="1")
    for number, director in enumerate(game.people):
        await game.play_round(director, swapped=number % 2, bets=(3, 1, 0))
        if director is server.ann:
            await _type(server, "casting lineup", "casting money", "casting reveal", "game status")
    await _look_back(server)


async def lca(server):
    await shoot_a_film(server)
    await _type(server, "lca roster", "lca actor sheet")
    await _look_back(server)


async def railway_1825(server):
    """A few rounds, and then a vote to finish."""
    await _open_lobby(server, "1825", 3)
    railway, computer, ann = RailwayDriver(server), Financier(Random(1)), server.ann
    browsed = set()
    while (position := await railway.position()).round != _LAST_ROUND:
        person = await server.awaited_player()
        if person is ann and position.round not in browsed:
            browsed.add(position.round)
            await _type(server, "game status")
            await _open_each(ann, await railway.slash(ann, "turn"), "rail.tiles", "rail.cities")
        view = (await server.loaded()).view(server.people.index(person))
        await railway.type_turn(person, computer.choose(view, 0))
    pages = "map", "shares", "prices", "supply", "company", "history", "orders", "plan"
    await _type(server, *(f"1825 {page}" for page in pages))
    await railway.slash(ann, "setup", units="1", players=3)
    await server.slash(ann, "game finish")
    for person in server.people[1:3]:
        await server.use(person, "finish.vote")
    await use(
        ann,
        private(await server.use(ann, "rail.look", Subject.REVENUE)),
        "rail.view",
        Subject.WORTH,
    )
    await _look_back(server)


async def _open_lobby(server, game, players, **options):
    await server.lobby(server.people[:players], game=game, **options)
    await server.use(server.mod, "lobby.start")


async def _type(server, *commands):
    for command in commands:
        await server.slash(server.ann, command)


async def _open_each(person, result, *routes):
    """Use each of these routes that a private page has."""
    for route in routes:
        if routed(private(result), route):
            await follow(person, result, route)


async def _look_back(server):
    await _type(server, "game log", "stats")
    await follow(server.ann, await server.slash(server.ann, "game history"), "history.open")
