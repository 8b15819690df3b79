"""A Discord server simulated by SimCord, with the real bot and a real database."""

import asyncio
import itertools
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import AsyncMock, patch

import discord
import simcord

from bot.app import create_bot
from bot.demo.locales import member_locales
from bot.messages.custom_ids import read_custom_id
from bot.store.checkpoints import Checkpoint
from tests.made_up_language import in_english

_FIRST_ID = 128  # in its millisecond
_DISCORDS_CODES = {"en": "en-US", "es": "es-ES"}  # of the languages whose own it does not take


def components(parent):
    """Every component of a message, or inside another, as Discord's payloads."""
    if isinstance(parent, dict):
        children = [*parent.get("components", ()), *filter(None, [parent.get("accessory")])]
    else:
        children = [one if isinstance(one, dict) else one.to_dict() for one in parent.components]
    return [found for child in children for found in (child, *components(child))]


def controls(message):
    """A message's buttons and selects."""
    return [component for component in components(message) if "custom_id" in component]


def text_of(message):
    """All that a message says, in Components V2 too."""
    texts = (component["content"] for component in components(message) if "content" in component)
    return message.content or "\n".join(texts)


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def routed(message, route, *arguments):
    """A message's controls for a route, whose first arguments are these."""
    read = ((control, read_custom_id(control["custom_id"])) for control in controls(message))
    return [
        control
        for control, (name, _, given) in read
        if name == route and tuple(given[: len(arguments)]) == arguments
    ]


def private(result):
    """Assert that the bot answered with a private (ephemeral) message, and return it."""
    assert result.acknowledged
    answer = result.followups[-1] if result.followups else result.response
    assert answer is not None
    assert answer.ephemeral
    return answer


def private_text(result):
    """The text of the bot's private answer."""
    return text_of(private(result))


def only_private_text(results):
    """Assert that just one of these interactions was answered privately, and return the text."""
    (answered,) = (result for result in results if result.followups)
    return private_text(answered)


def assert_accepted(result):
    """Assert that a move was accepted: any private answer only confirms it."""
    assert result.acknowledged
    for answer in (result.response, *result.followups):
        # My move is drawn again after a move on it.
        if answer is not None and answer.ephemeral and not answer.flags.components_v2:
            assert in_english(answer.content).startswith(
                ("🤫", "✅", "You pass", "The leader's", "You needed")
            ), answer


def begins(label, words):
    """Whether a label starts with these words, as they are or in a made-up language."""
    return label.startswith(words) or in_english(label).startswith(words)


async def press(person, message, label):
    """Press the first button whose label starts with `label`."""
    button = next(
        control for control in controls(message) if begins(control.get("label", ""), label)
    )
    return await person.click(message, custom_id=button["custom_id"])


async def choose(person, message, placeholder, *wanted):
    """Choose options in a select. The placeholder and the labels are matched by prefix."""
    menu = next(
        control
        for control in controls(message)
        if begins(control.get("placeholder", ""), placeholder)
    )
    values = [
        next(option["value"] for option in menu["options"] if begins(option["label"], name))
        for name in wanted
    ]
    return await person.select(message, values, custom_id=menu["custom_id"])


async def use(person, message, route, *arguments, values=None):
    """Press a route's first lit button, or choose `values` in its select, in any language."""
    lit = [one for one in routed(message, route, *arguments) if not one.get("disabled")]
    custom_id = lit[0]["custom_id"]
    if values is None:
        return await person.click(message, custom_id=custom_id)
    return await person.select(message, [*map(str, values)], custom_id=custom_id)


async def follow(person, result, *routes):
    """From a private answer, use each route's first button, or its first option, in turn."""
    for route in routes:
        page = private(result)
        options = routed(page, route)[0].get("options")
        result = await use(person, page, route, values=options and [options[0]["value"]])
    return result


