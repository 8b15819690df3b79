"""Finishing a game early, on its scores, because everybody who is still in it agrees.

Neither proposing nor answering counts as acting at the table, so no clock notices the vote.
"""

import asyncio
from dataclasses import replace

from bot.clock import DAY
from bot.store import Result, Status, Table, Vote
from bot.store.posts import FINISH
from bot.tables.access import check_not_paused, playing_seat
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.log.history import History
from bot.tables.posts import placeholders
from bot.tables.posts.announcements import Call
from bot.tables.results import placing, wording
from bot.tables.votes import answers
from bot.tables.votes.answers import Verdict
from engine.core import Refused, Seat
from engine.core.phrases import Template, phrase


async def draw_up(change: Change, history: History, user_id: int) -> Vote:
    """The vote that a player's proposal would open, with the result that it would give."""
    loaded, table = change.loaded, change.table
    seat = playing_seat(loaded, user_id)
    _check_table(loaded)
    entries, seen = await history.entries(table), await history.seen_count(table)
    result = await asyncio.to_thread(placing.result_of, _finished(loaded), entries, by_scores=True)
    standings = result and _proposed(table, result)
    vote = Vote(motion="finish", seat=seat, asked_at=seen, standings=standings)
    is_alone = not loaded.voters(vote)
    if not is_alone:
        _check_not_too_soon(change, seat)
    if result:
        _check_result(loaded, result, seat, is_alone=is_alone)
    return vote


def propose(change: Change, vote: Vote) -> None:
    """Put a proposal to the others. With nobody to ask, it is carried at once."""
    table, voters = change.table, change.loaded.voters(vote)
    if not voters:
        _finish(change, vote.seat, Template("🏁 {player} finished the game as it stands."))
        return
    change.table = replace(table, vote=vote)
    next_round = change.loaded.rules.rounds(change.loaded.view()) + placing.ONE_ROUND
    member = table.members[vote.seat]
    change.set_member(
        vote.seat, replace(member, may_propose_in=next_round, may_propose_at=change.now + DAY)
    )
    # Translators: this follows the player's name and a comma.
    question = phrase("do you agree to end the game here?")
    for user_id in filter(None, (table.members[seat].user_id for seat in voters)):
        change.announcements.call(Call(user_id, FINISH, phrase("a vote on finishing"), question))


def answer(change: Change, user_id: int, *, agrees: bool) -> None:
    vote, seat = change.table.vote, playing_seat(change.loaded, user_id)
    assert vote
    check_not_paused(change.table)
    verdict = answers.count(change, seat, agrees=agrees)
    if verdict is Verdict.CARRIED:
        change.made_by(user_id)
        _finish(
            change,
            vote.seat,
            Template("🏁 {player} proposed to finish the game, and everybody agreed."),
        )
    elif verdict is not Verdict.OPEN:
        change.settle_proposal(vote.seat)
        withdrawn = Template("{player} no longer proposes to finish, so play goes on.")
        note = withdrawn if verdict is Verdict.WITHDRAWN else Template("{player} wants to play on.")
        change.note(note, player=change.table.person_in(seat))


def standings_lines(loaded: LoadedTable, vote: Vote) -> list[str]:
    """The places that a proposal to finish would give."""
    if vote.standings is None:
        return []
    lines = wording.standings_lines(loaded.say, loaded.game, vote.standings)
    return [placeholders.filled(line, loaded.table, {}) for line in lines]


def _proposed(table: Table, result: Result) -> Result:
    """A result as a vote keeps it: with nobody's id or name, and not yet said to be agreed."""
    placings = (
        replace(row, user_id=None, name=placeholders.for_name(table, row.name))
        for row in result.placings
    )
    return replace(result, placings=tuple(placings), agreed=False)


def _check_table(loaded: LoadedTable) -> None:
    table = loaded.table
    if table.practice:
        raise Refused("Practice counts for nothing, so you can leave it as it is at any time.")
    check_not_paused(table)
    if table.vote:
        raise Refused("The table is already voting. `/game status` shows on what.")
    if table.thinking:
        raise Refused("Computers or standing orders are still moving. Try again in a moment.")


def _check_not_too_soon(change: Change, seat: Seat) -> None:
    """A player may ask once a round, or daily for as long as others' play overtakes it."""
    member = change.table.members[seat]
    if change.loaded.rules.rounds(change.loaded.view()) >= member.may_propose_in:
        return
    if member.may_propose_at is None:
        raise Refused(
            "Your last proposal to finish was refused or withdrawn. You can make another after a "
            "full round of play, and anybody else can make their own."
        )
    if change.now < member.may_propose_at:
        raise Refused(
            "You have proposed that lately. You can do so again <t:{time}:R>, "
            "and anybody else can make their own proposal.",
            time=member.may_propose_at,
        )


def _check_result(loaded: LoadedTable, result: Result, seat: Seat, *, is_alone: bool) -> None:
    """No points are to be had without playing, and no win that nobody has conceded."""
    if loaded.table.season_id and result.unrated == "short":
        raise Refused("A season's game cannot be finished before a full round has been played.")
    has_computer = any(row.status == "finished" and not row.is_person for row in result.placings)
    if is_alone and has_computer and result.unrated is None and result.by_seat[seat].won:
        raise Refused(
            "Computers never concede a rated game, so you must play this one out to win it."
        )


def _finish(change: Change, proposer: Seat, note: Template) -> None:
    change.note(note, player=change.table.person_in(proposer))
    change.loaded = _finished(change.loaded)


def _finished(loaded: LoadedTable) -> LoadedTable:
    """Nobody who agrees to finish is absent at the end, whatever they have missed."""
    in_play = loaded.in_play()
    members = (
        replace(member, computer=None, misses=0) if member.user_id and seat in in_play else member
        for seat, member in enumerate(loaded.table.members)
    )
    table = replace(loaded.table, status=Status.FINISHED, halt=None, held=False)
    return replace(loaded, table=replace(table, members=tuple(members)))
