"""The lobby: its public message, and joining, leaving and starting."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.commands import presets
from bot.store import Member, Status
from bot.tables import house, permissions
from bot.tables.change import Change
from bot.tables.schedule import DAY, HOUR, MINUTE, TIMINGS
from bot.tables.seats import computer_name
from bot.tables.shelf import Session
from bot.tables.sitting import changing
from bot.ui.anchor import Anchor
from bot.ui.controls import Button, Prompt, Reply
from bot.ui.routes import Routes
from bot.ui.text import mentions, plain
from bot.ui.visit import First, Visit
from engine.core import Refused
from engine.core.words import count, listed

routes = Routes()


def lobby_prompt(session: Session, options: Button) -> Prompt:
    table, game = session.table, session.game
    anchor, seats = Anchor(table.id, table.epoch), session.rules.table_sizes()
    lines = [f"**Players** ({seats[0]}{f' to {seats[-1]}' if seats[1:] else ''})"]
    lines += [f"{n}. {plain(name)}" for n, name in enumerate(table.names, 1)] or ["Nobody yet."]
    if game.first_seat and table.members:
        lines[1] += f" ({game.first_seat})"
    lines.append("")
    chosen = {**table.options, **table.house}
    for setting in (*game.settings, *house.SETTINGS):
        value = chosen[setting.key]
        meaning = "" if setting.several else setting.values[value]
        lines.append(
            f"**{setting.label}:** {value.replace(',', ', ') or 'none'}. {meaning}".strip()
        )
    if house.EDITION in chosen:
        lines.append(f"**Edition:** {plain(chosen[house.EDITION])}")
    if table.invite_only:
        lines.append(f"**Invited:** {listed(mentions(table.invited) or ['nobody yet'])}")
    host = f"<@{table.host_id}>" if table.host_id else "A moderator"
    lines += ["", *_likely_length(session)]
    lines.append(f"Press **Join** to play. {host} presses **Start** when everyone is in.")
    first = (
        Button("Join", join.at(anchor), "success"),
        Button("Leave", leave.at(anchor)),
        options,
        Button("Start", start.at(anchor), "primary"),
    )
    computer = Button("Add a computer", add_computer.at(anchor), emoji="🤖")
    second = (*([computer] if game.stand_in else []), *presets.buttons(game, anchor))
    return Prompt("\n".join(lines), (first, second))


def _likely_length(session: Session) -> list[str]:
    table, game = session.table, session.game
    players = max(len(table.members), session.rules.table_sizes()[0])
    computers = sum(bool(member.computer) for member in table.members)
    waits = game.usual_waits(session.rules, players) * (players - computers) / players
    # One person against computers never waits for anybody.
    timing = TIMINGS["live" if players - computers < 2 else table.house[house.TIMING.key]]
    line = f"⏱️ Likely to take about {_span(waits * timing.usual_wait)}"
    if quickest := min(game.presets.values(), key=lambda one: one.share_of_waits, default=None):
        shorter = _span(waits * timing.usual_wait * quickest.share_of_waits)
        line += f", or {shorter} if everyone picks **{quickest.label}**"
    return [f"{line}."] if waits else []


def _span(seconds: float) -> str:
    for unit, length in (("week", 7 * DAY), ("day", DAY), ("hour", HOUR)):
        if seconds >= 1.5 * length:
            return count(round(seconds / length), unit)
    return f"{max(5, 5 * round(seconds / MINUTE / 5))} minutes"


@asynccontextmanager
async def in_lobby(visit: Visit, *, as_host: bool = False) -> AsyncIterator[Change]:
    async with changing(visit) as change:
        table = change.table
        if table.status is not Status.LOBBY:
            raise Refused("That game has started. A player can leave it with `/game resign`.")
        if as_host and visit.user_id != table.host_id and not visit.is_moderator:
            host = f"<@{table.host_id}>" if table.host_id else "the person"
            raise Refused(f"That is for {host} who opened the lobby, or a moderator.")
        change.attend(visit.user_id)
        yield change


def check_invited(change: Change, user_id: int) -> None:
    table = change.table
    if table.invite_only and user_id not in (table.host_id, *table.invited):
        raise Refused("This game is by invitation. Ask whoever opened it, or a moderator.")


def sit_down(change: Change, member: Member) -> None:
    members = change.table.members
    if len(members) >= change.session.game.rules.seats[-1]:
        raise Refused(f"All {len(members)} seats are taken.")
    change.update(members=(*members, member))


def unseat(change: Change, seat: int) -> None:
    members = change.table.members
    change.update(members=members[:seat] + members[seat + 1 :])


def welcome(session: Session) -> Reply:
    game, anchor = session.game, Anchor(session.table.id, session.table.epoch)
    text = f"**You're in!**\n{game.goal}\n\nI will call you when it is your move. "
    text += presets.pitch(game)
    return Reply(text, [presets.buttons(game, anchor)])


@routes.add("lobby.join", First.PRIVATE)
async def join(visit: Visit) -> Reply:
    async with in_lobby(visit) as change:
        if change.table.seat_of(visit.user_id) is not None:
            raise Refused("You are already in. I will call you when it is your move.")
        check_invited(change, visit.user_id)
        sit_down(change, Member(visit.user_id, visit.name))
    return welcome(change.session)


@routes.add("lobby.leave", First.PRIVATE)
async def leave(visit: Visit) -> Reply:
    async with in_lobby(visit) as change:
        if (seat := change.table.seat_of(visit.user_id)) is None:
            raise Refused("You have not joined this game.")
        unseat(change, seat)
    return Reply("You have left the lobby.")


@routes.add("lobby.computer")
async def add_computer(visit: Visit) -> None:
    async with in_lobby(visit, as_host=True) as change:
        if change.session.game.stand_in is None:
            raise Refused(f"{change.session.game.title} has no computer players.")
        name = computer_name(change.table)
        # Computers move in long runs, which would flood the channel a message at a time.
        if not any(member.computer for member in change.table.members):
            change.update(house={**change.table.house, house.AUTOMATIC.key: "gathered"})
        sit_down(change, Member(None, name, computer=change.session.game.stand_in))


@routes.add("lobby.start")
async def start(visit: Visit) -> None:
    async with in_lobby(visit, as_host=True) as change:
        members, fewest = change.table.members, change.session.game.rules.seats[0]
        if len(members) < fewest:
            raise Refused(f"It takes {fewest} players at least, and has {len(members)} so far.")
        if not any(member.person for member in members):
            raise Refused("At least one person must join. The computers would finish in a blink.")
        if problem := permissions.problem(visit.interaction):
            raise Refused(problem)
        await change.start(visit.interaction.id)
        change.attend(visit.user_id)
