"""What an offer or a lot would do for a producer's next film."""

from bot.movie_maker.context import TableView
from bot.movie_maker.summaries import film_title, lacking
from engine.core import Seat
from engine.core.words import brief, listed
from engine.movie_maker import Edition, Goods
from engine.movie_maker.casts import best_cast, best_story, missing
from engine.movie_maker.state import NOTHING, Auction
from engine.movie_maker.worth import film_value


def of_deal(table: TableView, maker: Seat, recipient: Seat, give: Goods, get: Goods) -> list[str]:
    """A line for each party to a deal, on how the deal changes their next film."""
    sides = ((maker, get, give), (recipient, give, get))
    return [
        f"-# {table.name(seat)} {_effect(table, seat, gained, lost) or _UNCHANGED}."
        for seat, gained, lost in sides
    ]


def of_lot(table: TableView, auction: Auction, *, only: Seat | None = None) -> list[str]:
    """A line for each bidder whom a lot would help, and one for its seller."""
    helped: dict[str, list[str]] = {}
    for bidder in table.view.position.after(auction.host):
        wanted = not bidder.out and only in (None, bidder.seat)
        if wanted and (effect := _effect(table, bidder.seat, auction.lot, NOTHING)):
            effect = _NEARER if effect.startswith(_NEARER) else effect
            helped.setdefault(effect, []).append(table.name(bidder.seat))
    lines = [f"-# With it, {listed(names)} {effect}." for effect, names in helped.items()]
    if not auction.for_bank and only is None:
        effect = _effect(table, auction.host, NOTHING, auction.lot) or _UNCHANGED
        lines.append(f"-# Without it, {table.name(auction.host)} {effect}.")
    return lines


_NEARER = "would be nearer to a film"
_UNCHANGED = "would see no change to their next film"


def _effect(table: TableView, seat: Seat, gained: Goods, lost: Goods) -> str | None:
    """How a deal changes a seat's next film, to follow its name. None if nothing changes."""
    edition, held = table.view.edition, table.view.position.producers[seat].goods
    after = held - lost + gained
    old, new = best_cast(edition, held), best_cast(edition, after)
    if new:
        if old and film_value(edition, old) == film_value(edition, new):
            return None
        instead = f" rather than {brief(film_value(edition, old))}" if old else ""
        value = brief(film_value(edition, new))
        return f"could make **{film_title(table, new)}**, worth {value}{instead}"
    if old:
        return f"could no longer make **{film_title(table, old)}**"
    if _gaps(edition, after) < _gaps(edition, held):
        return f"{_NEARER}, needing {lacking(edition, after)}"
    if _gaps(edition, after) > _gaps(edition, held):
        return f"would be further from a film, needing {lacking(edition, after)}"
    if (was := best_story(edition, held)) != (now := best_story(edition, after)):
        return f"would have a story worth {brief(now)} rather than {brief(was)}"
    if missing(edition, held) != missing(edition, after):
        return f"would then need {lacking(edition, after)}"
    return None


def _gaps(edition: Edition, goods: Goods) -> int:
    """A missing card outweighs any number of locations."""
    parts, locations = missing(edition, goods)
    return len(parts) * edition.locations + locations
