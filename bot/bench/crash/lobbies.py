"""Lobbies, from `/game new` to Start."""

from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from bot.bench.crash.activity import Activity, Evidence, Life, Step, is_unanswered, messages_in
from bot.bench.crash.channels import buttons, count_in, private_replies, uses, was_told
from bot.bench.crash.findings import Findings
from bot.bench.crash.records import Record
from bot.bench.crash.stories import LOBBY_OPENED
from bot.bench.fake_discord import Channel, Click, FakeDiscord, User
from bot.messages.controls import Prompt
from bot.registry import GAMES
from bot.store import Status
from bot.store.database import Transaction
from bot.store.posts import LOBBY
from bot.tables import table_options
from bot.tables.buttons import TableButton
from bot.tables.prompts.lobby import lobby_prompt
from engine.core.phrases import ENGLISH

_OPENED, _JOINED, _LEFT = "The lobby is open", "You're in!", "You have left"
_OPTIONS = ((table_options.TIMING, "relaxed"), (table_options.AUTOMATIC, "gathered"))
_DOUBLE_TAPS = 0.2  # the share of presses


@dataclass
class _Lobby:
    channel: Channel
    creator: User
    to_do: deque[Callable[[], Awaitable[Click]]] = field(default_factory=deque)


class Lobbies(Activity):
    name = "lobby"

    def __init__(self, discord: FakeDiscord, database: Path, random: Random) -> None:
        super().__init__(discord, database, random)
        self._lobbies: list[_Lobby] = []
        self._games = cycle(GAMES.values())

    async def prepare(self, last: Life) -> None:
        while sum(bool(lobby.to_do) for lobby in self._lobbies) < 2:
            self._lobbies.append(self._plan_lobby())

    async def steps(self) -> AsyncGenerator[Step, None]:
        for lobby in self._lobbies:
            while lobby.to_do:
                yield Step(messages_in([lobby.channel]), partial(self._do_next, lobby))

    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        """Nobody moves at these tables, so anything unsent is from the lobby or the start."""
        for lobby in self._lobbies:
            table = await db.tables.latest_in(lobby.channel.id)
            if table and await db.posts.next_due(table.id):
                return True
        return is_unanswered(life, "game new", "game options", TableButton.JOIN, TableButton.LEAVE)

    async def check(self, findings: Findings, evidence: Evidence) -> None:
        for lobby in self._lobbies:
            if record := evidence.records.get(lobby.channel.id):
                findings.checked["lobbies"] += 1
                _check_message(findings, record)
                _check_seats(findings, record, lobby.creator)
                _check_options(findings, record)
                _check_start(findings, record)
            else:
                clicks = self._clicks_in(lobby.channel)
                confirmed = any(was_told(click, _OPENED) for click in clicks)
                findings.lost += confirmed or bool(lobby.channel.messages)

    def _plan_lobby(self) -> _Lobby:
        game = next(self._games)
        lobby = _Lobby(self._new_channel(), self._discord.new_user("Creator", moderator=True))
        command = partial(self._discord.command, lobby.creator, lobby.channel, "game")
        press = partial(self._press, lobby.channel)
        leaver = self._discord.new_user("Leaver")
        players = [self._discord.new_user(f"Guest {n}") for n in range(game.rules.seats[0])]
        joins = [partial(press, user, TableButton.JOIN) for user in players]
        options = [partial(command, "options", choose=f"{s.key} {v}") for s, v in _OPTIONS]
        lobby.to_do += [
            partial(command, "new", game=game.id),
            partial(press, leaver, TableButton.JOIN),
            *options,
            partial(press, leaver, TableButton.LEAVE),
            *joins,
            partial(press, lobby.creator, TableButton.START),
        ]
        return lobby

    async def _do_next(self, lobby: _Lobby) -> None:
        """Whoever gets no answer tries again, as they would after a kill."""
        if _has_started(lobby.channel):
            lobby.to_do.clear()
        elif await self._answered(await lobby.to_do[0]()):
            lobby.to_do.popleft()

    async def _press(self, channel: Channel, user: User, route: TableButton) -> Click:
        await self._discord.until(lambda: buttons(channel, route))
        message, button = buttons(channel, route)[0]
        click = await self._discord.press(user, message, button)
        if self._random.random() < _DOUBLE_TAPS:
            (await self._discord.press(user, message, button)).doubles = click.id
        return click


def _has_started(channel: Channel) -> bool:
    """A start is confirmed by taking the lobby's buttons away."""
    return any(LOBBY_OPENED in one.text and not one.components for one in channel.messages.values())


def _check_message(findings: Findings, record: Record) -> None:
    """Check that a lobby has one message, which lists the stored players and options."""
    messages = count_in(record.channel, LOBBY_OPENED)
    findings.doubled_messages += max(0, messages - 1)
    current = True
    if record.loaded.table.status is Status.LOBBY:
        post = record.prompts.get(LOBBY)
        shown = Prompt.read(post.prompt or "").text if post else ""
        current = shown == lobby_prompt(record.loaded).text
    findings.channels_behind += not (messages and current)


def _check_seats(findings: Findings, record: Record, creator: User) -> None:
    """Nobody here joins again after leaving."""
    joins, leaves = uses(record.clicks, TableButton.JOIN), uses(record.clicks, TableButton.LEAVE)
    may_be_in = {click.user.id for click in joins}
    is_in = {click.user.id for click in joins if was_told(click, _JOINED)}
    has_left = {click.user.id for click in leaves if was_told(click, _LEFT)}
    findings.checked.update(joins=len(is_in), leaves=len(has_left))
    is_in -= {click.user.id for click in leaves}
    if record.loaded.game.gm:
        is_in.add(creator.id)
    seated = record.loaded.table.people
    findings.lost += len(is_in - {*seated}) + len(has_left & {*seated})
    findings.duplicated += len(seated) - len({*seated} & (may_be_in | is_in))


def _check_options(findings: Findings, record: Record) -> None:
    """The panel confirms an option by showing it."""
    panels = "\n".join(reply for click in record.clicks for reply in private_replies(click))
    for setting, value in _OPTIONS:
        if f"{ENGLISH(setting.label)}: **{ENGLISH(setting.name_of(value))}**" in panels:
            findings.checked["options"] += 1
            findings.lost += record.loaded.table.table_options[setting.key] != value


def _check_start(findings: Findings, record: Record) -> None:
    started = _has_started(record.channel)
    set_ups = sum(entry.events is not None and entry.action is None for entry in record.entries)
    findings.checked["starts"] += started
    findings.expect(set_ups, least=started, most=bool(uses(record.clicks, TableButton.START)))
