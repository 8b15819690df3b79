"""A GM who runs a film from the private panel."""

from tests.bot.sim_server import begins, choose, press, private, text_of


def fields(form):
    """A form's inputs by name, as Discord's payloads."""
    return {row["component"]["custom_id"]: row["component"] for row in form.modal["components"]}


async def submit(person, form, **given):
    """Fill in a form. Options are matched by prefix, and what is left out stays as shown."""
    inputs, values = fields(form), {}
    assert given.keys() <= inputs.keys()
    for name, field in inputs.items():
        if "options" not in field:
            values[name] = given.get(name, field.get("value") or "")
        elif name in given:
            wanted = [given[name]] if isinstance(given[name], str) else given[name]
            values[name] = [
                next(one["value"] for one in field["options"] if begins(one["label"], label))
                for label in wanted
            ]
        else:
            values[name] = [one["value"] for one in field["options"] if one.get("default")]
    return await person.submit_modal(form, values)


class Director:
    """Each step checks that the answer took the panel's place, and returns its text."""

    def __init__(self, server, person=None):
        self.server = server
        self.person = person or server.mod
        self.panel = None

    async def open(self):
        prompt = self.server.last_with_button("Direct")
        self.panel = private(await press(self.person, prompt, "Direct"))
        return text_of(self.panel)

    async def press(self, label):
        return self.shown(await press(self.person, self.panel, label))

    async def choose(self, placeholder, *labels):
        return self.shown(await choose(self.person, self.panel, placeholder, *labels))

    async def form(self, label):
        return await press(self.person, self.panel, label)

    async def fill(self, label, /, **given):
        return self.shown(await submit(self.person, await self.form(label), **given))

    async def pick(self, character):
        return await self.choose("A character", character)

    async def cast(self, actor, **given):
        await self.press("Cast")
        form = await choose(self.person, self.panel, "Whom to cast", actor)
        return self.shown(await submit(self.person, form, **given))

    def shown(self, result):
        answer = private(result)
        assert answer.id == self.panel.id, text_of(answer)
        self.panel = answer
        return text_of(answer)