class SimServer:
    """A server with one channel, a moderator (Maud) and four people (Ann, Bob, Cleo, Dev)."""

    def __init__(self, env, database):
        self.env = env
        self.interaction_ids = itertools.count(1)
        self.database = database
        self._locales = member_locales(env)
        # Ids salt the dice, which must not change with the number of commands that took an id.
        while env.backend.snowflake() % _FIRST_ID:
            pass
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.moderators = self.guild.create_role(
            "Mods", permissions=discord.Permissions(manage_messages=True)
        )
        self.mod = self.member("Maud", roles=[self.moderators])
        self.people = [self.member(name) for name in ("Ann", "Bob", "Cleo", "Dev")]
        self.ann, self.bob, self.cleo, self.dev = self.people

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **details):
        return self.guild.add_member(self.env.create_user(name), **details)

    def set_locale(self, person, locale):
        """Switch a person's Discord to another language, such as `de` or `es-419`."""
        self._locales[person.id] = _DISCORDS_CODES.get(locale, locale)

    def set_default_locale(self, locale):
        """Switch everybody's Discord, and that of whoever joins later."""
        self._locales.clear()
        self._locales.default_factory = lambda: _DISCORDS_CODES.get(locale, locale)

    async def speak(self, code):
        """Put the server's tables, and everybody's Discord, into one language."""
        await self.change_settings(language=code)
        self.set_default_locale(code)

    async def change_settings(self, **changes):
        """As `/setup` does, but with no message."""
        await self.bot.services.servers.update(
            self.guild.id, lambda settings: settings.model_copy(update=changes)
        )

    async def set_default_format(self, key):
        """None is a server that has not chosen."""
        await self.change_settings(format=key)

    async def restart(self, down_for=0, bot=None, **keywords):
        """Replace the bot with a new one on the same database, after `down_for` seconds."""
        old = self.bot
        await old.scheduler.stop()
        await old.services.tables.background_moves.close()
        await old.services.erasure.close()
        await old.services.practice.close()
        await old.season_runner.close()
        await old.services.matchmaker.close()
        await old.follower_sender.close()
        await old.forum_tags.close()
        await old.outbox.close()
        if down_for:
            await self.env.advance_time(down_for)
        await self.env.restart_bot(bot or create_bot(self.database, **keywords))
        await old.close()
        await self.env.settle()

    async def wait(self, *, days=0, hours=0, minutes=0):
        """Advance the simulated clock."""
        for _ in range(days):
            await self.env.advance_time(86400)
        await self.env.advance_time(hours * 3600 + minutes * 60)

    def dms(self, person):
        channel = self.env.backend.dm_channels.get(person.id)
        return [message.content for message in self.env.backend.messages.get(channel, {}).values()]

    async def awaited_player(self, channel=None):
        """The first person whom the game is waiting for."""
        loaded = await self.loaded(channel)
        user_id = loaded.table.members[loaded.decisions()[0].seats[0]].user_id
        return next(person for person in self.people if person.id == user_id)

    def bot_scope(self):
        """A context for calling the bot directly, in which SimCord tracks the tasks that start."""
        return self.env._bot_scope()

    async def play_as(self, choose, moves):
        """Play up to `moves` moves picked by `choose`, through the table service for speed."""
        for _ in range(moves):
            if not (decisions := (loaded := await self.loaded()).decisions()):
                break
            decision = next(decision for decision in reversed(decisions) if decision.seats)
            seat, ref = decision.seats[0], loaded.table_view().ref()
            action = choose(loaded.view(seat), decision.id)
            with self.bot_scope():
                user_id = loaded.table.members[seat].person
                await self.bot.services.tables.play(
                    loaded, ref, user_id, action, next(self.interaction_ids)
                )
        # SimCord waits in real time for any timer due sooner, and the shortest is two minutes.
        await self.env.settle(timeout=100)

    async def play_by_default(self, moves):
        """Play up to `moves` moves, taking the default action for each."""
        await self.play_as((await self.loaded()).rules.default, moves)

    async def play_one_round(self):
        """Take defaults until play has gone round the table, so that the game counts."""
        loaded = await self.loaded()
        goal = loaded.rules.rounds(loaded.view()) + 1
        while loaded.table.live and loaded.rules.rounds(loaded.view()) < goal:
            await self.play_by_default(1)
            loaded = await self.loaded()

    async def export(self):
        (file,) = private(await self.slash(self.mod, "game export")).attachments
        return await file.read()

    async def lobby(self, people=(), channel=None, game="movie-maker", **options):
        """Open a lobby, set its options, have `people` join, and return its message."""
        channel = channel or self.channel
        await self.mod.slash(channel, "game new", game=game)
        for key, value in options.items():
            await self.mod.slash(channel, "game options", choose=f"{key} {value}")
        for person in people:
            await person.slash(channel, "game join")
        return self.last_with_route("lobby.options", channel=channel)

    async def start(self, players=3, channel=None, **options):
        await self.lobby(self.people[:players], channel, **options)
        assert_accepted(await self.mod.slash(channel or self.channel, "game start"))

    async def slash(self, person, name, /, **options):
        return await person.slash(self.channel, name, **options)

    async def suggestions(self, person, name, option, typed="", **filled):
        """The values that autocomplete offers for a command's option."""
        offered = await person.autocomplete(self.channel, name, option, typed, **filled)
        return [choice["value"] for choice in offered]

    def public(self, channel=None):
        """The channel's messages that everyone can see, oldest first."""
        return [
            message
            for message in (channel or self.channel).history()
            if not message.flags.ephemeral
        ]

    def since(self, message):
        """The public messages posted after `message`."""
        return [newer for newer in self.public() if newer.id > message.id]

    def last(self, channel=None):
        return (channel or self.channel).last_message

    def last_with_button(self, label, channel=None):
        """The newest public message with a button whose label starts with `label`."""
        return next(
            m
            for m in reversed(self.public(channel))
            if any(begins(text, label) for text in labels(m))
        )

    def last_with_route(self, route, *arguments, channel=None):
        """The newest public message with a control for this route."""
        return next(m for m in reversed(self.public(channel)) if routed(m, route, *arguments))

    async def use(self, person, route, *arguments, values=None):
        """Use the newest public control for a route."""
        message = self.last_with_route(route, *arguments)
        return await use(person, message, route, *arguments, values=values)

    def sent(self, channel=None):
        """The body of every message sent to the channel, those since deleted included."""
        path = f"/channels/{(channel or self.channel).id}/messages"
        requests = self.env.http_requests
        return [one.json for one in requests if one.method == "POST" and one.path.endswith(path)]

    def pinged(self, message):
        """The ids of the users whom the message pinged."""
        return set(self.env.backend.get_message(message.channel.id, message.id).ping_user_ids)

    async def table(self, channel=None):
        async with self.bot.store.transaction() as db:
            return await db.tables.latest_in((channel or self.channel).id)

    async def loaded(self, channel=None):
        return await self.bot.services.loader.load(await self.table(channel))

    async def arrange(self, change, *, repost=True):
        """Replace the stored game state with `change(state)`, and post its prompts again."""
        with self.bot_scope():
            async with self.bot.services.tables.change((await self.table()).id) as pending:
                pending.loaded = replace(pending.loaded, state=change(pending.loaded.state))
                pending.restarts_time = repost
                # So that an undo comes back to this state, which no replay would reach.
                state = pending.loaded.rules.states.dump_json(pending.loaded.state)
                pending.checkpoints.append(Checkpoint.of(pending.table.moves, state))
        await self.env.settle()

    async def at_once(self, *actions):
        """Deliver these interactions before the bot has dealt with any. Any may come first."""
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            results = [await action for action in actions]
        await asyncio.sleep(0)
        await self.env.settle()
        return results

    async def unchanged_by(self, action):
        """Assert that an interaction changes nothing, and return the private explanation."""
        table, seen = await self.table(), [(m.id, m.content) for m in self.public()]
        text = private_text(await action)
        assert await self.table() == table
        assert [(m.id, m.content) for m in self.public()] == seen
        return text


@asynccontextmanager
async def serving(**keywords):
    """A `SimServer` outside pytest. The keywords are those of `create_bot`."""
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    with TemporaryDirectory() as folder:
        database = Path(folder) / "backlot.db"
        bot = create_bot(database, **keywords)
        async with simcord.run(bot) as env:
            env.settle_timeout = 120
            server = SimServer(env, database)
            await env.settle()
            try:
                yield server
            finally:
                await server.bot.close()
