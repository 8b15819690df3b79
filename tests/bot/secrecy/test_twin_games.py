"""Two games that differ only in secrets look the same to everybody but those who hold them.

Each scene is played twice, on two servers, and `twin` says which of two sets of secrets is
chosen. Bob holds them. Cleo is a moderator who plays, Maud one who does not, and Eve only watches.
A scene returns a function that says whether its secrets are still hidden.
"""

import gc
from dataclasses import replace
from random import Random

import pytest
import simcord

from bot.app import create_bot
from bot.registry import GAMES
from engine.casting import LETTERS
from tests.bot.casting.driver import CastingDriver
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.railway_1825.driver import Panel, RailwayDriver
from tests.bot.secrecy.probing import REVEALED, Prober
from tests.bot.sim_server import SimServer, private
from tests.engine.railway_1825.table import Table

SEED = 22
BOB, CLEO = 1, 2
OPENING_BID = 50_000


def with_other_deck(state, random):
    return replace(state, deck=tuple(random.sample(state.deck, len(state.deck))))


async def movie_maker_auction(server, twin, random, **options):
    """Ann has put a card up, and Bob has offered Cleo £500k of his £750k for another.

    The decks differ, and so do Bob's standing orders.
    """
    driver = await MovieMakerDriver(server).start(4, **options)
    await driver.auction()
    await driver.give(CLEO, cards=["rosa-lee"])
    await server.slash(server.bob, "trade", player=server.cleo, give="500k", get="Rosa Lee")
    await server.arrange(lambda state: with_other_deck(state, random), repost=False)
    if twin:
        await server.slash(server.bob, "orders", preset="auto-roll")
    before = await driver.position()
    auction = before.auctions[0].id

    def is_hidden(loaded):
        """A draw shows the deck, and a higher price the leader's maximum."""
        now = loaded.state.position
        running = any(one.id == auction and one.price <= OPENING_BID for one in now.auctions)
        return running and now.cards_left == before.cards_left

    return is_hidden


async def sealed_auction(server, twin, random):
    """Bob passes, or else bids, and once Cleo has bid changes his to take the offered cash."""
    is_hidden = await movie_maker_auction(server, twin, random)
    if twin:
        await server.slash(server.bob, "bid", amount="20k")
    else:
        await server.slash(server.bob, "pass")
    await server.slash(server.cleo, "bid", amount="100k")
    for amount in random.sample(range(26, 75), 3) if twin else ():
        await server.slash(server.bob, "bid", amount=f"{amount}0k", confirm=True)
    return is_hidden


async def open_auction(server, twin, random):
    """Bob leads, with no maximum or with one that would take the offered cash."""
    is_hidden = await movie_maker_auction(server, twin, random, auction="open")
    await server.slash(server.bob, "bid", amount=str(OPENING_BID))
    await server.slash(server.cleo, "pass")
    if twin:
        await server.slash(
            server.bob,
            "bid",
            amount=str(OPENING_BID),
            maximum=f"{random.randint(26, 75)}0k",
            confirm=True,
        )
    return is_hidden


async def casting_round(server, director):
    """Everyone has answered, with Cleo last."""
    await server.start(4, game="casting", director=str(server.people.index(director) + 1))
    driver = CastingDriver(server)
    await driver.ask(director)
    for agent in (server.ann, server.bob, server.dev, server.cleo):
        if agent is not director:
            await driver.answer(agent, f"{agent.name} says so")
    return driver


async def while_decision_is_open(server):
    decision = (await server.loaded()).decisions()[0].id
    return lambda loaded: loaded.decisions()[0].id == decision


async def casting_placement(server, twin, random):
    """Bob directs, and has placed no answer or some."""
    driver = await casting_round(server, server.bob)
    await driver.place(server.bob, random.sample(LETTERS, 2) if twin else ())
    return await while_decision_is_open(server)


async def casting_bets(server, twin, random):
    """Bob has another face and another bet, which he changes after Cleo has made hers."""
    driver = await casting_round(server, server.ann)
    await driver.cast(server.ann, "CAS")

    def with_other_ticket(state):
        free = [face for face in range(len(LETTERS)) if face not in state.tickets.values()]
        return replace(state, tickets={**state.tickets, BOB: free[twin]})

    await server.arrange(with_other_ticket, repost=False)
    await driver.bet(server.bob, twin)
    await driver.bet(server.cleo, 1)
    if twin:
        await driver.bet(server.bob, random.choice((2, 3)))
    return await while_decision_is_open(server)


