"""Events as text. The log also shows old rounds, so a line uses only its event's own data."""

from collections.abc import Iterator, Sequence

from bot.casting.context import TableView, face_letter
from bot.casting.info_commands import answer_line, money_line
from bot.messages.text import plain
from engine.casting import Phase
from engine.casting import events as ev
from engine.casting.names import dollars, wording
from engine.casting.play import FEWEST_TO_GO_ON
from engine.casting.state import Contract, Reveal
from engine.core.phrases import Phrase, phrase, plural, sentences

DEFAULT_MOVES = {
    Phase.QUESTION: phrase("Then I will pick a question at random for you."),
    Phase.ANSWERS: phrase("Then I will pass on the question for you."),
    Phase.CASTING: phrase("Then I will place any remaining answers at random for you."),
    Phase.BETS: phrase("Then I will pass on the bet for you."),
}

_SCRAPPED = {
    "no-answers": phrase("Nobody answered, so this round pays nothing."),
    "no-director": phrase("With no Director, this round is scrapped and pays nothing."),
    "too-few": phrase(
        "Fewer than {fewest} players are left, so the game ends here.", fewest=FEWEST_TO_GO_ON
    ),
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    return [line for event in events for line in _event_lines(table, event)]


def _event_lines(table: TableView, event: ev.Event) -> Iterator[str]:
    say, name = table.say, table.name
    match event:
        case ev.LinedUp(round_, rounds, director):
            if round_ % 2:
                yield say(
                    "### Round {number} of {rounds}: the actresses", number=round_, rounds=rounds
                )
            else:
                yield say(
                    "### Round {number} of {rounds}: the actors", number=round_, rounds=rounds
                )
            yield say("🎬 {player} directs.", player=name(director))
        case ev.Asked(director, question, at_random):
            asked = plain(say(wording(table.view.edition.question(question))))
            if at_random:
                yield say(
                    "{player} draws a question at random: “{question}”",
                    player=name(director),
                    question=asked,
                )
            else:
                yield say("{player} asks: “{question}”", player=name(director), question=asked)
        case ev.Answered(agent, text):
            yield f"💬 {answer_line(table, agent, text)}"
        case ev.Missed(agent, "answer"):
            yield say("{player} gives no answer.", player=name(agent))
        case ev.Missed(agent):
            yield say("{player} makes no bet.", player=name(agent))
        case ev.Boxed(director, placed, at_random):
            boxed = phrase("🎬 {player}: “It's in the box!”", player=name(director))
            by_chance = plural(
                "Chance placed {count} answer.", "Chance placed {count} answers.", at_random
            )
            yield say(sentences(boxed, by_chance if at_random else None))
            for face, agent, text in placed:
                yield f"> {face_letter(face)} · {answer_line(table, agent, text)}"
        case ev.BetMade():
            pass  # the prompt shows who has yet to bet
        case ev.Revealed(reveal):
            yield from _reveal_lines(table, reveal)
        case ev.Scrapped(why):
            yield say(_SCRAPPED[why])
        case ev.Left(seat):
            yield say("🚪 {player} leaves the game.", player=name(seat))
        case ev.Ended():
            yield say("## That's a wrap!")


def _reveal_lines(table: TableView, reveal: Reveal) -> Iterator[str]:
    say, director, money = table.say, table.name(reveal.director), reveal.money
    yield say("### Round {number}: the contracts", number=reveal.round)
    if reveal.fee:
        yield say(
            "{player} got **{correct} of {answers}** right and earns {fee}.",
            player=director,
            correct=reveal.correct,
            answers=reveal.answers,
            fee=dollars(reveal.fee),
        )
    else:
        yield say(
            "{player} got **{correct} of {answers}** right.",
            player=director,
            correct=reveal.correct,
            answers=reveal.answers,
        )
    for contract in reveal.contracts:
        yield say(sentences(_casting(table.name(contract.agent), contract), _bet(contract)))
    yield money_line(table, money, sorted(range(len(money)), key=lambda seat: -money[seat]))


def _casting(player: str, contract: Contract) -> Phrase:
    own = face_letter(contract.ticket)
    if contract.face is None:
        return phrase("➖ {player} was {letter}, and gave no answer.", player=player, letter=own)
    if not contract.recognised:
        return phrase(
            "❌ {player} was {letter}, but was cast as {other}.",
            player=player,
            letter=own,
            other=face_letter(contract.face),
        )
    if not contract.fee:
        return phrase("✅ {player} was {letter}, and was recognised.", player=player, letter=own)
    return phrase(
        "✅ {player} was {letter}, and was recognised (+{fee}).",
        player=player,
        letter=own,
        fee=dollars(contract.fee),
    )


def _bet(contract: Contract) -> Phrase:
    if contract.bet is None:
        return phrase("No bet.")
    if not contract.prize:
        # Translators: what an agent's bet was. It is not a command.
        return phrase("Bet {number}.", number=contract.bet)
    return phrase("Bet {number} (+{prize}).", number=contract.bet, prize=dollars(contract.prize))
