"""What an offer or a lot would do for a producer's next film."""

from bot.movie_maker.context import TableView
from bot.movie_maker.summaries import NEARLY, film_title, lacking
from engine.core import Seat
from engine.core.words import brief, count, listed
from engine.movie_maker import Goods, View, holdings
from engine.movie_maker.casts import best_cast, best_story
from engine.movie_maker.last_turn import is_deck_out
from engine.movie_maker.race import next_film
from engine.movie_maker.state import NOTHING, Auction, Offer
from engine.movie_maker.worth import film_value


def of_deal(table: TableView, maker: Seat, recipient: Seat, give: Goods, get: Goods) -> list[str]:
    """A line on how a deal changes each party's next film, if it changes either."""
    return _small_print(_effect(table, maker, get, give), _effect(table, recipient, give, get))


def of_offer(table: TableView, offer: Offer) -> list[str]:
    """As `of_deal`, less the maker's plans, which would need an edit after each of their rolls."""
    edition, held = table.view.edition, table.view.position.producers[offer.maker].goods
    if best_cast(edition, held) or best_cast(edition, held - offer.give + offer.get):
        return of_deal(table, offer.maker, offer.recipient, offer.give, offer.get)
    return _small_print(_effect(table, offer.recipient, offer.give, offer.get))


def of_lot(table: TableView, auction: Auction, *, only: Seat | None = None) -> list[str]:
    """A line on those whom a lot would help, and on what its seller would lose."""
    edition, sentences, in_need = table.view.edition, [], []
    for bidder in table.view.position.after(auction.host):
        if bidder.out or only not in (None, bidder.seat):
            continue
        was, then = (next_film(edition, bidder.goods + lot) for lot in (NOTHING, auction.lot))
        is_near = only is not None and then.story and then.lacking <= NEARLY
        if not then.lacking or is_near:
            sentences.append(_effect(table, bidder.seat, auction.lot, NOTHING))
        elif is_deck_out(table.view) or then.locations_lacking > table.view.position.locations_left:
            continue
        elif len(then.parts_lacking) < len(was.parts_lacking) or then.lacking < was.lacking:
            in_need.append(table.name(bidder.seat))
    if in_need:
        sentences.append(f"It would help {listed(in_need)}.")
    if not auction.for_bank and only is None:
        sentences.append(_effect(table, auction.host, NOTHING, auction.lot))
    return _small_print(*sentences)


def of_purchase(view: View, on_sale: Goods) -> str:
    """A sentence to the buyer on what the thing for sale would do for them."""
    edition, held = view.edition, holdings.usable(view.position, view.me.seat)
    was, then = next_film(edition, held), next_film(edition, held + on_sale)
    if on_sale.companies:
        return "" if view.me.showing else "You have no film yet."
    if was.lacking and not then.lacking:
        return f"**This finishes a {brief(then.least_worth)} film!**"
    if is_deck_out(view) and was.lacking:
        return "It finishes no film of yours."
    if on_sale.locations:
        if not was.story:
            return f"You hold {held.locations}, and every film needs some."
        return f"You hold {held.locations}, and your next film takes {was.locations_needed}."
    if len(then.parts_lacking) < len(was.parts_lacking):
        return "Your next film needs one."
    if then.lacking < was.lacking:
        return f"You would then need only {lacking(then)}."
    if (genre := edition.cards[on_sale.cards[0]].genre) and then.story != on_sale.cards[0]:
        short = genre.locations - held.locations
        if short > 0 and genre.worth > best_story(edition, held):
            return f"It beats your story, but you are {count(short, 'location')} short of it."
    if then.least_worth > was.least_worth:
        return f"It would add {brief(then.least_worth - was.least_worth)} to your next film."
    return "It would be a spare."


def of_loss(view: View, lost: Goods) -> str:
    """A sentence to a producer who must give something up, if their next film would suffer."""
    held = view.me.goods
    was, then = next_film(view.edition, held), next_film(view.edition, held - lost)
    if len(then.parts_lacking) > len(was.parts_lacking):
        return "**Your next film needs this one.**"
    if then.story and then.least_worth < was.least_worth:
        return f"Your next film would lose {brief(was.least_worth - then.least_worth)}."
    return ""


def of_declining(table: TableView, card: Goods) -> list[str]:
    """A line to the drawer of a card on who might then get it, if that is worth knowing."""
    edition, position = table.view.edition, table.view.position
    rivals = [one for one in position.after(position.turn) if not one.out]
    for rival in rivals:
        film = None if best_cast(edition, rival.goods) else best_cast(edition, rival.goods + card)
        if film:
            worth = brief(film_value(edition, film))
            return [f"-# At auction, it could finish a {worth} film for {table.name(rival.seat)}."]
    if len(rivals) == 1:
        least = brief(edition.prices.bid_step)
        return [f"-# At auction, {table.name(rivals[0].seat)} can have it for {least}."]
    return ["-# Otherwise the others bid for it."] * table.explains(position.question_id)


def _small_print(*sentences: str | None) -> list[str]:
    return [f"-# {' '.join(filter(None, sentences))}"] * any(sentences)


def _effect(table: TableView, seat: Seat, gained: Goods, lost: Goods) -> str | None:
    edition, who = table.view.edition, table.name(seat)
    held = table.view.position.producers[seat].goods
    after = held - lost + gained
    old, new = best_cast(edition, held), best_cast(edition, after)
    if new:
        value = brief(film_value(edition, new))
        if old is None:
            return f"{who} could make a **{value}** film."
        had = brief(film_value(edition, old))
        return None if had == value else f"{who} could make a {value} film instead of a {had} one."
    if old:
        return f"{who} could no longer make **{film_title(table, old)}**."
    was, then = next_film(edition, held), next_film(edition, after)
    if lacking(was) != lacking(then):
        if then.story and then.lacking < was.lacking and then.lacking <= NEARLY:
            return f"{who} would need only {lacking(then)} for a {brief(then.least_worth)} film."
        return f"{who} would then need {lacking(then)}."
    if then.story and was.least_worth != then.least_worth:
        worth, had = brief(then.least_worth), brief(was.least_worth)
        return f"{who} would plan a {worth} film instead of a {had} one."
    return None
