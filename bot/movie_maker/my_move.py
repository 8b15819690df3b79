"""Movie Maker's part of My move, which unlike a public prompt knows its reader's secret bids."""

from collections.abc import Iterator, Sequence

from bot.messages.controls import Button, Part
from bot.movie_maker import cash, estimates, films, lots, offers, prompts, summaries
from bot.movie_maker.context import TableView
from engine.core import Decision
from engine.movie_maker import actions as do
from engine.movie_maker import holdings, legality
from engine.movie_maker.auctions import before_rolling
from engine.movie_maker.state import Offer


def private_prompts(table: TableView, decisions: Sequence[Decision], room: int) -> list[Part]:
    """A film that is ready, and then these decisions. The auctions take the room that is left."""
    view, position = table.view, table.view.position
    asked = {decision.id for decision in decisions}
    first = list(_ready_film(table))
    on_auctions = any(auction.id in asked for auction in position.auctions)
    on_turn = position.question_id in asked and position.turn == view.seat
    if on_turn and before_rolling(view):
        on_auctions = True
    elif on_turn:
        first.append(_turn(table))
    last = [_offer(table, offer) for offer in position.offers if offer.id in asked]
    if on_auctions:
        room -= sum(part.components for part in (*first, *last[:1]))
        return [*first, *lots.lot_parts(table, room), *last]
    return [*first, *last, Part("", lots.other_lots_rows(table))]


def _ready_film(table: TableView) -> Iterator[Part]:
    view, edition = table.view, table.view.edition
    film = summaries.ready_film(view, view.me.seat)
    if film and not holdings.must_give_up(view.position, view.me.seat):
        other_casts = Button(
            table.say("Other casts…"), films.casting_panel.custom_id(table.ref(), 0, 0)
        )
        yield Part(
            table.say(
                "🎬 You can make **{film}**: {earnings}.",
                film=summaries.film_title(table, film),
                earnings=summaries.value_and_income(edition, view.me, film),
            ),
            [(films.make_button(table, film), other_casts)],
        )


def _turn(table: TableView) -> Part:
    prompt = prompts.turn_prompt(table)
    deal_lines, deal_rows = prompts.suggested_deal(table)
    return Part(
        "\n".join([prompt.text, *estimates.of_purchase(table), *deal_lines]),
        [*prompt.rows, *deal_rows],
    )


def _offer(table: TableView, offer: Offer) -> Part:
    lines = [table.say("🤝 {maker} has made you an offer.", maker=table.name(offer.maker))]
    lines += offers.deal_lines(table, offer)
    accept, *others = offers.answer_buttons(table, offer)
    if offer.cash < 0:
        lines.append(f"-# {table.say(cash.in_words(table.view, offer.recipient))}")
    lines += estimates.of_offer(table, offer)
    can_accept = legality.allowed(table.view, do.Accept(offer.id))
    return Part("\n".join(lines), [(accept, *others) if can_accept else tuple(others)])
