"""Raising money: selling to the bank, borrowing and repaying."""

from functools import partial

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed, TypedList
from bot.messages.controls import MOST_OPTIONS, Button, Option, Reply, Row, Select
from bot.messages.matching import as_typed, pick
from bot.movie_maker import cash, films, goods, summaries
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete, command, page
from engine.core import Refused, Seat
from engine.core.money import brief, money
from engine.core.phrases import Template, Text, phrase, sentences
from engine.movie_maker import Goods, View, debts, holdings, legality, sales
from engine.movie_maker import actions as do
from engine.movie_maker.films import film_of
from engine.movie_maker.names import describe
from engine.movie_maker.race import next_film
from engine.movie_maker.state import NOTHING, Film
from engine.movie_maker.worth import bank_price, film_value, loan, pay_per_lap, repayment

routes = Routes()

_FILMS_LISTED = 4


def ways_to_raise(table: TableView, seat: Seat) -> list[str]:
    """A line for each way to raise cash, with what it brings and what it costs."""
    view = table.view
    edition, producer = view.edition, view.position.producers[seat]
    ways = [table.say(_sale_line(view, seat, sale))] if (sale := suggested_sale(view, seat)) else []
    ways += (
        _loan_line(table, seat, film)
        for film in sorted(producer.showing, key=lambda film: loan(edition, film))[:_FILMS_LISTED]
    )
    if film := summaries.ready_film(view, seat):
        ways.append(
            table.say(
                "Make {film}, then borrow **{loan}** on it.",
                film=summaries.film_title(table, film),
                loan=brief(loan(edition, film)),
            )
        )
    if holdings.tradable(view.position, seat):
        ways.append(table.say("Sell to another producer, by a trade or an auction."))
    return [f"- {way}" for way in ways]


def _sale_line(view: View, seat: Seat, sale: Goods) -> Text:
    edition, producer = view.edition, view.position.producers[seat]
    things, price = describe(edition, sale), bank_price(edition, sale)
    line = phrase(
        "Sell {goods} for **{price}**: your score drops {cost}.",
        goods=things,
        price=brief(price),
        cost=brief(sales.cost(edition, producer, sale)),
    )
    if price < debts.shortfall(view.position, seat):
        return sentences(line, phrase("It is not enough."))
    was, then = (next_film(edition, held) for held in (producer.goods, producer.goods - sale))
    return (
        sentences(line, phrase("It delays your next film.")) if then.lacking > was.lacking else line
    )


def _loan_line(table: TableView, seat: Seat, film: Film) -> str:
    edition, producer = table.view.edition, table.view.position.producers[seat]
    return table.say(
        "Borrow **{loan}** on {film}: your score drops {cost}. The bank keeps the film.",
        loan=brief(loan(edition, film)),
        film=summaries.film_title(table, film),
        cost=brief(sales.cost(edition, producer, film)),
    )


def suggested_sale(view: View, seat: Seat) -> Goods:
    if not debts.shortfall(view.position, seat):
        return NOTHING
    return sales.least_costly(view.edition, view.position, seat)


def sell_button(table: TableView, sale: Goods) -> Button:
    edition, position = table.view.edition, table.view.position
    custom_id = sell.custom_id(
        table.single_use_ref(position.question_id), goods.pack(edition, sale)
    )
    return Button(
        table.say("Sell for {price}", price=brief(bank_price(edition, sale))), custom_id, "danger"
    )


def debt_advice(table: TableView) -> tuple[str, list[Button]]:
    """The debtor's least costly move, and its button unless it is a film, which has its own."""
    view, edition, seat = table.view, table.view.edition, table.view.position.turn
    if summaries.ready_film(view, seat):
        return table.say("Make your film first."), []
    way = sales.best_way(edition, view.position, seat)
    if isinstance(way, Goods):
        return table.say(_sale_line(view, seat, way)), [sell_button(table, way)]
    custom_id = ask_to_borrow.custom_id(table.ref(), goods.pack_card(edition, way.story))
    button = Button(
        table.say("Borrow on {film}…", film=summaries.film_label(table, way)), custom_id, "danger"
    )
    return _loan_line(table, seat, way), [button]


