"""What the benchmark's cases are written with: scripts, in which people use a table."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from bot.bench.commands.handlers import SUGGESTING
from bot.bench.commands.session import Case, Session
from bot.bench.fake_discord import Channel, Click, Message, OptionValue, User
from bot.bench.fake_discord.records import Json, nested
from bot.bench.seeding import ComputerGame, SeededTable, opened
from bot.hosting.failure import Failure
from bot.messages.custom_ids import ControlRef, write_custom_id
from bot.store import Table

SUGGESTED = "…"  # as an option's value, the first that autocomplete offers

_BUTTON = 2
_LAST_MOVES = 20


class Start(NamedTuple):
    """Where a script's table stands when it begins."""

    played: ComputerGame
    moves: int


def latest(games: Iterable[ComputerGame], wanted: Callable[[Any, Any], object]) -> Start:
    """In the first game that has any, the latest point with the mover's view and action as wanted.

    The last moves are left out, so that a script does not end the game by accident.
    """
    for played in games:
        for moves in reversed(range(len(played) - _LAST_MOVES)):
            move = played.match.moves[moves]
            if wanted(played.rules.view(played.states[moves], move.seat), move.action):
                return Start(played, moves)
    raise Failure("no position suits one of the scripts")


@dataclass(frozen=True, slots=True)
class Server:
    """What scripts know of the server's past."""

    id: int
    regulars: tuple[User, User]  # who were both in a tenth of its games
    entrants: tuple[User, ...]  # of both its seasons, and the players of its past games
    finished_season: str
    coming_season: str  # which has one place left
    empty_channel: Channel
    first_winner: User  # at the first table of the finished season


class Place:
    """A script's channel, with its table if it began with one."""

    def __init__(self, session: Session, server: Server, script: str, channel: Channel) -> None:
        self.session, self.server, self.script, self.channel = session, server, script, channel
        self.players: list[Person] = []
        self.mover_seat = 0
        self.view: Any = None  # the mover's, as the script began
        self.action: Any = None  # that the computer took from there
        self.moderator = self.newcomer(moderator=True)

    def seat(self, table: SeededTable, start: Start) -> None:
        played, moves = start
        self.players = [Person(self, user) for user in table.users]
        if moves < len(played):
            self.mover_seat, self.action, _ = played.match.moves[moves]
        self.view = played.rules.view(played.states[moves], self.mover_seat)

    @property
    def mover(self) -> "Person":
        return self.players[self.mover_seat]

    @property
    def others(self) -> list["Person"]:
        return [player for player in self.players if player is not self.mover]

    def newcomer(self, *, moderator: bool = False) -> "Person":
        discord = self.session.discord
        user = discord.new_user(f"Guest {len(discord.lookups.members)}", moderator=moderator)
        discord.lookups.members[user.id] = user
        return Person(self, user)

    def awaited(self) -> "Person":
        """The player whom the channel's last message mentions."""
        *_, last = self.channel.messages.values()
        return next(player for player in self.players if f"<@{player.user.id}>" in last.content)

    async def take_back(self) -> None:
        """Rewind the last move, so that it can be made in another way."""
        await self.moderator.type("mod rewind")
        await self.moderator.press("mod.rewind")

    async def edit_table(self, edit: Callable[[Table], Table]) -> None:
        """Store what only the passing of days would bring about."""
        async with opened(self.session.database) as db:
            table = await db.tables.latest_in(self.channel.id)
            assert table
            await db.tables.save(edit(table))


