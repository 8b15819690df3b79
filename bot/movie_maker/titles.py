"""Giving a film, or a story that is yet to be filmed, a title and a tagline of one's own."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.handlers.table_context import SaveText
from bot.messages.controls import Button, Form, Reply, TextField, in_rows
from bot.messages.matching import as_typed, folded, pick
from bot.movie_maker import goods
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete, command
from bot.movie_maker.summaries import film_name
from bot.movie_maker.writing import LONGEST_TAGLINE, LONGEST_TITLE, read_text
from engine.core import Refused
from engine.core.phrases import ENGLISH, Template, Text
from engine.movie_maker import actions as do
from engine.movie_maker.films import can_be_named, working_title
from engine.movie_maker.names import card_name
from engine.movie_maker.state import Film, WorkingTitle

NamingT = TypeVar("NamingT", do.MakeFilm, do.NameFilm)

routes = Routes()


def form(table: TableView, story: str, heading: str, custom_id: str) -> Form:
    """A form for a title and a tagline, filled in with any that the viewer has already given."""
    now, written = _named_now(table, story), table.words.written
    story_name = table.say(card_name(table.view.edition.cards[story]))
    title = TextField(
        "title", table.say("Title"), story_name, written(now.title), False, LONGEST_TITLE
    )
    hint = table.say("A line for the poster")
    tagline = TextField(
        "tagline", table.say("Tagline"), hint, written(now.tagline), False, LONGEST_TAGLINE
    )
    return Form(heading, custom_id, [title, tagline])


async def play_named(
    table: TableContext, action: NamingT, title: str | None, tagline: str | None
) -> Reply | None:
    """Play an action with these words. None keeps what there is, and an empty text removes it."""
    now = _named_now(table, action.story)
    title = title and read_text(title, LONGEST_TITLE)
    tagline = tagline and read_text(tagline, LONGEST_TAGLINE)
    if title:
        _check_distinct(table, action.story, title)

    def number(save_text: SaveText, typed: str | None, old: int | None) -> int | None:
        if typed is None or typed == table.words.written(old):
            return old
        return save_text(typed) if typed else None

    return await table.play(
        lambda save_text: replace(
            action,
            title=number(save_text, title, now.title),
            tagline=number(save_text, tagline, now.tagline),
        )
    )


def _named_now(table: TableView, story: str) -> Film | WorkingTitle:
    me = table.view.me
    made = (film for film in me.films if film.story == story)
    return next(made, working_title(me, story) or WorkingTitle(story))


def _check_distinct(table: TableView, story: str, title: str) -> None:
    """Films are picked by their titles, so none may pass for another film or for a card."""
    producers, cards = table.view.position.producers, table.view.edition.cards
    named: list[Film | WorkingTitle] = [film for one in producers for film in one.films]
    named += (working for one in producers for working in one.working_titles)
    names = [film_name(table, one) for one in named if one.story != story]
    names += (card_name(card) for card in cards.values() if card.genre and card.id != story)
    taken = (language(name) for name in names for language in (table.say, ENGLISH))
    if (folded(title) or title) in (folded(other) or other for other in taken):
        raise Refused("Another film or story in this game has that title. Choose a different one.")


def _choices(table: TableView) -> dict[Text, str]:
    """The stories of all that the viewer can name, by title, the newest film first."""
    named = can_be_named(table.view.edition, table.view.me)
    if not named:
        raise Refused("You have no film or story to name yet.")
    return {film_name(table, one): one.story for one in named}


@routes.add("mm.titles")
async def choose_film(ctx: Context) -> Reply:
    table = await as_player(ctx)
    pack = partial(goods.pack_card, table.view.edition)
    buttons = (
        Button(
            table.say("Name {title}…", title=title), ask_title.custom_id(table.ref(), pack(story))
        )
        for title, story in _choices(table).items()
    )
    return Reply(
        table.say(
            "Give a film a title and a tagline of your own. A story keeps them for when "
            "you film it."
        ),
        in_rows(buttons),
    )


@routes.add("mm.title-form", FirstResponse.MODAL)
async def ask_title(ctx: Context, story: int) -> Form:
    table = await as_player(ctx)
    if (card := goods.chosen_card(table, story)) not in _choices(table).values():
        raise Refused("That is not one of your films or stories.")
    return form(table, card, table.say("Name your film"), set_title.custom_id(table.ref(), story))


@routes.add("mm.title")
async def set_title(ctx: Context, story: int) -> Reply | None:
    table = await as_player(ctx)
    action = do.NameFilm(goods.chosen_card(table, story))
    return await play_named(table, action, ctx.field("title"), ctx.field("tagline"))


@autocomplete
def _suggest_films(table: TableContext, typed: str) -> Suggestions:
    return suggest(typed, {title: title for title in map(table.say, _choices(table))})


@command(
    "title",
    "give your film a title and a tagline of your own",
    title="What to call it",
    tagline="A line for its poster",
    film="Which film or story, if not your newest film",
)
@app_commands.autocomplete(film=_suggest_films)
async def title_command(
    ctx: Context,
    title: app_commands.Range[str, 1, LONGEST_TITLE] | None = None,
    tagline: app_commands.Range[str, 1, LONGEST_TAGLINE] | None = None,
    film: Typed | None = None,
) -> Reply | None:
    if not (title or tagline):
        return await choose_film(ctx)
    table = await as_player(ctx)
    choices = _choices(table)
    if not (film or table.view.me.films) and len(choices) > 1:
        raise Refused("Say which of your stories that is for, with `film`.")
    film = film or table.say(next(iter(choices)))
    story = pick(
        film,
        as_typed(film, choices, table.say),
        Template("{typed} is not one of your films or stories."),
    )
    return await play_named(table, do.NameFilm(story), title, tagline)


commands = [title_command]
