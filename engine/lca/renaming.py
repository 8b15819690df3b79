"""Giving a role a new name.

Events name characters by id. So that the log goes on reading as the channel did, an id keeps its
name for good: a renamed character carries on under a new id, and the old one stays as if dropped.
"""

from collections.abc import Mapping
from dataclasses import replace

from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca.state import Call, Character, Fight, Film
from engine.lca.take import Take


def renamed_together(film: Film, character: Character, *, whole_group: bool) -> list[Character]:
    if whole_group and character.group:
        return [one for one in film.cast if one.group == character.group]
    return [character]


def rename(take: Take, action: do.Rename) -> None:
    """A goon who is renamed alone leaves their group, and loses their number."""
    old = renamed_together(take.film, take.film[action.character], whole_group=action.whole_group)
    new = {
        one.id: replace(
            one if action.whole_group else replace(one, group=None, number=None),
            id=take.new_id(),
            name=action.name,
        )
        for one in old
    }
    film = take.film
    ids = {one.id: new.get(one.id, one).id for one in film.characters}
    take.film = replace(
        film,
        characters=(
            *(new.get(one.id, one) for one in film.characters),
            *(replace(one, dropped=True) for one in old),
        ),
        calls=tuple(_call_with(ids, call) for call in film.calls),
        fight=film.fight and _fight_with(ids, film.fight),
        renamed=(*film.renamed, *((one.id, ids[one.id]) for one in old)),
    )
    take.tell(ev.Renamed(tuple(new), tuple(new.values())))


def _call_with(ids: Mapping[int, int], call: Call) -> Call:
    return replace(call, attempt=replace(call.attempt, character=ids[call.attempt.character]))


def _fight_with(ids: Mapping[int, int], fight: Fight) -> Fight:
    def each(characters: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(ids[one] for one in characters)

    return replace(
        fight,
        fighters=each(fight.fighters),
        acting=each(fight.acting),
        to_come=tuple(map(each, fight.to_come)),
        waiting=each(fight.waiting),
        goals=tuple((ids[one], goal) for one, goal in fight.goals),
        blows=tuple(
            replace(blow, attacker=ids[blow.attacker], defender=ids[blow.defender])
            for blow in fight.blows
        ),
    )
