"""What differs from game to game: lobbies, moves and standing orders."""

from dataclasses import replace

import discord

from bot.lca.saved_characters import ACTOR_KIND, CAREER_JSON
from bot.movie_maker.summaries import film_label
from bot.registry import GAMES
from engine.casting import Scripted
from engine.casting import actions as casting
from engine.core import Refused
from engine.core.match import RandomPlayer
from engine.lca import actions as lca
from engine.lca.career import Career
from engine.lca.sheets import Attribute, stock
from engine.lca.state import Attempt, Harm
from engine.movie_maker import Greedy
from engine.movie_maker.actions import Pass, Propose, Roll
from engine.movie_maker.films import can_be_named
from engine.railway_1825 import Financier
from engine.railway_1825.turns import whole_turn
from renders.lca.people import name_of
from tests.edition_files import RICH, with_squares

_ONWARD = (discord.ButtonStyle.success, discord.ButtonStyle.primary)


def any_legal_action(loaded, seat, random, decision=None):
    """A kind of action is picked first, so that the many offers do not drown the rest."""
    rules, view = loaded.rules, loaded.view(seat)
    kinds = list(rules.candidates(view, decision))
    random.shuffle(kinds)
    for kind in kinds:
        actions = list(kind)
        random.shuffle(actions)
        for action in actions:
            if rules.allows(view, action):
                return action
    return None


class GameChoices:
    """A method that makes a move returns None if the user has nothing to try."""

    has_bankruptcy = False
    has_orders = False
    has_seasons = True
    head_starts = (0,)  # how many plain moves may open a game
    editions = ()  # the files that a server may upload

    def lobby(self, random):
        """How many people and computers play, and the options to choose."""
        raise NotImplementedError

    def is_past_opening(self, loaded):
        """Most games are moved on this far before their head start."""
        return True

    def sensible_action(self, loaded, seat, decision, random):
        return any_legal_action(loaded, seat, random, decision)

    async def answer(self, harness, user, seat, decision, random):
        """Answer a decision: mostly so that the game gets on, else at random or by passing."""
        loaded = harness.seen.loaded
        rules, view = loaded.rules, loaded.view(seat)
        (choose,) = random.choices([self.sensible_action, self.random_action, None], [4, 1, 1])
        action = choose and choose(loaded, seat, decision, random)
        if action is None or not rules.allows(view, action):
            action = rules.default(view, decision)
        return await self.play(harness, user, action)

    def random_action(self, loaded, seat, decision, random):
        return any_legal_action(loaded, seat, random, decision)

    async def move_unasked(self, harness, user, seat, random):
        action = any_legal_action(harness.seen.loaded, seat, random)
        return action and await self.play(harness, user, action)

    async def play(self, harness, user, action):
        return await harness.play(user, action)

    def unasked_seat(self, loaded, seats, random):
        return random.choice(seats)


