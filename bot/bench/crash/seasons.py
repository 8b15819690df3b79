"""A season's draw, from `/season start` until every table is open in a thread of its own."""

from collections import Counter
from collections.abc import AsyncGenerator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random

from bot.bench.crash.activity import LONGEST_WAIT, Activity, Evidence, Life, Step, messages_in
from bot.bench.crash.channels import buttons, contents, count_in, private_replies, uses, was_told
from bot.bench.crash.findings import Findings
from bot.bench.crash.records import Record
from bot.bench.crash.stories import LOBBY_OPENED
from bot.bench.fake_discord import Channel, Click, FakeDiscord
from bot.registry import GAMES
from bot.seasons import messages
from bot.seasons.messages import SeasonButton
from bot.store import Status
from bot.store.database import Transaction
from bot.store.seasons import Season

_OPENED, _SIGNED_UP, _DRAWN = "Sign-up for", "You're in", "I am opening"
_NAME, _BEGUN = "Cup", "round 1 has begun"
_ENTRANTS = range(4, 8)  # at tables of two, so that few clicks make several
_TABLE_SIZE = 2


class Seasons(Activity):
    name = "season"
    most_whole_steps = 3

    def __init__(self, discord: FakeDiscord, database: Path, random: Random) -> None:
        super().__init__(discord, database, random)
        self.homes: list[Channel] = []  # a season in each

    async def prepare(self, last: Life) -> None:
        self.homes.append(self._new_channel())

    async def steps(self) -> AsyncGenerator[Step, None]:
        """After the command the bot goes on by itself, and a step is the wait for its next news."""
        home, creator = self.homes[-1], self._discord.new_user("Creator", moderator=True)
        command = partial(self._discord.command, creator, home, "season")
        while not home.messages:  # on a busy machine a click can expire
            await self._answered(await command("new", name=_NAME, table_size=_TABLE_SIZE))
        await self._sign_up(home)

        async def start() -> None:
            await command("start")
            await self._next_news(home)

        new_thread = f"POST /channels/{home.id}/threads"
        while not self._threads(home):
            yield Step(new_thread, start)
        while not count_in(home, _BEGUN):
            requests = f"{new_thread}|{messages_in(self._threads(home))}"
            yield Step(requests, partial(self._next_news, home))

    async def was_in_flight(self, db: Transaction, life: Life) -> bool:
        """A draw that an earlier kill cut short counts only once it has been taken up again."""
        for home in self.homes:
            season = await _season_in(db, home)
            if (
                season
                and _is_opening(season)
                and any(
                    f"/channels/{home.id}/threads" in line or f"/guilds/{home.guild_id}/" in line
                    for line in life.requests
                )
            ):
                return True
        return False

    async def is_settled(self, db: Transaction) -> bool:
        for home in self.homes:
            if (season := await _season_in(db, home)) and (
                _is_opening(season)
                or season.shown < season.revision
                or await db.seasons.announcements(season.id)
            ):
                return False
        return True

    async def check(self, findings: Findings, evidence: Evidence) -> None:
        for home in self.homes:
            clicks = self._clicks_in(home)
            if (season := await _season_in(evidence.db, home)) is None:
                findings.lost += any(was_told(click, _OPENED) for click in clicks)
                continue
            _check_sign_ups(findings, season, clicks)
            _check_home(findings, season, home)
            if season.round:
                _check_draw(findings, season, self._threads(home), evidence.records)
            else:
                findings.lost += any(was_told(click, _DRAWN) for click in clicks)

    async def _sign_up(self, home: Channel) -> None:
        (button,) = buttons(home, SeasonButton.SIGN_UP)
        for number in range(self._random.choice(_ENTRANTS)):
            user = self._discord.new_user(f"Entrant {number}")
            click = await self._discord.press(user, *button)
            await self._discord.until(partial(private_replies, click), LONGEST_WAIT)

    async def _next_news(self, home: Channel) -> None:
        def news() -> object:
            return count_in(home, _BEGUN), [contents(thread) for thread in self._threads(home)]

        before = news()
        await self._discord.until(lambda: news() != before, LONGEST_WAIT)

    def _threads(self, home: Channel) -> list[Channel]:
        return [one for one in self._discord.rest.channels.values() if one.parent_id == home.id]


def _is_opening(season: Season) -> bool:
    return season.stage == "playing" and season.deadline is None


async def _season_in(db: Transaction, home: Channel) -> Season | None:
    headings = await db.seasons.headings_in(home.guild_id or 0)
    return await db.seasons.get(headings[0].id) if headings else None


def _check_sign_ups(findings: Findings, season: Season, clicks: Sequence[Click]) -> None:
    entered = Counter(entrant.user_id for entrant in season.entrants)
    for click in uses(clicks, SeasonButton.SIGN_UP):
        findings.checked["sign_ups"] += (confirmed := was_told(click, _SIGNED_UP))
        findings.expect(entered[click.user.id], least=confirmed, most=1)


def _check_home(findings: Findings, season: Season, home: Channel) -> None:
    """Check that the channel has the season's one message, and one word of a round's start."""
    for words, wanted in ((f"## {_NAME}", 1), (_BEGUN, season.round)):
        findings.doubled_messages += count_in(home, words) > wanted
        findings.channels_behind += count_in(home, words) < wanted
    current = messages.message(season.say, season, GAMES[season.game]).text
    findings.channels_behind += not count_in(home, current)


def _check_draw(
    findings: Findings, season: Season, threads: Sequence[Channel], records: Mapping[int, Record]
) -> None:
    findings.checked.update(draws=1, drawn_tables=len(season.tables))
    findings.lost += _is_opening(season)
    findings.expect(len(threads), least=len(season.tables), most=len(season.tables))
    seated: Counter[int | None] = Counter()
    for drawn in season.tables:
        if (record := records.get(drawn.channel_id or 0)) is None:
            findings.lost += 1
            continue
        table = record.loaded.table
        seated.update(table.people)
        people = {season.entrant(number).user_id for number in drawn.entrants}
        as_drawn = table.id == drawn.table_id and {*table.people} == people
        findings.lost += not (as_drawn and table.status is Status.PLAYING)
        findings.doubled_messages += count_in(record.channel, LOBBY_OPENED) > 1
    for entrant in season.entrants:
        findings.expect(seated[entrant.user_id], least=1, most=1)
