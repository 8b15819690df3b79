"""Raising money: selling to the bank, borrowing and repaying."""

from collections.abc import Callable

from discord import app_commands

from bot.movie_maker import advice, films, goods
from bot.movie_maker.table import Sitting, Stage, command, completes, sit
from bot.ui.choices import Suggestions, Typed, TypedList, pick, suggest
from bot.ui.confirm import confirmation
from bot.ui.controls import MOST_OPTIONS, Button, Option, Reply, Row, Select
from bot.ui.routes import Routes
from bot.ui.visit import Visit, slash
from engine.core import Refused, Seat
from engine.core.words import brief, money
from engine.movie_maker import Goods, View, debts, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.defaults import raise_money
from engine.movie_maker.films import film_of
from engine.movie_maker.state import NOTHING, Film
from engine.movie_maker.worth import bank_price, loan, pay_per_lap, repayment

routes = Routes()

_FILMS_LISTED = 4


def ways_to_raise(view: View, seat: Seat) -> list[str]:
    """Each way to more cash, and what it brings."""
    edition, producer = view.edition, view.position.producers[seat]
    ways = []
    if (short := debts.shortfall(view.position, seat)) and (sale := suggested_sale(view, seat)):
        price = bank_price(edition, sale)
        ways.append(
            f"- Sell {holdings.describe(edition, sale)} to the bank: **{brief(price)}**"
            + (", which is not enough" if price < short else "")
        )
    ways += (
        f"- Borrow on {advice.title(edition, film)}: **{brief(loan(edition, film))}**, "
        f"and {brief(repayment(edition, film))} to get it back"
        for film in sorted(producer.showing, key=lambda film: loan(edition, film))[:_FILMS_LISTED]
    )
    if film := advice.ready_film(view, seat):
        ways.append(
            f"- Make {advice.title(edition, film)}, then borrow on it: "
            f"**{brief(loan(edition, film))}**"
        )
    if holdings.tradable(view.position, seat):
        ways.append("- Sell to another producer, by a trade or an auction")
    return ways


def suggested_sale(view: View, seat: Seat) -> Goods:
    short = debts.shortfall(view.position, seat)
    return debts.cheapest_sale(view.edition, debts.saleable(view.position, seat), short)


def sell_button(stage: Stage, sale: Goods) -> Button:
    edition, position = stage.view.edition, stage.view.position
    custom_id = sell.at(stage.once(position.question_id), goods.pack(edition, sale))
    return Button(
        f"Sell for {brief(bank_price(edition, sale))}", custom_id, "danger", disabled=not sale
    )


def first_step(stage: Stage) -> Button | None:
    """The debtor's safest next move, unless that is a film, which has its own button."""
    position, edition = stage.view.position, stage.view.edition
    match raise_money(stage.view.as_seat(position.turn)):
        case do.Sell(sale):
            return sell_button(stage, sale)
        case do.Borrow(story):
            custom_id = ask_to_borrow.at(stage.anchor(), goods.pack_card(edition, story))
            return Button(f"Borrow on {edition.cards[story].name}…", custom_id, "danger")
        case _:
            return None


@routes.add("mm.bank")
async def visit_bank(visit: Visit) -> Reply:
    return _counter(await sit(visit), NOTHING)


@routes.add("mm.sale")
async def choose_sale(visit: Visit) -> Reply:
    at = await sit(visit)
    return _counter(at, goods.ticked(at.view.edition, visit.numbers))


def _counter(at: Sitting, sale: Goods) -> Reply:
    view, edition, me = at.view, at.view.edition, at.view.me
    short = debts.shortfall(view.position, me.seat)
    lines = [
        f"You have {money(me.cash)}" + (f", and are **{money(short)}** short." if short else ".")
    ]
    lines += ways_to_raise(view, me.seat)
    if not short and not me.films:
        raise Refused("You are not short of cash, and have no film to borrow on.")
    rows: list[Row] = []
    buttons = []
    if short and (
        menu := goods.options(edition, debts.saleable(view.position, me.seat), sale, half=True)
    ):
        custom_id = choose_sale.at(at.anchor(view.position.question_id))
        if menu[MOST_OPTIONS:]:
            lines.append(f"-# `/sell` also takes what is beyond the {MOST_OPTIONS} listed here.")
        listed = tuple(menu[:MOST_OPTIONS])
        rows.append((Select("Choose what to sell…", custom_id, listed, several=True),))
        buttons.append(sell_button(at, sale))
    for placeholder, route, pledged in (
        ("Borrow on…", ask_to_borrow, False),
        ("Repay…", repay, True),
    ):
        options = tuple(
            Option(
                advice.title(edition, film),
                str(goods.pack_card(edition, film.story)),
                _terms(view, film),
            )
            for film in me.films
            if film.pledged == pledged
        )
        if options:
            rows.append((Select(placeholder, route.at(at.once(), 0), options),))
    if film := advice.ready_film(view, me.seat):
        buttons.append(films.make_button(at, film))
    return Reply("\n".join(lines), [*rows, tuple(buttons)])