class MovieMakerChoices(GameChoices):
    has_bankruptcy = has_orders = True
    head_starts = (0, 0, 15, 60)
    editions = (RICH, with_squares(28), with_squares(48))

    def lobby(self, random):
        options = [
            *random.choice([[], [], ["format tonight"], ["format printed"]]),
            *["variant short"] * (random.random() < 0.5),
            f"auction {random.choice(['sealed', 'open'])}",
            *[f"turns {random.choice(['single', 'long'])}"] * (random.random() < 0.4),
            f"deals {random.choice(['free', 'fair'])}",
            *["automatic separate"] * (random.random() < 0.15),
            *["rating unrated"] * (random.random() < 0.15),
        ]
        return *random.choice([(2, 0), (3, 0), (3, 0), (4, 0), (2, 1), (1, 1)]), options

    def sensible_action(self, loaded, seat, decision, random):
        return Greedy().choose(loaded.view(seat), decision)

    async def move_unasked(self, harness, user, seat, random):
        """Some moves hold words: a film's title, or an offer's note."""
        loaded, words = harness.seen.loaded, f"*Words* {random.getrandbits(16):04x}"
        if random.random() < 0.25:
            named = can_be_named(loaded.view().edition, loaded.view(seat).me)
            film = film_label(loaded.table_view(), random.choice(named)) if named else None
            option = random.choice(["title", "tagline"])
            return await harness.command(user, "title", film=film, **{option: words})
        action = any_legal_action(loaded, seat, random)
        if isinstance(action, Propose) and random.random() < 0.5:
            return await harness.play(user, lambda save: replace(action, note=save(words)))
        return action and await self.play(harness, user, action)

    async def play(self, harness, user, action):
        """Half of a long turn's rolls are made with Roll on, and some passes from All lots."""
        if isinstance(action, Pass) and (all_lots := harness.seen.buttons("mm.all-lots")):
            screen = await harness.press(user, all_lots[0])
            wanted = "mm.pass-rest" if harness.seen.table.moves % 4 else "mm.orders-pass"
            for control in screen.controls:
                if control.custom_id.startswith(wanted):
                    return await harness.press(user, control, on_panel=True, on_my_move=True)
        roll_on = harness.seen.buttons("mm.roll-on")
        if isinstance(action, Roll) and roll_on and harness.seen.table.moves % 2:
            return await harness.press(user, roll_on[0])
        return await harness.play(user, action)

    async def set_orders(self, harness, user, random):
        if preset := random.choice(["auto-roll", "routine", "none", None]):
            return await harness.command(user, "orders", preset=preset)
        panel = await harness.command(user, "orders")
        if selects := [item for item in panel.controls if isinstance(item, discord.ui.Select)]:
            select = random.choice(selects)
            options = random.sample(select.options, random.randint(1, select.max_values))
            values = [option.value for option in options]
            return await harness.press(user, select, on_panel=True, values=values)
        return panel


class RailwayChoices(GameChoices):
    has_orders = True
    head_starts = (0, 0, 0, 0, 8, 25, 80)

    def lobby(self, random):
        units = random.choice("1223")
        tables = [(2, 0), (2, 0), (1, 1)] + [(3, 0), (3, 0), (2, 1)] * (units != "3")
        return *random.choice(tables), [f"units {units}"]

    def is_past_opening(self, loaded):
        return not loaded.view().position.undealt

    def sensible_action(self, loaded, seat, decision, random):
        return Financier(random).choose(loaded.view(seat), decision)

    def random_action(self, loaded, seat, decision, random):
        player = RandomPlayer(loaded.rules, random)
        try:
            return whole_turn(loaded.view(seat), lambda view: player.choose(view, decision))
        except Refused:  # too many steps for one turn
            return None

    async def move_unasked(self, harness, user, seat, random):
        """A turn is posted whole, so only what is legal out of turn is tried."""
        if any(seat in decision.seats for decision in harness.seen.decisions):
            return None
        return await super().move_unasked(harness, user, seat, random)

    async def set_orders(self, harness, user, random):
        view, options = harness.seen.loaded.view(), {}
        if random.random() < 0.5:
            return await self.plan(harness, user, random)
        if view.position.active and random.random() < 0.2:
            return await harness.command(
                user, "1825 orders", run=random.choice(view.position.active)
            )
        if random.random() < 0.7:
            on_sale = [
                name for band in view.setup.bands[: view.position.open_bands] for name in band
            ]
            options["buy"] = random.choice(on_sale)
            if random.random() < 0.5:
                options["until"] = random.choice([20, 30, 50, 60])
        if not options or random.random() < 0.4:
            options["passing"] = random.random() < 0.8
        return await harness.command(user, "1825 orders", **options)

    async def plan(self, harness, user, random):
        """Go some way through the plans' panels, mostly by the control that leads on."""
        panel = await harness.command(user, "1825 plan")
        for _ in range(random.randint(2, 6)):
            usable = [item for item in panel.controls if not item.disabled]
            onward = [item for item in usable if getattr(item, "style", None) in _ONWARD]
            if not usable:
                break
            item = random.choice(onward if onward and random.random() < 0.7 else usable)
            values = [random.choice(item.options).value] if hasattr(item, "options") else []
            panel = await harness.press(user, item, on_panel=True, values=values)
        return panel


