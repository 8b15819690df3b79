"""The public prompt for each open decision: the price, the effect and the buttons."""

from dataclasses import replace

from bot.messages.controls import Button, Prompt, Row, in_rows
from bot.messages.text import plain
from bot.movie_maker import (
    auctions,
    bank,
    cash,
    effects,
    films,
    goods,
    info_commands,
    long_turn_prompt,
    offers,
    past_rolls,
    summaries,
    trades,
    turn,
)
from bot.movie_maker.context import TableView
from bot.movie_maker.decisions import is_first_roll
from bot.tables.table_options import is_gathered
from engine.core import Decision
from engine.core.money import brief
from engine.core.phrases import Text, phrase, sentences
from engine.movie_maker import Edition, View, deals, debts, holdings, legality
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import before_rolling
from engine.movie_maker.casts import best_cast
from engine.movie_maker.edition import Part
from engine.movie_maker.last_turn import is_deck_out, may_be_last_turn
from engine.movie_maker.names import describe, locations
from engine.movie_maker.state import Debt, ToBuy, ToGiveUp, ToPlaceOscar, ToRetake, ToRoll, one_card

_FILMS_OFFERED = 3
_FEW_LOCATIONS = 6


def prompt(table: TableView, decision: Decision) -> Prompt:
    position = table.view.position
    for offer in position.offers:
        if offer.id == decision.id:
            return offers.offer_prompt(table, offer)
    auction = next((running for running in position.auctions if running.id == decision.id), None)
    main = auctions.auction_prompt(table, auction, decision) if auction else turn_prompt(table)
    if decision.id != position.question_id:
        return main
    # Buttons for out-of-turn actions go on the prompt for the decision that play waits on.
    film_lines, film_rows = _ready_films(table)
    deal_lines, deal_rows = suggested_deal(table)
    common_buttons = (
        Button(
            table.say("Hand", context="a producer's cards"),
            info_commands.my_hand.custom_id(table.ref()),
        ),
        Button(table.say("Trade"), trades.choose_partner.custom_id(table.ref())),
        *([past_rolls.button(table)] if is_gathered(table.row) and _opens_turn(table.view) else []),
    )
    text = "\n".join([*film_lines, main.text, *deal_lines])
    return replace(main, text=text, extras=(*film_rows, *deal_rows, common_buttons))


def _opens_turn(view: View) -> bool:
    """With single turns every prompt does, as far as what it offers goes."""
    is_to_roll = isinstance(view.position.question, ToRoll)
    return view.options.turns == "single" or (is_to_roll and is_first_roll(view))


def suggested_deal(table: TableView) -> tuple[list[str], tuple[Row, ...]]:
    """The best deal to suggest on this turn.

    Only a deal that makes a film interrupts a purchase, or a long turn.
    """
    view = table.view.as_seat(table.view.position.turn)
    match view.position.question:
        case _ if any(offer.maker == view.seat for offer in view.position.offers):
            best = None
        case ToRoll() if not before_rolling(view):
            is_timely = (
                is_first_roll(view) or may_be_last_turn(view)
            ) and summaries.is_nearly_a_film(view, view.me.seat)
            is_unhurried = view.options.turns == "single" or is_timely
            best = next(deals.suggestions(view, to_finish_a_film=not is_unhurried), None)
        case ToBuy(on_sale) if not best_cast(view.edition, view.me.goods + on_sale):
            best = next(deals.suggestions(view, to_finish_a_film=True), None)
        case _:
            best = None
    if best is None:
        return [], ()
    line, row = trades.deal_row(table, view, best)
    return [line], (row,)


def _ready_films(table: TableView) -> tuple[list[str], tuple[Row, ...]]:
    """The films that can be made. Those of others do not crowd a long turn."""
    view, position = table.view, table.view.position
    lines: list[str] = []
    buttons: list[Button] = []
    others = position.after(position.turn) if view.options.turns == "single" else ()
    for producer in (position.producers[position.turn], *others):
        film = summaries.ready_film(view, producer.seat)
        if (
            film
            and len(lines) < _FILMS_OFFERED
            and not holdings.must_give_up(position, producer.seat)
        ):
            lines.append(
                table.say(
                    "🎬 {player} can make **{film}**: {earnings}.",
                    player=table.name(producer.seat),
                    film=summaries.film_title(table, film),
                    earnings=summaries.value_and_income(view.edition, producer, film),
                )
            )
            buttons.append(replace(films.make_button(table, film), seats=(producer.seat,)))
            if len(buttons) == 1:  # the others have it under "Other casts…"
                buttons.append(replace(films.name_button(table, film), seats=(producer.seat,)))
    if buttons:
        ready = tuple(seat for button in buttons for seat in button.seats or ())
        panel = films.casting_panel.custom_id(table.ref(), 0, 0)
        buttons.append(Button(table.say("Other casts…"), panel, seats=ready))
    return lines, in_rows(buttons)


