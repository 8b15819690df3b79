"""Movie Maker on Discord."""

from bot.game import CommandLine
from bot.handlers.game_package import GamePackage
from bot.movie_maker import (
    auctions,
    bank,
    films,
    info_commands,
    lots,
    offers,
    orders,
    past_rolls,
    pictures,
    spending,
    titles,
    trades,
    turn,
)
from bot.movie_maker.game import MovieMakerGame
from bot.movie_maker.tally import is_decision, shares, tally

_HANDLERS = (turn, auctions, trades, offers, films, titles, bank, info_commands, orders)

PACKAGE = GamePackage(
    game=MovieMakerGame(),
    commands=[command for module in _HANDLERS for command in module.commands],
    routes=[
        route for module in (*_HANDLERS, lots, past_rolls, spending) for route in module.routes
    ],
    command_line=CommandLine(
        pictures.BY_NAME, tally, shares, is_decision, from_whole_game=["awards"]
    ),
)
