"""The things that people do. Each step takes all its choices from one seed, so it can be redone."""

import re
from math import inf
from random import Random

import discord

from bot.messages.custom_ids import read_custom_id
from bot.registry import GAMES
from bot.store import QueueEntry, Server
from bot.tables.buttons import try_out_button
from bot.tables.log import replay
from bot.tables.table_options import has_hints
from engine.core.phrases import ENGLISH
from tests.bot.state_machine import posts, season
from tests.bot.state_machine.games import CHOICES
from tests.bot.state_machine.harness import RESULTS_CHANNEL, Harness
from tests.bot.state_machine.invariants import Intent, Invariants, Violation
from tests.bot.state_machine.time_model import DAY, HOUR, MINUTE, time_allowed

ACCEPTED, REFUSED, CANCELLED, IMPOSSIBLE = "accepted", "refused", "cancelled", "impossible"
_SECONDS_A_STEP = 2  # which keeps everyone under the limit on clicks
_MOST_WAKINGS = 100  # of the scheduler, at one moment
_ZONES = ("Europe/London", "America/Los_Angeles", "Asia/Kolkata", "Pacific/Auckland", "Etc/UTC")
_NOT_AT_THE_TABLE = (
    "notify",
    "erase",
    "follow",
    "practise",
    "propose_finish",
    "vote_on_finish",
    "try_out",
)  # their users do not act there


