"""Laying and upgrading tiles."""

from collections import Counter
from collections.abc import Iterator

from engine.core import Refused
from engine.core.phrases import Template, either, phrase, sentences
from engine.railway_1825 import tokens
from engine.railway_1825.actions import Lay
from engine.railway_1825.events import TileLaid
from engine.railway_1825.hexes import Layout, hex_of, opposite
from engine.railway_1825.play import Play
from engine.railway_1825.receivership import check_affordable, check_not_idle
from engine.railway_1825.state import Board, Laid, Token, View
from engine.railway_1825.survey import Survey, survey, surveyed

_NEW_TILES_A_TURN = 2
_TOO_EARLY = {
    "yellow": Template("Tile {tile} must wait for a phase that allows yellow tiles."),
    "green": Template("Tile {tile} must wait for a phase that allows green tiles."),
    "brown": Template("Tile {tile} must wait for a phase that allows brown tiles."),
    "grey": Template("Tile {tile} must wait for a phase that allows grey tiles."),
}


def candidates(view: View) -> Iterator[Lay]:
    """The lays from the supply that fit a hex which the company touches. Not all are legal."""
    turn, before = view.turn, surveyed(view)
    if turn.upgraded or len(turn.laid) == _NEW_TILES_A_TURN:
        return
    board, left, colours = before.board, tiles_left(view), view.phase.colours
    own = map(hex_of, board.tokens_of(turn.company) + board.homes_of(turn.company))
    reached = (hex_ for hex_, _ in before.network(turn.company).entries)
    for hex_ in dict.fromkeys([*own, *reached]):
        if turn.laid and not is_new(before, hex_):
            continue
        for tile in before.layouts[hex_].tile.upgrades:
            if left[tile] > 0 and view.setup.edition.tiles[tile].needs in colours:
                yield from (Lay(hex_, tile, one) for one in _rotations(before, hex_, tile))


def fitting(before: Survey, hex_: str, tile: str | None = None) -> list[Lay]:
    """The lays that keep the track on a hex, with any tile or only with `tile`."""
    upgrades = before.layouts[hex_].tile.upgrades if hex_ in before.layouts else ()
    tiles = (name for name in upgrades if tile in (None, name))
    return [Lay(hex_, name, one) for name in tiles for one in _rotations(before, hex_, name)]


def tiles_left(view: View) -> Counter[str]:
    left = view.setup.supply.copy()
    left.subtract(laid.tile for laid in view.position.board.tiles)
    return left


def is_new(before: Survey, hex_: str) -> bool:
    """Whether a tile here is a new one rather than an upgrade."""
    return hex_ not in before.laid and before.layouts[hex_].tile.colour in ("open", "yellow")


def cost(before: Survey, hex_: str) -> int:
    return 0 if hex_ in before.laid else before.map.hexes[hex_].cost


def reserved_for(view: View, hex_: str) -> str | None:
    """The company that alone may build on a hex: until it has a tile, or the company closes."""
    name = view.setup.reserved_hexes.get(hex_)
    if name is None or hex_ in surveyed(view).laid:
        return None
    company = view.position.companies.get(name)
    return None if company and company.closed else name


def check_lay(view: View, lay: Lay) -> None:
    before = surveyed(view)
    check_not_idle(view)
    if lay.hex not in before.layouts:
        raise Refused("Tiles are laid only on the hexes of the map in play.")
    _check_reservation(view, lay.hex)
    _check_allowance(view, before, lay.hex)
    _check_tile(view, before, lay)
    layout = before.map.layout(lay.hex, lay.tile, lay.rotation)
    _check_edges(before, lay.hex, layout)
    board = board_after(before, lay)
    # A minor that is still waiting for its home may build there unconnected.
    if lay.hex not in map(hex_of, board.homes_of(view.turn.company)):
        _check_connected(before, view.turn.company, lay.hex, layout)
        if lay.hex in before.laid:
            check_use = _check_within_reach if layout.stops else _check_adds_track
            check_use(view, survey(before.map, board), lay.hex)
    check_affordable(view, cost(before, lay.hex), board)


def lay_tile(play: Play, lay: Lay) -> None:
    turn, before = play.view.turn, surveyed(play.view)
    play.spend(price := cost(before, lay.hex))
    play.update(board=board_after(before, lay))
    play.update_turn(laid=(*turn.laid, lay.hex), upgraded=not is_new(before, lay.hex))
    play.tell(TileLaid(turn.company, lay.hex, lay.tile, lay.rotation, price))
    tokens.place_homes(play, turn.company)


def _rotations(before: Survey, hex_: str, tile: str) -> list[int]:
    turned = before.laid[hex_].rotation if hex_ in before.laid else 0
    return [(turned + one) % 6 for one in before.layouts[hex_].tile.upgrades[tile]]