def _terms(view: View, film: Film) -> str:
    back = brief(repayment(view.edition, film))
    return (
        f"repay {back}"
        if film.pledged
        else f"borrow {brief(loan(view.edition, film))}, repay {back}"
    )


@routes.add("mm.sell")
async def sell(visit: Visit, sale: int) -> Reply | None:
    at = await sit(visit)
    return await at.play(do.Sell(goods.unpack(at.view.edition, sale)))


@routes.add("mm.borrow-ask")
async def ask_to_borrow(visit: Visit, story: int) -> Reply:
    at = await sit(visit)
    edition, story = at.view.edition, story or sum(visit.numbers)
    film = film_of(at.view.me, goods.unpack_card(edition, story))
    at.check(do.Borrow(film.story))
    question = (
        f"Borrow **{money(loan(edition, film))}** on **{advice.title(edition, film)}**?\n"
        f"Until you repay {money(repayment(edition, film))}, you lose its "
        f"{money(pay_per_lap(edition, at.view.me, film))} a lap and it adds nothing to your score."
    )
    return confirmation(question, "Borrow", borrow.at(at.once(), story), at.anchor(), grave=True)


@routes.add("mm.borrow")
async def borrow(visit: Visit, story: int) -> Reply | None:
    at = await sit(visit)
    return await at.play(do.Borrow(goods.unpack_card(at.view.edition, story)))


@routes.add("mm.repay")
async def repay(visit: Visit, story: int) -> Reply | None:
    at = await sit(visit)
    return await at.play(do.Repay(goods.unpack_card(at.view.edition, story or sum(visit.numbers))))


def _films(at: Sitting, *, pledged: bool) -> dict[str, Film]:
    edition = at.view.edition
    return {
        advice.title(edition, film): film for film in at.view.me.films if film.pledged == pledged
    }


def _which(at: Sitting, typed: str | None, *, pledged: bool) -> int | None:
    """The packed story of the film that is meant, or None if there is a choice to make."""
    named = _films(at, pledged=pledged)
    if not named:
        raise Refused("You have no loan to repay." if pledged else "You have no film to borrow on.")
    if not typed and len(named) > 1:
        return None
    film = pick(typed or next(iter(named)), named, "one of those films")
    return goods.pack_card(at.view.edition, film.story)


def _film_names(*, pledged: bool) -> Callable[[Sitting, str], Suggestions]:
    def names(at: Sitting, typed: str) -> Suggestions:
        named = _films(at, pledged=pledged)
        return suggest(
            typed, {name: f"{name} ({_terms(at.view, film)})" for name, film in named.items()}
        )

    return names


@completes
def _saleable(at: Sitting, typed: str) -> Suggestions:
    position, seat = at.view.position, at.view.me.seat
    mine = debts.saleable(position, seat) if debts.shortfall(position, seat) else NOTHING
    return goods.suggest_bundle(at.view.edition, mine, typed)


@command("sell", "sell to the bank at half price, when you are short of cash")
@app_commands.describe(items="What to sell. Join things with +")
@app_commands.autocomplete(items=_saleable)
@slash
async def sell_command(visit: Visit, items: TypedList | None = None) -> Reply | None:
    at = await sit(visit)
    if items:
        return await at.play(do.Sell(goods.read_goods(at.view.edition, items, at.view.me.goods)))
    debts.check_short(at.view)
    return _counter(at, suggested_sale(at.view, at.view.me.seat))


@command("borrow", "borrow half a film's value from the bank")
@app_commands.describe(film="The film to pledge", confirm="Borrow without being asked again")
@app_commands.autocomplete(film=completes(_film_names(pledged=False)))
@slash
async def borrow_command(
    visit: Visit, film: Typed | None = None, confirm: bool = False
) -> Reply | None:
    story = _which(await sit(visit), film, pledged=False)
    if story is None:
        return await visit_bank(visit)
    return await (borrow if confirm else ask_to_borrow)(visit, story)


@command("repay", "repay a loan and get your film back")
@app_commands.describe(film="The pledged film")
@app_commands.autocomplete(film=completes(_film_names(pledged=True)))
@slash
async def repay_command(visit: Visit, film: Typed | None = None) -> Reply | None:
    story = _which(await sit(visit), film, pledged=True)
    return await visit_bank(visit) if story is None else await repay(visit, story)


commands = [sell_command, borrow_command, repay_command]
