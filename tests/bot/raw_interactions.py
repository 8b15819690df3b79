"""Interactions that SimCord refuses to send: from controls that are gone or never existed."""

from simcord.actors import _component_interaction
from simcord.backend import serializers
from simcord.enums import InteractionType

from bot.messages.custom_ids import write_custom_id
from tests.bot.limits import BUTTON, STRING_SELECT, TEXT_INPUT

SMALL_NUMBERS = (0, 0, 1, 1, 2, 3, 5)
EXTREME_NUMBERS = (-1, -7, 26, 99, 10**6, 2**63, 16**24 - 1, -(16**24) + 1)
VALUES = (
    *("", "0", "1", "2", "-1", "99", "9" * 100, "²", "page:1", "page:999", "x", "@everyone"),
    *("{}", "[" * 100, '{"type":"pass"}', "1 2", "1:2", "V20", "GWR", "100k"),
)
FORM_FIELDS = (
    *("amount", "answer", "floor", "goal", "maximum", "name"),
    *("occupation", "price", "reserve", "role", "text"),
)


def stored_message(env, message):
    """SimCord's own record of a message."""
    return env.backend.get_message(message.channel.id, message.id)


async def use_control(person, message, custom_id, values=None):
    """Press a button, or choose `values` in a select, as if the stored message had it."""
    data = {"custom_id": custom_id, "component_type": BUTTON}
    if values is not None:
        data |= {"component_type": STRING_SELECT, "values": values}
    return await _component_interaction(person, message, data)


async def submit_form(person, channel, message, custom_id, written):
    """Submit a form as if a control on the stored message had opened it."""
    rows = [
        {"type": 1, "components": [{"type": TEXT_INPUT, "custom_id": name, "value": text}]}
        for name, text in written.items()
    ]
    return await person._dispatch_interaction(
        InteractionType.MODAL_SUBMIT,
        channel,
        {"custom_id": custom_id, "components": rows},
        extra={"message": dict(serializers.message_payload(person._env.backend, message))},
        source_message_id=message.id,
    )


async def fuzz_route(random, person, channel, message, route, ref, record):
    """Call a route with random, often invalid, arguments, as a button, a select or a form."""
    count = next(count for count in range(10) if route.takes(count))
    numbers = SMALL_NUMBERS if random.random() < 0.4 else SMALL_NUMBERS + EXTREME_NUMBERS
    custom_id = write_custom_id(route.name, ref, random.choices(numbers, k=count))[:100]
    kind = random.choice(("button", "select", "select", "form"))
    if kind == "form":
        sent = {name: random.choice(VALUES) for name in FORM_FIELDS}
        record(f"forges {custom_id} {str(sent)[:200]}")
        return await submit_form(person, channel, message, custom_id, sent)
    sent = random.sample(VALUES, random.choice((0, 1, 1, 1, 3))) if kind == "select" else None
    record(f"forges {custom_id} {sent}")
    return await use_control(person, message, custom_id, sent)
