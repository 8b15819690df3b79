"""A season under any sequence of moderation, leaving, undo, deadlines, erasure and restarts.

The state machine has one table and no threads, so seasons take their random steps here, in SimCord.
"""

import os
from itertools import count
from random import Random

import pytest

from bot.seasons import scoring
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import labels, press, private
from tests.bot.tables.players.test_absence_and_leaving import erase

SEEDS = range(int(os.environ.get("SEASON_SEEDS", "2")))
STEPS = 30
DAYS = 4  # for a round


class Steps:
    """Each public coroutine is a step, which the bot may well refuse."""

    def __init__(self, server, random):
        self.server, self.random = server, random
        self.people, self.erased = [], []
        self.places = {}  # the channels that games were moved to, by id
        self._numbers = count()

    def newcomer(self):
        self.people.append(self.server.member(f"Zq{next(self._numbers)}x"))
        return self.people[-1]

    async def _season_command(self, name, **options):
        await self.server.slash(self.server.mod, f"season {name}", **options)

    async def _at_a_table(self):
        """A live game's channel, and one of its players."""
        server = self.server
        table = self.random.choice(await live_tables(server))
        places = self.places | {thread.id: thread for thread in server.channel.threads}
        seated = [one for one in self.people if table.seat_of(one.id) is not None]
        return places[table.channel_id], self.random.choice(seated or self.people)

    async def _moderate(self, command, **options):
        place, _ = await self._at_a_table()
        return await self.server.mod.slash(place, f"mod {command}", **options)

    async def _confirm(self, person, result, label):
        if any(one.startswith(label) for one in labels(private(result))):
            await press(person, private(result), label)

    async def skip(self):
        await self._moderate("skip")

    async def rewind(self):
        await self._confirm(self.server.mod, await self._moderate("rewind"), "Rewind")

    async def pause(self):
        await self._moderate(self.random.choice(["pause", "resume"]))

    async def end(self):
        await self._confirm(self.server.mod, await self._moderate("end"), "End")

    async def move(self):
        place = self.server.guild.create_text_channel(f"annexe-{next(self._numbers)}")
        self.places[place.id] = place
        await self._moderate("move", channel=place)

    async def unseat(self):
        place, player = await self._at_a_table()
        command = self.random.choice(["mod kick", "mod replace"])
        await self.server.mod.slash(place, command, player=player, confirm=True)

    async def resign(self):
        place, player = await self._at_a_table()
        await player.slash(place, "game resign", confirm=True)

    async def come_back(self):
        place, _ = await self._at_a_table()
        await self.random.choice(self.people).slash(place, "game join")

    async def withdraw(self):
        await self._season_command("remove", player=self.random.choice(self.people))

    async def substitute(self):
        player = self.random.choice(self.people)
        await self._season_command("substitute", player=player, newcomer=self.newcomer())

    async def correct(self):
        player, place = self.random.choice(self.people), self.random.randint(1, 3)
        await self._season_command("correct", player=player, round=1, place=place, reason="Oops")

    async def extend(self):
        await self._season_command("extend", days=1)

    async def erase(self):
        _, player = await self._at_a_table()
        self.people.remove(player)
        self.erased.append(player)
        await erase(player, self.server)

    async def wait(self):
        await self.server.wait(hours=self.random.choice([5, 25, 50]))

    async def restart(self):
        await self.server.restart(down_for=self.random.choice([0, 86400]))


STEP_NAMES = [name for name in vars(Steps) if name[0] != "_" and name != "newcomer"]


async def live_tables(server):
    lookup = server.bot.services.lookup
    return [await lookup.get(one.id) for one in await lookup.live_headings(server.guild.id)]


async def check(cup, steps):
    server = cup.server
    season = await server.bot.services.seasons.get(1)
    games = {one.id: one for one in await live_tables(server)}
    unplaced = [table for table in season.tables if table.places is None]
    assert {table.table_id for table in unplaced} == set(games)
    assert bool(unplaced) == season.live
    assert not season.live or season.deadline > server.env.now().timestamp()
    for table in unplaced:
        game, entrants = games[table.table_id], map(season.entrant, table.entrants)
        in_play = (await server.bot.services.loader.load(game)).in_play()
        playing = {game.members[seat].person for seat in in_play} - {None}
        assert playing <= {entrant.user_id for entrant in entrants}
        assert f"<#{game.channel_id}>" in cup.message.content
    drawn = [(table.round, number) for table in season.tables for number in table.entrants]
    assert len(drawn) == len(set(drawn))
    rows = scoring.standings(season)
    assert sum(row.points for row in rows) == 30 * sum(row.played for row in rows)
    for person in steps.erased:
        assert on_disk(server, person.name, person.id) == []
    return season


@pytest.mark.parametrize("seed", SEEDS)
async def test_a_season_stays_whole_and_comes_to_an_end(server, seed):
    steps = Steps(server, random := Random(seed))
    game, size = [("casting", 4), ("movie-maker", 3)][seed % 2]
    cup = await Cup(server).open(0, game=game, table_size=size, rounds=2, days=DAYS)
    for _ in range(2 * size + 1):
        await press(steps.newcomer(), cup.message, "Sign up")
    await cup.start()
    for name in random.choices(STEP_NAMES, k=STEPS):
        if not (await check(cup, steps)).live:
            break
        print(name)  # shown if the test fails
        await getattr(steps, name)()
    while (await check(cup, steps)).live:
        await steps.end()
    assert "final standings" in cup.message.content
