"""Events as text. The log also shows old rounds, so a line uses only its event's own data."""

from collections.abc import Iterator, Sequence

from bot.casting.context import TableView, face_letter
from bot.messages.text import plain
from engine.casting import Phase
from engine.casting import events as ev
from engine.casting.play import FEWEST_TO_GO_ON
from engine.casting.state import Contract, Reveal
from engine.casting.words import dollars
from engine.core.phrases import phrase
from engine.core.words import count

# Each completes the sentence "I will ... for you".
DEFAULT_MOVES = {
    Phase.QUESTION: phrase("Then I will pick a question at random for you."),
    Phase.ANSWERS: phrase("Then I will pass on the question for you."),
    Phase.CASTING: phrase("Then I will place any remaining answers at random for you."),
    Phase.BETS: phrase("Then I will pass on the bet for you."),
}

_SCRAPPED = {
    "no-answers": "Nobody answered, so this round pays nothing.",
    "no-director": "With no Director, this round is scrapped and pays nothing.",
    "too-few": f"Fewer than {FEWEST_TO_GO_ON} players are left, so the game ends here.",
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    return [line for event in events for line in _event_lines(table, event)]


def _event_lines(table: TableView, event: ev.Event) -> Iterator[str]:
    name = table.name
    match event:
        case ev.LinedUp(round_, rounds, director):
            yield f"### Round {round_} of {rounds}: the {'actresses' if round_ % 2 else 'actors'}"
            yield f"🎬 {name(director)} directs."
        case ev.Asked(director, question, at_random):
            asks = "draws a question at random" if at_random else "asks"
            yield f"{name(director)} {asks}: “{plain(table.view.edition.question(question))}”"
        case ev.Answered(agent, text):
            yield f"💬 {name(agent)}: “{table.text(text)}”"
        case ev.Missed(agent, what):
            yield (
                f"{name(agent)} gives no answer."
                if what == "answer"
                else f"{name(agent)} makes no bet."
            )
        case ev.Boxed(director, placed, at_random):
            by_chance = f" Chance placed {count(at_random, 'answer')}." if at_random else ""
            yield f"🎬 {name(director)}: “It's in the box!”{by_chance}"
            for face, agent, text in placed:
                yield f"> {face_letter(face)} · {name(agent)}: “{table.text(text)}”"
        case ev.BetMade():
            pass  # the prompt shows who has yet to bet
        case ev.Revealed(reveal):
            yield from _reveal_lines(table, reveal)
        case ev.Scrapped(why):
            yield _SCRAPPED[why]
        case ev.Left(seat):
            yield f"🚪 {name(seat)} leaves the game."
        case ev.Ended():
            yield "## That's a wrap!"


def _reveal_lines(table: TableView, reveal: Reveal) -> Iterator[str]:
    yield f"### Round {reveal.round}: the contracts"
    yield (
        f"{table.name(reveal.director)} got **{reveal.correct} of {reveal.answers}** right"
        + (f" and earns {dollars(reveal.fee)}." if reveal.fee else ".")
    )
    yield from (_contract_line(table, contract) for contract in reveal.contracts)
    money = sorted(enumerate(reveal.money), key=lambda balance: -balance[1])
    yield f"💰 {' · '.join(f'{table.name(seat)} {dollars(balance)}' for seat, balance in money)}"


def _contract_line(table: TableView, contract: Contract) -> str:
    was = f"{table.name(contract.agent)} was {face_letter(contract.ticket)}"
    if contract.face is None:
        cast = f"➖ {was}, and gave no answer"
    elif contract.recognised:
        cast = f"✅ {was}, and was recognised{_earnings_suffix(contract.fee)}"
    else:
        cast = f"❌ {was}, but was cast as {face_letter(contract.face)}"
    bet = (
        "No bet"
        if contract.bet is None
        else f"Bet {contract.bet}{_earnings_suffix(contract.prize)}"
    )
    return f"{cast}. {bet}."


def _earnings_suffix(earned: int) -> str:
    return f" (+{dollars(earned)})" if earned else ""
