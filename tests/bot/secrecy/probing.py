"""Trying every command and control at one moment of a game, and writing down what people see."""

import copy
import hashlib
import re
import sqlite3
from itertools import product
from random import Random

from discord import AppCommandOptionType as Kind
from discord import AppCommandType, MessageFlags
from simcord.interactions import command_leaves

from bot.registry import PACKAGES
from tests.bot import limits, raw_interactions
from tests.bot.random_input import RandomInput
from tests.bot.sim_server import controls, private, text_of

REVEALED = "The secret has been played out, and so is public."
DEEPEST = 3  # controls in a row, each on the answer to the one before
_SNOWFLAKE = re.compile(r"\b\d{17,}\b")


class Prober:
    """Each try starts from the same moment, for the database and the channel are put back."""

    def __init__(self, server, holders_seat, is_hidden, seed):
        """One seat holds the secret, and `is_hidden(loaded)` says whether it still is one."""
        self.server, self.backend = server, server.env.backend
        self._holders_seat, self.holder = holders_seat, server.people[holders_seat]
        self.is_hidden, self.seed = is_hidden, seed
        self.seen = {}  # what each try showed, by who did what
        self.commands = {
            " ".join(path): leaf.get("options") or []
            for root in server.bot.tree.get_commands(type=AppCommandType.chat_input)
            for path, leaf in command_leaves(root.to_dict(server.bot.tree))
        }
        self._used = set()
        self._saved = sqlite3.connect(":memory:")
        self._live = sqlite3.connect(server.database)
        self._live.execute("PRAGMA synchronous = OFF")
        self._live.backup(self._saved)
        self._version = self._data_version()
        self._saved_table = None
        self._messages = {
            key: copy.deepcopy(message)
            for key, message in self._channel_messages.items()
            if _is_public(message)
        }

    def close(self):
        self._saved.close()
        self._live.close()

    async def try_commands(self, person, names):
        for name in names:
            for options in await self._option_sets(person, name):
                shown = {key: getattr(value, "name", value) for key, value in options.items()}
                act = self.server.slash(person, name, **options)
                await self._try(person, f"{person.name} types /{name} {shown}", act)
                self._put_back()

    async def try_public_controls(self, person):
        for message in self._messages.values():
            for control in controls(message):
                await self._use(person, f"{person.name} at the table", message, control)
                self._put_back()

    async def wait_for_warning(self):
        """The reminder comes after 12 hours, and the warning after 20."""
        await self.server.wait(hours=21)
        self.seen["21 hours pass"] = await self._public_changes()

    def commands_at(self, game):
        """Those of this game and those that every game shares."""
        others = {
            command.name
            for package in PACKAGES
            if package.game.id != game
            for command in package.commands
        }
        return [name for name in self.commands if name.split()[0] not in others]

    async def _option_sets(self, person, name):
        """With as few options as may be, and with all: each `player` is the holder or oneself."""
        random, options = Random(f"{self.seed} {person.name} {name}"), self.commands[name]
        server, values = self.server, {}
        inputs = RandomInput(random, [self.holder], [server.channel], [server.moderators])
        for option in options:
            key = option["name"]
            if Kind(option["type"]) is Kind.user:
                values[key] = [self.holder, person]
            elif option.get("autocomplete"):
                offered = await person.autocomplete(server.channel, name, key, "")
                self.seen[f"{person.name} completes /{name} {key}"] = offered
                values[key] = [random.choice(offered)["value"] if offered else "1"]
            else:
                values[key] = [inputs.value(option, hostile=False)]
        required = [option["name"] for option in options if option.get("required")]
        return [
            dict(zip(keys, chosen, strict=True))
            for keys in dict.fromkeys([tuple(required), tuple(values)])
            for chosen in product(*(values[key] for key in keys))
        ]

    async def _try(self, person, what, act, depth=0):
        # A new second keeps within the limit on clicks, and gives both twins the same ids.
        self.backend.advance_clock(1)
        result = await act
        loaded = await self._loaded()
        if not (loaded.table.live and self.is_hidden(loaded)):
            self.seen[what] = REVEALED
            return
        answers = [one for one in (result.response, *result.followups) if one and one.ephemeral]
        stored = [self._channel_messages[answer.id] for answer in answers]
        self.seen[what] = {
            "private": [await self._as_shown(message) for message in stored],
            "form": _without_log_numbers(result.modal),
            "public": await self._public_changes(),
        }
        if loaded.table.seat_of(person.id) == self._holders_seat:
            status = private(await self.server.slash(person, "game status"))
            self.seen[f"{what}, and looks from that seat"] = _without_log_numbers(text_of(status))
        for message in stored if depth < DEEPEST else ():
            await self._use_new_controls(person, what, copy.deepcopy(message), depth + 1)

    async def _use_new_controls(self, person, what, message, depth):
        """Each route once for each person, or the walk would never end."""
        for control in controls(message):
            route = person.id, control["custom_id"].partition(":")[0]
            if route not in self._used and not control.get("disabled"):
                self._used.add(route)
                await self._use(person, what, message, control, depth)
                self._put_back()

    async def _use(self, person, what, message, control, depth=0):
        what = f"{what}, then {control.get('label') or control.get('placeholder')}"
        random, values = Random(f"{self.seed} {what}"), None
        if control["type"] != limits.BUTTON:
            offered = [option["value"] for option in control.get("options", ())]
            values = [random.choice(offered or [str(self.holder.id)])]
        message = self._channel_messages[message.id] = copy.deepcopy(message)
        await self._try(person, what, self._answer(person, message, control, values, random), depth)

    async def _answer(self, person, message, control, values, random):
        """Use a control, and fill in any form that it opens."""
        result = await raw_interactions.use_control(person, message, control["custom_id"], values)
        if not result.modal:
            return result
        self.seen[f"{person.name} opens {result.modal['title']}"] = _without_log_numbers(
            result.modal
        )
        written = RandomInput(random, [], [], []).form(result.modal, hostile=False)
        return await person.submit_modal(result, written)

    async def _public_changes(self):
        return [
            await self._as_shown(message)
            for key, message in self._channel_messages.items()
            if _is_public(message) and message != self._messages.get(key)
        ]

    async def _as_shown(self, message):
        files = [
            (file.get("description"), hashlib.sha256(self.backend.cdn.get(file["url"])).hexdigest())
            for file in message.attachments
        ]
        return _without_log_numbers([message.content, message.embeds, message.components, files])

    def _put_back(self):
        if self._data_version() != self._version:
            self._saved.backup(self._live)
            self._version = self._data_version()
        messages = {
            key: now if (now := self._channel_messages.get(key)) == saved else copy.deepcopy(saved)
            for key, saved in self._messages.items()
        }
        self._channel_messages.clear()
        self._channel_messages.update(messages)

    async def _loaded(self):
        """The game as it stands. Most tries write nothing, and leave it as it was saved."""
        if self._data_version() != self._version:
            return await self.server.loaded()
        self._saved_table = self._saved_table or await self.server.loaded()
        return self._saved_table

    def _data_version(self):
        """SQLite changes this number whenever the bot has written anything."""
        return self._live.execute("PRAGMA data_version").fetchone()

    @property
    def _channel_messages(self):
        return self.backend.messages[self.server.channel.id]


def _is_public(message):
    return not message.flags & MessageFlags.ephemeral.flag


def _without_log_numbers(shown):
    """Without the ids of messages, and the numbers in a `custom_id`, which Discord never shows."""
    if isinstance(shown, dict):
        return {
            key: value.partition(":")[0] if key == "custom_id" else _without_log_numbers(value)
            for key, value in shown.items()
        }
    if isinstance(shown, list):
        return [_without_log_numbers(item) for item in shown]
    return _SNOWFLAKE.sub("ID", shown) if isinstance(shown, str) else shown
