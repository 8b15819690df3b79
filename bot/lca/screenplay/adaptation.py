"""Making a screenplay of a film's events. The table's housekeeping is left to the log."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.game import Words
from bot.lca.context import TITLE, TableView
from bot.lca.screenplay.directions import Directions, isolated
from bot.lca.screenplay.elements import (
    Caption,
    Direction,
    Element,
    Heading,
    Narration,
    Role,
    Screenplay,
    Speech,
)
from bot.messages.text import one_line
from engine.core import Seat
from engine.core.phrases import listed
from engine.lca import events as ev
from engine.lca.names import UNTITLED
from engine.lca.state import Character, Film, Post, Text
from renders.lca.people import name_of


def adapt(table: TableView, events: Sequence[ev.Event]) -> Screenplay:
    """The screenplay of all the events that stand, from the film's opening on."""
    film, words, say = table.view.film, table.words, table.say
    chairs = [event.gm for event in events if isinstance(event, ev.Opened | ev.ChairTaken)]
    players = [role.actor.seat for role in film.roles if role.actor]
    return Screenplay(
        say,
        title=one_line(words.written(film.title) or say(UNTITLED)),
        authors=_people(table, [*chairs, *players]),
        credits=[
            say("Directed by {gm}", gm=_people(table, chairs)),
            say("Played with {game} by Mikko Kauppinen", game=TITLE),
        ],
        cast=list(_cast(table)),
        elements=list(_elements(film, words, events)),
    )


def _people(table: TableView, seats: Iterable[Seat]) -> str:
    """Everybody who has had these seats."""
    names = []
    for seat in seats:
        names += [gone.name for gone in table.row.former if gone.seat == seat]
        names.append(table.row.names[seat])
    return table.say(listed(map(isolated, dict.fromkeys(names))))


def _cast(table: TableView) -> Iterator[Role]:
    """The actors, and then the supporting cast with each group of goons as one."""
    film, words = table.view.film, table.words
    roles = sorted(film.roles, key=lambda role: (role.actor is None, role.group or 0))
    for _, (role, *others) in groupby(roles, lambda role: (role.group, role.group or role.id)):
        name = f"{words.text(role.name)} × {len(others) + 1}" if others else None
        # An actor who has been erased keeps no face.
        portrait = role.actor.portrait if role.actor and words.written(role.actor.name) else None
        details = list(_details(table, role))
        yield Role(one_line(name or name_of(role, words.text)), details, portrait)


def _details(table: TableView, role: Character) -> Iterator[str]:
    film, words, say = table.view.film, table.words, table.say
    if occupation := words.written(role.occupation):
        yield isolated(occupation)
    if role.actor and (actor := words.written(role.actor.name)):
        players = _people(table, [role.actor.seat])
        yield say("Played by {player}", player=f"{isolated(actor)} ({players})")
    if earlier := [film[old] for old, _ in film.renamed if film.latest(old) == role.id]:
        names = (
            words.text(old.name) if role.group else name_of(old, words.text) for old in earlier
        )
        yield say("Earlier called {names}", names=listed(map(isolated, names)))


def _elements(film: Film, words: Words, events: Sequence[ev.Event]) -> Iterator[Element]:
    directions, has_begun, say = Directions(film, words), False, words.say
    for event in events:
        match event:
            case ev.SceneBegan(number, name):
                has_begun, text = True, say("Scene {number}", number=number)
                if place := words.written(name):
                    text = say("Scene {number}: {name}", number=number, name=isolated(place))
                yield Heading(number, text)
            case ev.Narrated(post) | ev.Posted(Post(character=None, words=post)):
                if lines := _lines(words, post):
                    yield Narration(lines)
            case ev.Posted(Post(character=int(speaker), words=post)):
                if lines := _lines(words, post):
                    yield Speech(one_line(name_of(film[speaker], words.text)), lines)
            case ev.Joined() if not has_begun:
                pass  # the list of the cast has just named them
            case ev.Ended(how):
                yield Caption(say("The end") if how == "wrapped" else say("The film was abandoned"))
            case _:
                yield from (Direction(say(text)) for text in directions.of(event))


def _lines(words: Words, text: Text) -> list[str]:
    """There are none if the text has been withdrawn or erased."""
    return [one_line(line) for line in (words.written(text) or "").strip().splitlines()]
