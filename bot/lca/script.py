"""A film as a text file that reads like a script."""

from collections.abc import Sequence

from bot.lca.context import TableView
from bot.lca.narration import narrate
from bot.messages.controls import Download
from bot.messages.text import unmarked
from engine.core.words import listed
from engine.lca.events import Event
from renders.lca.people import name_of, title_of


def script(table: TableView, events: Sequence[Event]) -> Download:
    film, text = table.view.film, table.words.text
    lines = [title_of(film, text).upper(), f"Directed by {table.row.names[film.gm]}", "", "CAST"]
    for character in film.roles:
        actor = f", played by {text(character.actor.name)}" if character.actor else ""
        old_names = [
            name_of(film[old], text) for old, _ in film.renamed if film.latest(old) == character.id
        ]
        earlier = f" (earlier {listed(old_names)})" if old_names else ""
        lines.append(f"  {name_of(character, text)}{earlier}{actor}")
    lines.append("")
    for line in narrate(table, events):
        is_heading = line.startswith("## ")
        lines += ["", unmarked(line).upper(), ""] if is_heading else [f"  {unmarked(line)}"]
    return Download(f"script-{table.id}.txt", "\n".join([*lines, ""]).encode())
