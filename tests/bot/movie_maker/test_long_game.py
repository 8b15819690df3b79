"""Four people play a whole game of long turns by buttons, each looking in twice a day."""

from collections import Counter
from itertools import count
from random import Random

from engine.core.calendar import looks_in_a_day
from engine.core.export import Export, verify
from engine.movie_maker import Greedy
from engine.movie_maker import actions as do
from tests.bot.movie_maker.buttons import by_buttons
from tests.bot.sim_server import press


class Players:
    """They play as `Greedy`. Whoever has the tenth turn sleeps through it."""

    def __init__(self, server):
        self.server = server
        self.happened = set()

    async def look(self, seat):
        server, person = self.server, self.server.people[seat]
        while True:
            loaded = await server.loaded()
            if not (waiting := [one for one in loaded.decisions() if seat in one.seats]):
                return
            view, position = loaded.view(seat), loaded.state.position
            if position.turn == seat and position.turn_number == 10:
                self.happened.add("absence")
                return
            if position.turn_number >= 5 and position.rolls_left == 3 and self._first("restart"):
                await server.restart()
            action = Greedy().choose(view, waiting[-1].id)
            await by_buttons(server, person, action, view)
            assert (await server.table()).moves > loaded.table.moves, action
            if isinstance(action, do.Buy) and position.turn_number >= 14 and self._first("undo"):
                await server.slash(person, "game undo")
                assert (await server.loaded()).state == loaded.state

    def _first(self, what):
        first = what not in self.happened
        self.happened.add(what)
        return first


async def play_long_game(server, random):
    lobby = await server.lobby()
    for person in server.people:
        await press(person, lobby, "Join")
    await server.slash(server.mod, "game options", choose="turns long")
    await press(server.mod, lobby, "Start")
    players, looks, now = Players(server), looks_in_a_day(range(4), random), 0
    calendar = ((day * 24 + hour, seat) for day in count() for hour, seat in looks)
    while (await server.table()).live:
        hour, seat = next(calendar)
        await server.wait(hours=hour - now)
        now = hour
        await players.look(seat)
    return players.happened, now / 24


async def test_a_whole_long_game_takes_a_week_and_few_messages(server):
    happened, days = await play_long_game(server, Random(1))

    assert happened == {"restart", "absence", "undo"}
    assert days < 8
    sent = server.sent()
    pings = Counter(user for body in sent for user in body["allowed_mentions"].get("users", ()))
    assert len(sent) <= 90  # each premiere and each sale has one of its own
    assert all(pings[person.id] for person in server.people)
    assert max(pings.values()) <= 15
    assert sum("Time is up" in message.content for message in server.public()) == 1
    verify(Export.read((await server.export()).decode()), (await server.loaded()).rules)
