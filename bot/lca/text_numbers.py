"""Which of a film's texts its messages and pictures need. A long film has thousands."""

from collections.abc import Iterable, Iterator

from engine.lca import events as ev
from engine.lca.state import Character, Film


def text_numbers(film: Film, events: Iterable[ev.Event]) -> set[int]:
    numbers = {film.title, *film.scenes[-1:], *(call.reason for call in film.calls)}
    numbers.update(_of_characters(film.characters))
    if film.fight:
        numbers.update(goal for _, goal in film.fight.goals)
    for event in events:
        numbers.update(_of_event(event))
    return {number for number in numbers if number is not None}


def shared_texts(film: Film) -> set[int]:
    """The title and every name of a character, without which the others' film makes no sense."""
    numbers = {film.title, *(character.name for character in film.characters)}
    numbers.update(character.occupation for character in film.characters if not character.actor)
    return {number for number in numbers if number is not None}


def _of_characters(characters: Iterable[Character]) -> Iterator[int | None]:
    for character in characters:
        yield from (character.name, character.occupation)
        if character.actor:
            yield character.actor.name


def _of_event(event: ev.Event) -> Iterable[int | None]:
    match event:
        case ev.Titled(text) | ev.SceneBegan(_, text) | ev.Narrated(text) | ev.GoalStated(_, text):
            return [text]
        case ev.Posted(post):
            return [post.words]
        case ev.Checked(reason=reason):
            return [reason]
        case ev.Called(call) | ev.CalledOff(call):
            return [call.reason]
        case ev.Joined(characters) | ev.Renamed(_, characters):
            return _of_characters(characters)
        case ev.Corrected(before, after):
            return _of_characters([before, after])
        case _:
            return []