@routes.add("mm.bank")
@page
def open_bank(table: TableContext) -> Reply:
    return _bank_panel(table, suggested_sale(table.view, table.view.me.seat))


@routes.add("mm.sale")
@page
def choose_sale(table: TableContext) -> Reply:
    return _bank_panel(table, goods.from_selected(table.view.edition, table.ctx.selected_numbers))


def _bank_panel(table: TableContext, sale: Goods) -> Reply:
    view, edition, me = table.view, table.view.edition, table.view.me
    short = debts.shortfall(view.position, me.seat)
    shortage = phrase("You are **{sum}** short.", sum=brief(short)) if short else None
    lines = [table.say(sentences(cash.in_words(view, me.seat), shortage))]
    lines += ways_to_raise(table, me.seat)
    if not short and not me.films:
        raise Refused("You are not short of cash, and have no film to borrow on.")
    rows: list[Row] = []
    buttons = []
    if short and (
        menu := goods.options(table, debts.saleable(view.position, me.seat), sale, half=True)
    ):
        custom_id = choose_sale.custom_id(table.ref(view.position.question_id))
        if menu[MOST_OPTIONS:]:
            lines.append(
                table.say(
                    "-# `/sell` also takes what is beyond the {number} listed here.",
                    number=MOST_OPTIONS,
                )
            )
        shown = tuple(menu[:MOST_OPTIONS])
        rows.append((Select(table.say("Choose what to sell…"), custom_id, shown, several=True),))
        if legality.allowed(view, do.Sell(sale)):
            buttons.append(sell_button(table, sale))
        elif sale:
            lines.append(
                table.say(
                    "The bank stops at the {short} that you need. Choose less.", short=brief(short)
                )
            )
    pledged_films = [film for film in me.films if film.pledged]
    repayable = [film for film in pledged_films if legality.allowed(view, do.Repay(film.story))]
    lines += (
        table.say(
            "- You cannot yet afford the {repayment} to get back {film}",
            repayment=brief(repayment(edition, film)),
            film=summaries.film_title(table, film),
        )
        for film in [film for film in pledged_films if film not in repayable][:_FILMS_LISTED]
    )
    for placeholder, route, choices in (
        (table.say("Borrow on…"), ask_to_borrow, me.showing),
        (table.say("Repay…"), ask_to_repay, repayable),
    ):
        options = tuple(
            Option(
                summaries.film_label(table, film),
                str(goods.pack_card(edition, film.story)),
                table.say(_loan_terms(view, film)),
            )
            for film in choices
        )
        if options:
            rows.append((Select(placeholder, route.custom_id(table.ref(), 0), options),))
    if film := summaries.ready_film(view, me.seat):
        buttons.append(films.make_button(table, film))
    return Reply("\n".join(lines), [*rows, tuple(buttons)])


def _loan_terms(view: View, film: Film) -> Text:
    back = brief(repayment(view.edition, film))
    return (
        phrase("repay {repayment}", repayment=back)
        if film.pledged
        else phrase(
            "borrow {loan}, repay {repayment}", loan=brief(loan(view.edition, film)), repayment=back
        )
    )


@routes.add("mm.sell")
async def sell(ctx: Context, sale: int) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(do.Sell(goods.unpack(table.view.edition, sale)), confirmed=True)


@routes.add("mm.borrow-ask")
async def ask_to_borrow(ctx: Context, story: int) -> Reply:
    table = await as_player(ctx)
    edition, film = table.view.edition, film_of(table.view.me, goods.chosen_card(table, story))
    await table.check(do.Borrow(film.story))
    question = table.say(
        "Borrow **{loan}** on **{film}**?\n"
        "Until you repay {repayment}, you lose its {pay} a lap and it adds nothing to "
        "your score.",
        loan=money(loan(edition, film)),
        film=summaries.film_title(table, film),
        repayment=money(repayment(edition, film)),
        pay=money(pay_per_lap(edition, table.view.me, film)),
    )
    custom_id = borrow.custom_id(table.single_use_ref(), goods.pack_card(edition, film.story))
    return confirmation(
        table.say, question, table.say("Borrow"), custom_id, table.ref(), danger=True
    )


