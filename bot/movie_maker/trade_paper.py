"""What a roll brings, as a trade paper of 1968 would report it.

The board shows a long turn's dice and squares, so a roll that changes nothing is not reported.
"""

from collections.abc import Sequence
from zlib import crc32

from bot.movie_maker.context import SEAT_EMOJI, TableView
from bot.movie_maker.summaries import LAST_CARDS, NEARLY, film_title, lacking
from bot.tables.table_options import is_gathered
from engine.core.words import brief, count
from engine.movie_maker import events as ev
from engine.movie_maker.edition import STARS, Part, SquareKind
from engine.movie_maker.holdings import describe
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Goods
from engine.movie_maker.turns import missed
from engine.movie_maker.worth import film_value

OfARoll = (ev.Rolled | ev.Received | ev.GivenLocation | ev.Paid | ev.Owes | ev.Spared | ev.Drew) | (
    ev.Bought | ev.Declined | ev.Lost | ev.WonOscar | ev.Flopped | ev.TookCharityCard | ev.SitsOut
)

_BOUGHT = {
    Part.STORY: (
        "{who} buys the {genre} **{thing}** for {sum}.",
        "{who} bags the {genre} **{thing}** for {sum}.",
        "{who} secures the {genre} **{thing}** for {sum}.",
    ),
    Part.DIRECTOR: (
        "{who} hires director **{thing}** for {sum}.",
        "Director **{thing}** joins {who} for {sum}.",
        "{who} lures director **{thing}** with {sum}.",
    ),
    **dict.fromkeys(
        STARS,
        (
            "{who} signs star **{thing}** for {sum}.",
            "Star **{thing}** joins {who} for {sum}.",
            "{who} lands star **{thing}** for {sum}.",
        ),
    ),
}
_BOUGHT_LOCATIONS = ("{who} books {thing} for {sum}.", "{who} scouts {thing} for {sum}.")
_BOUGHT_COMPANY = (
    "{who} takes over **{thing}** for {sum}.",
    "{who} buys the **{thing}** cinemas for {sum}.",
)
_RECEIVED = {
    SquareKind.BOX_OFFICE: (
        "🎟️ The Box Office pays {who} **{sum}**.",
        "🎟️ Full houses bring {who} **{sum}**.",
        "🎟️ Long queues earn {who} **{sum}**.",
    ),
    SquareKind.BEARER: (
        "Backers hand {who} {sum}.",
        "Bankers send {who} {sum}.",
        "The bank finds {who} {sum}.",
    ),
    SquareKind.PUBLICITY_BREAK: (
        "A charity card wins {who} headlines, and {sum}.",
        "{who} cashes in a charity card for {sum}.",
    ),
}
_PAID = {
    SquareKind.COMPANY: ("{who} pays {owner} {sum} in rent.", "{owner} bills {who} {sum} in rent."),
    SquareKind.RETAKE: ("A retake costs {who} {sum}.", "A fluffed scene costs {who} {sum}."),
    SquareKind.BAD_PUBLICITY: (
        "Scandal! At {each} a film, it costs {who} **{sum}**.",
        "The gossip columns cost {who} **{sum}**, at {each} a film.",
    ),
    SquareKind.BAD_WEATHER: (
        "Bad weather costs {who} {sum}.",
        "Fog on set costs {who} {sum}.",
    ),
    SquareKind.STAR_TROUBLE: (
        "Star tantrums cost {who} {sum}.",
        "Sulking stars cost {who} {sum}.",
    ),
    SquareKind.CHARITY: ("{who} pays {sum} for a charity card, worth {reward} later.",),
}
_OWED = {
    SquareKind.COMPANY: "{who} cannot find **{sum}** in rent.",
    SquareKind.BAD_PUBLICITY: "{who} cannot find **{sum}** for a scandal.",
    SquareKind.BAD_WEATHER: "{who} cannot find **{sum}** for bad weather.",
    SquareKind.STAR_TROUBLE: "{who} cannot find **{sum}** for a star's tantrum.",
    SquareKind.CHARITY: "{who} cannot find **{sum}** for a charity gala.",
    SquareKind.RETAKE: "{who} cannot find **{sum}** for a retake.",
}
_LOST_A_STAR = (
    "**{thing}** walks out on {who}.",
    "{who} loses star **{thing}**.",
)
_LOST_A_DIRECTOR = ("Director **{thing}** quits on {who}.", "{who} loses director **{thing}**.")
_LOST_A_LOCATION = (
    "Red tape costs {who} a location.",
    "{who} loses a location.",
)
_SPARED = {
    SquareKind.BOX_OFFICE: "There is no film to collect for.",
    SquareKind.LOCATIONS: "There are none left to buy.",
    SquareKind.COMPANY: "There is no rent to pay.",
    SquareKind.OSCAR: "There is nothing to win.",
    SquareKind.FLOP: "There is no film to lose.",
    SquareKind.STAR_WALKOUT: "There is no star to lose.",
    SquareKind.DIRECTOR_LOSS: "There is no director to lose.",
    SquareKind.PUBLICITY_BREAK: "There is no charity card to hand in.",
    SquareKind.LICENCE_LOST: "There is no location to lose.",
    SquareKind.BAD_PUBLICITY: "There is no film to harm.",
    SquareKind.BAD_WEATHER: "There is no story to hold up.",
}
_NEARLY_A_FILM = (
    "{who} needs only {lacking} for a **{worth}** film.",
    "{who} lacks only {lacking} for a **{worth}** film.",
    "Add {lacking}, and {who} has a **{worth}** film.",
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
        sentence = wording.format(who=who, lacking=lacking(film), worth=worth)
        lines.append(f"{SEAT_EMOJI[ended.seat]} {sentence}")
    if ended.cards_left <= LAST_CARDS:
        lines.append(f"⏳ The deck is down to {count(ended.cards_left, 'card')}.")
    return lines


def _sentence(table: TableView, event: OfARoll, facts: int) -> str | None:
    edition, prices, who = table.view.edition, table.view.edition.prices, table.name(event.seat)

    def one_of(wordings: Sequence[str], goods: Goods | None = None, **values: str) -> str:
        thing = describe(edition, goods) if goods else ""
        return wordings[facts % len(wordings)].format(who=who, thing=thing, **values)

    match event:
        case ev.Rolled() | ev.Spared() | ev.Drew() if _is_one_message(table):
            return None
        case ev.Rolled(seat, (first, second), _, square):
            place = edition.board[square].name
            return f"{SEAT_EMOJI[seat]} {who} rolls {first} + {second} and lands on **{place}**."
        case ev.Spared(_, cause):
            return _SPARED[cause]
        case ev.Drew(_, card):
            return f"**{edition.cards[card].name}** is drawn."
        case ev.Received(_, amount, cause):
            return one_of(_RECEIVED[cause], sum=brief(amount))
        case ev.GivenLocation():
            return f"{who} gets a free location."
        case ev.Paid(_, debt) if debt.cause is SquareKind.COMPANY and debt.creditor is None:
            return f"{who} pays the bank {brief(debt.amount)} in rent."
        case ev.Paid(_, debt):
            owner = "" if debt.creditor is None else table.name(debt.creditor)
            each, reward = brief(prices.bad_publicity), brief(prices.publicity_break)
            wordings = _PAID[debt.cause]
            return one_of(wordings, sum=brief(debt.amount), owner=owner, each=each, reward=reward)
        case ev.Owes(_, debt):
            return _OWED[debt.cause].format(who=who, sum=brief(debt.amount))
        case ev.Bought(_, goods, price) if goods.cards:
            bought = edition.cards[goods.cards[0]]
            return one_of(_BOUGHT[bought.part], goods, sum=brief(price), genre=bought.billing)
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
            return f"🏆 {who} wins an Oscar for **{title}**, now worth {value}!"
        case ev.Flopped(_, film):
            title, value = film_title(table, film), brief(film_value(edition, film))
            return f"🍅 Flop! {who} loses **{title}**, worth **{value}**."
        case ev.TookCharityCard():
            return None  # its payment tells of it
        case ev.SitsOut(_, number, unaffordable):
            lost = count(number, missed(table.view.options))
            if unaffordable:
                return f"{who} cannot pay for a retake, and misses {lost}."
            return f"{who} misses {lost}."


def _is_one_message(table: TableView) -> bool:
    """Whether the whole turn is, under one board."""
    return table.view.options.turns == "long" and is_gathered(table.row)


def _declined(table: TableView, event: ev.Declined) -> str | None:
    who, thing = table.name(event.seat), describe(table.view.edition, event.goods)
    if event.goods.cards and event.unaffordable:
        return f"{who} cannot afford **{thing}**."
    if event.goods.cards:
        return f"{who} declines **{thing}**."
    if _is_one_message(table):
        return None
    what = "a location" if event.goods.locations else f"**{thing}**"
    return f"{who} cannot afford {what}." if event.unaffordable else f"{who} does not buy {what}."
