"""What an offer or a lot would do for a producer's next film."""

from bot.movie_maker.context import TableView
from bot.movie_maker.summaries import NEARLY, film_title, lacking
from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import Text, listed, phrase
from engine.movie_maker import Goods, View, holdings
from engine.movie_maker.casts import best_cast, best_story
from engine.movie_maker.last_turn import is_deck_out
from engine.movie_maker.names import locations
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
    edition, effects, in_need = table.view.edition, [], []
    for bidder in table.view.position.after(auction.host):
        if bidder.out or only not in (None, bidder.seat):
            continue
        was, then = (next_film(edition, bidder.goods + lot) for lot in (NOTHING, auction.lot))
        is_near = only is not None and then.story and then.lacking <= NEARLY
        if not then.lacking or is_near:
            effects.append(_effect(table, bidder.seat, auction.lot, NOTHING))
        elif is_deck_out(table.view) or then.locations_lacking > table.view.position.locations_left:
            continue
        elif len(then.parts_lacking) < len(was.parts_lacking) or then.lacking < was.lacking:
            in_need.append(table.name(bidder.seat))
    if in_need:
        effects.append(table.say("It would help {players}.", players=listed(in_need)))
    if not auction.for_bank and only is None:
        effects.append(_effect(table, auction.host, NOTHING, auction.lot))
    return _small_print(*effects)


def of_purchase(view: View, on_sale: Goods) -> Text:
    """A sentence to the buyer on what the thing for sale would do for them."""
    edition, held = view.edition, holdings.usable(view.position, view.me.seat)
    was, then = next_film(edition, held), next_film(edition, held + on_sale)
    if on_sale.companies:
        return "" if view.me.showing else phrase("You have no film yet.")
    if was.lacking and not then.lacking:
        return phrase("**This finishes a {worth} film!**", worth=brief(then.least_worth))
    if is_deck_out(view) and was.lacking:
        return phrase("It finishes no film of yours.")
    if on_sale.locations:
        if not was.story:
            # Translators: the number is of locations.
            return phrase("You hold {number}, and every film needs some.", number=held.locations)
        # Translators: both numbers are of locations.
        return phrase(
            "You hold {number}, and your next film takes {needed}.",
            number=held.locations,
            needed=was.locations_needed,
        )
    if len(then.parts_lacking) < len(was.parts_lacking):
        # Translators: a card of this kind, whichever that is, or a location.
        return phrase("Your next film needs one.")
    if then.lacking < was.lacking:
        return phrase("You would then need only {lacking}.", lacking=lacking(then))
    if (genre := edition.cards[on_sale.cards[0]].genre) and then.story != on_sale.cards[0]:
        short = genre.locations - held.locations
        if short > 0 and genre.worth > best_story(edition, held):
            return phrase(
                "It beats your story, but you are {locations} short of it.",
                locations=locations(short),
            )
    if then.least_worth > was.least_worth:
        return phrase(
            "It would add {sum} to your next film.", sum=brief(then.least_worth - was.least_worth)
        )
    return phrase("It would be a spare.")


def of_loss(view: View, lost: Goods) -> Text:
    """A sentence to a producer who must give something up, if their next film would suffer."""
    held = view.me.goods
    was, then = next_film(view.edition, held), next_film(view.edition, held - lost)
    if len(then.parts_lacking) > len(was.parts_lacking):
        return phrase("**Your next film needs this one.**")
    if then.story and then.least_worth < was.least_worth:
        return phrase(
            "Your next film would lose {sum}.", sum=brief(was.least_worth - then.least_worth)
        )
    return ""


def of_declining(table: TableView, card: Goods) -> list[str]:
    """A line to the drawer of a card on who might then get it, if that is worth knowing."""
    edition, position = table.view.edition, table.view.position
    rivals = [one for one in position.after(position.turn) if not one.out]
    for rival in rivals:
        film = None if best_cast(edition, rival.goods) else best_cast(edition, rival.goods + card)
        if film:
            worth = brief(film_value(edition, film))
            return [
                table.say(
                    "-# At auction, it could finish a {worth} film for {player}.",
                    worth=worth,
                    player=table.name(rival.seat),
                )
            ]
    if len(rivals) == 1:
        least = brief(edition.prices.bid_step)
        return [
            table.say(
                "-# At auction, {player} can have it for {least}.",
                player=table.name(rivals[0].seat),
                least=least,
            )
        ]
    return [table.say("-# Otherwise the others bid for it.")] * table.explains(position.question_id)


def _small_print(*effects: str | None) -> list[str]:
    return [f"-# {' '.join(filter(None, effects))}"] * any(effects)


def _effect(table: TableView, seat: Seat, gained: Goods, lost: Goods) -> str | None:
    edition, who = table.view.edition, table.name(seat)
    held = table.view.position.producers[seat].goods
    after = held - lost + gained
    old, new = best_cast(edition, held), best_cast(edition, after)
    if new:
        value = brief(film_value(edition, new))
        if old is None:
            return table.say("{player} could make a **{worth}** film.", player=who, worth=value)
        had = brief(film_value(edition, old))
        return (
            None
            if had == value
            else table.say(
                "{player} could make a {worth} film instead of a {before} one.",
                player=who,
                worth=value,
                before=had,
            )
        )
    if old:
        return table.say(
            "{player} could no longer make **{film}**.", player=who, film=film_title(table, old)
        )
    was, then = next_film(edition, held), next_film(edition, after)
    if lacking(was) != lacking(then):
        if then.story and then.lacking < was.lacking and then.lacking <= NEARLY:
            return table.say(
                "{player} would need only {lacking} for a {worth} film.",
                player=who,
                lacking=lacking(then),
                worth=brief(then.least_worth),
            )
        return table.say("{player} would then need {lacking}.", player=who, lacking=lacking(then))
    if then.story and was.least_worth != then.least_worth:
        worth, had = brief(then.least_worth), brief(was.least_worth)
        return table.say(
            "{player} would plan a {worth} film instead of a {before} one.",
            player=who,
            worth=worth,
            before=had,
        )
    return None
