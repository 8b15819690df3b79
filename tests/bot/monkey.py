"""A seeded monkey that presses any control and types any command, as anybody, across restarts.

For a long run: `python -m tests.bot.monkey movie-maker --seed 1 --steps 2000`.
`--language de` plays in German, and `--language made-up` checks each word's language too.
"""

import argparse
import asyncio
import tempfile
from collections import Counter, deque
from contextlib import AsyncExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random

import simcord
from discord import AppCommandType
from simcord.builders import ChannelHandle
from simcord.interactions import command_leaves

from bot import commands
from bot.app import create_bot
from bot.messages.custom_ids import ControlRef, read_custom_id
from bot.registry import GAMES, PACKAGES
from bot.store import Status
from bot.store.posts import LOBBY
from bot.tables.log import replay
from bot.tables.log.export import export_of
from data.languages import languages
from engine.core import Match
from engine.core.export import Export, verify
from tests.bot import limits, raw_interactions
from tests.bot.language_check import in_made_up_languages
from tests.bot.log_capture import LogCapture
from tests.bot.random_input import RandomInput
from tests.bot.sim_server import SimServer, controls

MADE_UP = "made-up"
NAMES = ("@everyone **[x](y)**", "_*" * 16, "猫🎬 مرحبا", "{0} {player}", "W" * 32)
# These end, pause or undo play, so they are chosen rarely. Otherwise no game would get far.
DESTRUCTIVE = (
    *("game resign", "game cancel", "game leave", "mod end", "mod kick", "mod replace"),
    *("mod rewind", "mod pause", "lca wrap", "privacy", "lobby cancel"),
)
CHANGES_A_LANGUAGE = ("language", "notify.zone")
# The bot quotes these from `tomllib`, which has only English, when an upload is no edition.
TOML_ERRORS = ("Expected '=' after a key in a key/value pair", "Invalid statement")
STYLE_WEIGHTS = {1: 6, 2: 1, 3: 6, 4: 1}  # by button style: primary and success advance play
MAX_TRIES_WITHOUT_MOVE = 60  # in a row, before the table counts as stuck
# SimCord waits for any timer within this many seconds, and gives up on one exactly so far away.
SETTLE_TIMEOUT = 50
LONGEST_WAIT = 300  # minutes


