"""Sending an offer with a short note."""

from dataclasses import replace

from bot.messages.controls import Form, Reply, TextField
from bot.messages.text import plain
from bot.movie_maker.context import TableContext, TableView
from bot.movie_maker.writing import LONGEST_NOTE, read_text
from engine.core.phrases import Language, phrase
from engine.movie_maker import actions as do
from engine.movie_maker.state import Offer

HELP = "A few words to go with it, which the whole table will see"
NEEDS_BOTH_SIDES = phrase(
    "To send a note this way, fill in both `give` and `get`. Or leave it out, and "
    "the panel will offer **With a note…**"
)


def form(say: Language, custom_id: str) -> Form:
    hint = say("The whole table will see it")
    note = TextField("note", say("Your note"), hint, required=False, longest=LONGEST_NOTE)
    return Form(say("Send your offer with a note"), custom_id, [note])


async def propose(table: TableContext, draft: do.Propose, typed: str | None) -> Reply | None:
    if not typed:
        return await table.play(draft)
    note = read_text(typed, LONGEST_NOTE)
    return await table.play(lambda save_text: replace(draft, note=save_text(note)))


def lines(table: TableView, offer: Offer) -> list[str]:
    note = table.words.written(offer.note)
    return ["> " + table.say("“{text}”", text=plain(note))] if note else []
