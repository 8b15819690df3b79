"""Signing up for a season, withdrawing, and being replaced."""

from dataclasses import replace

from bot.messages.text import bold
from bot.seasons.change import SeasonChange
from bot.store import NamedPerson
from bot.store.seasons import Entrant, FormerEntrant, Season
from bot.tables.players.names import distinct_name
from engine.core import Refused
from engine.core.phrases import phrase

MOST_ENTRANTS = 500


def sign_up(change: SeasonChange, person: NamedPerson) -> None:
    season = change.season
    if season.stage != "sign-up":
        raise Refused("Sign-up has closed. A moderator can still bring you in as a substitute.")
    if person.user_id and season.entry_of(person.user_id):
        raise Refused("You have signed up already.")
    if len(season.entrants) >= MOST_ENTRANTS:
        raise Refused("All {most} places are taken.", most=MOST_ENTRANTS)
    number = max((entrant.number for entrant in season.entrants), default=0) + 1
    change.season = replace(
        change.season,
        entrants=(*season.entrants, Entrant(number, person.user_id, _name(season, person))),
    )


def withdraw(change: SeasonChange, entrant: Entrant, by: NamedPerson | None = None) -> None:
    """Once play has begun their points stand, and they are left out of later draws."""
    season = change.season
    if season.stage == "sign-up":
        change.season = replace(
            change.season, entrants=tuple(one for one in season.entrants if one != entrant)
        )
    elif season.live and not entrant.withdrawn:
        change.set_entrant(replace(entrant, withdrawn=True))
        name = bold(entrant.name)
        change.announce(
            phrase(
                "{moderator} withdrew {player}. Their points stand.",
                moderator=bold(by.name),
                player=name,
            )
            if by
            else phrase("{player} has withdrawn. Their points stand.", player=name)
        )


def contends(season: Season, user_id: int) -> bool:
    """Whether a user has an entry that could still win the season."""
    entrant = season.entry_of(user_id)
    return entrant is not None and entrant.contends and season.round > 0


def recuse(change: SeasonChange, user_id: int) -> None:
    """A moderator who acts against a rival plays on, but cannot reach the final or win."""
    if contends(change.season, user_id):
        entrant = entry_of(change.season, user_id)
        change.set_entrant(replace(entrant, recused=True))
        change.announce(
            phrase("{player} gives up the chance to win, to moderate.", player=bold(entrant.name))
        )


def check_substitute(season: Season, user_id: int, newcomer: NamedPerson) -> Entrant:
    if season.stage != "playing":
        raise Refused("Substitutes are for a season that is being played.")
    if newcomer.user_id and season.entry_of(newcomer.user_id):
        raise Refused("The newcomer has had a place in this season already.")
    return entry_of(season, user_id)


def substitute(change: SeasonChange, user_id: int, newcomer: NamedPerson, by: NamedPerson) -> None:
    """The newcomer takes the entry over, with its points, even if it had been withdrawn.

    A recusal belongs to the person, so it leaves with them and returns with them.
    """
    entrant, name = (
        check_substitute(change.season, user_id, newcomer),
        _name(change.season, newcomer),
    )
    earlier = (gone for one in change.season.entrants for gone in one.former)
    change.set_entrant(
        replace(
            entrant,
            user_id=newcomer.user_id,
            name=name,
            withdrawn=False,
            recused=any(gone.recused for gone in earlier if gone.user_id == newcomer.user_id),
            former=(*entrant.former, FormerEntrant(user_id, entrant.recused)),
        )
    )
    change.announce(
        phrase(
            "{moderator} brought {newcomer} in for {player}, with their points.",
            moderator=bold(by.name),
            newcomer=bold(name),
            player=bold(entrant.name),
        )
    )
    if newcomer.user_id and newcomer.user_id == by.user_id:
        recuse(change, newcomer.user_id)


def erase_former(change: SeasonChange, user_id: int) -> None:
    """Forget which entries a user once held."""
    for entrant in change.season.entrants:
        if entrant.has_been(user_id):
            others = tuple(gone for gone in entrant.former if gone.user_id != user_id)
            change.set_entrant(replace(entrant, former=others))


def entry_of(season: Season, user_id: int) -> Entrant:
    if (entrant := season.entry_of(user_id)) is None:
        raise Refused(
            "{player} has no place in {season}.", player=f"<@{user_id}>", season=bold(season.name)
        )
    return entrant


def _name(season: Season, person: NamedPerson) -> str:
    return distinct_name(person.name, (entrant.name for entrant in season.entrants))
