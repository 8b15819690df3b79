"""The lobby that the demo opens on."""

from bot.demo.client import Client
from bot.demo.simulation import Simulation
from bot.game import AnyGame

_COMPUTERS = 2


async def open_lobby(simulation: Simulation, creator: Client, game: AnyGame) -> None:
    """Seat the creator with computers, or else the other members, so that only Start is left."""
    channel = simulation.channel
    guests = [member for member in simulation.members.values() if member is not creator.member]
    advice = f"{creator.member.name}, you have a seat already. Press **Start**!"
    await creator.member.slash(channel, "game new", game=game.id)
    if not game.gm:
        await creator.member.slash(channel, "game join")
    if game.computers.stand_in:
        await creator.member.slash(channel, "game options", computers=_COMPUTERS)
    else:
        for guest in guests:
            await guest.slash(channel, "game join")
        advice += " You play us too: a red number at the top shows who has been called."
    await guests[0].send(channel, advice)
    # The answers to commands that the visitor never typed would only bury the lobby.
    for message in creator.messages(channel):
        if message.is_ephemeral:
            creator.dismiss(message.id)