class Person:
    """A user, each of whose interactions is measured, and fails if the bot refuses it."""

    def __init__(self, place: Place, user: User) -> None:
        self.user = user
        self._place = place
        self._discord = place.session.discord
        self._answers: list[Message] = []  # the private ones, oldest first

    async def type(self, name: str, /, **options: OptionValue) -> None:
        """Send a slash command, after the autocomplete of each option that has any."""
        channel, path = self._place.channel, name.split()
        for option in SUGGESTING[name]:
            typed = {key: value for key, value in options.items() if value != SUGGESTED}
            asked = self._discord.autocomplete(
                self.user, channel, option, *path, **{option: "", **typed}
            )
            suggestions = (await self._measure(f"/{name} {option}…", asked)).suggestions
            if options.get(option) == SUGGESTED:
                if not suggestions:
                    raise Failure(f"/{name} suggested no {option} in {self._place.script}")
                options[option] = suggestions[0]["value"]
        sent = self._discord.command(self.user, channel, *path, **options)
        await self._measure(f"/{name}", sent, " ".join(f"{option}:" for option in options))

    async def press(self, *routes: str, label: str = "", **answers: str) -> None:
        """Use the newest control of each route in turn, and send any form that it opens.

        A `label` picks among buttons or a select's options, of which the first is the default.
        """
        for route in routes:
            if (found := next(self._controls(route, label), None)) is None:
                shown = [one["custom_id"] for seen in self._messages()[:2] for one in seen.controls]
                raise Failure(f"no {route} {label} in {self._place.script}, but {shown}")
            await self._use(route, *found, answers)

    async def use_on_own_message(self, name: str, words: str) -> None:
        """Use a message's Apps menu, and send the form that it opens."""
        used = self._discord.message_command(self.user, self._place.channel, name, words)
        await self._send_form(await self._measure(name, used), {})

    def sees(self, route: str) -> bool:
        """Whether a route has a control in the latest private answer or in the channel."""
        current = [*self._answers[-1:], *self._place.channel.messages.values()]
        return any(message in current for message, _, _ in self._controls(route, ""))

    async def press_unshown(self, route: str, *arguments: int) -> None:
        """Press a button that the bot would show only after days, or in a far longer list."""
        async with opened(self._place.session.database) as db:
            table = await db.tables.latest_in(self._place.channel.id)
            if table is None:
                table = await db.tables.get((await db.practice.of(self.user.id))[0].id)
        assert table
        custom_id = write_custom_id(route, ControlRef(table.id, table.epoch), arguments)
        await self._use(
            route, self._messages()[0], {"type": _BUTTON, "custom_id": custom_id}, [], {}
        )

    async def _use(
        self, route: str, message: Message, control: Json, values: list[str], typed: dict[str, str]
    ) -> None:
        click = await self._measure(route, self._discord.press(self.user, message, control, values))
        await self._send_form(click, typed)

    async def _send_form(self, click: Click, typed: dict[str, str]) -> None:
        if form := click.form:
            fields = (field for field in nested(form["components"]) if "custom_id" in field)
            answers = {field["custom_id"]: _answer(field, typed) for field in fields}
            await self._measure(_route_of(form), self._discord.submit(click, form, answers))

    async def _measure(self, handler: str, sent: Awaitable[Click], options: str = "") -> Click:
        click = await self._place.session.measure(Case(self._place.script, handler, options), sent)
        self._answers += click.replies[-1:]
        return click

    def _messages(self) -> list[Message]:
        """The latest private answer, then the channel's messages, then the earlier answers."""
        public = reversed(self._place.channel.messages.values())
        return [*self._answers[-1:], *public, *self._answers[-2::-1]]

    def _controls(self, route: str, label: str) -> Iterator[tuple[Message, Json, list[str]]]:
        for message in self._messages():
            for control in message.controls:
                if _route_of(control) != route or control.get("disabled"):
                    continue
                if control["type"] == _BUTTON:
                    if label in control["label"]:
                        yield message, control, []
                elif "options" in control:
                    options = (one for one in control["options"] if label in one["label"])
                    yield from ((message, control, [option["value"]]) for option in options)
                else:  # it picks people
                    yield message, control, [str(self._place.moderator.user.id)]


def _route_of(control: Json) -> str:
    return str(control["custom_id"]).partition(":")[0]


def _answer(field: Json, typed: dict[str, str]) -> str | list[str]:
    """A form's field as it was typed, or else as it was offered, or else with its first choice."""
    name, is_required = field["custom_id"], field.get("required", True)
    if "options" not in field:
        return typed.get(name) or field.get("value") or ("Something new" if is_required else "")
    ticked = [option["value"] for option in field["options"] if option.get("default")]
    return (
        [typed[name]] if name in typed else ticked or [field["options"][0]["value"]][:is_required]
    )


Steps: TypeAlias = Callable[[Place], Awaitable[None]]


class Script(NamedTuple):
    steps: Steps
    start: Callable[[], Start] | None  # with none, its channel has no table
    is_extra: bool = False  # a slow case of what other scripts cover, which the tests leave out


class Scripts(list[Script]):
    """The scripts of a module."""

    def add(
        self, start: Callable[[], Start] | None = None, *, is_extra: bool = False
    ) -> Callable[[Steps], Steps]:
        def register(steps: Steps) -> Steps:
            self.append(Script(steps, start and cache(start), is_extra))
            return steps

        return register