class Scenario:
    """Games played one after another on one database.

    Each public coroutine but `take` and `finish` is a step. It returns its result, or None to be
    judged by whether its last interaction changed the database.
    """

    def __init__(self, game, path, skipped=()):
        self.game = game
        self.choices = CHOICES[game]
        self.harness = Harness(path)
        self.invariants = None
        self.taken = []  # the name and seed of each step
        self.attempts = 0  # impossible steps included
        self._skipped = skipped
        self._old_hint = None  # the user who last asked for one, and its button
        self._intent = Intent()
        self._random = Random()

    @property
    def seen(self):
        return self.harness.seen

    @property
    def live(self):
        return self.seen is not None and self.seen.table.live

    async def take(self, step, seed):
        """Take one step and check the invariants. Raises `Violation`."""
        self.attempts += 1
        if self.seen is None and step != "new_game":
            return IMPOSSIBLE
        self.taken.append((step, seed))
        self._random.seed(seed)
        await self._advance(_SECONDS_A_STEP)
        self._intent, self.harness.last_user = Intent(), None
        if (result := await getattr(self, step)()) == IMPOSSIBLE:
            self.taken.pop()
            return result
        result = result or (ACCEPTED if self.harness.wrote else REFUSED)
        if (user := self.harness.last_user) and step not in _NOT_AT_THE_TABLE:
            self._intent.actor = user.id
        await self._check(self._intent)
        return result

    async def finish(self):
        if self.seen:
            await self._check(Intent(checks_erasure=True))

    async def _check(self, intent):
        """Check what a step has done, and then each thing that the scheduler does at once."""
        for _ in range(_MOST_WAKINGS):
            await self.harness.deliver()
            await self.harness.tell_followers()
            await self.harness.observe()
            intent.is_settled = self.harness.is_settled()
            self.invariants.check(intent)
            if intent.is_settled:
                return
            await self.harness.run_scheduler()
            intent = Intent()
        raise Violation("no_fault", "A timer stays due however often it is run.")

    async def _advance(self, seconds):
        """Stop whenever the scheduler wakes, and check the invariants there too."""
        clock = self.harness.clock
        while self.seen and (until_alarm := clock.until_alarm()) <= seconds:
            clock.advance(until_alarm)
            seconds -= until_alarm
            await self.harness.run_scheduler()
            await self._check(Intent())
        clock.advance(seconds)

    def _chance(self, probability):
        return self._random.random() < probability

    def _owner(self, seat):
        return self.harness.guild.members.get(self.seen.table.members[seat].user_id)

    def _anyone(self):
        return self._random.choice([*self.harness.players, self.harness.moderator])

    def _someone(self, likely_seats=()):
        """Often the owner of one of these seats, mostly a player, and now and then anyone."""
        every_seat = range(len(self.seen.table.members))
        for seats, probability in ((likely_seats, 0.7), (every_seat, 0.9)):
            owners = [owner for seat in seats if seat is not None and (owner := self._owner(seat))]
            if owners and self._chance(probability):
                return self._random.choice(owners)
        return self._anyone()

    def _outsider(self):
        members = self.harness.guild.members.values()
        outside = [member for member in members if self.seen.table.seat_of(member.id) is None]
        return self._random.choice(outside) if outside and self._chance(0.9) else self._anyone()

    def _awaited_seats(self):
        return [seat for _, seat in self.seen.awaited()]

    def _as_player(self, user):
        self._intent.player = user.id
        return user

    async def _confirm(self, user, reply, removes=None):
        """Mostly say yes if the reply asks, and else leave it unanswered."""
        if not (button := reply.confirm_button()):
            return None
        if not self._chance(0.8):
            return CANCELLED
        self._intent.confirmed_removal = removes and removes.id
        await self.harness.press(user, button, on_panel=True)
        return None

    async def _removal(self, user, command, removes, /, **options):
        """A command that takes `confirm:True` in place of asking."""
        if self._chance(0.4):
            options["confirm"] = True
            self._intent.confirmed_removal = removes and removes.id
        reply = await self.harness.command(user, command, **options)
        return await self._confirm(user, reply, removes)

    async def _press_on_prompt(self, user, route):
        if not (buttons := self.seen.buttons(route)):
            return IMPOSSIBLE
        reply = await self.harness.press(user, self._random.choice(buttons))
        return await self._confirm(user, reply)

    async def new_game(self):
        if self.live:
            return IMPOSSIBLE
        harness, random = self.harness, self._random
        harness.begin_game(random.getrandbits(38))
        people, computers, options = self.choices.lobby(random)
        timing = random.choice(["daily"] * 5 + ["live", "live", "relaxed"])
        players = random.sample(harness.players, people)
        if self._chance(0.2):
            players[-1] = harness.moderator
        await harness.services.servers.update(
            harness.guild.id,
            lambda _: Server(starters="everyone", results_channel_id=RESULTS_CHANNEL),
        )
        if self.seen and self.seen.table.season_id:
            await season.finish(harness, self.seen.table.season_id)
        first_line, options = len(harness.trace), [*options, f"timing {timing}"]
        self._old_hint = None
        if GAMES[self.game].computers.hint:
            options.append(random.choice(["hints on"] * 4 + ["hints off"]))
        if self.choices.has_seasons and not computers and self._chance(0.3):
            host, chosen = "a season", dict(option.split() for option in options)
            await season.start_table(harness, self.game, players, chosen, random.choice([1, 7, 30]))
        else:
            host = harness.moderator if self._chance(0.2) else players[0]
            await self._start_in_lobby(host, players, computers, options)
        await harness.deliver()
        harness.trace[first_line:] = [
            f"{host} starts {self.game} for {players}, {computers} computers: {options}"
        ]
        self.invariants = Invariants(harness, self.choices, self._skipped)
        return ACCEPTED

    async def _start_in_lobby(self, host, players, computers, options):
        harness = self.harness
        await harness.command(host, "game new", game=self.game)
        for option in options:
            await harness.command(host, "game options", choose=option)
        for user in players:
            await harness.command(user, "game join")
        if computers:
            await harness.command(host, "game options", computers=computers)
        await harness.command(host, "game start")

    async def extend_round(self):
        if not (self.live and (season_id := self.seen.table.season_id)):
            return IMPOSSIBLE
        self.harness.trace.append("the round is extended")
        await season.extend(self.harness, season_id, self._random.choice([1, 3]))
        return ACCEPTED

    async def move(self):
        """Answer an open decision. Where there is none, as in a film, do something unasked."""
        if not (awaited := self.seen.awaited()):
            return await self.move_unasked()
        decision, seat = self._random.choice(awaited)
        user = self._as_player(self._owner(seat))
        await self.choices.answer(self.harness, user, seat, decision, self._random)
        return None

    async def move_unasked(self):
        """Any legal move, such as an offer. Often it is by somebody whose own clock is running."""
        seats = [seat for seat in self.seen.in_play if self._owner(seat)]
        if not seats or not self.live:
            return IMPOSSIBLE
        awaited = self._awaited_seats()
        seats = awaited if awaited and self._chance(0.3) else seats
        seat = self.choices.unasked_seat(self.seen.loaded, seats, self._random)
        user = self._as_player(self._owner(seat))
        moved = await self.choices.move_unasked(self.harness, user, seat, self._random)
        return None if moved else IMPOSSIBLE

    async def my_move(self):
        """Open the panel, and often press one of a decision's buttons on it."""
        if not (buttons := self.seen.buttons("game.my-move")):
            return IMPOSSIBLE
        user = self._someone(self._awaited_seats())
        panel = await self.harness.press(user, buttons[0])
        answers = [
            item
            for item in panel.controls
            if isinstance(item, discord.ui.Button) and read_custom_id(item.custom_id)[1].decision
        ]
        if answers and self._chance(0.7):
            answer = self._random.choice(answers)
            await self.harness.press(self._as_player(user), answer, on_panel=True, on_my_move=True)
        else:
            self._intent.panel = panel.text
        return None

    async def hint(self):
        """Ask for a hint, and mostly follow it. Now and then, tap an old one's button instead."""
        harness, seats = self.harness, self._awaited_seats()
        if not (seats and (buttons := self.seen.buttons("game.my-move"))):
            return IMPOSSIBLE
        on_panel = {"on_panel": True, "on_my_move": True}
        if self._old_hint and self._chance(0.2):
            user, follow = self._old_hint
            await harness.press(self._as_player(user), follow, **on_panel)
            return None
        user = self._owner(self._random.choice(seats))
        panel = await harness.press(user, buttons[0])
        asks = [item for item in panel.controls if item.custom_id.startswith("game.hint:")]
        is_due = self.seen.loaded.game.computers.hint and has_hints(self.seen.table)
        if bool(asks) != bool(is_due):
            raise Violation("no_fault", f"My move has {len(asks)} Hint buttons: {panel.text}")
        if not asks:
            return None
        page = await harness.press(user, asks[0], **on_panel)
        if not (follow := page.button("success")):
            raise Violation("no_fault", f"A hint has no button: {page.text}")
        self._old_hint = user, follow
        if self._chance(0.7):
            reply = await harness.press(self._as_player(user), follow, **on_panel)
            if not harness.wrote and self.seen.table.halt != "paused":
                raise Violation("no_fault", f"A fresh hint was refused: {reply.text}")
        return None

    async def follow(self):
        """Somebody who is watching follows the table, or stops."""
        harness, user = self.harness, self._anyone()
        if self.seen.is_playing(user.id) or not (buttons := self.seen.buttons("game.my-move")):
            return IMPOSSIBLE
        panel = await harness.press(user, buttons[0])
        (button,) = (item for item in panel.controls if item.custom_id.startswith("follow."))
        await harness.press(user, button, on_panel=True, on_my_move=True)
        self._intent.follows = user.id, button.custom_id.startswith("follow.start")
        return None

    async def practise(self):
        """Somebody presses at random at their practice table, which the real one must not feel."""
        harness, random, user = self.harness, self._random, self._someone()
        start = {"start": random.choice(["lesson", "game"])} if self._chance(0.3) else {}
        panel = await harness.command(user, "practice", game=self.game, **start)
        for _ in range(random.choice([1, 4])):
            # Those that would leave the game for the queue or for DMs.
            leaving = ("practice.find", "practice.dm")
            if buttons := [one for one in panel.buttons if not one.custom_id.startswith(leaving)]:
                pressed = random.choice(buttons)
                panel = await harness.press(user, pressed, on_panel=True, on_my_move=True)
        self._intent.practised = await harness.practice_log(user, self.game)
        self._intent.is_private = True
        return ACCEPTED

    async def try_out(self):
        """Somebody presses at random in a copy. Only carrying a turn back may touch the game."""
        harness, random, user = self.harness, self._random, self._someone()
        if not (self.seen.loaded.can_be_copied and self.seen.loaded.state):
            return IMPOSSIBLE
        earlier = [random.randint(1, self.seen.table.moves)] if self._chance(0.3) else []
        panel = await harness.press(user, try_out_button(ENGLISH, self.seen.loaded.ref, *earlier))
        for _ in range(random.choice([2, 8])):
            leaving = ("practice.dm", "rail.look")
            controls = [
                control
                for control in panel.controls
                if not (control.disabled or control.custom_id.startswith(leaving))
                and getattr(control, "label", "") != "Real game"
            ]
            if not controls:
                break
            carrying = [one for one in controls if one.custom_id.startswith("rail.carry")]
            control = random.choice(carrying if carrying and self._chance(0.4) else controls)
            options = getattr(control, "options", ())
            values = [random.choice(options).value] if options else []
            panel = await harness.press(
                user, control, on_panel=True, on_my_move=True, values=values
            )
            if control.custom_id.startswith("rail.carry-turn"):
                self._intent.player = user.id if "Queued" in panel.text else None
                return None
        self._intent.practised = await harness.copy_log(user)
        # Any tap at a table brings its player's nickname up to date.
        seat = self.seen.table.seat_of(user.id)
        self._intent.is_private = seat is None or self.seen.table.names[seat] == user.display_name
        return ACCEPTED

    async def open_past_roll(self):
        """Whatever has been undone, restored or erased, the count is of the rolls that stand."""
        if self.game != "movie-maker":
            return IMPOSSIBLE
        entries = await self.harness.services.history.entries(self.seen.table)
        moves = map(self.seen.loaded.action_of, replay.standing(entries))
        if not (rolls := sum(move.type == "roll" for move in moves)):
            return IMPOSSIBLE
        number = self._random.randint(1, rolls)
        reply = await self.harness.command(self._someone(), "board", roll=str(number))
        if f"Roll {number} of {rolls}" not in reply.text:
            raise Violation("no_fault", f"Roll {number} of {rolls} did not open: {reply.text}")
        return ACCEPTED

    async def set_orders(self):
        if not self.choices.has_orders:
            return IMPOSSIBLE
        user = self._as_player(self._someone(self._awaited_seats()))
        await self.choices.set_orders(self.harness, user, self._random)
        return None

    async def wait(self):
        """From a fraction of the time allowed to several times it, and rarely for weeks."""
        allowed = time_allowed(self.seen.table)
        shares = [0.003, 0.02, 0.1, 0.3, 0.55, 0.9, 0.96, 1.05, 1.05, 2.2, 3.5]
        seconds = int((DAY if allowed == inf else allowed) * self._random.choice(shares)) + 1
        if allowed >= DAY and self._chance(0.02):
            seconds = 22 * DAY
        self.harness.trace.append(f"{seconds / HOUR:.2f} hours pass")
        await self._advance(seconds)
        return ACCEPTED

    async def undo(self):
        user = self._as_player(self._someone([self.invariants.last_mover()]))
        return await self._confirm(user, await self.harness.command(user, "game undo"))

    async def vote(self):
        if not (buttons := self.seen.buttons("undo.vote")):
            return IMPOSSIBLE
        vote = self.seen.table.vote
        undecided = [seat for seat in self.seen.in_play if seat not in (vote.seat, *vote.agreed)]
        user = self.harness.moderator if self._chance(0.2) else self._someone(undecided)
        style = "success" if self._chance(0.85) else "danger"
        button = next(button for button in buttons if button.style == style)
        await self.harness.press(self._as_player(user), button)
        return None

    async def propose_finish(self):
        user = self._someone()
        self._intent.agrees_to_finish = user.id
        return await self._confirm(user, await self.harness.command(user, "game finish"))

    async def vote_on_finish(self):
        if not (buttons := self.seen.buttons("finish.vote")):
            return IMPOSSIBLE
        undecided = set(self.seen.in_play) - set(self.seen.table.vote.in_favour)
        user = self.harness.moderator if self._chance(0.1) else self._someone(sorted(undecided))
        agrees = self._chance(0.8)
        self._intent.agrees_to_finish = user.id if agrees else None
        button = next(button for button in buttons if button.label.startswith("Agree") == agrees)
        await self.harness.press(user, button)
        return None

    async def carry_on(self):
        return await self._press_on_prompt(self._as_player(self._someone()), "game.carry-on")

    async def rewind(self):
        moderator, moves = self.harness.moderator, self._random.choice([1, 1, 2, 3, 5, 12, 30])
        self._intent.rewinds = True
        reply = await self.harness.command(moderator, "mod rewind", moves=moves)
        return await self._confirm(moderator, reply)

    async def write(self):
        """Post, change a post, or move the spotlight."""
        if not self.seen.loaded.game.writing.storytelling:
            return IMPOSSIBLE
        user = self._someone(self._awaited_seats())
        if self._chance(0.3):
            return await posts.change_latest(self.harness, user, self._random)
        await posts.write(self.harness, self._as_player(user), self._random)
        return None

    async def reset_text(self):
        if not (texts := list(self.seen.loaded.texts.values())):
            return IMPOSSIBLE
        text = self._random.choice(texts)
        await self.harness.command(self.harness.moderator, "mod reset", text=text)
        return None

    async def pause(self):
        await self.harness.command(self.harness.moderator, "mod pause")

    async def resume(self):
        await self.harness.command(self.harness.moderator, "mod resume")

    async def change_timing(self):
        timing = self._random.choice(["daily", "daily", "live", "relaxed"])
        moderator = self._as_player(self.harness.moderator)
        await self.harness.command(moderator, "mod timing", timing=timing)

    async def skip(self):
        options = {"player": self._someone(self._awaited_seats())} if self._chance(0.5) else {}
        options["confirm"] = self._chance(0.5)
        await self.harness.command(self.harness.moderator, "mod skip", **options)

    async def replace_with_stand_in(self):
        """This promises that the player can come back, so even a yes removes nobody for good."""
        player = self._someone(self._awaited_seats())
        return await self._removal(self.harness.moderator, "mod replace", None, player=player)

    async def replace_with_newcomer(self):
        player, newcomer = self._someone(), self._outsider()
        self.harness.show_name(newcomer)
        self._intent.readmitted = newcomer.id
        return await self._removal(
            self.harness.moderator, "mod replace", player, player=player, newcomer=newcomer
        )

    async def ask_for_stand_in(self):
        return await self._press_on_prompt(self._as_player(self._someone()), "seat.stand-in")

    async def kick(self):
        player = self._someone()
        return await self._removal(self.harness.moderator, "mod kick", player, player=player)

    async def come_back(self):
        members = self.seen.table.members
        absent = [seat for seat, member in enumerate(members) if member.computer or member.misses]
        user = self._as_player(self._someone(absent))
        self._intent.returning = user.id
        seat = self.seen.table.seat_of(user.id)
        buttons = [
            button
            for button in self.seen.buttons("seat.back")
            if seat is not None and button.custom_id.endswith(f":{seat:x}")
        ]
        if buttons and self._chance(0.5):
            await self.harness.press(user, buttons[0])
        else:
            await self.harness.command(user, "game join")

    async def take_seat(self):
        user = self._as_player(self._outsider())
        if self.seen.buttons("seat.take") and self._chance(0.5):
            return await self._press_on_prompt(user, "seat.take")
        return await self._confirm(user, await self.harness.command(user, "game join"))

    async def resign(self):
        user = self._as_player(self._someone())
        return await self._removal(user, "game resign", user)

    async def erase(self):
        """By a player, the moderator, or anyone at all, which takes in former players."""
        harness = self.harness
        user = self._random.choice([self._someone(), self._anyone(), harness.moderator])
        reply = await harness.command(user, "privacy")
        if button := reply.button("danger"):
            reply = await harness.press(user, button, on_panel=True)
            if await self._confirm(user, reply, user) == CANCELLED:
                return CANCELLED
        # Being told that nothing is stored is as much of a promise as an erasure.
        for users in harness.name_users.values():
            users.discard(user.id)
        self._intent.erased, self._intent.checks_erasure = user.id, True
        return None

    async def rename(self):
        """The bot hears of it only at that person's next interaction."""
        user = self._someone(self._awaited_seats()) if self._chance(0.7) else self._anyone()
        fresh = f"{user.name[1:4].title()}Zq{self._random.randrange(1, 10**6)}x"
        user.display_name = self._someone().display_name if self._chance(0.4) else fresh
        self.harness.trace.append(f"{user} is now called {user.display_name}")
        return ACCEPTED

    async def notify(self):
        harness, random = self.harness, self._random
        user, now = self._as_player(self._someone(self._awaited_seats())), harness.clock.seconds
        start, length = random.randrange(48), random.choice([2, 16, 17, 24, 24])  # in half hours
        quiet = "-".join(f"{at // 2 % 24}:{at % 2 * 30:02}" for at in (start, start + length))
        options = random.choice(
            [
                {"away": random.choice([1, 3, 10])},
                {"away": 0},
                {"zone": random.choice(_ZONES), "quiet": quiet},
                {"zone": random.choice(_ZONES), "quiet": quiet},
                {"zone": random.choice(_ZONES)},
                {"quiet": quiet},
                {"quiet": "off"},
                {"by": random.choice(["channel", "dm", "none"])},
            ]
        )
        old = await harness.services.people.preferences(user.id)
        reply = await harness.command(user, "notify", **options)
        new = await harness.services.people.preferences(user.id)
        if (old.zone, old.quiet_span) != (new.zone, new.quiet_span):
            told = re.search(r"stop your clocks from <t:(\d+)", reply.text)
            harness.quiet_put_off[user.id] = (now, int(told[1]) if told else now)

    async def change_edition(self):
        """The server's own is uploaded, replaced or removed, and the next game starts with it."""
        if not (texts := self.choices.editions):
            return IMPOSSIBLE
        harness = self.harness
        editions, place = harness.services.editions, (harness.guild.id, GAMES[self.game])
        if self._chance(0.4):
            harness.trace.append("the server's edition is removed")
            await editions.remove(*place, "Ours")
        else:
            number = self._random.randrange(len(texts))
            harness.trace.append(f"edition {number} becomes the server's default")
            await editions.upload(*place, "Ours", texts[number].encode())
            await editions.set_default(*place, "Ours")
        return ACCEPTED

    async def queue(self):
        """Nobody is matched, for that needs threads. The entry still holds a name to erase."""
        harness, user = self.harness, self._anyone()
        harness.show_name(user)
        harness.trace.append(f"{user} looks for a game")
        entry = QueueEntry(
            guild_id=harness.guild.id,
            game=self.game,
            pace=self._random.choice(["daily", "live"]),
            user_id=user.id,
            name=user.display_name,
            channel_id=harness.channel_id,
            fewest=4,
        )
        await harness.services.queue.join(entry, may_start=True)
        return ACCEPTED

    async def restart(self):
        downtime = self._gap(self._random.choice([0, MINUTE, 90 * MINUTE, 2 * DAY]))
        self.harness.trace.append(f"the bot restarts, after {downtime / HOUR:g} hours down")
        self.invariants.time.note_time()
        await self.harness.stop()
        self.harness.clock.advance(downtime)
        self.invariants.time.note_time(is_gap=True)
        await self.harness.start()
        return ACCEPTED

    async def set_clock(self):
        """The host's clock leaps either way, as it does forwards when the host has slept."""
        harness = self.harness
        leap = self._gap(self._random.choice([MINUTE, HOUR, 7 * HOUR, 3 * DAY, 365 * DAY]))
        leap *= self._random.choice([1, -1])
        harness.trace.append(f"the host's clock leaps by {leap / HOUR:g} hours")
        self.invariants.time.note_time()
        harness.clock.seconds += leap
        self.invariants.time.note_time(is_set=True)
        for user_id in harness.guild.members:  # or one click of each might count as too soon
            harness.services.throttle.reset(user_id)
        await harness.services.tables.scheduler.uptime.now()  # as the bot does each minute
        return ACCEPTED

    def _gap(self, seconds):
        """Prompts are not edited for a gap below 2% of the time to the table's next step."""
        until_step = (self.seen.next_due or 0) - self.harness.clock.seconds
        return seconds and max(seconds, until_step // 50 + 1)
