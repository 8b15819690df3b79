"""Each open decision as the table sees it: the price, the effect and the buttons."""

from dataclasses import replace

from bot.movie_maker import advice, auctions, bank, films, goods, hand, offers, trades, turn
from bot.movie_maker.table import Stage
from bot.ui.controls import Button, Prompt, Row, in_rows
from engine.core import Decision
from engine.core.words import brief, count, money
from engine.movie_maker import debts, holdings, legality
from engine.movie_maker.state import Debt, ToBuy, ToGiveUp, ToPlaceOscar, ToRetake

_FILMS_OFFERED = 3


def prompt(stage: Stage, decision: Decision) -> Prompt:
    position = stage.view.position
    for offer in position.offers:
        if offer.id == decision.id:
            return offers.offer_prompt(stage, offer)
    auction = next((one for one in position.auctions if one.id == decision.id), None)
    asked = auctions.auction_prompt(stage, auction, decision) if auction else _question(stage)
    if decision.id != position.question_id:
        return asked
    # What anyone may do off turn goes with the prompt that holds up play.
    news, film_rows = _ready_films(stage)
    everyday = (
        Button("My hand", hand.my_hand.at(stage.anchor())),
        Button("Trade", trades.choose_partner.at(stage.anchor())),
    )
    return replace(asked, text="\n".join([*news, asked.text]), extras=(*film_rows, everyday))


def _ready_films(stage: Stage) -> tuple[list[str], tuple[Row, ...]]:
    view, position = stage.view, stage.view.position
    lines: list[str] = []
    buttons: list[Button] = []
    for producer in (position.producers[position.turn], *position.after(position.turn)):
        film = advice.ready_film(view, producer.seat)
        if (
            film
            and len(buttons) < _FILMS_OFFERED
            and not holdings.must_give_up(position, producer.seat)
        ):
            lines.append(
                f"🎬 {stage.name(producer.seat)} can make **{advice.title(view.edition, film)}**: "
                f"{advice.prospects(view.edition, producer, film)}."
            )
            buttons.append(films.make_button(stage, film))
    if buttons:
        buttons.append(Button("Other casts…", films.recast.at(stage.anchor(), 0, 0)))
    return lines, in_rows(buttons)


def _question(stage: Stage) -> Prompt:
    position, edition = stage.view.position, stage.view.edition
    view, you = stage.view.as_seat(position.turn), stage.call(position.turn)
    anchor, short = stage.anchor(position.question_id), debts.shortfall(position, position.turn)
    rows = turn.answer_rows(stage, anchor)
    purse = f"You have {brief(view.me.cash)}" + (
        f", {brief(short)} short of the full price." if short else "."
    )
    match position.question:
        case ToBuy() as question:
            lines = [
                f"{you}, {_sale(stage, question)}",
                f"-# {purse} {advice.needs(view, position.turn)}",
            ]
        case ToRetake(price):
            lines = [
                f"{you}, pay **{money(price)}** for the retake, or miss two turns?",
                f"-# {purse}",
            ]
        case ToGiveUp() | ToPlaceOscar() as question:
            prize = f"which film wins the Oscar? It adds {brief(edition.prices.oscar)}."
            ask = prize if isinstance(question, ToPlaceOscar) else "which one do you give up?"
            lines = [f"{you}, {ask}"]
            lines += [
                f"-# {turn.answer_label(view, one)}: {turn.answer_detail(view, one)}"
                for one in legality.answers(view)
            ][:6]
        case Debt(amount):
            return _debt(stage, amount)
        case _:
            lines = [f"{you}, your roll."]
            if position.turn_number <= len(position.producers):
                lines.append(
                    "-# Collect a story, a director, two stars and locations to make a film."
                )
            elif position.cards_left <= len(position.producers):
                lines.append(f"-# Only {count(position.cards_left, 'card')} left in the deck.")
    if short:
        rows = (*rows[:-1], (*rows[-1], Button("Raise cash…", bank.visit_bank.at(anchor))))
    return Prompt("\n".join(lines), rows)


def _sale(stage: Stage, question: ToBuy) -> str:
    edition, price = stage.view.edition, money(question.price)
    name = holdings.describe(edition, question.goods)
    if question.goods.cards:
        return (
            f"buy **{name}** ({goods.detail(edition, question.goods)}) for **{price}**, "
            "or let the others bid for it?"
        )
    if question.goods.locations:
        return f"buy {'up to ' if len(question.goods) > 1 else ''}{name} at **{price}** each?"
    prices = edition.prices
    return (
        f"buy **{name}** for **{price}**? "
        f"It adds {brief(prices.company_bonus)} to each of your films, "
        f"and others who land here pay you {brief(prices.rent)} "
        f"plus {brief(prices.rent_per_film)} for each film of theirs."
    )


def _debt(stage: Stage, amount: int) -> Prompt:
    view, position = stage.view, stage.view.position
    debtor, anchor = position.producers[position.turn], stage.anchor(position.question_id)
    short = debts.shortfall(position, debtor.seat)
    lines = [
        f"{stage.call(debtor.seat)}, you owe {money(amount)} "
        f"and must raise **{money(short)}** more.",
        *bank.ways_to_raise(view, debtor.seat),
    ]
    if not debts.can_raise(view.edition, debtor, amount):
        lines.append(
            "-# The bank alone cannot cover it. With nothing left, you are bankrupt and out."
        )
    buttons = [Button("Raise cash…", bank.visit_bank.at(anchor), "primary")]
    if step := bank.first_step(stage):
        buttons.insert(0, step)
    return Prompt("\n".join(lines), in_rows(buttons))
