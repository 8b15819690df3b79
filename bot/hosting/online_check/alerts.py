"""Trying the host's webhook and uptime monitor."""

from collections.abc import Callable

from pydantic import SecretStr

from bot.hosting.alerts import endpoints
from bot.hosting.online_check.findings import Finding, Level
from bot.settings import Settings

_TEST = "🔧 This is a test by `backlot doctor`. Backlot's alerts will appear here."
_COPY_AGAIN = "The webhook was deleted, or its address is not whole: use Copy Webhook URL again"
# By HTTP status.
_REMEDIES: dict[int | None, str] = {
    400: "A webhook in a forum needs ?thread_id= and a post's id after its address",
    401: _COPY_AGAIN,
    404: _COPY_AGAIN,
}


async def check(settings: Settings, report: Callable[[Finding], None]) -> None:
    report(await _webhook(settings.backlot_alert_webhook))
    report(await _monitor(settings.backlot_heartbeat_url))


async def _webhook(address: SecretStr | None) -> Finding:
    subject = "BACKLOT_ALERT_WEBHOOK"
    if not address:
        return Finding(Level.NOTE, subject, "it is not set, so nobody is told of trouble")
    try:
        await endpoints.post_alert(address, _TEST)
    except endpoints.RequestFailed as error:
        remedy = _REMEDIES.get(error.status, "Check the address and the network")
        return Finding(Level.WRONG, subject, f"{error}. {remedy}")
    return Finding(Level.OK, subject, "a test alert was posted")


async def _monitor(address: SecretStr | None) -> Finding:
    subject = "BACKLOT_HEARTBEAT_URL"
    if not address:
        return Finding(Level.NOTE, subject, "it is not set, so no monitor notices a dead machine")
    try:
        await endpoints.ping_monitor(address)
    except endpoints.RequestFailed as error:
        return Finding(Level.WRONG, subject, f"{error}. Check the address and the network")
    return Finding(Level.OK, subject, "the monitor took one request")
