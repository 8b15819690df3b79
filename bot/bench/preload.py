"""Imported only by the process that bots are forked from, to load fonts and draw the still parts.

Otherwise a bot that lives for a second would spend it on its first picture.
"""

from bot.bench.seeding import ComputerGame
from bot.game import Words
from bot.registry import GAMES

for game in GAMES.values():
    played = ComputerGame(game, max(3, game.rules.seats[0]), "warm", {}, moves=0)
    game.pictures.for_move(played.match.view(), Words(["Ann"] * played.players), ())
