"""What has changed for one player of Casting: their earnings, and how their face was cast."""

from collections.abc import Iterator, Sequence

from bot.casting.context import TableView, face_letter
from bot.casting.info_commands import answer_line, face_line, question_line
from bot.game.accounts import Accounts
from engine.casting import Phase, View
from engine.casting.events import Event, Revealed
from engine.casting.names import dollars
from engine.casting.state import Reveal
from engine.core import Seat
from engine.core.phrases import Text, joined, phrase


def _payments(event: Event, seat: Seat) -> Iterator[tuple[Text, int]]:
    if isinstance(event, Revealed):
        if event.reveal.director == seat:
            # Translators: these follow a sum that was earned.
            yield phrase("for directing"), event.reveal.fee
        for contract in event.reveal.contracts:
            if contract.agent == seat:
                yield phrase("for being recognised"), contract.fee
                yield phrase("from bets"), contract.prize


def _news(table: TableView, seat: Seat, events: Sequence[Event]) -> Iterator[Text]:
    return (_result(table, seat, event.reveal) for event in events if isinstance(event, Revealed))


def _result(table: TableView, seat: Seat, reveal: Reveal) -> Text:
    number, correct, answers = reveal.round, reveal.correct, reveal.answers
    if reveal.director == seat:
        return phrase(
            "🎬 In round {number}, you got {correct} of {answers} right.",
            number=number,
            correct=correct,
            answers=answers,
        )
    director = table.name(reveal.director)
    for own in reveal.contracts:
        if own.agent == seat and own.face is not None and not own.recognised:
            return phrase(
                "🎬 In round {number}, {player} got {correct} of {answers} right, "
                "and took your {own_letter} for {letter}.",
                number=number,
                player=director,
                correct=correct,
                answers=answers,
                own_letter=face_letter(own.ticket),
                letter=face_letter(own.face),
            )
    return phrase(
        "🎬 In round {number}, {player} got {correct} of {answers} right.",
        number=number,
        player=director,
        correct=correct,
        answers=answers,
    )


def _reminder(table: TableView) -> Text:
    view, position = table.view, table.view.position
    in_prompt = position.phase is Phase.ANSWERS and position.answers
    lines: list[Text] = ["" if in_prompt else question_line(table)]
    if position.phase is Phase.BETS:
        lines += (
            f"> {face_letter(face)} · {answer_line(table, agent, position.answers[agent])}"
            for agent, face in sorted(position.placement.items(), key=lambda placed: placed[1])
        )
    if view.ticket is not None:
        lines.append(face_line(view.ticket))
    return joined("\n", lines)


ACCOUNTS: Accounts[Event, View] = Accounts(
    lambda view: view.position.money, _payments, news=_news, reminder=_reminder, money=dollars
)
