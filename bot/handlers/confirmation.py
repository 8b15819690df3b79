"""Asking whether somebody is sure."""

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import ControlRef
from engine.core.phrases import Language

routes = Routes()


def confirmation(
    say: Language,
    question: str,
    label: str,
    custom_id: str,
    ref: ControlRef,
    *,
    danger: bool = False,
) -> Reply:
    yes = Button(label, custom_id, "danger" if danger else "success")
    return Reply(question, [(yes, Button(say("Cancel"), dismiss.custom_id(ref)))])


@routes.add("dismiss")
async def dismiss(ctx: Context) -> None:
    """Take the private panel away, which is what a handler with no answer does."""
