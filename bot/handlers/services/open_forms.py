"""The labels of the forms that people have open, which Discord does not send with an answer."""

from typing import Any

import discord

from bot.messages.controls import Form

_MOST_FORMS = 1000


class OpenForms:
    """Each recent user's last form. They are in memory, since an answer can do without them."""

    def __init__(self) -> None:
        self._forms: dict[int, tuple[str, dict[str, str]]] = {}  # by user, the oldest first

    def remember(self, user_id: int, form: Form) -> None:
        self._forms.pop(user_id, None)
        self._forms[user_id] = form.custom_id, {field.name: field.label for field in form.fields}
        if len(self._forms) > _MOST_FORMS:
            del self._forms[next(iter(self._forms))]

    def labels(self, submitted: discord.Interaction) -> dict[str, str]:
        """The labels of a submitted form by its fields' names, or none if it is forgotten."""
        data: Any = submitted.data
        custom_id, labels = self._forms.get(submitted.user.id, ("", {}))
        return labels if custom_id == data["custom_id"] else {}
