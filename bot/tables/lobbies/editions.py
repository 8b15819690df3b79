"""The editions that a server can play: the bundled one, its own uploads and the host's files."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from pydantic import JsonValue

from bot.game import AnyGame, editions
from bot.messages.matching import folded, pick
from bot.messages.text import bold, clip, one_line, plain
from bot.store.database import Store
from bot.store.server_editions import Upload
from bot.tables.table_options import BUNDLED
from engine.core import Refused
from engine.core.phrases import phrase

LONGEST_NAME = 40
MOST_UPLOADS = 9  # of a server's for one game; with the host's and the bundled, a full select


class Origin(StrEnum):
    BUNDLED = "The usual one."
    SERVER = "This server's own."
    HOST = "From the bot's host."


@dataclass(frozen=True, slots=True)
class NamedEdition:
    name: str
    origin: Origin
    text: str
    content: JsonValue


@dataclass(frozen=True, slots=True)
class ServerEditionList:
    playable: Mapping[str, NamedEdition]
    faults: Mapping[str, str]  # why each of the host's other files cannot be played
    default: str  # which may name a host's file that is gone or faulty

    def pick(self, typed: str) -> NamedEdition:
        name = pick(
            typed,
            {name: name for name in (*self.playable, *self.faults)},
            phrase("{typed} is not an edition."),
        )
        if name not in self.playable:
            raise Refused(fault_line(name, self.faults[name]))
        return self.playable[name]


class EditionService:
    def __init__(self, store: Store, folder: Path | None) -> None:
        self._store = store
        self._folder = folder
        # A check may play a whole game, so a rush of uploads must not take every thread.
        self._checking = asyncio.Lock()

    async def on_server(self, guild_id: int, game: AnyGame) -> ServerEditionList:
        if game.edition_format is None:
            return ServerEditionList({}, {}, BUNDLED)
        async with self._store.transaction() as db:
            uploads = await db.server_editions.uploads(guild_id, game.id)
            default = await db.server_editions.default(guild_id, game.id)
        return await asyncio.to_thread(self._list, game, uploads, default or BUNDLED)

    async def for_new_game(
        self, guild_id: int, game: AnyGame, wanted: str | None = None
    ) -> tuple[str, JsonValue | None]:
        """The name wanted, or else the server's default, and its content if it can be played."""
        if wanted is None:
            async with self._store.transaction() as db:
                wanted = await db.server_editions.default(guild_id, game.id) or BUNDLED
        if wanted == BUNDLED:
            return wanted, await asyncio.to_thread(game.edition)
        found = (await self.on_server(guild_id, game)).playable.get(wanted)
        return wanted, found.content if found else None

    async def upload(
        self, guild_id: int, game: AnyGame, name: str, saved: bytes
    ) -> tuple[NamedEdition, Upload | None]:
        """Check a file and keep it. Also returns the upload of that name that it replaces.

        Raises `Unreadable` for a fault in the file.
        """
        name = one_line(name)[:LONGEST_NAME].strip()
        if folded(name) in ("", BUNDLED):
            raise Refused("Give the edition a `name` of its own, with a letter or digit in it.")
        async with self._checking:
            file = await asyncio.to_thread(editions.check, game, saved)
        async with self._store.transaction() as db:
            uploads = await db.server_editions.uploads(guild_id, game.id)
            old = next((one for one in uploads if folded(one.name) == folded(name)), None)
            if old is None and len(uploads) >= MOST_UPLOADS:
                raise Refused(
                    f"This server has {MOST_UPLOADS} editions of {game.title}, the most that it "
                    "can. Make room with `/mod edition remove`, or use the name of one to replace."
                )
            new = Upload(old.name if old else name, file.text, json.dumps(file.content))
            await db.server_editions.save(guild_id, game.id, new)
        return NamedEdition(new.name, Origin.SERVER, file.text, file.content), old

    async def remove(self, guild_id: int, game: AnyGame, name: str) -> None:
        async with self._store.transaction() as db:
            await db.server_editions.remove(guild_id, game.id, name)

    async def set_default(self, guild_id: int, game: AnyGame, name: str) -> None:
        async with self._store.transaction() as db:
            await db.server_editions.set_default(guild_id, game.id, name)

    def _list(self, game: AnyGame, uploads: Sequence[Upload], default: str) -> ServerEditionList:
        hosts = editions.in_folder(self._folder, game)
        example = editions.format_of(game).example()
        every = [NamedEdition(BUNDLED, Origin.BUNDLED, example, game.edition())]
        every += (
            NamedEdition(one.name, Origin.SERVER, one.text, json.loads(one.content))
            for one in uploads
        )
        taken = {one.name for one in every}  # which hides a host's file of the same name
        every += (
            NamedEdition(name, Origin.HOST, file.text, file.content)
            for name, file in hosts.playable.items()
            if name not in taken
        )
        playable = {one.name: one for one in every}
        faults = {name: fault for name, fault in hosts.faults.items() if name not in playable}
        return ServerEditionList(playable, faults, default)


def fault_line(name: str, fault: str) -> str:
    return f"⚠️ {bold(name)} cannot be played until the bot's host mends it: {in_words(fault)}"


def fault_lines(faults: Mapping[str, str]) -> list[str]:
    """Short enough to share a message, however many there are."""
    names = list(faults)
    lines = [fault_line(name, clip(faults[name], 200)) for name in names[:2]]
    return lines + [f"⚠️ Nor can {len(names) - 2} more of the host's editions."] * bool(names[2:])


def in_words(fault: str) -> str:
    """Why a file is refused, as a sentence for a message. It may quote the file."""
    return plain(clip(fault.removeprefix("edition: "), 800).rstrip(".")) + "."