class Monkey:
    def __init__(self, server, log_capture, game, seed, language_check=None):
        self.server, self.env, self.log_capture = server, server.env, log_capture
        self.language_check = language_check
        self.game, self.random = GAMES[game], Random(f"{game} {seed}")
        self.package = next(package for package in PACKAGES if package.game is self.game)
        self.players = [*server.people, *map(server.member, NAMES)]
        self.everyone = [*self.players, server.mod, server.member("Spectator")]
        channels = [server.channel, server.guild.create_text_channel("annexe")]
        self.random_input = RandomInput(self.random, self.everyone, channels, [server.moderators])
        self.commands = {
            " ".join(path): [one for one in leaf.get("options") or [] if self.may_use(one["name"])]
            for root in server.bot.tree.get_commands(type=AppCommandType.chat_input)
            for path, leaf in command_leaves(root.to_dict(server.bot.tree))
        }
        self.loaded = None
        self.seen_controls = deque(maxlen=300)  # controls that were once shown, with their messages
        self.recent_actions = deque(maxlen=12)
        self.counts = Counter()
        self.reached = set()  # commands and routes
        self.game_lengths = []  # of the games that ended, in moves
        self._tries_without_move = self._requests_checked = 0

    async def run(self, steps):
        actions = {
            self.advance_game: 50,
            self.run_game_command: 18,
            self.run_any_command: 12,
            self.use_any_control: 12,
            self.use_stale_control: 5,
            self.fuzz_route: 8,
            self.wait: 2,
            self.restart: 1,
        }
        with self.noting_recent_actions():
            for step in range(steps):
                if not (self.loaded and self.loaded.table.live):
                    await self.open_a_table()
                (action,) = self.random.choices(list(actions), list(actions.values()))
                await action()
                await self.check_invariants(thorough=step % 25 == 0)

    @contextmanager
    def noting_recent_actions(self):
        """Add the monkey's last actions to any exception as a note."""
        try:
            yield
        except Exception as error:
            error.add_note("\n".join(["The monkey's last actions:", *self.recent_actions]))
            raise

    def may_use(self, name):
        """Whether to use an option, a value or a route: none may change a checked language."""
        return not (self.language_check and name.startswith(CHANGES_A_LANGUAGE))

    # Actions

    async def open_a_table(self):
        server, random = self.server, self.random
        if self.loaded:
            await self.check_ended_game()
        in_place = {"anywhere": True, "threads": False, "forget": "home"}
        await self.slash(server.mod, "setup", server.channel, **in_place)
        if (other := await server.table()) and other.live:
            await self.slash(server.mod, "mod end", server.channel)
            await self.press_route(server.mod, "mod.end")
        await self.slash(server.mod, "game new", server.channel, game=self.game.id)
        self.loaded = await server.loaded()
        for _ in range(random.randint(0, 3)):
            offered = await server.suggestions(server.mod, "game options", "choose")
            offered = list(filter(self.may_use, offered))
            await self.slash(server.mod, "game options", choose=random.choice(offered))
        await self.check_invariants()

    async def advance_game(self):
        """Try to make progress: fill the lobby, resume, or use an awaited player's controls."""
        table, server, random = self.loaded.table, self.server, self.random
        if table.status is Status.LOBBY:
            await self.fill_the_lobby()
        elif table.halt == "paused":
            await self.slash(server.mod, "mod resume")
        else:
            prompts = await self.prompts()
            decisions = self.announced(prompts)
            decision = random.choice(decisions[:1] + decisions)
            seats = decision.seats
            # Until the GM has cast somebody, nobody else's controls can make a move.
            if not seats and self.game.gm and random.random() < 0.5:
                seats = (self.game.gm.seat(self.loaded.view()),)
            person = random.choice(self.seated(seats) or self.seated() or [server.mod])
            notices = [message for key, message in prompts.items() if not isinstance(key, int)]
            shown = [prompts[decision.id]] * 3 + notices
            await self.follow_controls(person, random.choice(shown), prefer_progress=True)
        await self.check_invariants()
        self._tries_without_move += self.loaded.table.moves == table.moves
        assert self._tries_without_move < MAX_TRIES_WITHOUT_MOVE, (
            "stuck: the table's controls lead nowhere"
        )

    async def fill_the_lobby(self):
        loaded, mod = self.loaded, self.server.mod
        wanted, seated = self.random.choice(loaded.rules.table_sizes()[:8]), self.seated()
        await self.slash(mod, "game options", computers=0)
        for person in seated[wanted:]:
            await self.slash(mod, "game options", remove=person)
        others = [player for player in self.players if player not in seated]
        for person in self.random.sample(others, max(0, wanted - len(seated))):
            if loaded.table.invite_only:
                await self.slash(mod, "game options", invite=person)
            await self.slash(person, "game join")
        await self.slash(mod, "game start")

    async def run_game_command(self):
        own = tuple(command.name for command in self.package.commands)
        names = [name for name in self.commands if name.split()[0] in own]
        decisions = self.loaded.decisions()
        awaited = self.seated(decisions[0].seats) if decisions else []
        await self.run_command(
            self.random.choice(awaited * 4 + self.seated() or self.everyone), names
        )

    async def run_any_command(self):
        theirs = {command.name for package in PACKAGES for command in package.commands}
        shared = [name for name in self.commands if name.split()[0] not in theirs]
        person = self.random.choice([*self.everyone, *self.seated() * 2, *[self.server.mod] * 8])
        allowed = person.available_commands(self.channel)
        await self.run_command(
            person, [name for name in [*shared * 6, *self.commands] if name in allowed]
        )

    async def run_command(self, person, names):
        random = self.random
        (name,) = random.choices(names, [_weight(name) for name in names])
        options = {}
        for option in self.commands[name]:
            if not option.get("required") and random.random() < 0.6:
                continue
            hostile = random.random() < 0.2
            value = self.random_input.value(option, hostile=hostile)
            if option.get("autocomplete"):
                typed = value if hostile else ""
                self.record(person, f"completes /{name} {option['name']}: {typed[:40]!r}")
                offered = await person.autocomplete(
                    self.channel, name, option["name"], typed, **options
                )
                await self.after_interaction()
                offered = [one for one in offered if self.may_use(str(one["value"]))]
                if offered and not hostile:
                    # Editing a command after taking a suggestion sends its label.
                    taken = random.choice(offered)[random.choice(["value"] * 5 + ["name"])]
                    value = taken[: option.get("max_length")] or value
                    self.random_input.typed.add(str(value))
            options[option["name"]] = value
        await self.follow_controls(person, self.panel(await self.slash(person, name, **options)))

    async def use_any_control(self):
        person = self.random.choice([*self.everyone, *self.seated() * 3])
        messages = self.env.backend.messages.get(self.channel.id, {}).values()
        visible = [
            message for message in messages if message.components and message.visible_to(person.id)
        ]
        if visible:
            await self.follow_controls(person, self.random.choice(visible[-8:] * 10 + visible))

    async def use_stale_control(self):
        if self.seen_controls:
            person, message, control = self.random.choice(self.seen_controls)
            if self.exists(message) and self.random.random() < _weight(control["custom_id"]):
                await self.follow_controls(
                    person, self.panel(await self.use_control(person, message, control))
                )

    async def fuzz_route(self):
        """Call a random route with a valid `ControlRef`, mostly as an awaited player."""
        random, table, decisions = self.random, self.loaded.table, self.loaded.decisions()
        awaited = self.seated(decisions[0].seats) if decisions else []
        person = random.choice(awaited * 20 + self.everyone)
        routes = [*self.package.routes * 5, *commands.all_routes(PACKAGES)]
        routes = [route for route in routes if self.may_use(route.name)]
        (route,) = random.choices(routes, [_weight(route.name) for route in routes])
        ref = ControlRef(table.id, table.epoch, random.choice([None, *(d.id for d in decisions)]))
        message = random.choice(list((await self.prompts()).values()))
        record = partial(self.record, person)
        result = await raw_interactions.fuzz_route(
            random, person, self.channel, message, route, ref, record
        )
        await self.after_interaction()
        await self.follow_controls(person, self.panel(result))

    async def wait(self):
        minutes = self.random.choice((1, 6, 20, 600, 1500, 4000))
        self.recent_actions.append(f"{minutes} minutes pass")
        self.counts["waits"] += 1
        # A live table misses a deadline every few minutes, which is too much for one settling.
        for left in range(minutes, 0, -LONGEST_WAIT):
            await self.server.wait(minutes=min(left, LONGEST_WAIT))

    async def restart(self):
        self.recent_actions.append("the bot restarts")
        self.counts["restarts"] += 1
        seeds = Random(self.random.random())
        await self.server.restart(
            self.random.choice((0, 60, 200_000)), seeds=lambda: seeds.randbytes(16).hex()
        )

    async def follow_controls(self, person, message, *, prefer_progress=False):
        """Use a control, and go on through the private panels that it leads to."""
        for _ in range(14 if prefer_progress else 4):
            usable = _usable(message) if message else []
            if prefer_progress:  # My move leads only to the controls that are here already
                usable = [one for one in usable if not one["custom_id"].startswith("game.my-")]
            if not usable:
                return
            self.seen_controls.append((person, message, self.random.choice(usable)))
            weights = [
                _weight(control["custom_id"])
                * (STYLE_WEIGHTS.get(control.get("style"), 4) if prefer_progress else 1)
                for control in usable
            ]
            if self.random.random() > sum(weights):
                return
            (control,) = self.random.choices(usable, weights)
            message = self.panel(await self.use_control(person, message, control))

    async def use_control(self, person, message, control):
        random, custom_id, values = self.random, control["custom_id"], None
        if control["type"] != limits.BUTTON:
            offered = [option["value"] for option in control.get("options", ())]
            offered = [*filter(self.may_use, offered)] or [str(one.id) for one in self.everyone]
            most = min(control["max_values"], len(offered), random.choice((1, 2, 25)))
            values = random.sample(offered, random.randint(control["min_values"], most))
        # A doubled click is two interactions, both on their way before either is answered.
        times = 2 if random.random() < 0.03 else 1
        self.record(person, f"uses {custom_id} {control.get('label', values)} x{times}")
        self.reached.add(custom_id.partition(":")[0])
        clicks = [
            raw_interactions.use_control(person, message, custom_id, values) for _ in range(times)
        ]
        result, *_ = await self.server.at_once(*clicks)
        await self.after_interaction()
        if result.modal and self.exists(message):
            written = self.random_input.form(result.modal, hostile=random.random() < 0.25)
            self.record(person, f"fills in {result.modal['custom_id']} {str(written)[:200]}")
            self.reached.add(result.modal["custom_id"].partition(":")[0])
            result = await person.submit_modal(result, written)
            await self.after_interaction()
        return result

    async def press_route(self, person, route):
        """Use the controls for `route` on the newest message with controls that `person` sees."""
        messages = reversed(self.env.backend.messages[self.server.channel.id].values())
        message = next(
            message for message in messages if message.components and message.visible_to(person.id)
        )
        for control in _usable(message):
            if control["custom_id"].startswith(f"{route}:"):
                await self.use_control(person, message, control)

    async def slash(self, person, name, channel=None, /, **options):
        self.record(person, f"types /{name} {str(options)[:200]}")
        self.reached.add(f"/{name}")
        result = await person.slash(channel or self.channel, name, **options)
        await self.after_interaction()
        return result

    async def after_interaction(self):
        """Check for errors, and let time pass so as to stay under the limit on clicks."""
        self.check_log()
        self.env.raise_errors()
        self.counts["interactions"] += 1
        if self.counts["interactions"] % 20 == 0:
            await self.env.advance_time(20)

    def record(self, person, what):
        self.recent_actions.append(f"{person.name} {what}")

    # Reading the table

    @property
    def channel(self):
        channel = self.env.backend.get_channel(self.loaded.table.channel_id)
        return ChannelHandle(self.env, self.server.guild, channel)

    def seated(self, seats=None):
        members = self.loaded.table.members
        ids = [
            member.person for seat, member in enumerate(members) if seats is None or seat in seats
        ]
        return [person for person in self.everyone if person.id in ids]

    def exists(self, message):
        return message.id in self.env.backend.messages[message.channel_id]

    def panel(self, result):
        """The private message with controls that an interaction made or left, if there is one."""
        answers = [
            answer for answer in (*result.followups, result.response) if answer and answer.ephemeral
        ]
        return next((answer._message for answer in answers if answer.components), None)

    async def prompts(self):
        async with self.server.bot.store.transaction() as db:
            posts = await db.posts.with_prompts(self.loaded.table.id)
        messages = self.env.backend.messages[self.channel.id]
        return {number: messages.get(post.message_id) for number, post in posts.items()}

    def announced(self, prompts):
        """The open decisions, but for those that wait for a long turn to end."""
        turn = self.loaded.long_turn()
        hidden = set(turn.deferred if turn else ()) - set(prompts)
        return [decision for decision in self.loaded.decisions() if decision.id not in hidden]

    # Invariants

    async def check_invariants(self, *, thorough=False):
        """Reload the table and check it. `thorough` adds limits, leaks and the snapshot."""
        bot, before = self.server.bot, self.loaded.table
        self.loaded = await bot.services.loader.load(await bot.services.lookup.get(before.id))
        if self.loaded.table.moves != before.moves:
            self._tries_without_move = 0
        self.check_log()
        if self.loaded.table.live:
            await self.check_prompts()
        if thorough:
            assert (found := limits.violations(self.env, self._requests_checked)) == [], found
            self._requests_checked = len(self.env.http_requests)
            assert (found := self.log_capture.leaks(self.server.database)) == [], found
            self.log_capture.lines.clear()
            self.check_languages()
            await self.check_snapshot()

    def check_languages(self):
        if check := self.language_check:
            check.allow(*self.random_input.typed, *raw_interactions.VALUES, *TOML_ERRORS)
            assert not (found := check.faults()), "\n".join(found)

    def check_log(self):
        """No faults are injected here, so even a warning means a bug in the bot."""
        assert self.log_capture.warnings == [], self.log_capture.warnings[0]

    async def check_prompts(self):
        table, prompts = self.loaded.table, await self.prompts()
        # An accepted offer awaits nobody: it is only waiting for the turn to end.
        awaiting = [
            decision.id
            for n, decision in enumerate(self.announced(prompts))
            if decision.seats or not n
        ]
        wanted = [LOBBY] if table.status is Status.LOBBY else awaiting
        assert wanted, "stuck: a live game waits for nothing"
        for number in wanted:
            assert prompts.get(number), f"stuck: decision {number} has no message"
            refs = [read_custom_id(control["custom_id"])[1] for control in _usable(prompts[number])]
            assert any((ref.table, ref.epoch) == (table.id, table.epoch) for ref in refs), (
                f"stuck: decision {number} has no live control"
            )

    async def check_snapshot(self):
        if self.loaded.state is not None:
            *_, state = replay.states(self.loaded, replay.standing(await self.log()))
            assert state == self.loaded.state, "the snapshot is not what the log leads to"

    async def log(self):
        async with self.server.bot.store.transaction() as db:
            return await db.log.entries(self.loaded.table.id)

    async def check_ended_game(self):
        """Count a table that has ended, and check its export."""
        await self.check_invariants(thorough=True)
        table = self.loaded.table
        if self.loaded.state is None:
            return
        entries = await self.log()
        services = self.server.bot.services
        file, _ = await export_of(services.history, services.loader, self.loaded)
        verify(Export.read(file.content.decode()), self.loaded.rules)
        self.counts.update(f"moves by {entry.made_by}" for entry in entries if entry.action)
        self.game_lengths.append(f"{table.status} after {len(replay.standing(entries))}")

    async def finish(self):
        """Check that the game can be played out from its current state, then end it."""
        if self.loaded.table.status is Status.PLAYING:
            self.check_can_be_played_out()
            await self.slash(self.server.mod, "mod resume")
            while self.loaded.table.live:
                moves, playing = self.loaded.table.moves, self.loaded.people()
                if not playing:
                    await self.advance_game()
                    continue
                await self.slash(self.seated(playing)[-1], "game resign", confirm=True)
                await self.check_invariants()
                assert self.loaded.table.moves > moves, "stuck: a player cannot resign"
        await self.check_ended_game()

    def check_can_be_played_out(self):
        loaded = self.loaded
        if make := next(iter(self.game.computers.players.values()), None):
            seats = len(loaded.table.members)
            match = Match(loaded.rules, seats, "")
            match.state = loaded.state
            match.play_out([make(loaded.rules, self.random) for _ in range(seats)], 5000)
            assert match.outcome(), "stuck: computer players cannot finish the game"

    def report(self):
        counts = ", ".join(f"{count} {what}" for what, count in sorted(self.counts.items()))
        games = ", ".join(self.game_lengths)
        return f"{counts}; {len(self.reached)} commands and routes; games {games}"


