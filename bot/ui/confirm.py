"""Asking whether somebody is sure."""

from bot.ui.anchor import Anchor
from bot.ui.controls import Button, Reply
from bot.ui.routes import Routes
from bot.ui.visit import Visit

routes = Routes()


def confirmation(
    question: str, label: str, custom_id: str, anchor: Anchor, *, grave: bool = False
) -> Reply:
    yes = Button(label, custom_id, "danger" if grave else "success")
    return Reply(question, [(yes, Button("Cancel", dismiss.at(anchor)))])


@routes.add("dismiss")
async def dismiss(visit: Visit) -> None:
    """With no answer, the private panel is taken away."""
