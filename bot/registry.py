"""The games that Backlot knows. The first is the main one."""

from bot import casting, lca, movie_maker, railway_1825

PACKAGES = (movie_maker.PACKAGE, casting.PACKAGE, lca.PACKAGE, railway_1825.PACKAGE)

GAMES = {package.game.id: package.game for package in PACKAGES}
COMMAND_LINES = {package.game.id: package.command_line for package in PACKAGES}