async def secret_roll(server, twin, random):
    """Bob is the GM, and has rolled in secret."""
    await server.slash(server.mod, "setup", starters="everyone")
    await server.slash(server.ann, "game new", game="lca")
    for person in (server.bob, server.cleo):
        await server.slash(person, "game join")
    await server.slash(server.ann, "game start")
    await server.slash(server.ann, "lca chair", player=server.bob)
    await server.slash(server.bob, "lca support", name="Doc")
    attribute, modifier = ("Body", "Smarts")[twin], str(random.randint(-4, 4))
    await server.slash(
        server.bob,
        "lca check",
        attribute=attribute,
        character="Doc",
        modifier=modifier,
        secret=True,
    )
    return lambda loaded: True


async def railway_plans(server, twin, random):
    """Bob has nothing prepared, or a draft for LNWR and a queued turn for GWR."""
    table = Table().found("GWR", (0, 60, 20), "2").found("LNWR", (0, 60), "2 2", tokens="V20.c1")
    table = table.track("V12:9:1 V18:9:1").operate("LNWR", then=("GWR",))
    driver = await RailwayDriver(server).start_from(table)
    if twin:
        panel = await Panel(server.bob, private(await driver.slash(server.bob, "plan"))).press(
            "GWR"
        )
        for label in ("V16", "1", "Run the best", "Pay", "Buy a 2-train", "Queue the turn"):
            await panel.press(label)
        await driver.slash(server.bob, random.choice(("pay", "withhold")))
    return await while_decision_is_open(server)


SCENES = {
    sealed_auction: "movie-maker",
    open_auction: "movie-maker",
    casting_placement: "casting",
    casting_bets: "casting",
    secret_roll: "lca",
    railway_plans: "1825",
}


async def all_that_others_see(scene, twin, database):
    """What each try showed, and the secrets as they are stored."""
    bot = create_bot(database, seeds=lambda: f"seed {SEED}")
    async with simcord.run(bot, settle_timeout=50) as env:
        try:
            server = SimServer(env, database)
            server.people[2] = server.cleo = server.member("Cleo", roles=[server.moderators])
            eve = server.member("Eve")
            await env.settle()
            await server.set_default_format("printed")
            is_hidden = await scene(server, twin, Random(f"{SEED} {twin}"))
            secrets = (await server.loaded()).state, (await server.table()).members[BOB].orders
            await server.slash(server.bob, "game notes", add=f"Plan {'AB'[twin]}")
            return await probe(server, eve, SCENES[scene], is_hidden), secrets
        finally:
            await bot.close()


async def probe(server, watcher, game, is_hidden):
    prober = Prober(server, BOB, is_hidden, SEED)
    own = prober.commands_at(game)
    await prober.try_commands(server.cleo, prober.commands)
    await prober.try_commands(server.mod, own)
    # Maud has tried the rest as a watcher, and these include the way to take a seat.
    await prober.try_commands(watcher, [name for name in own if name.startswith("game ")])
    for person in (server.cleo, server.mod, watcher):
        await prober.try_public_controls(person)
    await prober.wait_for_warning()
    prober.close()
    return prober.seen


@pytest.fixture
def quick_walk(monkeypatch):
    """SimCord's polling and the garbage collector would take much of the time."""
    monkeypatch.setitem(simcord.Env._settle_internal.__kwdefaults__, "idle", 0.004)
    gc.disable()
    yield
    gc.enable()


def test_every_game_has_a_scene():
    assert set(SCENES.values()) == set(GAMES)


@pytest.mark.parametrize("scene", SCENES)
async def test_nobody_else_can_tell_two_games_apart_by_their_secrets(scene, tmp_path, quick_walk):
    first, first_secrets = await all_that_others_see(scene, 0, tmp_path / "first.db")
    second, second_secrets = await all_that_others_see(scene, 1, tmp_path / "second.db")

    assert first_secrets != second_secrets
    told_apart = {
        what: (first.get(what), second.get(what))
        for what in first | second
        if first.get(what) != second.get(what)
    }
    assert told_apart == {}
    assert SCENES[scene] != "movie-maker" or any(what.endswith("then Hint") for what in first)
    assert list(first.values()).count(REVEALED) < len(first) / 10
