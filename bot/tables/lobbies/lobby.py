"""Opening, filling and starting a table. None of this needs an interaction."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from types import MappingProxyType

from pydantic import JsonValue

from bot.clock import Clock, seconds
from bot.game import AnyGame
from bot.messages.text import bold, mentions, one_line, plain
from bot.store import Member, Status, Table
from bot.store.database import Store
from bot.store.editions import StoredEdition
from bot.tables import moves, saving, table_options
from bot.tables.change import Change
from bot.tables.loader import GameLoader
from bot.tables.lobbies import formats, lobby_calls
from bot.tables.lobbies.editions import EditionService
from bot.tables.log.log_size import EMPTY_LOG
from bot.tables.players.names import distinct_name, told_apart
from bot.tables.players.seats import computer_name, computer_names
from bot.tables.posts.announcements import RolePing
from bot.tables.service import CreateHook, TableService
from bot.tables.table_options import BUNDLED
from data.table_names import made_up_name
from engine.core import Refused, Seat, Unreadable
from engine.core.chance import fingerprint
from engine.core.phrases import Text, listed, phrase

LONGEST_NAME = 32  # so that a call names its decision too in its first 100 characters


class Lobbies:
    def __init__(
        self,
        store: Store,
        loader: GameLoader,
        tables: TableService,
        clock: Clock,
        seeds: Callable[[], str],
        editions: EditionService,
    ) -> None:
        self._store = store
        self._loader = loader
        self._tables = tables
        self._clock = clock
        self._seeds = seeds
        self._editions = editions

    async def check_room(self, guild_id: int) -> None:
        """`open` checks this too. Ask first if a thread is to be made for the game."""
        async with self._store.transaction() as db:
            await saving.check_server_has_room(db, guild_id)

    async def choose_name(self, guild_id: int, wanted: str | None = None) -> str:
        """A name that no live table on the server has: the one wanted, or a made-up one."""
        async with self._store.transaction() as db:
            taken = {table.name.casefold() for table in await db.tables.live_headings(guild_id)}
        if wanted is None:
            # By the time, so that a person's tables on several servers differ too.
            names = map(made_up_name, count(seconds(self._clock)))
            return next(name for name in names if name.casefold() not in taken)
        if not (name := one_line(wanted)):
            raise Refused("A table's name needs a letter or two. Leave it out for a made-up one.")
        if name.casefold() in taken:
            raise Refused(
                "A table here is already called {name}. Pick another name.", name=bold(name)
            )
        return name

    async def open(
        self,
        game: AnyGame,
        guild_id: int,
        channel_id: int,
        *,
        name: str | None = None,
        creator_id: int | None = None,
        members: Sequence[Member] = (),
        invite_only: bool = False,
        chosen: Mapping[str, str] = MappingProxyType({}),
        season_id: int | None = None,
        role_ping: RolePing | None = None,
        on_create: CreateHook | None = None,
    ) -> Table:
        """Post a lobby with the options that are `chosen`, and otherwise the rules' defaults."""
        chosen = dict(chosen)
        wanted = chosen.pop(table_options.EDITION, None)
        named, content = await self._editions.for_new_game(guild_id, game, wanted)
        if content is not None and named != BUNDLED:
            chosen[table_options.EDITION] = named
        edition, options = await asyncio.to_thread(_defaults, game, content)
        await self._save_edition(edition)
        table = Table(
            guild_id=guild_id,
            channel_id=channel_id,
            name=name or await self.choose_name(guild_id),
            game=game.id,
            rules_version=game.rules.version,
            edition=edition.digest,
            options=options,
            table_options=table_options.DEFAULTS,
            creator_id=creator_id,
            seed=self._seeds(),
            season_id=season_id,
            invite_only=invite_only,
            members=told_apart(members),
            log_size=EMPTY_LOG,
        )
        for key, value in chosen.items():
            table = _with_option(game, table, key, value)
        intro = _intro(game, table, game.manual.blurb)
        if content is None and named != BUNDLED:
            say = table_options.language_of(table)
            intro.append(
                say(
                    "⚠️ The edition {edition} is not on offer, so this is the usual one.",
                    edition=bold(named),
                )
            )
        return await self._tables.create(table, intro, role_ping=role_ping, on_create=on_create)

    async def open_rematch(
        self, old: Table, channel_id: int, *, asked_by: int, creator_id: int | None
    ) -> Table:
        """Post a lobby with an old game's options and computers, under the newest rules."""
        game = self._loader.games[old.game]
        invited = tuple(member.user_id for member in old.members if member.user_id)
        # Whoever began the last game in the first seat has it again, whoever calls for it.
        seated = (asked_by, old.members[0].user_id if game.gm else None)
        people = [
            Member(member.user_id, member.name)
            for member in old.members
            if member.user_id and member.user_id in seated
        ]
        computers = [
            Member(None, member.name, computer=member.computer)
            for member in old.members
            if member.computer and not member.open and not member.user_id
        ]
        try:
            name = await self.choose_name(old.guild_id, None if old.season_id else old.name)
        except Refused:
            name = await self.choose_name(old.guild_id)
        async with self._store.transaction() as db:
            language = table_options.language_on(await db.servers.get(old.guild_id))
        table = Table(
            guild_id=old.guild_id,
            channel_id=channel_id,
            name=name,
            game=old.game,
            rules_version=game.rules.version,
            edition=old.edition,
            options=old.options,
            table_options=language | lobby_calls.without_calls(old.table_options),
            creator_id=creator_id,
            seed=self._seeds(),
            invite_only=old.invite_only,
            invited=invited,
            members=told_apart([*people, *computers]),
            log_size=EMPTY_LOG,
        )
        for_them = phrase("A rematch for {players}!", players=listed(mentions(invited)))
        intro = _intro(game, table, for_them if invited else phrase("A rematch for anyone!"))
        guests = [user_id for user_id in invited if user_id != asked_by]
        return await self._tables.create(table, intro, guests)

    async def set_edition(self, change: Change, name: str, content: JsonValue) -> None:
        edition = StoredEdition.of(content)
        await self._save_edition(edition)
        change.table = replace(change.table, edition=edition.digest)
        await self.set_option(change, table_options.EDITION, name)

    async def set_option(self, change: Change, key: str, value: str) -> None:
        game, spoken = change.loaded.game, change.say
        change.table = _with_option(game, change.table, key, value)
        try:
            change.loaded = replace(change.loaded, rules=await self._loader.rules(change.table))
        except Unreadable as error:
            raise clashing_options(error) from None
        if change.say is not spoken:  # an edit would leave the lines above the prompt as they are
            _name_computers(change)
            change.announcements.tell(*_intro(game, change.table, game.manual.blurb))
            change.announcements.repost_prompts()

    async def _save_edition(self, edition: StoredEdition) -> None:
        async with self._store.transaction() as db:
            await db.editions.add(edition, seconds(self._clock))


