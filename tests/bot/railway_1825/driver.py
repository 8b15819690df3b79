"""Playing 1825 on the simulated server."""

from engine.railway_1825 import actions as do
from engine.railway_1825.steps import waiting
from tests.bot.sim_server import assert_accepted, choose, controls, labels, press, private


class RailwayDriver:
    """Starts a game of 1825, runs its commands and reads its state."""

    def __init__(self, server):
        self.server = server

    async def start(self, players=3, **options):
        await self.server.start(players, game="1825", **options)
        return self

    async def start_from(self, table):
        """Start a game in the position of an engine test's `Table`, with Ann, Bob and Cleo."""
        options = table.rules.setup.options
        kits = {"kits": options.kits[0]} if options.kits else {}
        await self.start(len(table.state.players), units=options.units, **kits)
        state = table.arrange(decision=1000).state
        await self.server.arrange(lambda _: state)
        return self

    async def view(self):
        return (await self.server.loaded()).view()

    async def position(self):
        return (await self.view()).position

    async def step(self):
        wait = waiting(await self.view())
        return wait and wait.step

    async def slash(self, person, name, /, **options):
        return await self.server.slash(person, f"1825 {name}", **options)

    async def type_turn(self, person, turn):
        """Make a move by commands, and post it."""
        for name, options in filter(None, map(_typed_form, turn.actions)):
            if (answer := (await self.slash(person, name, **options)).response) is None:
                return
            assert answer.content.startswith("###"), answer.content
        assert_accepted(await self.slash(person, "done"))

    async def panel(self, person):
        return Panel(person, private(await self.slash(person, "turn")))

    async def operate(self, person=None):
        person = person or await self.server.awaited_player()
        return Panel(person, private(await press(person, self.server.last(), "Operate")), taps=1)


class Panel:
    """A private message with controls. It follows the bot's edits and counts the taps."""

    def __init__(self, person, message, taps=0):
        self.person, self.message, self.taps = person, message, taps

    @property
    def text(self):
        return self.message.content

    @property
    def labels(self):
        return labels(self.message)

    def has(self, label):
        return any(text.startswith(label) for text in self.labels)

    def menu(self, placeholder):
        menus = (control for control in controls(self.message) if "options" in control)
        found = next((menu for menu in menus if menu["placeholder"].startswith(placeholder)), None)
        return found["options"] if found else []

    async def press(self, label):
        return self._shown(await press(self.person, self.message, label))

    async def choose(self, placeholder, label):
        return self._shown(await choose(self.person, self.message, placeholder, label))

    async def post(self, label="Post"):
        self.taps += 1
        assert_accepted(await press(self.person, self.message, label))

    def _shown(self, result):
        assert not result.followups, result.followups[0].content
        self.taps += 1
        self.message = private(result)
        return self


def _typed_form(action):
    match action:
        case do.Start(company, par):
            return "buy", {"what": company, "par": par}
        case do.Buy(company, source):
            return "buy", {"what": company, "source": source}
        case do.BuyPrivate(private):
            return "buy", {"what": private}
        case do.Sell(company, percent):
            return "sell", {"what": company, "percent": percent}
        case do.SellPrivate(private):
            return "sell", {"what": private}
        case do.Lay(hex_, tile, rotation):
            return "lay", {"hex": hex_, "tile": tile, "rotation": str(rotation)}
        case do.PlaceToken(city) | do.ChooseHome(city):
            return "token", {"city": city}
        case do.Dividend(pay):
            return "pay" if pay else "withhold", {}
        case do.BuyTrain(train, source):
            return "train", {"train": train, "source": source}
        case do.OfferForTrain(seller, train, price):
            return "offer", {"company": seller, "train": train, "price": str(price)}
        case do.Discard(company, train):
            return "discard", {"train": train, "company": company}
