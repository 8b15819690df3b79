"""Getting alerts to the webhook, through its outages and the bot's own restarts."""

import asyncio
import logging
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from pydantic import SecretStr

from bot.clock import HOUR, MINUTE, Clock, seconds
from bot.hosting.alerts import endpoints, incident_file
from bot.messages.text import LONGEST_MESSAGE

log = logging.getLogger(__name__)

_SHORTEST_PAUSE, _LONGEST_PAUSE = 10, 5 * MINUTE  # between tries, in seconds


class Alerter:
    """Holds the `incidents`, saves them, and sends what they have queued."""

    def __init__(self, webhook: SecretStr, database: Path, clock: Clock) -> None:
        self.incidents = incident_file.load(database)
        self._webhook = webhook
        self._database = database
        self._clock = clock
        self._saved = ""
        self._saving = asyncio.Lock()
        self._sending = asyncio.Lock()

    async def run(self) -> None:
        while True:
            await self.send()
            await self._clock.sleep(1)

    async def save(self) -> bool:
        """Save any change, and say whether the file is up to date. Alerts go out either way."""
        async with self._saving:
            if (current := self.incidents.model_dump_json()) != self._saved:
                try:
                    await asyncio.to_thread(incident_file.save, self._database, current)
                except OSError:
                    return False
                self._saved = current
            return True

    async def send(self) -> None:
        """Send a message of the alerts that wait, unless it is too soon after a failed try."""
        async with self._sending:
            incidents, now = self.incidents, seconds(self._clock)
            if not incidents.unsent or 0 <= now - incidents.tried_at < incidents.pause:
                return
            # The try is saved as failed first, or a bot that dies in each one would flood the host.
            is_retry, incidents.tried_at = bool(incidents.pause), now
            incidents.pause = min(max(_SHORTEST_PAUSE, 2 * incidents.pause), _LONGEST_PAUSE)
            await self.save()
            batch = _one_message(incidents.unsent)
            try:
                await endpoints.post_alert(self._webhook, "\n".join(batch))
            except endpoints.RequestFailed as error:
                incidents.pause = max(incidents.pause, min(error.retry_after, HOUR))
                level = logging.DEBUG if is_retry else logging.WARNING
                log.log(level, "An alert is waiting for BACKLOT_ALERT_WEBHOOK: %s", error)
            else:
                incidents.unsent = [alert for alert in incidents.unsent if alert not in batch]
                incidents.pause = 0
            await self.save()


def _one_message(alerts: Sequence[str]) -> Sequence[str]:
    """The oldest alerts, as many as fit in a message."""
    lengths = accumulate(len(alert) + 2 for alert in alerts)  # an emoji may count twice
    return alerts[: sum(length <= LONGEST_MESSAGE for length in lengths)]
