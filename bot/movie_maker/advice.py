"""What a producer has, needs and could do, in words."""

from bot.movie_maker.table import CAMERAS, Stage
from engine.core import Seat
from engine.core.words import brief, count, listed
from engine.movie_maker import Edition, View, holdings
from engine.movie_maker.casts import best_cast, missing
from engine.movie_maker.state import Film, Producer
from engine.movie_maker.worth import film_value, pay_per_lap, worth


def title(edition: Edition, film: Film) -> str:
    return edition.cards[film.story].name


def prospects(edition: Edition, owner: Producer, film: Film) -> str:
    value, lap = film_value(edition, film), pay_per_lap(edition, owner, film)
    return f"worth {brief(value)}, pays {brief(lap)} a lap"


def ready_film(view: View, seat: Seat) -> Film | None:
    return best_cast(view.edition, holdings.usable(view.position, seat))


def needs(view: View, seat: Seat) -> str:
    """What the seat's next film still lacks."""
    if ready_film(view, seat):
        return "You have all that a film needs."
    goods = holdings.usable(view.position, seat)
    parts, locations = missing(view.edition, goods)
    wanted = [f"a {part}" for part in parts]
    if locations:
        wanted.append(count(locations, "more location" if goods.locations else "location"))
    elif not goods.locations:
        wanted.append("locations")
    return f"Your next film needs {listed(wanted)}."


def spares(stage: Stage, seat: Seat) -> list[str]:
    """Who holds more than one of each thing that the seat lacks."""
    edition, position = stage.view.edition, stage.view.position
    parts, locations = missing(edition, holdings.usable(position, seat))
    lines = []
    for other in position.after(seat):
        goods = holdings.tradable(position, other.seat)
        held = holdings.by_part(edition, goods)
        spare = [
            f"{part} ({listed((edition.cards[card].name for card in held[part][:4]), 'or')})"
            for part in parts
            if len(held[part]) > 1
        ]
        own_stories = [
            edition.genre(card).locations for card in goods.cards if edition.cards[card].genre
        ]
        if locations and goods.locations > min(own_stories, default=0):
            spare.append("location")
        if spare:
            lines.append(f"{stage.name(other.seat)} has a spare {listed(spare)}.")
    return lines


def standing(stage: Stage) -> str:
    edition, position = stage.view.edition, stage.view.position
    lines = [f"**Producers** ({count(position.cards_left, 'card')} left)"]
    for one in sorted(position.producers, key=lambda one: -worth(edition, one).total):
        figures = one.out or (
            f"{brief(one.cash)} cash, {count(len(one.showing), 'film')}, "
            f"worth {brief(worth(edition, one).total)}"
        )
        lines.append(f"{CAMERAS[one.seat]} {stage.name(one.seat)}: {figures}")
    return "\n".join(lines + own_bids(stage.view))


def own_bids(view: View) -> list[str]:
    lots = ((bid, view.position.auction(bid.auction).lot) for bid in view.maximums)
    return [
        f"🤫 Your secret maximum for {holdings.describe(view.edition, lot)} is {brief(bid.amount)}."
        for bid, lot in lots
    ]
