"""A seeded monkey that presses any control and types any command, as anybody, across restarts.

For a long run: `python -m tests.bot.monkey movie-maker --seed 1 --steps 2000`.
"""

import argparse
import asyncio
import tempfile
from collections import Counter, deque
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

import simcord
from simcord.builders import ChannelHandle
from simcord.interactions import command_leaves

from bot import commands
from bot.app import create_bot
from bot.registry import GAMES
from bot.store import Status
from bot.tables import history
from bot.ui.anchor import Anchor, read_custom_id
from engine.core import Match
from engine.core.export import Export, verify
from tests.bot import forgery, limits
from tests.bot.club import Club, controls
from tests.bot.logbook import Logbook
from tests.bot.typist import Typist

NAMES = ("@everyone **[x](y)**", "_*" * 16, "猫🎬 مرحبا", "{0} {player}", "W" * 32)
# These throw play away, so they are rare. Otherwise no game would get far.
SETBACKS = (
    *("game resign", "game cancel", "game leave", "mod end", "mod kick", "mod replace"),
    *("mod rewind", "mod pause", "lca wrap", "privacy", "lobby cancel"),
)
KEENNESS = {1: 6, 2: 1, 3: 6, 4: 1}  # by a button's style: primary and success lead on
PATIENCE = 60  # tries in a row at a way on, before the table counts as stuck
# SimCord waits for any timer within this many seconds, and gives up on one exactly so far away.
SETTLING = 50


