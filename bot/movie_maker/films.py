"""Making films, with the best available cast or with one that the player chooses."""

import asyncio
from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.confirmation import dismiss
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Button, Form, Option, Reply, Row, Select
from bot.messages.matching import as_typed, pick
from bot.movie_maker import goods, summaries, titles
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete, command, page
from engine.core import Refused
from engine.core.money import brief
from engine.core.phrases import Template, phrase, sentences
from engine.movie_maker import Goods, View, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.casts import best_cast, filmable
from engine.movie_maker.edition import Part
from engine.movie_maker.names import PART_LABELS, PARTS, card_name, locations
from engine.movie_maker.state import Film
from engine.movie_maker.worth import film_value, pay_per_lap
from renders.movie_maker.cards import summary

routes = Routes()


def make_button(table: TableView, film: Film) -> Button:
    edition = table.view.edition
    custom_id = make.custom_id(table.ref(), goods.pack(edition, Goods(film.cards)))
    return Button(
        table.say("Make {film}", film=summaries.film_label(table, film)), custom_id, "success", "🎬"
    )


def name_button(table: TableView, film: Film) -> Button:
    """A button that makes the film too, once its producer has named it."""
    cast = goods.pack(table.view.edition, Goods(film.cards))
    return Button(table.say("Name it first…"), ask_title.custom_id(table.ref(), cast), emoji="✍️")


@routes.add("mm.make")
async def make(ctx: Context, cast: int) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(_action(table, cast))


@routes.add("mm.make-form", FirstResponse.MODAL)
async def ask_title(ctx: Context, cast: int) -> Form:
    table = await as_player(ctx)
    await table.check(action := _action(table, cast))
    custom_id = make_named.custom_id(table.ref(), cast)
    return titles.form(table, action.story, table.say("Name your film and make it"), custom_id)


@routes.add("mm.make-named")
async def make_named(ctx: Context, cast: int) -> Reply | None:
    table = await as_player(ctx)
    await table.check(action := _action(table, cast))
    return await titles.play_named(table, action, ctx.field("title"), ctx.field("tagline"))


def _action(table: TableView, cast: int) -> do.MakeFilm:
    cards = goods.unpack(table.view.edition, cast)
    for other in table.view.position.after(table.view.me.seat):
        if cards and cards in other.goods:
            raise Refused("That film is for {player} to make.", about=other.seat)
    parts = holdings.by_part(table.view.edition, cards)
    story, director, man, woman = (next(iter(held), "") for held in parts.values())
    return do.MakeFilm(story, director, man, woman)


@routes.add("mm.casting")
@page
def casting_panel(table: TableContext, _select: int, fixed: int) -> Reply:
    """Choose a film's cards. `fixed` packs those already chosen; the rest are the best that fit."""
    view, edition = table.view, table.view.edition
    chosen = (
        goods.unpack(edition, fixed) + goods.from_selected(edition, table.ctx.selected_numbers)
    ).cards
    parts = _usable_cards(view)
    picks = {
        edition.cards[card].part: card for card in chosen if card in parts[edition.cards[card].part]
    }
    film = _best_film_with(view, picks)
    genre, fixed = edition.genre(film.story), goods.pack(edition, Goods(tuple(picks.values())))
    rows: list[Row] = []
    for number, (part, cards) in enumerate(parts.items()):
        if len(cards) > 1:
            options = tuple(
                Option(
                    table.say(card_name(edition.cards[card])),
                    str(goods.pack_card(edition, card)),
                    table.say(summary(edition, card))
                    if part is Part.STORY
                    else table.say(
                        "{kind}, adds {sum} to this film",
                        kind=PARTS[part],
                        sum=brief(edition.cards[card].worth[genre.id]),
                    ),
                    selected=card in film.cards,
                )
                for card in cards
            )
            custom_id = casting_panel.custom_id(table.ref(), number, fixed)
            rows.append((Select(table.say(PART_LABELS[part]), custom_id, options),))
    not_now = Button(table.say("Not now"), dismiss.custom_id(table.ref()))
    rows.append((make_button(table, film), name_button(table, film), not_now))
    title, earnings = (
        summaries.film_title(table, film),
        summaries.value_and_income(edition, view.me, film),
    )
    lines = [table.say("### {film}: {earnings}", film=title, earnings=earnings)]
    lines += (
        table.say(
            "- {kind}: {card}, {sum}",
            kind=PART_LABELS[card.part],
            card=card_name(card),
            sum=brief(card.worth[genre.id]),
        )
        for card in (edition.cards[card] for card in film.cards)
    )
    lines.append(
        table.say(
            "-# It uses {locations}. Its cards can never be swapped or sold.",
            locations=locations(genre.locations),
        )
    )
    return Reply("\n".join(lines), rows)


def _usable_cards(view: View) -> dict[Part, list[str]]:
    parts = filmable(view.edition, holdings.usable(view.position, view.me.seat))
    if parts is None:
        raise Refused(
            sentences(
                summaries.needs_text(view, view.me.seat), phrase("`/hand` shows who has a spare.")
            )
        )
    return parts


def _best_film_with(view: View, picks: dict[Part, str]) -> Film:
    cards = [
        card
        for part, held in _usable_cards(view).items()
        for card in held
        if picks.get(part, card) == card
    ]
    film = best_cast(
        view.edition, replace(holdings.usable(view.position, view.me.seat), cards=tuple(cards))
    )
    if film is None:
        raise Refused("Those cards do not make a film.")
    return film


def _suggest_cards(part: Part, table: TableContext, typed: str) -> Suggestions:
    view, labels = table.view, {}
    for card in _usable_cards(view)[part]:
        name, film = (
            table.say(card_name(view.edition.cards[card])),
            _best_film_with(view, {part: card}),
        )
        value, pay = film_value(view.edition, film), pay_per_lap(view.edition, view.me, film)
        labels[name] = table.say(
            "{card} (a film worth {worth}, pays {pay} a lap)",
            card=name,
            worth=brief(value),
            pay=brief(pay),
        )
    return suggest(typed, labels)


@command(
    "film",
    "make a film; any part that you leave out gets your best card",
    story="The story to film",
    director="Its director",
    male_star="Its male star",
    female_star="Its female star",
)
@app_commands.autocomplete(
    **{part.name.lower(): autocomplete(partial(_suggest_cards, part)) for part in Part}
)
async def film_command(
    ctx: Context,
    story: Typed | None = None,
    director: Typed | None = None,
    male_star: Typed | None = None,
    female_star: Typed | None = None,
) -> Reply | None:
    table = await as_player(ctx)
    picks = {}
    typed = (story, director, male_star, female_star)
    for (part, cards), name in zip(_usable_cards(table.view).items(), typed, strict=True):
        if name:
            named = {card_name(table.view.edition.cards[card]): card for card in cards}
            picks[part] = pick(
                name,
                as_typed(name, named, table.say),
                Template("{typed} is not a card that you can use now in that role."),
            )
    if not picks:
        return await casting_panel(ctx, 0, 0)
    film = await asyncio.to_thread(_best_film_with, table.view, picks)
    return await table.play(do.MakeFilm(*film.cards))


commands = [film_command]