def clashing_options(error: Unreadable) -> Refused:
    """The refusal of options that the rules cannot load. It quotes no words of a player's."""
    return Refused("Those options do not go together: {fault}.", fault=error.problem)


def add_member(change: Change, member: Member) -> None:
    members = change.table.members
    if len(members) >= change.loaded.rules.seats[-1]:
        raise Refused("All {seats} seats are taken.", seats=len(members))
    name = distinct_name(member.name, change.table.names)
    change.table = replace(change.table, members=(*members, replace(member, name=name)))


def _name_computers(change: Change) -> None:
    """Give a lobby's computers their names in its language."""
    names = iter(computer_names(change.say))
    members = (
        member if member.user_id else replace(member, name=next(names))
        for member in change.table.members
    )
    change.table = replace(change.table, members=told_apart(members))


def add_computer(change: Change) -> None:
    game, table = change.loaded.game, change.table
    if game.computers.stand_in is None:
        raise Refused("{game} has no computer players.", game=game.title)
    change.table = replace(change.table, table_options=table_options.with_gathering(table))
    add_member(change, Member(None, computer_name(table), computer=game.computers.stand_in))


def remove_member(change: Change, seat: Seat) -> None:
    members = change.table.members
    change.table = replace(change.table, members=members[:seat] + members[seat + 1 :])


def check_can_start(change: Change) -> None:
    members, fewest = change.table.members, change.loaded.rules.seats[0]
    if change.table.status is not Status.LOBBY:
        raise Refused("That game has started.")
    if len(members) < fewest:
        raise Refused(
            "It takes {fewest} players at least, and has {joined} so far.",
            fewest=fewest,
            joined=len(members),
        )
    if not any(member.person for member in members):
        raise Refused("At least one person must join. The computers would finish in a blink.")


async def start(change: Change, salt: str, interaction_id: int | None = None) -> None:
    """The salt is mixed into the seed, so nobody should have known it when the lobby opened."""
    check_can_start(change)
    await moves.deal(change, salt, interaction_id)


def _with_option(game: AnyGame, table: Table, key: str, value: str) -> Table:
    """The table with one option set, or with all of those that a format stands for."""
    if key == formats.FORMAT and (named := game.formats.named(value)):
        for option in named.options.items():
            table = _with_option(game, table, *option)
        return table
    setting = next((setting for setting in game.settings if setting.key == key), None)
    if setting is None:
        return replace(table, table_options=table_options.with_choice(table, key, value))
    gathers = value in setting.gathers
    is_automated = any(member.computer or member.orders for member in table.members)
    if gathers or (table.options.get(key) in setting.gathers and not is_automated):
        table = replace(table, table_options=table_options.with_gathering(table, on=gathers))
    return replace(table, options={**table.options, key: value})


def _defaults(game: AnyGame, content: JsonValue | None) -> tuple[StoredEdition, dict[str, str]]:
    edition, options = game.rules.load(content or game.edition(), {}).pinned()
    return StoredEdition.of(edition), options


def _intro(game: AnyGame, table: Table, blurb: Text) -> list[str]:
    say = table_options.language_of(table)
    return [
        "## " + say("{label}: {value}", label=game.title, value=plain(table.name)),
        say(blurb),
        say("-# The seed is shown at the end. SHA-256 {hash}", hash=fingerprint(table.seed)),
    ]
