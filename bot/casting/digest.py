"""What has changed for one player of Casting: their earnings, and how their face was cast."""

from collections.abc import Iterator, Sequence

from bot.casting.context import TableView, face_letter
from bot.casting.info_commands import question_line
from bot.game import DigestParts
from engine.casting import View
from engine.casting.events import Event, Revealed
from engine.casting.words import dollars
from engine.core import Seat


def _payments(event: Event, seat: Seat) -> Iterator[tuple[str, int]]:
    if isinstance(event, Revealed):
        if event.reveal.director == seat:
            yield "for directing", event.reveal.fee
        for contract in event.reveal.contracts:
            if contract.agent == seat:
                yield from (("for being recognised", contract.fee), ("from bets", contract.prize))


def _news(table: TableView, seat: Seat, events: Sequence[Event]) -> Iterator[str]:
    for reveal in (event.reveal for event in events if isinstance(event, Revealed)):
        director = "you" if reveal.director == seat else table.name(reveal.director)
        line = (
            f"🎬 In round {reveal.round}, {director} got {reveal.correct} of {reveal.answers} right"
        )
        for own in reveal.contracts:
            if own.agent == seat and own.face is not None and not own.recognised:
                line += f", and took your {face_letter(own.ticket)} for {face_letter(own.face)}"
        yield f"{line}."


def _reminder(table: TableView) -> str:
    ticket = table.view.ticket
    face = "" if ticket is None else f"🤫 You speak for {face_letter(ticket)}."
    return f"{question_line(table)} {face}".strip()


DIGEST: DigestParts[Event, View] = DigestParts(
    _payments, news=_news, reminder=_reminder, money=dollars
)
