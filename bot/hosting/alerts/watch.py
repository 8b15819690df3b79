"""Watching one run of the bot for trouble, from before its start until after its end."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.clock import MINUTE, Clock, seconds
from bot.hosting import health
from bot.hosting.alerts.alerter import Alerter
from bot.hosting.alerts.logged_errors import LoggedErrors
from bot.hosting.failure import Failure
from bot.hosting.heartbeat import INTERVAL, collecting_faults
from bot.hosting.logging_setup import redacted
from bot.hosting.troubles import Trouble, Verdicts
from bot.keyed_worker import cancel
from bot.settings import Settings
from bot.store import StoreError
from bot.store.lock import is_locked

log = logging.getLogger(__name__)

_TIME_TO_CONNECT = 2 * MINUTE  # a start, or one of Discord's routine drops, is no trouble
_LAST_TRY = 5  # seconds for which the webhook may hold up the bot's exit


class Watch:
    def __init__(self, alerter: Alerter, settings: Settings, clock: Clock) -> None:
        self.errors = LoggedErrors()
        self._alerter = alerter
        self._settings = settings
        self._clock = clock
        self._backup: Verdicts = {}
        self._unconnected_since: int | None = None

    def note_backup(self, error: Exception | None) -> None:
        """Take the outcome of an automatic backup."""
        failed = f"the automatic backup failed, and will be tried again each hour: {error}"
        self._backup = {Trouble.BACKUP: failed if error else None}

    async def run(self) -> None:
        try:
            while True:
                await self._clock.sleep(INTERVAL)
                await self.look()
        finally:
            self._note(self._backup)  # what came since the last look

    async def look(self) -> None:
        """Judge every trouble once, and queue what the host should hear."""
        now = seconds(self._clock)
        verdicts = await health.examine(self._settings.backlot_db, now)
        if not any(verdicts.values()):
            verdicts[Trouble.STOPPED] = None
        if not verdicts[Trouble.CONNECTION]:
            self._unconnected_since = None
        else:
            self._unconnected_since = self._unconnected_since or now
            if now - self._unconnected_since < _TIME_TO_CONNECT:
                del verdicts[Trouble.CONNECTION]
        verdicts[Trouble.DISK] = await asyncio.to_thread(health.disk_problem, self._settings)
        self._note(verdicts | self._backup | {Trouble.FAULT: None})
        await self._alerter.save()

    def _note(self, verdicts: Verdicts) -> None:
        incidents, now = self._alerter.incidents, seconds(self._clock)
        for error in self.errors.take():
            incidents.note_problem(error.trouble, error.problem, now, error.cause)
        for trouble, problem in verdicts.items():
            if problem:
                incidents.note_problem(trouble, problem, now)
            else:
                incidents.note_clear(trouble, now)


@asynccontextmanager
async def watching(settings: Settings, clock: Clock) -> AsyncIterator[Watch | None]:
    """Send alerts during the block, and one more if it raises. The caller runs the `Watch`."""
    if not settings.backlot_alert_webhook or _has_another_bot(settings):
        yield None
        return
    alerter = Alerter(settings.backlot_alert_webhook, settings.backlot_db, clock)
    alerter.incidents.note_start(seconds(clock))
    await alerter.save()
    watch, sending = Watch(alerter, settings, clock), asyncio.create_task(alerter.run())
    problem = None
    try:
        with collecting_faults(watch.errors):
            yield watch
    except Exception as error:
        why = redacted(_why_stopped(error), settings.secrets)
        problem = f"the bot has stopped: {why}"
        alerter.incidents.note_problem(Trouble.STOPPED, problem, seconds(clock), _gist(why))
        raise
    finally:
        try:
            await _finish(alerter, problem, clock)
        finally:
            await cancel(sending)


async def _finish(alerter: Alerter, problem: str | None, clock: Clock) -> None:
    alerter.incidents.running = False
    if not await alerter.save() and problem:
        # Each restart would fail, and with no memory would send the same alert.
        log.error("Waiting until the database's folder can be written to, since %s", problem)
        while not await alerter.save():
            await clock.sleep(INTERVAL)
    with suppress(TimeoutError):
        async with asyncio.timeout(_LAST_TRY):
            await alerter.send()


def _why_stopped(error: Exception) -> str:
    if isinstance(error, Failure | StoreError):
        return str(error)
    return f"it had a fault ({type(error).__name__}): see its log"  # its text may quote a player


def _gist(why: str) -> str:
    """The part of a reason that is the same each time: what follows a colon is detail."""
    return why.partition(":")[0][:60]


def _has_another_bot(settings: Settings) -> bool:
    """Whether the alerts are another process's to send. This one is about to be refused."""
    with suppress(StoreError):
        return is_locked(settings.backlot_db)
    return False
