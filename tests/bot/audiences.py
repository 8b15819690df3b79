"""The texts in the bot's requests to Discord, and who can read each."""

_SHOWN_FIELDS = ("content", "label", "placeholder", "description", "title", "name")
_EPHEMERAL, _TEXT_INPUT = 1 << 6, 4


class Audiences:
    """It must be made before the interactions that it is asked about."""

    def __init__(self, env):
        self._backend = backend = env.backend
        self._users = {}  # by the token of their interaction
        self._public_clicks = set()  # the tokens of interactions with a table's own messages
        emit = backend.emit

        def note_and_emit(event, payload):
            if event == "INTERACTION_CREATE":
                self._note(payload)
            emit(event, payload)

        backend.emit = note_and_emit

    def only_reader(self, request):
        """The id of the user that a request is shown to, or None if it is public."""
        backend = self._backend
        _, kind, number, *rest = request.path.split("/")
        if kind == "channels":
            users = {channel: user for user, channel in backend.dm_channels.items()}
            return users.get(int(number))
        if kind not in ("interactions", "webhooks"):
            return None
        # Unless a private answer was promised, a click's "original" is the message clicked.
        is_public = (
            rest[-1] == "@original"
            and rest[0] in self._public_clicks
            and not backend.interactions[backend.interaction_tokens[rest[0]]].ephemeral
        )
        return None if is_public else self._users[rest[0]]

    def _note(self, interaction):
        token = interaction["token"]
        self._users[token] = int(interaction.get("member", interaction)["user"]["id"])
        is_click = {"message", "member"} <= interaction.keys()
        if is_click and not interaction["message"]["flags"] & _EPHEMERAL:
            self._public_clicks.add(token)


def shown_texts(payload):
    """The texts in a request that somebody reads."""
    if isinstance(payload, list):
        for item in payload:
            yield from shown_texts(item)
    elif isinstance(payload, dict):
        fields = (*_SHOWN_FIELDS, "value") if payload.get("type") == _TEXT_INPUT else _SHOWN_FIELDS
        yield from (payload[field] for field in fields if payload.get(field))
        yield from shown_texts([value for field, value in payload.items() if field != "emoji"])