def turn_prompt(table: TableView) -> Prompt:
    position, edition = table.view.position, table.view.edition
    view, mention = table.view.as_seat(position.turn), table.mention(position.turn)
    ref, short = table.ref(position.question_id), debts.shortfall(position, position.turn)
    rows = turn.answer_rows(table, ref)
    cash_text = cash.in_words(table.view, position.turn)
    if short:
        cash_text = sentences(
            cash_text, phrase("You are {short} short of the full price.", short=brief(short))
        )
    match position.question:
        case ToBuy() as question:
            note = sentences(cash_text, effects.of_purchase(view, question.goods))
            lines = [
                _purchase_question(table, question, mention),
                f"-# {table.say(note)}",
                *_purchase_notes(table, question),
            ]
        case ToRetake(price):
            lines = [
                table.say(
                    "{player}, a scene needs a retake. Pay **{price}**, or miss two rolls?",
                    player=mention,
                    price=brief(price),
                )
                if view.options.turns == "long"
                else table.say(
                    "{player}, a scene needs a retake. Pay **{price}**, or miss two turns?",
                    player=mention,
                    price=brief(price),
                ),
                f"-# {table.say(cash_text)}",
            ]
        case ToGiveUp() | ToPlaceOscar() as question:
            lines = [table.say(_choice_question(edition, question, mention))]
            lines += [_choice_line(table, view, answer) for answer in legality.answers(view)][:6]
        case Debt(amount):
            return _debt_prompt(table, amount)
        case _ if view.options.turns == "long":
            return long_turn_prompt.roll_prompt(table)
        case _:
            lines = [table.say("{player}, your roll.", player=mention)]
            if table.explains(position.question_id):
                lines.append(
                    table.say(
                        "-# Collect a story, a director, two stars and locations to make a film."
                    )
                )
            lines += map(table.say, summaries.last_turn_lines(view))
    if short:
        rows = (
            *rows[:-1],
            (*rows[-1], Button(table.say("Raise cash…"), bank.open_bank.custom_id(ref))),
        )
    return Prompt("\n".join(lines), rows)


def _choice_question(edition: Edition, question: ToGiveUp | ToPlaceOscar, who: str) -> Text:
    if isinstance(question, ToPlaceOscar):
        return phrase(
            "{player}, which film wins the Oscar? It adds {oscar}.",
            player=who,
            oscar=brief(edition.prices.oscar),
        )
    if edition.cards[question.cards[0]].part is Part.DIRECTOR:
        return phrase("{player}, a director is quitting. Which one do you give up?", player=who)
    return phrase("{player}, a star is walking out. Which one do you give up?", player=who)


def _choice_line(table: TableView, view: View, answer: do.Action) -> str:
    detail, loss = turn.answer_detail(view, answer) or "", None
    if isinstance(answer, do.GiveUp):
        card = one_card(answer.card)
        detail, loss = goods.short_detail(view.edition, card), effects.of_loss(view, card)
    choice = plain(table.say(turn.answer_label(table, answer)))
    return table.say(
        sentences(phrase("-# {choice}: {detail}.", choice=choice, detail=detail), loss)
    )


def _purchase_question(table: TableView, question: ToBuy, who: str) -> str:
    edition, price = table.view.edition, brief(question.price)
    name = describe(edition, question.goods)
    if question.goods.cards:
        return table.say(
            "{player}, buy **{card}** ({detail}) for **{price}**?",
            player=who,
            card=name,
            detail=goods.short_detail(edition, question.goods),
            price=price,
        )
    if question.goods.companies:
        bonus = brief(edition.prices.company_bonus)
        return table.say(
            "{player}, buy the company **{company}** for **{price}**? It scores {bonus} "
            "for each film.",
            player=who,
            company=name,
            price=price,
            bonus=bonus,
        )
    if len(question.goods) > 1:
        return table.say(
            "{player}, buy up to {locations} at **{price}** each?",
            player=who,
            locations=name,
            price=price,
        )
    return table.say(
        "{player}, buy {location} for **{price}**?", player=who, location=name, price=price
    )


def _purchase_notes(table: TableView, question: ToBuy) -> list[str]:
    position, prices = table.view.position, table.view.edition.prices
    if question.goods.locations:
        is_scarce = position.locations_left <= _FEW_LOCATIONS
        return [
            table.say(
                "-# The bank is down to {locations}.", locations=locations(position.locations_left)
            )
        ] * is_scarce
    if question.goods.cards:
        is_last = is_deck_out(table.view)
        last = [
            table.say("⏳ **This is the last card.** Make any deals now: the game ends after it.")
        ] * is_last
        return [*effects.of_declining(table, question.goods), *last]
    if not table.explains(position.question_id):
        return []
    rent, per_film = brief(prices.rent), brief(prices.rent_per_film)
    return [
        table.say(
            "-# Others who land here pay you {rent}, and {per_film} for each film of theirs.",
            rent=rent,
            per_film=per_film,
        )
    ]


def _debt_prompt(table: TableView, amount: int) -> Prompt:
    view, position = table.view, table.view.position
    debtor, ref = position.producers[position.turn], table.ref(position.question_id)
    short = debts.shortfall(position, debtor.seat)
    advice, buttons = bank.debt_advice(table)
    lines = [
        table.say(
            "{player}, you owe {amount} and must raise **{short}** more.",
            player=table.mention(debtor.seat),
            amount=brief(amount),
            short=brief(short),
        ),
        advice,
    ]
    if not debts.can_raise(view.edition, debtor, amount):
        lines.append(
            table.say(
                "-# The bank alone cannot cover it: try a trade. With nothing left, you are "
                "bankrupt."
            )
        )
    if holdings.lots(position, debtor.seat):
        lines.append(
            table.say("-# If your time runs out before your auction ends, I turn to the bank.")
        )
    buttons.append(Button(table.say("Raise cash…"), bank.open_bank.custom_id(ref), "primary"))
    return Prompt("\n".join(lines), in_rows(buttons))