def _usable(message):
    return [control for control in controls(message) if not control.get("disabled")]


def _weight(command_or_custom_id):
    return 0.04 if command_or_custom_id.replace(".", " ").startswith(DESTRUCTIVE) else 1


async def _long_run(game, seed, steps, language):
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    with tempfile.TemporaryDirectory() as folder, LogCapture().capturing() as log_capture:
        database = Path(folder, "backlot.db")
        async with (
            simcord.run(create_bot(database), settle_timeout=SETTLE_TIMEOUT) as env,
            AsyncExitStack() as stack,
        ):
            server, check = SimServer(env, database), None
            await env.settle()
            if language == MADE_UP:
                check = await stack.enter_async_context(in_made_up_languages(server))
            else:
                await server.speak(language)
            monkey = Monkey(server, log_capture, game, seed, check)
            try:
                await monkey.restart()  # to have its own seeds
                await monkey.run(steps)
                with monkey.noting_recent_actions():
                    await monkey.finish()
            finally:
                print(f"{game}, seed {seed}: {monkey.report()}", flush=True)
                await env.bot.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", nargs="?", choices=GAMES, help="default: each in turn")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=1000)
    parser.add_argument("--language", choices=[*languages(), MADE_UP], default="en")
    options = parser.parse_args()
    for game in [options.game] if options.game else GAMES:
        asyncio.run(_long_run(game, options.seed, options.steps, options.language))