class Monkey:
    def __init__(self, club, logbook, game, seed):
        self.club, self.env, self.logbook = club, club.env, logbook
        self.game, self.random = GAMES[game], Random(f"{game} {seed}")
        self.players = [*club.people, *map(club.member, NAMES)]
        self.everyone = [*self.players, club.mod, club.member("Spectator")]
        channels = [club.channel, club.guild.create_text_channel("annexe")]
        self.typist = Typist(self.random, self.everyone, channels, [club.moderators])
        self.commands = {
            " ".join(path): leaf.get("options") or []
            for root in club.bot.tree.get_commands()
            for path, leaf in command_leaves(root.to_dict(club.bot.tree))
        }
        self.session = None
        self.seen = deque(maxlen=300)  # controls that were once shown, with their messages
        self.trail = deque(maxlen=12)
        self.tally = Counter()
        self.reached = set()  # commands and routes
        self.lengths = []  # of the games that ended, in moves
        self._fruitless = self._checked = 0

    async def run(self, steps):
        whims = {
            self.play_on: 50,
            self.type_for_the_game: 18,
            self.type_anything: 12,
            self.press_anything: 12,
            self.press_something_stale: 5,
            self.forge: 8,
            self.wait: 2,
            self.restart: 1,
        }
        with self.retracing():
            for step in range(steps):
                if not (self.session and self.session.table.live):
                    await self.open_a_table()
                (whim,) = self.random.choices(list(whims), list(whims.values()))
                await whim()
                await self.look(closely=step % 25 == 0)

    @contextmanager
    def retracing(self):
        try:
            yield
        except Exception as error:
            error.add_note("\n".join(["The monkey's last doings:", *self.trail]))
            raise

    # What it does

    async def open_a_table(self):
        club, random = self.club, self.random
        if self.session:
            await self.review()
        await self.slash(club.mod, "setup", club.channel, anywhere=True, threads=False)
        if (other := await club.table()) and other.live:
            await self.slash(club.mod, "mod end", club.channel)
            await self.press_route(club.mod, "mod.end")
        await self.slash(club.mod, "game new", club.channel, game=self.game.id)
        self.session = await club.session()
        for _ in range(random.randint(0, 3)):
            offered = await club.suggestions(club.mod, "game options", "choose")
            await self.slash(club.mod, "game options", choose=random.choice(offered))
        await self.look()

    async def play_on(self):
        """Have somebody whom the table awaits work its controls, as one who wants to get on."""
        table, club, random = self.session.table, self.club, self.random
        if table.status is Status.LOBBY:
            await self.fill_the_lobby()
        elif table.halt == "paused":
            await self.slash(club.mod, "mod resume")
        else:
            decisions = self.session.decisions()
            decision = random.choice(decisions[:1] + decisions)
            person = random.choice(self.seated(decision.seats) or self.seated() or [club.mod])
            prompts = await self.prompts()
            notices = [message for number, message in prompts.items() if number < 0]
            shown = [prompts[decision.id]] * 3 + notices
            await self.work(person, random.choice(shown), keen=True)
        await self.look()
        self._fruitless += self.session.table.moves == table.moves
        assert self._fruitless < PATIENCE, "stuck: the table's controls lead nowhere"

    async def fill_the_lobby(self):
        session, mod = self.session, self.club.mod
        wanted, seated = self.random.choice(session.rules.table_sizes()[:8]), self.seated()
        await self.slash(mod, "game options", computers=0)
        for person in seated[wanted:]:
            await self.slash(mod, "game options", remove=person)
        others = [one for one in self.players if one not in seated]
        for person in self.random.sample(others, max(0, wanted - len(seated))):
            if session.table.invite_only:
                await self.slash(mod, "game options", invite=person)
            await self.slash(person, "game join")
        await self.slash(mod, "game start")

    async def type_for_the_game(self):
        own = tuple(command.name for command in self.game.commands)
        names = [name for name in self.commands if name.split()[0] in own]
        decisions = self.session.decisions()
        awaited = self.seated(decisions[0].seats) if decisions else []
        await self.type(self.random.choice(awaited * 4 + self.seated() or self.everyone), names)

    async def type_anything(self):
        theirs = {one.name for game in GAMES.values() for one in game.commands}
        shared = [name for name in self.commands if name.split()[0] not in theirs]
        person = self.random.choice([*self.everyone, *self.seated() * 2, *[self.club.mod] * 8])
        allowed = person.available_commands(self.channel)
        await self.type(person, [one for one in [*shared * 6, *self.commands] if one in allowed])

    async def type(self, person, names):
        random = self.random
        (name,) = random.choices(names, [_rarity(name) for name in names])
        options = {}
        for option in self.commands[name]:
            if not option.get("required") and random.random() < 0.6:
                continue
            wild = random.random() < 0.2
            value = self.typist.value(option, wild=wild)
            if option.get("autocomplete"):
                typed = value if wild else ""
                self.note(person, f"completes /{name} {option['name']}: {typed[:40]!r}")
                offered = await person.autocomplete(
                    self.channel, name, option["name"], typed, **options
                )
                await self.pace()
                if offered and not wild:
                    # Editing a command after taking a suggestion sends its label.
                    taken = random.choice(offered)[random.choice(["value"] * 5 + ["name"])]
                    value = taken[: option.get("max_length")] or value
            options[option["name"]] = value
        await self.work(person, self.panel(await self.slash(person, name, **options)))

    async def press_anything(self):
        person = self.random.choice([*self.everyone, *self.seated() * 3])
        messages = self.env.backend.messages.get(self.channel.id, {}).values()
        visible = [one for one in messages if one.components and one.visible_to(person.id)]
        if visible:
            await self.work(person, self.random.choice(visible[-8:] * 10 + visible))

    async def press_something_stale(self):
        if self.seen:
            person, message, control = self.random.choice(self.seen)
            if self.exists(message) and self.random.random() < _rarity(control["custom_id"]):
                await self.work(person, self.panel(await self.use(person, message, control)))

    async def forge(self):
        """Mostly as a player and with a good anchor, which is what gets furthest."""
        random, table, decisions = self.random, self.session.table, self.session.decisions()
        awaited = self.seated(decisions[0].seats) if decisions else []
        person = random.choice(awaited * 20 + self.everyone)
        routes = [*self.game.routes * 5, *commands.routes(GAMES)]
        (route,) = random.choices(routes, [_rarity(one.name) for one in routes])
        anchor = Anchor(table.id, table.epoch, random.choice([None, *(d.id for d in decisions)]))
        message = random.choice(list((await self.prompts()).values()))
        note = partial(self.note, person)
        result = await forgery.forge(random, person, self.channel, message, route, anchor, note)
        await self.pace()
        await self.work(person, self.panel(result))

    async def wait(self):
        minutes = self.random.choice((1, 6, 20, 600, 1500, 4000))
        self.trail.append(f"{minutes} minutes pass")
        self.tally["waits"] += 1
        await self.club.wait(minutes=minutes)

    async def restart(self):
        self.trail.append("the bot restarts")
        self.tally["restarts"] += 1
        seeds = Random(self.random.random())
        await self.club.restart(
            self.random.choice((0, 60, 200_000)), seeds=lambda: seeds.randbytes(16).hex()
        )

    async def work(self, person, message, *, keen=False):
        """Use a control, and go on through the private panels that it leads to."""
        for _ in range(14 if keen else 4):
            if message is None or not (usable := _usable(message)):
                return
            self.seen.append((person, message, self.random.choice(usable)))
            weights = [
                _rarity(one["custom_id"]) * (KEENNESS.get(one.get("style"), 4) if keen else 1)
                for one in usable
            ]
            if self.random.random() > sum(weights):
                return
            (control,) = self.random.choices(usable, weights)
            message = self.panel(await self.use(person, message, control))

    async def use(self, person, message, control):
        random, custom_id, values = self.random, control["custom_id"], None
        if control["type"] != limits.BUTTON:
            offered = [one["value"] for one in control.get("options", ())]
            offered = offered or [str(one.id) for one in self.everyone]
            most = min(control["max_values"], len(offered), random.choice((1, 2, 25)))
            values = random.sample(offered, random.randint(control["min_values"], most))
        # A doubled click is two interactions, both on their way before either is answered.
        times = 2 if random.random() < 0.03 else 1
        self.note(person, f"uses {custom_id} {control.get('label', values)} x{times}")
        self.reached.add(custom_id.partition(":")[0])
        clicks = [forgery.use(person, message, custom_id, values) for _ in range(times)]
        result, *_ = await self.club.at_once(*clicks)
        await self.pace()
        if result.modal and self.exists(message):
            written = self.typist.form(result.modal, wild=random.random() < 0.25)
            self.note(person, f"fills in {result.modal['custom_id']} {str(written)[:200]}")
            self.reached.add(result.modal["custom_id"].partition(":")[0])
            result = await person.submit_modal(result, written)
            await self.pace()
        return result

    async def press_route(self, person, route):
        """Confirm on the newest panel."""
        messages = reversed(self.env.backend.messages[self.club.channel.id].values())
        message = next(one for one in messages if one.components and one.visible_to(person.id))
        for control in _usable(message):
            if control["custom_id"].startswith(f"{route}:"):
                await self.use(person, message, control)

    async def slash(self, person, name, channel=None, /, **options):
        self.note(person, f"types /{name} {str(options)[:200]}")
        self.reached.add(f"/{name}")
        result = await person.slash(channel or self.channel, name, **options)
        await self.pace()
        return result

    async def pace(self):
        """Nobody clicks faster than a person could."""
        self.check_log()
        self.env.raise_errors()
        self.tally["interactions"] += 1
        if self.tally["interactions"] % 20 == 0:
            await self.env.advance_time(20)

    def note(self, person, what):
        self.trail.append(f"{person.name} {what}")

    # What it sees

    @property
    def channel(self):
        channel = self.env.backend.get_channel(self.session.table.channel_id)
        return ChannelHandle(self.env, self.club.guild, channel)

    def seated(self, seats=None):
        members = self.session.table.members
        ids = [one.person for seat, one in enumerate(members) if seats is None or seat in seats]
        return [person for person in self.everyone if person.id in ids]

    def exists(self, message):
        return message.id in self.env.backend.messages[message.channel_id]

    def panel(self, result):
        """The private message with controls that an interaction made or left, if there is one."""
        answers = [one for one in (*result.followups, result.response) if one and one.ephemeral]
        return next((one._message for one in answers if one.components), None)

    async def prompts(self):
        async with self.club.bot.store.transaction() as db:
            homes = await db.posts.prompting(self.session.table.id)
        messages = self.env.backend.messages[self.channel.id]
        return {number: messages.get(post.message_id) for number, post in homes.items()}

    # What must hold

    async def look(self, *, closely=False):
        bot, before = self.club.bot, self.session.table
        async with bot.store.transaction() as db:
            self.session = await bot.shelf.open(db, await db.tables.get(before.id))
        if self.session.table.moves != before.moves:
            self._fruitless = 0
        self.check_log()
        if self.session.table.live:
            await self.check_prompts()
        if closely:
            assert (found := limits.breaches(self.env, self._checked)) == [], found
            self._checked = len(self.env.http_requests)
            assert (found := self.logbook.leaks(self.club.database)) == [], found
            self.logbook.lines.clear()
            await self.check_snapshot()

    def check_log(self):
        """With no fault in Discord or the host, even a warning means one in the bot."""
        assert self.logbook.complaints == [], self.logbook.complaints[0]

    async def check_prompts(self):
        table, prompts = self.session.table, await self.prompts()
        # An accepted offer awaits nobody: it is only waiting for the turn to end.
        awaiting = [one.id for n, one in enumerate(self.session.decisions()) if one.seats or not n]
        wanted = [0] if table.status is Status.LOBBY else awaiting
        assert wanted, "stuck: a live game waits for nothing"
        for number in wanted:
            assert prompts.get(number), f"stuck: decision {number} has no message"
            anchors = [read_custom_id(one["custom_id"])[1] for one in _usable(prompts[number])]
            assert any((one.table, one.epoch) == (table.id, table.epoch) for one in anchors), (
                f"stuck: decision {number} has no live control"
            )

    async def check_snapshot(self):
        if self.session.state is not None:
            *_, state = history.replay(self.session, history.standing(await self.log()))
            assert state == self.session.state, "the snapshot is not what the log leads to"

    async def log(self):
        async with self.club.bot.store.transaction() as db:
            return await db.log.entries(self.session.table.id)

    async def review(self):
        """Count a table that has ended, and check its export."""
        await self.look(closely=True)
        table = self.session.table
        if self.session.state is None:
            return
        entries = await self.log()
        verify(
            Export.read(history.export(self.session, entries).model_dump_json()), self.session.rules
        )
        self.tally.update(f"moves by {one.agent}" for one in entries if one.action)
        self.lengths.append(f"{table.status} after {len(history.standing(entries))}")

    async def finish(self):
        """Whatever state the table is left in, its game can be played out, and can be ended."""
        if self.session.table.status is Status.PLAYING:
            self.check_can_be_played_out()
            await self.slash(self.club.mod, "mod resume")
            while self.session.table.live:
                moves, playing = self.session.table.moves, self.session.people()
                if not playing:
                    await self.play_on()
                    continue
                await self.slash(self.seated(playing)[-1], "game resign", confirm=True)
                await self.look()
                assert self.session.table.moves > moves, "stuck: a player cannot resign"
        await self.review()

    def check_can_be_played_out(self):
        session = self.session
        if make := next(iter(self.game.players.values()), None):
            seats = len(session.table.members)
            match = Match(session.rules, seats, "")
            match.state = session.state
            match.play_out([make(session.rules, self.random) for _ in range(seats)], 5000)
            assert match.outcome(), "stuck: computer players cannot finish the game"

    def report(self):
        counts = ", ".join(f"{count} {what}" for what, count in sorted(self.tally.items()))
        return f"{counts}; {len(self.reached)} commands and routes; games {', '.join(self.lengths)}"


def _usable(message):
    return [control for control in controls(message) if not control.get("disabled")]


def _rarity(command_or_custom_id):
    return 0.04 if command_or_custom_id.replace(".", " ").startswith(SETBACKS) else 1


async def _long_run(game, seed, steps):
    simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.001
    with tempfile.TemporaryDirectory() as folder, Logbook().listening() as logbook:
        database = Path(folder, "backlot.db")
        async with simcord.run(create_bot(database), settle_timeout=SETTLING) as env:
            monkey = Monkey(Club(env, database), logbook, game, seed)
            try:
                await env.settle()
                await monkey.restart()  # to have its own seeds
                await monkey.run(steps)
                with monkey.retracing():
                    await monkey.finish()
            finally:
                print(f"{game}, seed {seed}: {monkey.report()}", flush=True)
                await env.bot.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("game", nargs="?", choices=GAMES, help="default: each in turn")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=1000)
    options = parser.parse_args()
    for game in [options.game] if options.game else GAMES:
        asyncio.run(_long_run(game, options.seed, options.steps))
