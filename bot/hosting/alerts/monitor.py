"""Telling the host's uptime monitor, each minute, that the bot is healthy."""

import asyncio
import logging
from pathlib import Path

from pydantic import SecretStr

from bot.clock import MINUTE, Clock, seconds
from bot.hosting import health
from bot.hosting.alerts import endpoints

log = logging.getLogger(__name__)


class Monitor:
    def __init__(self, address: SecretStr, database: Path, clock: Clock) -> None:
        self._address = address
        self._database = database
        self._clock = clock
        self._failing = False

    async def run(self) -> None:
        await self._clock.sleep(MINUTE)  # so that a bot which keeps crashing is silent
        while True:
            await asyncio.gather(self.ping_if_healthy(), self._clock.sleep(MINUTE))

    async def ping_if_healthy(self) -> None:
        if any((await health.examine(self._database, seconds(self._clock))).values()):
            return
        try:
            await endpoints.ping_monitor(self._address)
        except endpoints.RequestFailed as error:
            if not self._failing:
                log.warning("A request to BACKLOT_HEARTBEAT_URL failed: %s", error)
            self._failing = True
        else:
            self._failing = False
