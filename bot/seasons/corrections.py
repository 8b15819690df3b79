"""Correcting a place at a season's table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.messages.text import bold, plain
from bot.seasons import entries, rounds, scoring
from bot.seasons.change import SeasonChange
from bot.store import NamedPerson, Placing, Table
from bot.store.seasons import Entrant, Season, SeasonTable
from bot.tables.results import placing
from engine.core import Refused
from engine.core.phrases import Template, Text, joined, lines, phrase, sentences
from engine.core.standings import ranked

_CORRECTED_ROUND = Template("{moderator} corrected table {table} of round {round} to {places}.")
_CORRECTED_FINAL = Template("{moderator} corrected the final to {places}.")


def correct(
    change: SeasonChange,
    game: Table | None,
    *,
    user_id: int,
    round_: int,
    place: int,
    reason: str,
    by: NamedPerson,
) -> None:
    """Give an entrant a place of their own at their table. `game` is None if it is not kept.

    A moderator never moves themselves up, and gives up their chance if they move a rival.
    """
    season, entrant = change.season, entries.entry_of(change.season, user_id)
    if (drawn := season.table_of(user_id, round_)) is None or drawn.places is None:
        raise Refused(
            "{player} has no result in round {round}.", player=bold(entrant.name), round=round_
        )
    places = _moved(drawn.places, drawn.entrants.index(entrant.number), place)
    played = drawn.placings_in(game)
    for number, old, new in zip(
        drawn.entrants, scoring.points(drawn.places), scoring.points(places), strict=True
    ):
        if new > old:
            _check_may_gain(season.entrant(number), played.get(number), by)
    if by.user_id and by.user_id != user_id:
        entries.recuse(change, by.user_id)
    winners = _winners(season, replace(drawn, places=places), game)
    change.set_table(replace(drawn, places=places, winners=winners))
    order = (
        sentences(f"{place}.", _name(season.entrant(number), played))
        for place, number in sorted(zip(places, drawn.entrants, strict=True))
    )
    corrected = (_CORRECTED_FINAL if season.is_final(round_) else _CORRECTED_ROUND)(
        moderator=bold(by.name), table=drawn.number, round=round_, places=joined(", ", order)
    )
    change.announce(lines(corrected, f"> {plain(reason)}"))
    if scoring.champion(change.season) != scoring.champion(season):
        rounds.announce_champion(change)


def _moved(places: Sequence[int], index: int, place: int) -> tuple[int, ...]:
    """The places, with the one at this index moved. The others keep their order."""
    if place > len(places):
        raise Refused("That table had only {places} places.", places=len(places))
    others = sorted([*places[:index], *places[index + 1 :]])
    if 1 < place <= len(others) and others[place - 2] == others[place - 1]:
        raise Refused(
            "That would split a tie among the others. Correct the places from the first down."
        )
    between = others[place - 2] + 0.5 if place > 1 else 0
    moved = ranked([-between if at == index else -old for at, old in enumerate(places)])
    if moved == places:
        raise Refused("That is their place already.")
    return moved


def _check_may_gain(entrant: Entrant, played: Placing | None, by: NamedPerson) -> None:
    """The entry may have changed hands, so whoever played the game for it gains too."""
    if entrant.has_been(by.user_id) or (played and played.user_id == by.user_id):
        raise Refused("That would better your own result, so another moderator must do it.")
    if played and played.status == "recused":
        raise Refused(
            "{player} gave up their place in that game to moderate it, so they stay last.",
            player=bold(played.name),
        )


def _winners(season: Season, corrected: SeasonTable, game: Table | None) -> tuple[int, ...]:
    """Without its game, a table's shared first place is a win only if it had a winner before."""
    if game and game.result:
        result = placing.corrected(game.result, corrected.places_by_seat(game))
        return corrected.winners_in(replace(game, result=result))
    placed = zip(corrected.entrants, corrected.places or (), strict=True)
    first = [number for number, place in placed if place == 1]
    if len(first) > 1 and not corrected.winners:
        return ()
    return tuple(number for number in first if not season.entrant(number).recused)


def _name(entrant: Entrant, played: Mapping[int, Placing]) -> Text:
    row = played.get(entrant.number)
    if row and row.user_id != entrant.user_id:
        return phrase(
            "{entrant} (played by {player})", entrant=bold(entrant.name), player=bold(row.name)
        )
    return bold(entrant.name)
