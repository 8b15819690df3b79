"""The counts that `backlot simulate` averages."""

from collections import Counter
from collections.abc import Iterable

from engine.casting.events import Event, Revealed


def tally(events: Iterable[Event]) -> Counter[str]:
    reveals = [event.reveal for event in events if isinstance(event, Revealed)]
    return Counter(
        rounds=len(reveals),
        answers=sum(reveal.answers for reveal in reveals),
        recognised=sum(reveal.correct for reveal in reveals),
        exact_bets=sum(bool(contract.prize) for reveal in reveals for contract in reveal.contracts),
    )
