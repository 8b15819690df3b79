"""Which options a new table gets from a format, and which format a table's options amount to.

A table stores only its options, so one from any release, or with any changes, can be described.
"""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from bot.game import AnyGame, Setting
from bot.game.formats import Format
from bot.store import Server
from bot.tables import table_options
from bot.tables.table_options import AUTOMATIC, TIMING, is_live
from engine.core.phrases import phrase

FORMAT = "format"  # the key under which one is typed, like an option


def setting(game: AnyGame) -> Setting:
    """A game's formats, for wherever options are typed."""
    meanings = {offered.key: offered.meaning for offered in game.formats.offered}
    names = {offered.key: offered.label for offered in game.formats.offered}
    return Setting(FORMAT, phrase("Format"), meanings, names=names)


def nearest(game: AnyGame, options: Mapping[str, str]) -> Format:
    """The format that is played at the pace of these options, and differs from the fewest."""

    def distance(offered: Format) -> tuple[bool, int]:
        differences = (options.get(key, value) != value for key, value in offered.options.items())
        return is_live(offered.options) != is_live(options), sum(differences)

    return min(game.formats.offered, key=distance)


def changes(game: AnyGame, options: Mapping[str, str]) -> Iterator[tuple[Setting, str]]:
    """The options that a player would not expect from the name of their format."""
    usual = {**table_options.defaults(game), **nearest(game, options).options}
    for one in table_options.settings(game):
        # Gathering changes how messages look and not the game, and is mostly set by the bot.
        if one is not AUTOMATIC and options.get(one.key) not in (None, usual[one.key]):
            yield one, options[one.key]


def for_new_table(
    game: AnyGame, server: Server, asked: Mapping[str, str] = MappingProxyType({})
) -> dict[str, str]:
    """The server's default, and over it the options asked for, among which may be a format.

    A timing at another pace than the default's brings the format that suits it.
    """
    asked = {**table_options.language_on(server), **asked}
    if named := game.formats.named(asked.pop(FORMAT, None)):
        return {**named.options, **asked}
    own = {one.key: server.options[one.key] for one in game.settings if one.key in server.options}
    usual = game.formats.named(server.format) or nearest(game, own)
    if TIMING.key in asked and is_live(asked) != is_live(usual.options):
        usual = nearest(game, {**own, TIMING.key: asked[TIMING.key]})
    return {**usual.options, **own, **asked}


def for_season(game: AnyGame, server: Server, asked: Mapping[str, str]) -> dict[str, str]:
    """A season's tables open at any hour, so they are live only if that is asked for."""
    in_seasons = {one.key: one.in_seasons for one in table_options.settings(game) if one.in_seasons}
    pace = {}
    if FORMAT not in asked and is_live(for_new_table(game, server)):
        pace = {TIMING.key: table_options.DEFAULTS[TIMING.key]}
    return for_new_table(game, server, {**pace, **in_seasons, **asked})
