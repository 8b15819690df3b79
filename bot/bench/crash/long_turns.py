"""Long turns, each of which is told in one message that grows."""

from collections.abc import AsyncGenerator, Iterator, Sequence
from functools import partial

from bot.bench.crash.activity import Activity, Evidence, Life, Step, messages_in
from bot.bench.crash.findings import Findings
from bot.bench.crash.moves import computer_game
from bot.bench.crash.random_users import prompts
from bot.bench.crash.records import Replayed
from bot.bench.crash.stories import logged_lines, stories
from bot.bench.seeding import seed
from bot.messages.text import LONGEST_MESSAGE
from bot.registry import GAMES
from bot.store.database import Transaction
from bot.tables.loaded_table import LoadedTable

_SURE_TO_FIT = LONGEST_MESSAGE // 3  # characters of story, beside a call and a prompt


class LongTurns(Activity):
    name = "long_turn"

    async def prepare(self, last: Life) -> None:
        if not self.tables or not prompts(self.tables[-1]):
            played = computer_game(
                GAMES["movie-maker"], self._random, turns="long", supply="generous"
            )
            self.tables += await seed(self._database, self._discord, [(played, 0)])

    async def steps(self) -> AsyncGenerator[Step, None]:
        table = self.tables[-1]
        while open_prompts := prompts(table):
            answer = partial(self.users.answer, table, open_prompts[-1])
            yield Step(messages_in([table.channel]), answer)

    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        posts = [await db.posts.next_due(table.id) for table in self.tables]
        return any(post and post.grows for post in posts)

    async def check(self, findings: Findings, evidence: Evidence) -> None:
        """Check that a turn's lines share a message. Every table's audit counts the lines."""
        for record in (evidence.records[table.channel.id] for table in self.tables):
            messages = ["\n".join(story) for story in stories(record)]
            for turn in _unbroken_turns(record.log):
                story = "\n".join(logged_lines(record, turn))[:_SURE_TO_FIT]
                if len(turn) > 1:
                    findings.checked["long_turns"] += 1
                    findings.turns_split += not any(story in message for message in messages)


def _unbroken_turns(log: Sequence[Replayed]) -> Iterator[list[Replayed]]:
    """Runs of a player's moves in one turn.

    An aside, a premiere, or asking anyone else something rightly ends a message.
    """
    run: list[Replayed] = []
    for move in log:
        before, after = move.before.long_turn(), move.after.long_turn()
        own = before is not None and move.entry.seat == before.seat and not _is_apart(move)
        if own:
            run.append(move)
        goes_on = own and before and after and before.id == after.id
        if not goes_on or _asked_of_others(move.after) - _asked_of_others(move.before):
            yield run
            run = []
    yield run


def _is_apart(move: Replayed) -> bool:
    game, events = move.before.game, move.before.events_of(move.entry)
    is_aside = game.turns.is_aside(move.before.view(), move.entry.seat or 0, events)
    return is_aside or game.pictures.alone(events)


def _asked_of_others(loaded: LoadedTable) -> set[int]:
    turn = loaded.long_turn()
    own = {turn.decision, *turn.deferred} if turn else set()
    return {decision.id for decision in loaded.decisions()} - own
