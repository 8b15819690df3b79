"""A club that is playing 1825."""

from engine.railway_1825.steps import waiting
from tests.bot.club import choose, controls, labels, press, private, quiet


class Line:
    def __init__(self, club):
        self.club = club

    async def open(self, players=3, **options):
        await self.club.start(players, game="1825", **options)
        return self

    async def arranged(self, table):
        """Take up the position of an engine test's table, whose seats are Ann, Bob and Cleo."""
        options = table.rules.setup.options
        kits = {"kits": options.kits[0]} if options.kits else {}
        await self.open(len(table.state.players), units=options.units, **kits)
        state = table.arrange(decision=1000).state
        await self.club.arrange(lambda _: state)
        return self

    async def view(self):
        return (await self.club.session()).stage().view

    async def position(self):
        return (await self.view()).position

    async def step(self):
        wait = waiting(await self.view())
        return wait and wait.step

    async def type(self, person, name, /, **options):
        return await self.club.slash(person, f"1825 {name}", **options)

    async def panel(self, person):
        return Panel(person, private(await self.type(person, "turn")))

    async def operate(self, person=None):
        person = person or await self.club.awaited()
        return Panel(person, private(await press(person, self.club.last(), "Operate")), taps=1)


class Panel:
    """A private message that is worked by its controls."""

    def __init__(self, person, message, taps=0):
        self.person, self.message, self.taps = person, message, taps

    @property
    def text(self):
        return self.message.content

    @property
    def labels(self):
        return labels(self.message)

    def has(self, label):
        return any(one.startswith(label) for one in self.labels)

    def menu(self, placeholder):
        menus = (one for one in controls(self.message) if "options" in one)
        found = next((one for one in menus if one["placeholder"].startswith(placeholder)), None)
        return found["options"] if found else []

    async def press(self, label):
        return self._shown(await press(self.person, self.message, label))

    async def choose(self, placeholder, label):
        return self._shown(await choose(self.person, self.message, placeholder, label))

    async def post(self, label="Post"):
        self.taps += 1
        quiet(await press(self.person, self.message, label))

    def _shown(self, result):
        assert not result.followups, result.followups[0].content
        self.taps += 1
        self.message = private(result)
        return self
