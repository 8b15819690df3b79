"""Choosing the one picture that a practice table's panel shows."""

from collections.abc import Sequence

from bot.game import PictureSpec
from bot.store import Entry, Status
from bot.tables import moves
from bot.tables.loaded_table import LoadedTable


def spec_after(loaded: LoadedTable, entries: Sequence[Entry]) -> PictureSpec:
    """What to show after a person's move, which comes first, and the computers' replies.

    That is the person's own great moment if they had one, or else the latest picture.
    """
    pictures, view = loaded.game.pictures, loaded.view()
    if loaded.table.status is Status.FINISHED and pictures.final:
        return {"position": loaded.rules.publish(loaded.state), "only": "final"}
    made = [events for entry in entries if (events := loaded.events_of(entry))]
    if made and entries[0].made_by == "person" and pictures.alone(made[0]):
        return moves.picture_spec(loaded, made[0])
    if running := [event for events in made if pictures.running(view, events) for event in events]:
        return moves.picture_spec(loaded, running)
    wanted = [events for events in made if pictures.wanted_for(view, events)]
    return moves.picture_spec(loaded, wanted[-1] if wanted else ())
