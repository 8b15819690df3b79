"""Scripts for what tables of every game share: lobbies, seats, undo and moderation."""

from dataclasses import replace

from bot.bench.commands.script import SUGGESTED, Place, Scripts
from bot.bench.railway_1825.commands import stock_turn
from bot.store import Table
from bot.tables.players.seats import MISSES_BEFORE_STAND_IN

scripts = Scripts()


@scripts.add()
async def lobby(place: Place) -> None:
    host, guest = place.newcomer(moderator=True), place.newcomer()
    await host.type("game new")
    await host.press("lobby.computer", "lobby.join", "orders.preset")
    await guest.press("lobby.join", "lobby.leave")
    await guest.type("game join")
    await guest.type("game leave")
    await guest.press_unshown("lobby.keep")
    await host.press_unshown("lobby.pick", 0, 0)
    await host.type("game options", choose=SUGGESTED)
    await host.press(
        "lobby.format", "lobby.choose", "lobby.restrict", "lobby.invite", "lobby.remove"
    )
    await place.moderator.press("lobby.join")  # who was invited
    await host.press("lobby.start")
    await host.type("game resign")
    await host.press("dismiss", "game.resign", "game.rematch")
    await host.type("game cancel")


@scripts.add()
async def lobby_of_1825(place: Place) -> None:
    host = place.moderator
    await host.type("game new", game="1825")
    await host.type("game options", choose="units 1+2+3")
    await host.press("lobby.tick")
    for player in (host, *(place.newcomer() for _ in range(5))):
        await player.press("lobby.join")
    await host.type("game start")


@scripts.add(stock_turn)
async def undo(place: Place) -> None:
    mover, moderator = place.mover, place.moderator
    await mover.type("game notes", add="Buy the Midland")
    await mover.press("game.notes-edit", "rail.plan", "game.notes", "game.my-move", "game.my-games")
    await mover.press("rail.pass")
    await mover.type("game undo")
    await mover.type("game wake")
    await mover.press("rail.buy")
    await place.awaited().press("rail.pass")
    await mover.type("game undo")
    await moderator.press("undo.vote")
    await moderator.type("mod rewind", moves=5)
    await moderator.press("mod.rewind")


@scripts.add(stock_turn)
async def finishing(place: Place) -> None:
    await place.mover.type("game finish")
    for player in place.others:
        await player.press("finish.vote")


@scripts.add()
async def finishing_alone(place: Place) -> None:
    host = place.newcomer(moderator=True)
    await host.type("game new")
    await host.press("lobby.computer", "lobby.join", "lobby.start")
    await host.type("game finish")
    await host.press("finish.alone")


@scripts.add(stock_turn)
async def following(place: Place) -> None:
    spectator = place.newcomer()
    await spectator.type("game status")
    await spectator.press("follow.start", "follow.stop")


@scripts.add(stock_turn)
async def moderation(place: Place) -> None:
    moderator, (absent, replaced, kicked, *_) = place.moderator, place.others
    await moderator.type("mod pause")
    await moderator.type("mod resume")
    await moderator.type("mod timing", timing="relaxed")

    def neglected(table: Table) -> Table:
        missing = (
            replace(one, misses=MISSES_BEFORE_STAND_IN) if one.user_id == absent.user.id else one
            for one in table.members
        )
        return replace(table, members=tuple(missing), halt="asleep")

    await place.edit_table(neglected)
    await moderator.type("game status")
    await moderator.press("game.carry-on", "seat.stand-in")
    await absent.press("seat.back")
    await moderator.type("mod replace", player=replaced.user, newcomer=place.newcomer().user)
    await moderator.press("mod.replace")
    await moderator.type("mod kick", player=kicked.user)
    await moderator.press("mod.kick")
    await place.newcomer().press("seat.take")
    await moderator.type("mod skip")
    await moderator.type("mod end")
    await moderator.type("mod move", channel=place.server.empty_channel)
    await moderator.press("mod.end")
