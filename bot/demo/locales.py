"""The language of each member's Discord, which SimCord fixes as American English."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from simcord import Env


def member_locales(env: Env) -> dict[int, str]:
    """Locales by user id. What is put in it is sent with that user's interactions from then on."""
    locales: dict[int, str] = defaultdict(lambda: "en-US")
    emit = env.backend.emit

    def emit_with_locale(event: str, payload: Mapping[str, Any]) -> None:
        if event == "INTERACTION_CREATE":
            user = payload.get("member", payload)["user"]
            payload = {**payload, "locale": locales[int(user["id"])]}
        emit(event, payload)

    env.backend.emit = emit_with_locale  # type: ignore[method-assign]
    return locales
