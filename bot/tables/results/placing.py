"""Working a game's result out. Whoever has left, or is absent at the end, is last."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from pydantic import ValidationError

from bot.store import Entry, FormerPlayer, Member, Placing, Result, Status, Table
from bot.store.results import Unrated
from bot.tables import table_options
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import replay
from bot.tables.players import former_players, seats
from engine.core import Refused, Seat
from engine.core.standings import Finish, Standing, ranked, standings

log = logging.getLogger(__name__)

_NOT_THE_PLAYER = ("computer", "default")
ONE_ROUND = 0.999  # rounds are summed from fractions, which are not exact


def result_of(
    loaded: LoadedTable, entries: Sequence[Entry], *, by_scores: bool, absent: Collection[Seat] = ()
) -> Result | None:
    """The result of a game that is over, given its whole log. None if it keeps no score.

    Unless it is placed `by_scores`, all who are still playing tie. Nobody wins an agreed draw.
    Seats are taken as `absent` on top of those that the table shows to be.
    """
    table, view = loaded.table, loaded.view()
    if not (scores := loaded.rules.scores(view)):
        return None
    moves, players = replay.standing(entries), _players(loaded)
    unplaced: dict[Seat, Finish] = dict.fromkeys(absent, "absent")
    unplaced |= _unplaced(loaded, moves)
    by_merit = standings(loaded.rules, view, unplaced)
    for seat, player in enumerate(players):
        if player.user_hash in table.recusals.moderators:
            unplaced[seat] = "recused"
    placed = standings(loaded.rules, view, unplaced)
    agreed = table.status is Status.FINISHED and loaded.rules.outcome(view) is None
    is_drawn = agreed and all(row.won for row in placed if row.finish == "finished")
    shown = placed if by_scores and not is_drawn else _all_level(placed)
    rows = [(players[row.seat], row) for row in shown]
    rows += [(gone, _replaced(table, gone, placed)) for gone in _replaced_people(table, players)]

    unrated = _why_unrated(loaded, moves, by_scores=by_scores)
    placings = (
        Placing(
            user_id=player.user_id,
            name=player.name,
            is_person=player.user_hash is not None,
            seat=row.seat if player is players[row.seat] else None,
            place=row.place,
            status=row.finish,
            score=scores[row.seat] if row.finish == "finished" else None,
            won=row.won,
            counts=_counts(table, player, row.finish, unrated),
            behind=_behind(table, players, player, by_merit) if row.finish == "recused" else 0,
        )
        for player, row in sorted(rows, key=lambda pair: pair[1].place)
    )
    usual_edition = table.table_options.get(table_options.EDITION) in (None, table_options.BUNDLED)
    sets_records = usual_edition and by_scores and not agreed and unrated in (None, "friendly")
    return Result(tuple(placings), unrated, sets_records, stopped=not by_scores, agreed=agreed)


def corrected(result: Result, places: Mapping[Seat, int]) -> Result:
    """The result with its seats in the order of these places.

    A first place is a win for a finisher, but not a tie at a stopped table. Somebody who did not
    finish wins only if they are moved up to be first alone, and a recused moderator never does.
    """
    seated = result.by_seat
    new = dict(zip(seated, ranked([-places[seat] for seat in seated]), strict=True))
    last = _last_place([replace(row, place=new[row.seat]) for row in result.standings])
    alone = [*new.values()].count(1) == 1
    placings = []
    for row in result.placings:
        place, played = last if row.seat is None else new[row.seat], row.corrected_from or row.place
        was = None if place == played else played
        if row.status == "finished":
            won = place == 1 and (alone or not result.stopped)
        else:
            won = place == 1 and alone and was is not None and row.status != "recused"
        placings.append(replace(row, place=place, won=won, corrected_from=was))
    return replace(result, placings=tuple(sorted(placings, key=lambda row: row.place)))


def people_ahead(loaded: LoadedTable, seat: Seat | None) -> int:
    """How many people are placed above a seat as the game stands. With no seat, all of them."""
    players = _players(loaded)
    return _ahead(players, standings(loaded.rules, loaded.view()), seat)


def _players(loaded: LoadedTable) -> list[FormerPlayer]:
    """Whom each seat's place belongs to. A computer that minds a seat plays for whoever left it."""
    table = loaded.table
    return [
        (former_players.last_person(table, seat) if _is_vacated(loaded, seat) else None)
        or _present(table, seat)
        for seat in range(len(table.members))
    ]


def _present(table: Table, seat: Seat) -> FormerPlayer:
    player = former_players.leaving(table, seat)
    is_erased = not (player.user_id or table.members[seat].computer)
    return replace(player, user_hash="") if is_erased else player


