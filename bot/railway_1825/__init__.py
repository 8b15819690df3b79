"""1825 on Discord."""

from bot.game import CommandLine
from bot.handlers.game_package import GamePackage
from bot.railway_1825 import (
    browser,
    building,
    buying_trains,
    carrying_back,
    draft_commands,  # noqa: F401 - adds its commands to the group
    info_commands,
    lesson,
    orders,
    panel,
    pictures,
    planning,
    running,
    setup_reference,  # noqa: F401 - likewise
    stock_turn,
)
from bot.railway_1825.context import group
from bot.railway_1825.game import Railway1825Game
from bot.railway_1825.tally import tally
from engine.railway_1825.orders import plan_ahead

_HANDLERS = (
    *(panel, stock_turn, building, running, buying_trains),
    *(info_commands, browser, orders, planning, lesson, carrying_back),
)

PACKAGE = GamePackage(
    game=Railway1825Game(),
    commands=[group],
    routes=[route for module in _HANDLERS for route in module.routes],
    command_line=CommandLine(pictures.BY_NAME, tally, plan_ahead=plan_ahead),
)
