"""What has changed for one player of Casting: their earnings, and how their face was cast."""

from collections.abc import Iterator, Sequence

from bot.casting.context import TableView, face_letter
from bot.casting.info_commands import question_line
from bot.game.accounts import Accounts
from engine.casting import Phase, View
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
    view, position = table.view, table.view.position
    in_prompt = position.phase is Phase.ANSWERS and position.answers
    lines = ["" if in_prompt else question_line(table)]
    if position.phase is Phase.BETS:
        lines += (
            f"> {face_letter(face)} · {table.name(agent)}: “{table.text(position.answers[agent])}”"
            for agent, face in sorted(position.placement.items(), key=lambda placed: placed[1])
        )
    if view.ticket is not None:
        lines.append(f"🤫 You speak for {face_letter(view.ticket)}.")
    return "\n".join(filter(None, lines))


ACCOUNTS: Accounts[Event, View] = Accounts(
    lambda view: view.position.money, _payments, news=_news, reminder=_reminder, money=dollars
)