@routes.add("mm.borrow")
async def borrow(ctx: Context, story: int) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(do.Borrow(goods.chosen_card(table, story)), confirmed=True)


@routes.add("mm.repay-ask")
async def ask_to_repay(ctx: Context, story: int) -> Reply:
    table = await as_player(ctx)
    edition, me = table.view.edition, table.view.me
    film = film_of(me, goods.chosen_card(table, story))
    await table.check(do.Repay(film.story))
    due, title = repayment(edition, film), summaries.film_title(table, film)
    question = table.say(
        "Repay **{sum}** to get **{film}** back? It is worth {worth}, pays {pay} a lap.\n"
        "That leaves you {free} free.",
        sum=money(due),
        film=title,
        worth=brief(film_value(edition, film)),
        pay=brief(pay_per_lap(edition, me, film)),
        free=money(holdings.spendable(table.view) - due),
    )
    custom_id = repay.custom_id(table.single_use_ref(), goods.pack_card(edition, film.story))
    return confirmation(table.say, question, table.say("Repay"), custom_id, table.ref())


@routes.add("mm.repay")
async def repay(ctx: Context, story: int) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(do.Repay(goods.chosen_card(table, story)), confirmed=True)


def _films(table: TableContext, *, pledged: bool) -> dict[Text, Film]:
    return {
        summaries.film_name(table, film): film
        for film in table.view.me.films
        if film.pledged == pledged
    }


def _find_film(table: TableContext, typed: str | None, *, pledged: bool) -> int | None:
    """The packed story card of the film that is meant, or None if the user must choose."""
    named = _films(table, pledged=pledged)
    if not named:
        raise Refused(
            phrase("You have no loan to repay.")
            if pledged
            else phrase("You have no film to borrow on.")
        )
    if not typed and len(named) > 1:
        return None
    typed = typed or table.say(next(iter(named)))
    film = pick(
        typed, as_typed(typed, named, table.say), Template("{typed} is not one of those films.")
    )
    return goods.pack_card(table.view.edition, film.story)


def _suggest_films(table: TableContext, typed: str, *, pledged: bool) -> Suggestions:
    named = ((table.say(name), film) for name, film in _films(table, pledged=pledged).items())
    labels = {name: f"{name} ({table.say(_loan_terms(table.view, film))})" for name, film in named}
    return suggest(typed, labels)


@autocomplete
def _suggest_saleable(table: TableContext, typed: str) -> Suggestions:
    position, seat = table.view.position, table.view.me.seat
    saleable = debts.saleable(position, seat) if debts.shortfall(position, seat) else NOTHING
    return goods.suggest_bundle(table, saleable, typed)


@command(
    "sell",
    "sell to the bank at half price, when you are short of cash",
    items="What to sell. Join things with +",
)
@app_commands.autocomplete(items=_suggest_saleable)
async def sell_command(ctx: Context, items: TypedList | None = None) -> Reply | None:
    table = await as_player(ctx)
    if items:
        return await table.play(do.Sell(goods.read_goods(table, items, table.view.me.goods)))
    debts.check_short(table.view)
    return await open_bank(ctx)


@command(
    "borrow",
    "borrow half a film's value from the bank",
    film="The film to pledge",
    confirm="Borrow without being asked again",
)
@app_commands.autocomplete(film=autocomplete(partial(_suggest_films, pledged=False)))
async def borrow_command(
    ctx: Context, film: Typed | None = None, confirm: bool = False
) -> Reply | None:
    story = _find_film(await as_player(ctx), film, pledged=False)
    if story is None:
        return await open_bank(ctx)
    return await (borrow if confirm else ask_to_borrow)(ctx, story)


@command(
    "repay",
    "repay a loan and get your film back",
    film="The pledged film",
    confirm="Repay without being asked again",
)
@app_commands.autocomplete(film=autocomplete(partial(_suggest_films, pledged=True)))
async def repay_command(
    ctx: Context, film: Typed | None = None, confirm: bool = False
) -> Reply | None:
    story = _find_film(await as_player(ctx), film, pledged=True)
    if story is None:
        return await open_bank(ctx)
    return await (repay if confirm else ask_to_repay)(ctx, story)


commands = [sell_command, borrow_command, repay_command]
