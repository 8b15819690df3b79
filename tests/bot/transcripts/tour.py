"""What all the games share: commands, clocks, undo and seasons."""

from bot.registry import GAMES
from tests.bot.sim_server import follow


async def help_and_rules(server):
    for game in GAMES:
        await server.slash(server.ann, "help", game=game)
        for topic in await server.suggestions(server.ann, "rules", "topic", game=game):
            await server.slash(server.ann, "rules", game=game, topic=topic)


async def shared_commands(server):
    for part in (_settings, _undo, _missed_deadlines, _moderation, _season, _erasure):
        await part(server)


async def _settings(server):
    ann, mod = server.ann, server.mod
    await server.slash(mod, "setup")
    await server.slash(mod, "setup", starters="everyone", ping_role=server.moderators)
    await server.slash(mod, "setup", forget="ping_role")
    for command in ("help", "rules", "notify", "mygames", "games", "game status"):
        await server.slash(ann, command)
    await server.slash(ann, "notify", by="dm", zone="Europe/Lisbon", quiet="2-3")
    await server.slash(ann, "notify", quiet="?")
    await follow(ann, await server.slash(ann, "game find", game="casting"), "find.leave")


async def _undo(server):
    await server.start()
    mover = await server.awaited_player()
    await server.use(mover, "mm.roll")
    await server.slash(mover, "game undo")
    await server.slash(server.ann, "game status")
    for voter in server.people[:3]:
        if voter is not mover:
            await server.use(voter, "undo.vote")


async def _missed_deadlines(server):
    """Ann is reminded by DM, and the others in the channel."""
    await server.wait(days=3)
    for command in ("game status", "mygames", "game notes", "game resign"):
        await server.slash(server.ann, command)
    await server.slash(server.ann, "notify", away=2)


async def _moderation(server):
    mod = server.mod
    for command in ("mod games", "mod pause", "mod resume", "mod deals", "mod rewind"):
        await server.slash(mod, command)
    await server.slash(mod, "mod timing", timing="relaxed")
    await server.slash(mod, "mod kick", player=server.cleo)
    await follow(mod, await server.slash(mod, "mod end"), "mod.end")


async def _season(server):
    """One round and a final, of Casting, in which nobody ever moves."""
    ann, mod = server.ann, server.mod
    await server.slash(mod, "season new", name="Cup", game="casting", rounds=1)
    for person in server.people:
        await server.use(person, "season.sign-up")
    await server.slash(mod, "season start")
    await server.slash(mod, "season extend", days=1)
    await server.use(ann, "season.mine")
    await server.wait(days=40)
    await server.slash(ann, "season standings")
    await server.slash(ann, "stats", game="casting")


async def _erasure(server):
    ann = server.ann
    await follow(ann, await server.slash(ann, "privacy"), "privacy.ask", "privacy.erase")
