"""Events in words. The log tells old rounds too, so only the event itself is drawn on."""

from collections.abc import Iterator, Sequence

from bot.casting.table import Stage, letter
from bot.ui.text import plain
from engine.casting import Phase
from engine.casting import events as ev
from engine.casting.play import FEWEST_TO_GO_ON
from engine.casting.state import Contract, Reveal
from engine.casting.words import dollars
from engine.core.words import count, listed

# To follow "I will", and to be followed by "for you".
DEFAULTS = {
    Phase.QUESTION: "pick a question at random",
    Phase.ANSWERS: "pass on the question",
    Phase.CASTING: "place any remaining answers at random",
    Phase.BETS: "pass on the bet",
}

_SCRAPPED = {
    "no-answers": "Nobody answered, so this round pays nothing.",
    "no-director": "With no Director, this round is scrapped and pays nothing.",
    "too-few": f"Fewer than {FEWEST_TO_GO_ON} players are left, so the game ends here.",
}


def narrate(stage: Stage, events: Sequence[ev.Event]) -> list[str]:
    return [line for event in events for line in _told(stage, event)]


def _told(stage: Stage, event: ev.Event) -> Iterator[str]:
    name = stage.name
    match event:
        case ev.LinedUp(round_, rounds, director):
            yield f"### Round {round_} of {rounds}: the {'actresses' if round_ % 2 else 'actors'}"
            yield f"🎬 {name(director)} directs."
        case ev.Asked(director, question, at_random):
            asks = "draws a question at random" if at_random else "asks"
            yield f"{name(director)} {asks}: “{plain(stage.view.edition.question(question))}”"
        case ev.Answered(agent, text):
            yield f"💬 {name(agent)}: “{stage.text(text)}”"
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
                yield f"> {letter(face)} · {name(agent)}: “{stage.text(text)}”"
        case ev.BetMade():
            pass  # the prompt shows who has yet to bet
        case ev.Revealed(reveal):
            yield from _revealed(stage, reveal)
        case ev.Scrapped(why):
            yield _SCRAPPED[why]
        case ev.Left(seat):
            yield f"🚪 {name(seat)} leaves the game."
        case ev.Ended(winners, money):
            wins = "wins" if len(winners) == 1 else "share the win"
            yield "## That's a wrap!"
            yield f"🏆 {listed(map(name, winners))} {wins}, with {dollars(money[winners[0]])}."


def _revealed(stage: Stage, reveal: Reveal) -> Iterator[str]:
    yield f"### Round {reveal.round}: the contracts"
    yield (
        f"{stage.name(reveal.director)} got **{reveal.correct} of {reveal.answers}** right"
        + (f" and earns {dollars(reveal.fee)}." if reveal.fee else ".")
    )
    yield from (_contract(stage, contract) for contract in reveal.contracts)
    money = sorted(enumerate(reveal.money), key=lambda held: -held[1])
    yield f"💰 {' · '.join(f'{stage.name(seat)} {dollars(held)}' for seat, held in money)}"


def _contract(stage: Stage, contract: Contract) -> str:
    was = f"{stage.name(contract.agent)} was {letter(contract.ticket)}"
    if contract.face is None:
        cast = f"➖ {was}, and gave no answer"
    elif contract.recognised:
        cast = f"✅ {was}, and was recognised{_plus(contract.fee)}"
    else:
        cast = f"❌ {was}, but was cast as {letter(contract.face)}"
    bet = "No bet" if contract.bet is None else f"Bet {contract.bet}{_plus(contract.prize)}"
    return f"{cast}. {bet}."


def _plus(earned: int) -> str:
    return f" (+{dollars(earned)})" if earned else ""