def _is_vacated(loaded: LoadedTable, seat: Seat) -> bool:
    member = loaded.table.members[seat]
    is_empty = not (member.user_id or member.computer)
    return member.open or (is_empty and seat not in loaded.in_play())


def _replaced_people(table: Table, players: Sequence[FormerPlayer]) -> list[FormerPlayer]:
    """Those who lost a seat to another person, each once."""
    seated = {player.user_hash for player in players if player.user_hash}
    people = {
        gone.user_hash or index: gone
        for index, gone in enumerate(table.former)
        if gone.user_hash is not None and gone.user_hash not in seated and gone not in players
    }
    return list(people.values())


def _replaced(table: Table, gone: FormerPlayer, placed: Sequence[Standing]) -> Standing:
    if gone.user_hash in table.recusals.moderators:
        return Standing(gone.seat, len(placed) + 1, "recused")
    return Standing(gone.seat, _last_place(placed), "replaced")


def _last_place(placed: Sequence[Standing]) -> int:
    """The place of whoever was replaced: level with a seat that is last for having left."""
    last = max(placed, key=lambda row: row.place)
    return last.place if last.finish in ("left", "absent") else len(placed) + 1


def _unplaced(loaded: LoadedTable, moves: Sequence[Entry]) -> dict[Seat, Finish]:
    """The seats whose scores do not count, and why."""
    moved_for = {move.seat: move.number for move in moves if move.made_by in _NOT_THE_PLAYER}
    resigned = {move.seat for move in moves if loaded.is_resignation(move)}

    def is_absent(seat: Seat, member: Member) -> bool:
        stood_in = member.computer and moved_for.get(seat, 0) > member.stood_in_at
        return bool(member.user_id and (stood_in or member.misses >= seats.MISSES_BEFORE_STAND_IN))

    unplaced: dict[Seat, Finish] = {}
    for seat, member in enumerate(loaded.table.members):
        if member.open or (seat in resigned and seat not in loaded.in_play()):
            unplaced[seat] = "left"
        elif seat in loaded.in_play() and is_absent(seat, member):
            unplaced[seat] = "absent"
    return unplaced


def _all_level(placed: Sequence[Standing]) -> list[Standing]:
    """Those who are still playing tie, and so only a lone survivor wins."""
    alone = sum(row.finish == "finished" for row in placed) == 1
    return [replace(row, place=1, won=alone) if row.finish == "finished" else row for row in placed]


def _why_unrated(loaded: LoadedTable, moves: Sequence[Entry], *, by_scores: bool) -> Unrated | None:
    if not _has_gone_round(loaded, moves):
        return "short"
    if not loaded.rated:
        return "friendly"
    return None if by_scores else "stopped"


def _has_gone_round(loaded: LoadedTable, moves: Sequence[Entry]) -> bool:
    """Whether play went once round the table while people were still playing.

    A resignation can pass the turn on, but is not play. Nor is a round in which nothing can happen.
    """
    rules, played = loaded.rules, 0.0
    own = (index for index, move in enumerate(moves, 1) if move.made_by in ("person", "orders"))
    moves = moves[: max(own, default=0)]
    views = (rules.view(state, None) for state in replay.states(loaded, moves))
    try:
        for move, (before, after) in zip(moves, pairwise(views), strict=True):
            if rules.is_under_way(after) and not loaded.is_resignation(move):
                played += rules.rounds(after) - rules.rounds(before)
            if played >= ONE_ROUND:
                return True
    except (Refused, ValidationError):
        log.warning("Table %d: its log does not replay", loaded.table.id)
        return rules.rounds(loaded.view()) >= 1
    return False


def _counts(table: Table, player: FormerPlayer, finish: Finish, unrated: Unrated | None) -> bool:
    """A recused moderator cannot escape a loss by stopping, nor hand one to a rival."""
    if finish == "recused":
        return unrated in (None, "stopped") and player.user_hash not in table.recusals.newcomers
    is_spared = finish not in ("finished", "out") and player.user_hash in table.recusals.against
    return unrated is None and player.user_hash is not None and not is_spared


def _behind(
    table: Table,
    players: Sequence[FormerPlayer],
    moderator: FormerPlayer,
    by_merit: Sequence[Standing],
) -> int:
    """The people ahead of a moderator when they acted, or at the end if those are more."""
    seat = moderator.seat if moderator is players[moderator.seat] else None
    at_the_time = table.recusals.moderators[moderator.user_hash or ""]
    return max(at_the_time, _ahead(players, by_merit, seat))


def _ahead(players: Sequence[FormerPlayer], placed: Sequence[Standing], seat: Seat | None) -> int:
    own = next((row.place for row in placed if row.seat == seat), len(placed) + 1)
    return sum(row.place < own and players[row.seat].user_hash is not None for row in placed)
