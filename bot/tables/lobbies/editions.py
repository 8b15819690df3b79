"""The editions that a server can play: the bundled one, its own uploads and the host's files."""

import asyncio
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from pydantic import JsonValue

from bot.game import AnyGame, editions
from bot.messages.matching import folded, matching, pick
from bot.messages.text import bold, clip, one_line, plain
from bot.store.database import Store
from bot.store.server_editions import Upload
from bot.tables.table_options import BUNDLED
from engine.core import Refused
from engine.core.phrases import Language, Template, Text, phrase, plural, sentences

LONGEST_NAME = 40
MOST_UPLOADS = 9  # of a server's for one game; with the host's and the bundled, a full select

_LONGEST_FAULT = 800  # characters


class Origin(Enum):
    """Where an edition comes from. Each value says so to a reader."""

    # Translators: this and the next two describe an edition.
    BUNDLED = phrase("The usual one.")
    SERVER = phrase("This server's own.")
    HOST = phrase("From the bot's host.")


@dataclass(frozen=True, slots=True)
class NamedEdition:
    name: str
    origin: Origin
    text: str
    content: JsonValue


@dataclass(frozen=True, slots=True)
class ServerEditionList:
    playable: Mapping[str, NamedEdition]
    faults: Mapping[str, Text]  # why each of the host's other files cannot be played
    default: str  # which may name a host's file that is gone or faulty

    def pick(self, say: Language, typed: str) -> NamedEdition:
        """The edition that was typed, by its name as it is shown or as it is stored."""
        names = [*self.playable, *self.faults]
        shown = {say(edition_name(name)): name for name in names}
        named = {name: name for name in names} if matching(typed, names) else shown
        name = pick(typed, named, Template("{typed} is not an edition."))
        if name not in self.playable:
            raise Refused(fault_line(say, name, self.faults[name]))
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
                    "This server has {most} editions of {game}, the most that it can. "
                    "Make room with `/mod edition remove`, or use the name of one to replace.",
                    most=MOST_UPLOADS,
                    game=game.title,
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


def edition_name(name: str) -> Text:
    """An edition's name as it is shown. Only the bundled one's is translated."""
    # Translators: the name of the edition that a game comes with.
    return phrase("as bundled") if name == BUNDLED else sentences(name)


def fault_line(say: Language, name: str, fault: Text, room: int = _LONGEST_FAULT) -> Text:
    return phrase(
        "⚠️ {edition} cannot be played until the bot's host mends it: {fault}.",
        edition=bold(name),
        fault=in_words(say, fault, room),
    )


def fault_lines(say: Language, faults: Mapping[str, Text]) -> list[Text]:
    """Short enough to share a message, however many there are."""
    names = list(faults)
    more = plural(
        "⚠️ Nor can {count} more of the host's editions.",
        "⚠️ Nor can {count} more of the host's editions.",
        len(names) - 2,
    )
    return [fault_line(say, name, faults[name], 200) for name in names[:2]] + [more] * bool(
        names[2:]
    )


def in_words(say: Language, fault: Text, room: int = _LONGEST_FAULT) -> str:
    """Why a file is refused, with no full stop. It is escaped, since it may quote the file."""
    return plain(clip(say(fault), room))
