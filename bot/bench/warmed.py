"""Imported only by the process that bots are forked from, to load fonts and draw the still parts.

Otherwise a bot that lives for a second would spend it on its first picture.
"""

from bot.bench.seeding import Script
from bot.game import Words
from bot.registry import GAMES

for game in GAMES.values():
    script = Script(game, max(3, game.rules.seats[0]), "warm", {}, moves=0)
    game.illustrate(script.match.view(), Words(["Ann"] * script.players), ())
