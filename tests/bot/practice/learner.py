"""A member at their practice table, who sees only its panel."""

from random import Random

from tests.bot.sim_server import choose, controls, labels, press, text_of, use

TO_HAND = ("10k", "120k", "400k", "9m", "what?")


class Learner:
    def __init__(self, server, person):
        self.server, self.person = server, person
        self.panel = None
        self.said = ""  # in a message beside the panel, in answer to the last tap

    async def type(self, name="practice", /, **options):
        self._follow(await self.server.slash(self.person, name, **options), is_new=True)
        return self

    async def open_from(self, message, label="Learn to play"):
        self.panel = message
        self._follow(await press(self.person, message, label), is_new=True)
        return self

    async def press(self, *wanted):
        for label in wanted:
            self._follow(await press(self.person, self.panel, label))

    async def use(self, route, *arguments):
        self._follow(await use(self.person, self.panel, route, *arguments))

    async def choose(self, placeholder, *wanted):
        self._follow(await choose(self.person, self.panel, placeholder, *wanted))

    async def answer_form(self, label, **fields):
        form = await press(self.person, self.panel, label)
        self._follow(await self.person.submit_modal(form, fields))

    async def press_at_random(self, random: Random, but_not=()):
        """Use any control of the panel, and fill in any form with whatever comes to hand.

        Returns the control's route, which is none of `but_not`.
        """
        usable = [
            control
            for control in controls(self.panel)
            if not control.get("disabled") and _route(control) not in but_not
        ]
        control = random.choice(usable)
        if options := control.get("options"):
            values = [random.choice(options)["value"]]
            result = await self.person.select(self.panel, values, custom_id=control["custom_id"])
        else:
            result = await self.person.click(self.panel, custom_id=control["custom_id"])
        if result.modal:
            fields = {
                field["custom_id"]: random.choice(TO_HAND)
                for label in result.modal["components"]
                if "options" not in (field := label["component"])
            }
            result = await self.person.submit_modal(result, fields)
        self._follow(result)
        return _route(control)

    @property
    def text(self):
        return text_of(self.panel)

    @property
    def labels(self):
        return labels(self.panel)

    async def table(self, game=None):
        return await self.server.bot.services.practice.find(self.person.id, game)

    async def loaded(self, game=None):
        return await self.server.bot.services.loader.load(await self.table(game))

    def _follow(self, result, *, is_new=False):
        assert result.acknowledged
        if is_new and result.response:
            self.panel = result.response
        self.said = "\n".join(text_of(message) for message in result.followups)


def _route(control):
    return control["custom_id"].partition(":")[0]
