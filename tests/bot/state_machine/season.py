"""A season of one table, which is opened by the season's own code in a channel that exists."""

from dataclasses import replace
from functools import partial

from bot.registry import GAMES
from bot.seasons import entries, rounds
from bot.seasons.season_tables import SeasonTables
from bot.store import NamedPerson
from bot.store.seasons import SeasonPlan
from bot.tables.lobbies import formats


async def start_table(harness, game, players, options, days):
    server = await harness.services.servers.get(harness.guild.id)
    options = formats.for_season(GAMES[game], server, options)
    seasons, plan = harness.services.seasons, SeasonPlan(len(players), 1, False, days, options)
    season = await seasons.open(
        GAMES[game],
        f"Cup {harness.channel_id}",
        plan,
        guild_id=harness.guild.id,
        channel_id=harness.channel_id,
        creator_id=harness.moderator.id,
    )
    for user in players:
        harness.show_name(user)
        person = NamedPerson(user.id, user.display_name)
        await seasons.edit(season.id, partial(entries.sign_up, person=person))

    def draw(change):
        rounds.start(change, harness.seed, [len(players)])
        change.set_table(replace(change.season.tables[0], channel_id=harness.channel_id))

    await _tables(harness).open_all(await seasons.edit(season.id, draw))
    await seasons.edit(season.id, rounds.mark_open)


async def extend(harness, season_id, days):
    by = NamedPerson(None, "A moderator")
    season = await harness.services.seasons.edit(
        season_id, partial(rounds.extend, days=days, by=by)
    )
    await _tables(harness).keep_time(season)


async def finish(harness, season_id):
    await harness.services.seasons.edit(season_id, partial(rounds.advance, allowed=[]))


def _tables(harness):
    services = harness.services
    return SeasonTables(
        None, harness.store, services.loader, services.tables, services.lobbies, services.seasons
    )
