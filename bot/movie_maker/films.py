"""Making films: the best cast in one tap, or any other by choice."""

from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from bot.movie_maker import advice, goods
from bot.movie_maker.table import Sitting, Stage, command, completes, sit
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.confirm import dismiss
from bot.ui.controls import Button, Option, Reply, Row, Select
from bot.ui.routes import Routes
from bot.ui.visit import Visit, slash
from engine.core import Refused
from engine.core.words import brief, count
from engine.movie_maker import Goods, View, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.casts import best_cast, filmable
from engine.movie_maker.edition import Part
from engine.movie_maker.state import Film
from renders.movie_maker.cards import summary

routes = Routes()


def make_button(stage: Stage, film: Film) -> Button:
    edition = stage.view.edition
    custom_id = make.at(stage.anchor(), goods.pack(edition, Goods(film.cards)))
    return Button(f"Make {advice.title(edition, film)}", custom_id, "success", "🎬")


@routes.add("mm.make")
async def make(visit: Visit, cast: int) -> Reply | None:
    at = await sit(visit)
    cards = goods.unpack(at.view.edition, cast)
    for other in at.view.position.after(at.view.me.seat):
        if cards and cards in other.goods:
            raise Refused("That film is for {player} to make.", about=other.seat)
    parts = holdings.by_part(at.view.edition, cards)
    story, director, man, woman = (next(iter(held), "") for held in parts.values())
    return await at.play(do.MakeFilm(story, director, man, woman))


@routes.add("mm.casting")
async def recast(visit: Visit, _select: int, fixed: int) -> Reply:
    """The casting panel. Cards that were chosen are `fixed`; the rest are the best that fit."""
    at = await sit(visit)
    view, edition = at.view, at.view.edition
    chosen = (goods.unpack(edition, fixed) + goods.ticked(edition, visit.numbers)).cards
    parts = _castable(view)
    picks = {
        edition.cards[card].part: card for card in chosen if card in parts[edition.cards[card].part]
    }
    film = _best_with(view, picks)
    genre, fixed = edition.genre(film.story), goods.pack(edition, Goods(tuple(picks.values())))
    rows: list[Row] = []
    for number, (part, cards) in enumerate(parts.items()):
        if len(cards) > 1:
            options = tuple(
                Option(
                    edition.cards[card].name,
                    str(goods.pack_card(edition, card)),
                    summary(edition, card)
                    if part is Part.STORY
                    else f"{part}, adds {brief(edition.cards[card].worth[genre.id])} to this film",
                    selected=card in film.cards,
                )
                for card in cards
            )
            rows.append(
                (Select(part.capitalize(), recast.at(at.anchor(), number, fixed), options),)
            )
    rows.append((make_button(at, film), Button("Not now", dismiss.at(at.anchor()))))
    lines = [f"### {advice.title(edition, film)}: {advice.prospects(edition, view.me, film)}"]
    lines += (
        f"- {card.part.capitalize()}: {card.name}, {brief(card.worth[genre.id])}"
        for card in (edition.cards[card] for card in film.cards)
    )
    lines.append(
        f"-# It uses {count(genre.locations, 'location')}. Its cards can never be swapped or sold."
    )
    return Reply("\n".join(lines), rows)


def _castable(view: View) -> dict[Part, list[str]]:
    parts = filmable(view.edition, holdings.usable(view.position, view.me.seat))
    if parts is None:
        raise Refused(f"{advice.needs(view, view.me.seat)} `/hand` shows who has a spare.")
    return parts


def _best_with(view: View, picks: dict[Part, str]) -> Film:
    cards = [
        card
        for part, held in _castable(view).items()
        for card in held
        if picks.get(part, card) == card
    ]
    film = best_cast(
        view.edition, replace(holdings.usable(view.position, view.me.seat), cards=tuple(cards))
    )
    if film is None:
        raise Refused("Those cards do not make a film.")
    return film


def _cards_for(part: Part) -> Callable[[Sitting, str], Suggestions]:
    def cards(at: Sitting, typed: str) -> Suggestions:
        edition, labels = at.view.edition, {}
        for card in _castable(at.view)[part]:
            film = _best_with(at.view, {part: card})
            name = edition.cards[card].name
            labels[name] = f"{name} (a film {advice.prospects(edition, at.view.me, film)})"
        return suggest(typed, labels)

    return cards


@command("film", "make a film; any part that you leave out gets your best card")
@app_commands.describe(
    story="The story to film",
    director="Its director",
    male_star="Its male star",
    female_star="Its female star",
)
@app_commands.autocomplete(**{part.name.lower(): completes(_cards_for(part)) for part in Part})
@slash
async def film_command(
    visit: Visit,
    story: Typed | None = None,
    director: Typed | None = None,
    male_star: Typed | None = None,
    female_star: Typed | None = None,
) -> Reply | None:
    at = await sit(visit)
    picks = {}
    typed = (story, director, male_star, female_star)
    for (part, cards), name in zip(_castable(at.view).items(), typed, strict=True):
        if name:
            named = {at.view.edition.cards[card].name: card for card in cards}
            picks[part] = pick(name, named, f"a {part} that you can use now")
    if not picks:
        return await recast(visit, 0, 0)
    return await at.play(do.MakeFilm(*_best_with(at.view, picks).cards))


commands = [film_command]
