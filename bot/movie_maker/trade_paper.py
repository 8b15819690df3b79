"""What a roll brings, as a trade paper of 1968 would report it.

The board shows a long turn's dice and squares, so a roll that changes nothing is not reported.
"""

from collections.abc import Sequence
from zlib import crc32

from bot.movie_maker.context import SEAT_EMOJI, TableView
from bot.movie_maker.summaries import LAST_CARDS, NEARLY, film_title, lacking
from bot.tables.table_options import is_gathered
from engine.core.money import brief
from engine.core.phrases import Template, Text, plural
from engine.movie_maker import events as ev
from engine.movie_maker.edition import STARS, Part, SquareKind
from engine.movie_maker.names import billing, card_name, describe, square_name
from engine.movie_maker.race import next_film
from engine.movie_maker.state import NOTHING, Goods
from engine.movie_maker.worth import film_value

OfARoll = (ev.Rolled | ev.Received | ev.GivenLocation | ev.Paid | ev.Owes | ev.Spared | ev.Drew) | (
    ev.Bought | ev.Declined | ev.Lost | ev.WonOscar | ev.Flopped | ev.TookCharityCard | ev.SitsOut
)

_BOUGHT = {
    Part.STORY: (
        # Translators: a trade paper's news; keep its variety. Write "({genre})" to avoid agreement.
        Template("{player} buys the {genre} **{thing}** for {sum}."),
        Template("{player} bags the {genre} **{thing}** for {sum}."),
        Template("{player} secures the {genre} **{thing}** for {sum}."),
    ),
    Part.DIRECTOR: (
        Template("{player} hires director **{thing}** for {sum}."),
        Template("Director **{thing}** joins {player} for {sum}."),
        Template("{player} lures director **{thing}** with {sum}."),
    ),
    **dict.fromkeys(
        STARS,
        (
            Template("{player} signs star **{thing}** for {sum}."),
            Template("Star **{thing}** joins {player} for {sum}."),
            Template("{player} lands star **{thing}** for {sum}."),
        ),
    ),
}
_BOUGHT_LOCATIONS = (
    # Translators: {thing} is a number of locations, such as "2 locations".
    Template("{player} books {thing} for {sum}."),
    Template("{player} scouts {thing} for {sum}."),
)
_BOUGHT_COMPANY = (
    Template("{player} takes over **{thing}** for {sum}."),
    Template("{player} buys the **{thing}** cinemas for {sum}."),
)
_RECEIVED = {
    SquareKind.BOX_OFFICE: (
        Template("🎟️ The Box Office pays {player} **{sum}**."),
        Template("🎟️ Full houses bring {player} **{sum}**."),
        Template("🎟️ Long queues earn {player} **{sum}**."),
    ),
    SquareKind.BEARER: (
        Template("Backers hand {player} {sum}."),
        Template("Bankers send {player} {sum}."),
        Template("The bank finds {player} {sum}."),
    ),
    SquareKind.PUBLICITY_BREAK: (
        Template("A charity card wins {player} headlines, and {sum}."),
        Template("{player} cashes in a charity card for {sum}."),
    ),
}
_PAID = {
    SquareKind.COMPANY: (
        Template("{player} pays {owner} {sum} in rent."),
        Template("{owner} bills {player} {sum} in rent."),
    ),
    SquareKind.RETAKE: (
        Template("A retake costs {player} {sum}."),
        Template("A fluffed scene costs {player} {sum}."),
    ),
    SquareKind.BAD_PUBLICITY: (
        Template("Scandal! At {each} a film, it costs {player} **{sum}**."),
        Template("The gossip columns cost {player} **{sum}**, at {each} a film."),
    ),
    SquareKind.BAD_WEATHER: (
        Template("Bad weather costs {player} {sum}."),
        Template("Fog on set costs {player} {sum}."),
    ),
    SquareKind.STAR_TROUBLE: (
        Template("Star tantrums cost {player} {sum}."),
        Template("Sulking stars cost {player} {sum}."),
    ),
    SquareKind.CHARITY: (
        Template("{player} pays {sum} for a charity card, worth {reward} later."),
    ),
}
_OWED = {
    SquareKind.COMPANY: Template("{player} cannot find **{sum}** in rent."),
    SquareKind.BAD_PUBLICITY: Template("{player} cannot find **{sum}** for a scandal."),
    SquareKind.BAD_WEATHER: Template("{player} cannot find **{sum}** for bad weather."),
    SquareKind.STAR_TROUBLE: Template("{player} cannot find **{sum}** for a star's tantrum."),
    SquareKind.CHARITY: Template("{player} cannot find **{sum}** for a charity gala."),
    SquareKind.RETAKE: Template("{player} cannot find **{sum}** for a retake."),
}
_LOST_A_STAR = (
    Template("**{thing}** walks out on {player}."),
    Template("{player} loses star **{thing}**."),
)
_LOST_A_DIRECTOR = (
    Template("Director **{thing}** quits on {player}."),
    Template("{player} loses director **{thing}**."),
)
_LOST_A_LOCATION = (
    Template("Red tape costs {player} a location."),
    Template("{player} loses a location."),
)
_SPARED = {
    SquareKind.BOX_OFFICE: Template("There is no film to collect for."),
    SquareKind.LOCATIONS: Template("There are none left to buy."),
    SquareKind.COMPANY: Template("There is no rent to pay."),
    SquareKind.OSCAR: Template("There is nothing to win."),
    SquareKind.FLOP: Template("There is no film to lose."),
    SquareKind.STAR_WALKOUT: Template("There is no star to lose."),
    SquareKind.DIRECTOR_LOSS: Template("There is no director to lose."),
    SquareKind.PUBLICITY_BREAK: Template("There is no charity card to hand in."),
    SquareKind.LICENCE_LOST: Template("There is no location to lose."),
    SquareKind.BAD_PUBLICITY: Template("There is no film to harm."),
    SquareKind.BAD_WEATHER: Template("There is no story to hold up."),
}
_SITS_OUT = {
    "single": Template("{player} misses {count} turn.", "{player} misses {count} turns."),
    "long": Template("{player} misses {count} roll.", "{player} misses {count} rolls."),
}
_CANNOT_PAY_FOR_A_RETAKE = {
    "single": Template(
        "{player} cannot pay for a retake, and misses {count} turn.",
        "{player} cannot pay for a retake, and misses {count} turns.",
    ),
    "long": Template(
        "{player} cannot pay for a retake, and misses {count} roll.",
        "{player} cannot pay for a retake, and misses {count} rolls.",
    ),
}
_NEARLY_A_FILM = (
    Template("{player} needs only {lacking} for a **{worth}** film."),
    Template("{player} lacks only {lacking} for a **{worth}** film."),
    Template("Add {lacking}, and {player} has a **{worth}** film."),
)


