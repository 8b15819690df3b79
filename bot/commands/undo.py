"""Taking a move back: freely if it showed nothing and nobody has acted since, or else by vote."""

from dataclasses import replace

from bot.store import Entry, Named, Status, Vote
from bot.tables import history
from bot.tables.change import Change
from bot.tables.service import PAUSED, STALE, seat_of
from bot.tables.shelf import Session
from bot.tables.sitting import changing
from bot.ui.controls import Button, Prompt, Reply
from bot.ui.routes import Routes
from bot.ui.visit import Visit
from engine.core import Refused, Seat
from engine.core.words import count

routes = Routes()


def voters(session: Session, vote: Vote) -> list[Seat]:
    """One for whom the computer is standing in keeps their say."""
    owned = (seat for seat in session.in_play() if session.table.members[seat].user_id)
    return [seat for seat in owned if seat != vote.seat and seat not in vote.agreed]


def vote_prompt(session: Session, vote: Vote) -> Prompt:
    stage = session.stage()
    row = (
        Button("Allow the undo", answer.at(stage.anchor(), vote.asked_at, True), "success"),
        Button("Refuse", answer.at(stage.anchor(), vote.asked_at, False), "danger"),
    )
    text = (
        f"↩️ {stage.name(vote.seat)} asks to take back {vote.what}\n"
        f"Waiting for {stage.call(*voters(session, vote))}.\n"
        "-# Everyone must agree, or one moderator who is not playing. Any move ends this."
    )
    return Prompt(text, (row,))


def summary(session: Session, moves: list[Entry]) -> str:
    """These moves in brief, from what the table saw of them."""
    first = history.told(session, moves[0])
    later = sum(bool(history.events_of(session, move)) for move in moves[1:])
    rest = f", and {count(later, 'move')} after it" if later else ""
    return f"this move{rest}:\n> {first[0].lstrip('#> ')}" if first else f"a secret move{rest}."


async def ask(visit: Visit) -> Reply | None:
    async with changing(visit) as change:
        table, session = change.table, change.session
        seat = seat_of(table, visit.user_id)
        if table.halt == "paused":
            raise Refused(PAUSED)
        moves = history.standing(await change.entries())
        own = [
            at
            for at, move in enumerate(moves)
            if move.seat == seat and move.agent not in ("computer", "table")
        ]
        if table.status is not Status.PLAYING or not own:
            raise Refused("You have made no move to take back.")
        if table.vote:
            raise Refused("The table is already voting on an undo.")
        undone = moves[own[-1] :]
        vote = Vote(seat, undone[0].number - 1, table.moves, summary(session, undone))
        free = len(undone) == 1 and not session.rules.reveals(history.events_of(session, undone[0]))
        member = table.members[seat]
        change.attend(visit.user_id)
        # An undo restarts the clock, so the same choice is not taken back freely twice.
        if (free and member.undid != own[-1]) or not voters(session, vote):
            change.amend(seat, undid=own[-1])
            await _undo(change, vote)
            return None
        if member.asked == undone[0].number:
            raise Refused("You have already asked the table about that move.")
        change.amend(seat, asked=undone[0].number)
        change.update(vote=vote, held=True)
    return Reply("That move cannot be taken back freely, so I have asked the table.")


@routes.add("undo.vote")
async def answer(visit: Visit, asked_at: int, agrees: int) -> None:
    async with changing(visit) as change:
        vote, seat = change.table.vote, change.table.seat_of(visit.user_id)
        if vote is None or vote.asked_at != asked_at:
            raise Refused(STALE)
        impartial = seat is None and visit.is_moderator
        withdraws = seat == vote.seat and not agrees
        if not (impartial or withdraws or seat in voters(change.session, vote)):
            raise Refused("The vote is not waiting for you.")
        change.update(vote=None)
        if not agrees:
            await change.note("{0} said no to the undo, so play goes on.", visit.named)
            change.attend(visit.user_id)
        elif seat is None:
            await _undo(change, vote, visit.named)
        elif voters(change.session, vote) == [seat]:
            await _undo(change, vote)
        else:
            change.update(vote=replace(vote, agreed=(*vote.agreed, seat)))


async def _undo(change: Change, vote: Vote, moderator: Named | None = None) -> None:
    named = [change.named(vote.seat), *([moderator] if moderator else [])]
    allowed = ", allowed by {1}" if moderator else ""
    await change.take_back(vote.back_to, f"↩️ {{0}} undid a move{allowed}.", *named)
    change.beats[-1].lines.append(f"That takes back {vote.what}")