def board_after(before: Survey, lay: Lay) -> Board:
    old, new = before.layouts[lay.hex], before.map.layout(lay.hex, lay.tile, lay.rotation)

    def moved(token: Token) -> Token:
        if token.city not in old.stops or token.city not in old.onward:
            return token
        edge = old.onward[token.city][0]
        return Token(token.company, next(city for city in new.cities if new.joins(city, edge)))

    board = before.board
    others = (laid for laid in board.tiles if laid.hex != lay.hex)
    tiles = (*others, Laid(lay.hex, lay.tile, lay.rotation))
    if not old.stops:
        return board._replace(tiles=tiles)
    return Board(tiles, tuple(map(moved, board.tokens)), tuple(map(moved, board.homes)))


def _check_reservation(view: View, hex_: str) -> None:
    if (owner := reserved_for(view, hex_)) is None or owner == view.turn.company:
        return
    if owner in view.position.companies:
        reserved = Template("{hex} is reserved for {company}.")
    else:
        reserved = Template("{hex} is reserved for {company}, even though it has not started.")
    rule = phrase(
        "Only {company} may lay the first tile there, and then any company may use or upgrade it. "
        "Pick another hex.",
        company=owner,
    )
    raise Refused(sentences(reserved(hex=hex_, company=owner), rule))


def _check_allowance(view: View, before: Survey, hex_: str) -> None:
    turn = view.turn
    if not turn.laid:
        return
    if turn.upgraded or len(turn.laid) == _NEW_TILES_A_TURN or not is_new(before, hex_):
        raise Refused("A turn allows one upgrade, or up to two new tiles.")
    if turn.laid[0] in before.map.neighbours[hex_]:
        raise Refused("A turn's two new tiles may not be adjacent, and {hex} is.", hex=turn.laid[0])


def _check_tile(view: View, before: Survey, lay: Lay) -> None:
    upgrades = before.layouts[lay.hex].tile.upgrades
    if lay.tile not in upgrades:
        fitting = [tile for tile in upgrades if view.setup.supply[tile] > 0]
        raise Refused(
            "That tile does not fit {hex}, which takes {tiles}.", hex=lay.hex, tiles=either(fitting)
        )
    if (needs := view.setup.edition.tiles[lay.tile].needs) not in view.phase.colours:
        raise Refused(_TOO_EARLY[needs](tile=lay.tile))
    if sum(laid.tile == lay.tile for laid in before.board.tiles) >= view.setup.supply[lay.tile]:
        raise Refused("No tile {tile} is left in the supply.", tile=lay.tile)
    if lay.rotation not in (rotations := _rotations(before, lay.hex, lay.tile)):
        raise Refused(
            "A tile must keep the track under it: on {hex}, tile {tile} goes at "
            "rotation {rotations}.",
            hex=lay.hex,
            tile=lay.tile,
            rotations=either(sorted(rotations)),
        )
    for only in view.setup.monopolies:
        if lay.hex == only.hex and lay.tile in only.tiles and view.turn.company != only.company:
            raise Refused(
                "Only {company} may lay tile {tile} on {hex}.",
                company=only.company,
                tile=lay.tile,
                hex=lay.hex,
            )


def _check_edges(before: Survey, hex_: str, layout: Layout) -> None:
    for edge in layout.edges:
        neighbour = before.map.neighbours[hex_][edge]
        if neighbour is None:
            raise Refused("Track may not point off the map.")
        if edge in before.map.hexes[hex_].blocked_edges:
            raise Refused(
                "Track may not cross the blocked edge from {hex} to {neighbour}.",
                hex=hex_,
                neighbour=neighbour,
            )
        printed = before.map.printed.get(neighbour)
        fixed = printed is not None and printed.tile.colour == "fixed"
        if fixed and opposite(edge) not in before.layouts[neighbour].edges:
            raise Refused(
                "Track may not point at a side of {neighbour} that has no track.",
                neighbour=neighbour,
            )


def _check_connected(before: Survey, company: str, hex_: str, layout: Layout) -> None:
    if hex_ in map(hex_of, before.board.tokens_of(company)):
        return
    reached, borders = before.network(company).borders, before.map.borders[hex_]
    if not any(reached & borders[edge] for edge in layout.edges):
        raise Refused(
            "A tile must connect with track that {company} reaches from its tokens.",
            company=company,
        )


def _check_adds_track(view: View, after: Survey, hex_: str) -> None:
    company, old, new = view.turn.company, surveyed(view).layouts[hex_], after.layouts[hex_]
    entries = after.network(company).entries
    entered = (edge for edge in new.edges if (hex_, edge) in entries)
    if all(old.joins(edge, end) for edge in entered for end in new.onward[edge]):
        raise Refused(
            "An upgrade of plain track must add some that {company} can use.", company=company
        )


def _check_within_reach(view: View, after: Survey, hex_: str) -> None:
    turn = view.turn
    for name in (turn.leased,) if turn.leased else view.company.trains:
        train = view.setup.trains[name]
        passed = after.network(turn.company, train).stops
        for target, stop in after.layouts[hex_].stops.items():
            # A U3 must have a city to spare, even for a town.
            own = train.counts == "cities" or train.counted(stop)
            if target in passed and (train.express or passed[target] + own <= train.reach):
                return
    raise Refused(
        "To upgrade a stop, {company} needs a train that reaches it from a token.",
        company=turn.company,
    )