class CastingChoices(GameChoices):
    head_starts = (0, 0, 8, 30)
    editions = (GAMES["casting"].edition_format.example().replace("What ", "Tell me: what "),)

    def lobby(self, random):
        return random.choice([4, 4, 5, 6]), 0, []

    def sensible_action(self, loaded, seat, decision, random):
        return Scripted(random).choose(loaded.view(seat), decision)

    async def play(self, harness, user, action):
        if isinstance(action, casting.Answer):
            return await harness.command(user, "casting answer", text="Tea, obviously")
        return await harness.play(user, action)


class FilmChoices(GameChoices):
    has_seasons = False
    head_starts = (0, 6, 15)

    def lobby(self, random):
        return random.choice([2, 3, 3, 4]), 0, []

    def unasked_seat(self, loaded, seats, random):
        gm = loaded.view().film.gm
        return gm if gm in seats and random.random() < 0.75 else random.choice(seats)

    async def move_unasked(self, harness, user, seat, random):
        film = harness.seen.loaded.view().film
        if seat != film.gm:
            return await super().move_unasked(harness, user, seat, random)
        seen = harness.seen
        owners = [seen.table.members[seat].user_id for seat in seen.in_play]
        other = harness.guild.members[random.choice([owner for owner in owners if owner])]
        cast = [character.id for character in film.cast]
        if len(cast) < 2 or (len(cast) < 6 and random.random() < 0.2):
            return await self._cast(harness, user, other, random)
        character = random.choice(cast)
        weights = {"call": 12, "fight": 6, "chair": 4, "rename": 4, "wrap": 1} | dict.fromkeys(
            ["title", "scene", "drop", "harm", "call off", "secret"], 2
        )
        match random.choices(list(weights), list(weights.values()))[0]:
            case "chair":
                return await harness.command(user, "lca chair", player=other)
            case "title":
                return await harness.command(user, "lca title", title="The Long Night")
            case "scene":
                return await harness.command(user, "lca scene", name="The docks")
            case "rename":
                return await harness.command(
                    user,
                    "lca rename",
                    character=name_of(film[character], seen.loaded.texts.__getitem__),
                    name=f"Role{random.getrandbits(16):04x}",
                    whole_group=random.random() < 0.5,
                )
            case "wrap":
                reply = await harness.command(user, "lca wrap")
                button = reply.confirm_button()
                return await harness.press(user, button, on_panel=True) if button else reply
            case "fight" if film.fight:
                action = lca.EndFight()
            case "fight":
                fighters = tuple(random.sample(cast, random.randint(2, len(cast))))
                action = lca.StartFight(fighters, random.choice(["fame", "dice"]))
            case "drop":
                action = lca.Drop(character)
            case "harm":
                action = lca.Rule(character, random.choice(list(Harm)))
            case "secret":
                action = lca.Check(Attempt(character), secret=True)
            case "call off" if film.calls:
                action = lca.CallOff(random.choice(film.calls).id)
            case _:
                action = lca.CallFor(Attempt(character))
        return await harness.play(user, action)

    async def _cast(self, harness, gm, owner, random):
        if random.random() < 0.25:
            return await harness.command(
                gm, "lca support", name="Guard", count=random.randint(1, 2)
            )
        # `/lca actor new` would draw the sheet, so the actor is saved as that command saves one.
        name = f"Actor{random.getrandbits(32):08x}"
        career = CAREER_JSON.dump_json(Career(name, "Chef", stock("5-6-7", Attribute.BODY), 0))
        await harness.services.records.edit(
            harness.guild.id, owner.id, lambda records: records.add(ACTOR_KIND, career.decode())
        )
        return await harness.command(gm, "lca cast", actor=name, role=f"Captain {name}")


CHOICES = {
    "movie-maker": MovieMakerChoices(),
    "casting": CastingChoices(),
    "lca": FilmChoices(),
    "1825": RailwayChoices(),
}