def roll_line(table: TableView, events: Sequence[OfARoll]) -> str:
    """The line for a roll, or for the answer to its question. It is empty if there is no news."""
    # The same move must always read the same, so its public facts choose among the wordings.
    facts = crc32(repr(events).encode())
    return " ".join(filter(None, (_sentence(table, event, facts) for event in events)))


def turn_lines(table: TableView, ended: ev.TurnEnded) -> list[str]:
    """How the race stands, if that is news."""
    film, lines = next_film(table.view.edition, ended.goods), []
    if film.story and 0 < film.lacking <= NEARLY:
        wording = _NEARLY_A_FILM[ended.cards_left % len(_NEARLY_A_FILM)]
        who, worth = table.name(ended.seat), brief(film.least_worth)
        sentence = table.say(wording(player=who, lacking=lacking(film), worth=worth))
        lines.append(f"{SEAT_EMOJI[ended.seat]} {sentence}")
    if ended.cards_left <= LAST_CARDS:
        lines.append(
            table.say(
                plural(
                    "⏳ The deck is down to {count} card.",
                    "⏳ The deck is down to {count} cards.",
                    ended.cards_left,
                )
            )
        )
    return lines


def _sentence(table: TableView, event: OfARoll, facts: int) -> str | None:
    edition, prices, who = table.view.edition, table.view.edition.prices, table.name(event.seat)

    def one_of(wordings: Sequence[Template], goods: Goods = NOTHING, **values: Text) -> str:
        wording = wordings[facts % len(wordings)]
        return table.say(
            wording(count=len(goods), player=who, thing=describe(edition, goods), **values)
        )

    match event:
        case ev.Rolled() | ev.Spared() | ev.Drew() if _is_one_message(table):
            return None
        case ev.Rolled(seat, (first, second), _, square):
            place = square_name(edition.board[square])
            rolled = table.say(
                "{player} rolls {first} + {second} and lands on **{square}**.",
                player=who,
                first=first,
                second=second,
                square=place,
            )
            return f"{SEAT_EMOJI[seat]} {rolled}"
        case ev.Spared(_, cause):
            return table.say(_SPARED[cause]())
        case ev.Drew(_, card):
            return table.say("**{card}** is drawn.", card=card_name(edition.cards[card]))
        case ev.Received(_, amount, cause):
            return one_of(_RECEIVED[cause], sum=brief(amount))
        case ev.GivenLocation():
            return table.say("{player} gets a free location.", player=who)
        case ev.Paid(_, debt) if debt.cause is SquareKind.COMPANY and debt.creditor is None:
            return table.say(
                "{player} pays the bank {amount} in rent.", player=who, amount=brief(debt.amount)
            )
        case ev.Paid(_, debt):
            owner = "" if debt.creditor is None else table.name(debt.creditor)
            each, reward = brief(prices.bad_publicity), brief(prices.publicity_break)
            wordings = _PAID[debt.cause]
            return one_of(wordings, sum=brief(debt.amount), owner=owner, each=each, reward=reward)
        case ev.Owes(_, debt):
            return table.say(_OWED[debt.cause](player=who, sum=brief(debt.amount)))
        case ev.Bought(_, goods, price) if goods.cards:
            bought = edition.cards[goods.cards[0]]
            return one_of(_BOUGHT[bought.part], goods, sum=brief(price), genre=billing(bought))
        case ev.Bought(_, goods, price):
            wordings = _BOUGHT_COMPANY if goods.companies else _BOUGHT_LOCATIONS
            return one_of(wordings, goods, sum=brief(price))
        case ev.Declined():
            return _declined(table, event)
        case ev.Lost(_, goods) if goods.cards:
            is_director = edition.cards[goods.cards[0]].part is Part.DIRECTOR
            return one_of(_LOST_A_DIRECTOR if is_director else _LOST_A_STAR, goods)
        case ev.Lost():
            return one_of(_LOST_A_LOCATION)
        case ev.WonOscar(_, film):
            title, value = film_title(table, film), brief(film_value(edition, film))
            return table.say(
                "🏆 {player} wins an Oscar for **{film}**, now worth {value}!",
                player=who,
                film=title,
                value=value,
            )
        case ev.Flopped(_, film):
            title, value = film_title(table, film), brief(film_value(edition, film))
            return table.say(
                "🍅 Flop! {player} loses **{film}**, worth **{value}**.",
                player=who,
                film=title,
                value=value,
            )
        case ev.TookCharityCard():
            return None  # its payment tells of it
        case ev.SitsOut(_, number, unaffordable):
            by_turns = _CANNOT_PAY_FOR_A_RETAKE if unaffordable else _SITS_OUT
            return table.say(by_turns[table.view.options.turns](player=who, count=number))


def _is_one_message(table: TableView) -> bool:
    """Whether the whole turn is, under one board."""
    return table.view.options.turns == "long" and is_gathered(table.row)


def _declined(table: TableView, event: ev.Declined) -> str | None:
    who, thing = table.name(event.seat), describe(table.view.edition, event.goods)
    if _is_one_message(table) and not event.goods.cards:
        return None
    if event.goods.locations and event.unaffordable:
        return table.say("{player} cannot afford a location.", player=who)
    if event.goods.locations:
        return table.say("{player} does not buy a location.", player=who)
    if event.unaffordable:
        return table.say("{player} cannot afford **{thing}**.", player=who, thing=thing)
    if event.goods.cards:
        return table.say("{player} declines **{thing}**.", player=who, thing=thing)
    return table.say("{player} does not buy **{thing}**.", player=who, thing=thing)
