"""Running the bot on a host: logging in, staying connected, and the tasks in the background."""

import asyncio
import logging
import signal
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress

import discord

from bot import render_worker
from bot.app import Backlot, create_bot
from bot.clock import SystemClock
from bot.delivery.errors import REQUEST_ERRORS
from bot.hosting import (
    gateway,
    hosted_games,
    logging_setup,
    lost_database,
    ownership,
    retention,
    setting_checks,
)
from bot.hosting.alerts.monitor import Monitor
from bot.hosting.alerts.watch import Watch, watching
from bot.hosting.backups import Backups
from bot.hosting.failure import Failure
from bot.hosting.heartbeat import Heartbeat
from bot.memory import tune_allocator
from bot.settings import Settings
from bot.store.database import Store
from bot.store.lock import locked

try:
    from uvloop import new_event_loop  # an extra: a move wakes the loop dozens of times
except ImportError:
    from asyncio import new_event_loop  # type: ignore[assignment]

log = logging.getLogger(__name__)

GET_A_TOKEN = "copy one from your application's Bot page in Discord's developer portal"
NO_TOKEN = f"DISCORD_TOKEN is not set: {GET_A_TOKEN} into .env, or try `backlot demo` without one"
REFUSED = f"Discord refused DISCORD_TOKEN: reset it and {GET_A_TOKEN}"
_BAD_TOKEN = 4004  # the gateway's close code
# Every move needs a thread for a moment, so a few slow jobs must not be able to take them all.
_THREADS = 32
_PATIENCE = 0.2  # seconds that a move waits for the computers' replies, to be posted with them


def run(settings: Settings) -> None:
    """Serve until the process is told to stop."""
    setting_checks.refuse_misread(settings)
    if not settings.token:
        mistakes = setting_checks.mistakes(settings)
        raise Failure(f"DISCORD_TOKEN is not set. {mistakes[0]}" if mistakes else NO_TOKEN)
    tune_allocator()
    with suppress(asyncio.CancelledError), asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(serve(settings, settings.token))


def stop_on_sigterm() -> None:
    """Cancel the running task, as Ctrl-C does, so that it cleans up on its way out."""
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def serve(settings: Settings, token: str) -> None:
    stop_on_sigterm()
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
    logging_setup.set_up(settings.backlot_log_level, token, *settings.secrets)
    for warning in (*setting_checks.mistakes(settings), *setting_checks.privacy_gaps(settings)):
        log.warning("%s", warning)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with watching(settings, SystemClock()) as watch:
        await _run_bot(settings, token, watch)


async def _run_bot(settings: Settings, token: str, watch: Watch | None) -> None:
    with locked(settings.backlot_db):
        lost_database.check_before_start(settings)
        bot = create_bot(
            settings.backlot_db,
            editions=settings.backlot_editions,
            privacy=settings.privacy,
            games=await hosted_games.checked(settings),
            practice=settings.backlot_practice,
        )
        bot.rate_limits.requests_a_second = settings.backlot_requests_a_second
        bot.services.tables.patience = _PATIENCE
        # The store is closed even if closing the bot fails, or its thread would keep us alive.
        async with bot.store, bot:
            await _claim(bot.store, token, settings)
            await bot.render_pool.add_processes(
                render_worker.__name__, settings.backlot_drawing_processes
            )
            await bot.services.thinking_pool.start_processes(settings.backlot_thinking_processes)
            with _explaining_refusals():
                await bot.login(token)
            log.info("Serving as %s, with games in %s", bot.user, settings.backlot_db)
            async with _background_tasks(bot, settings, watch):
                await _connect_while_database_lasts(bot, settings)


async def _claim(store: Store, token: str, settings: Settings) -> None:
    """Claim the database with a separate client: the bot starts sending once it has logged in."""
    if not token.isprintable():  # it could not even be sent
        raise Failure(REFUSED)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explaining_refusals():
            await client.login(token)
            await ownership.claim(store, client, settings)


@contextmanager
def _explaining_refusals() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Failure(REFUSED) from None
    except REQUEST_ERRORS as error:
        raise Failure(f"cannot reach Discord, so check the network: {error}") from None


async def _connect_while_database_lasts(bot: Backlot, settings: Settings) -> None:
    connecting = asyncio.create_task(_connect(bot))
    rescuing = asyncio.create_task(lost_database.rescue_once_deleted(bot.store))
    try:
        done, _ = await asyncio.wait((connecting, rescuing), return_when=asyncio.FIRST_COMPLETED)
    finally:
        connecting.cancel()
        rescuing.cancel()
        await asyncio.wait((connecting, rescuing))
    done.pop().result()
    lost_database.check(settings)  # which names the rescued copy, as the newest


async def _connect(bot: Backlot) -> None:
    if pause := await gateway.pause_needed(bot):
        log.warning("Restarted too often today: waiting %.0f s, or Discord resets the token", pause)
        await bot.scheduler.stop()  # until the bot connects, since nobody can move
        await bot.services.clock.sleep(pause)
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        raise Failure(
            REFUSED if error.code == _BAD_TOKEN else f"Discord hung up: {error}"
        ) from None


@asynccontextmanager
async def _background_tasks(
    bot: Backlot, settings: Settings, watch: Watch | None
) -> AsyncIterator[None]:
    clock = bot.services.clock
    jobs = [
        Heartbeat(bot.store).run(lambda: gateway.is_connected(bot), lambda: len(bot.guilds)),
        bot.scheduler.keep_recording_uptime(),
        retention.run(bot, settings),
    ]
    if settings.backlot_keep_backups:
        jobs.append(Backups.of(settings).run(clock, watch.note_backup if watch else None))
    if watch:
        jobs.append(watch.run())
    if settings.backlot_heartbeat_url:
        jobs.append(Monitor(settings.backlot_heartbeat_url, settings.backlot_db, clock).run())
    tasks = [asyncio.create_task(job) for job in jobs]
    for task in tasks:
        task.add_done_callback(_report)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _report(task: asyncio.Task[None]) -> None:
    """A background task's bug is logged at once, and play goes on."""
    if not task.cancelled():
        log.error("A chore has stopped until the next restart", exc_info=task.exception())
