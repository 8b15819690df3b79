"""Controls for seats that are absent, minded by the computer or open, and for a table at rest."""

from bot.commands.lobby import check_invited, sit_down, welcome
from bot.store import Member
from bot.tables import seats
from bot.tables.service import PAUSED, STALE, seat_of
from bot.tables.shelf import Session
from bot.tables.sitting import changing, find_table, watch
from bot.ui.anchor import Anchor
from bot.ui.controls import Button, Prompt, Reply
from bot.ui.routes import Routes
from bot.ui.visit import First, Visit
from engine.core import Refused, Seat
from engine.core.words import count

routes = Routes()


def seat_prompt(session: Session, seat: Seat) -> Prompt:
    member, name = session.table.members[seat], session.stage().name(seat)
    anchor = Anchor(session.table.id, session.table.epoch)
    back = Button("I'm back", come_back.at(anchor, seat))
    if member.open:
        text = f"🪑 The computer is minding seat {seat + 1}. A newcomer may take it over."
        return Prompt(text, ((Button("Take this seat", take_over.at(anchor, seat), "success"),),))
    if member.computer:
        return Prompt(f"🤖 The computer is standing in for {name}.", ((back,),))
    question, label = "Shall the others play on without them?", "Play on without them"
    if session.game.stand_in:
        question, label = "Shall the computer stand in for now?", "Let the computer stand in"
    row = (Button(label, stand_in.at(anchor, seat), "primary"), back)
    return Prompt(
        f"{name} has missed {count(member.misses, 'deadline')} in a row. {question}", (row,)
    )


@routes.add("seat.stand-in")
async def stand_in(visit: Visit, seat: int) -> None:
    async with changing(visit) as change:
        if not visit.is_moderator:
            seat_of(change.table, visit.user_id)
        absent = (
            n
            for n, one in enumerate(change.table.members)
            if one.misses >= seats.MISSES_BEFORE_STAND_IN
        )
        if seat not in absent or seats.is_last_person(change.session, seat):
            raise Refused(STALE)
        await seats.stand_in(change, seat, visit.named)
        change.attend(visit.user_id)


@routes.add("seat.back", First.PRIVATE)
async def come_back(visit: Visit, seat: int) -> Reply:
    async with changing(visit) as change:
        if change.table.seat_of(visit.user_id) != seat:
            raise Refused("That button is for the player whose seat it is.")
        if seat not in change.session.in_play():
            raise Refused("You have left this game, and that is for good.")
        await seats.come_back(change, seat)
        change.attend(visit.user_id)
    return Reply("Welcome back. `/game status` shows what you missed.")


@routes.add("seat.take", First.PRIVATE)
async def take_over(visit: Visit, seat: int) -> Reply:
    async with changing(visit) as change:
        if seat not in (n for n, member in enumerate(change.table.members) if member.open):
            raise Refused("That seat is no longer open.")
        check_invited(change, visit.user_id)
        if visit.is_moderator:
            seats.check_no_secrets(change.session, seat)
        await seats.take_over(change, seat, visit.named)
        change.attend(visit.user_id)
    return welcome(change.session)


@routes.add("seat.join", First.PRIVATE)
async def join_late(visit: Visit) -> Reply:
    """Joining after the start: back to one's own seat, into an open one, or into a new one."""
    table = await find_table(visit)
    if (own := table.seat_of(visit.user_id)) is not None:
        return await come_back(visit, own)
    for seat in (await watch(visit)).session.in_play():
        if table.members[seat].open:
            return await take_over(visit, seat)
    async with changing(visit, table) as change:
        if not change.session.game.open_door:
            raise Refused("That game has started, and has no open seat.")
        if change.table.seat_of(visit.user_id) is not None or seats.seats_left(
            table, visit.user_id
        ):
            raise Refused("You have had a seat in this game already.")
        check_invited(change, visit.user_id)
        sit_down(change, Member(visit.user_id, visit.name, last_move=table.moves))
        await change.note("👋 {0} joins the game.", visit.named)
    return welcome(change.session)


@routes.add("game.carry-on")
async def carry_on(visit: Visit) -> None:
    async with changing(visit) as change:
        table = change.table
        if not visit.is_moderator:
            seat_of(table, visit.user_id)
        if table.halt == "paused":
            raise Refused(PAUSED)
        if not table.halt and not table.held:
            raise Refused("The game is already under way. `/game status` shows how it stands.")
        change.attend(visit.user_id)
        if table.halt:
            await change.note("☀️ {0} woke the game.", visit.named)
            change.start_afresh()
