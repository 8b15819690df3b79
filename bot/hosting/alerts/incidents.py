"""Deciding what the host is told: each trouble once, and its end once that has lasted."""

from pydantic import BaseModel

from bot.clock import DAY, HOUR, MINUTE
from bot.hosting.troubles import Trouble
from bot.messages.text import clip, one_line

MOST_UNSENT = 50
_MOST_CAUSES = 5  # that are told of in one incident
_LONGEST_PROBLEM = 500  # characters
_PER_RELAPSE = 4  # how many times longer a trouble must stay away, for each time that it came back

# The seconds for which a trouble must stay away, and what is said then.
_RECOVERIES = {
    Trouble.STOPPED: (10 * MINUTE, "Backlot is running again, and has stayed up."),
    Trouble.CONNECTION: (2 * MINUTE, "Backlot is connected to Discord again."),
    Trouble.DATABASE: (2 * MINUTE, "Backlot is saving, with no new error from its database."),
    Trouble.DELIVERY: (2 * MINUTE, "Backlot's messages are going out again."),
    Trouble.DISK: (2 * MINUTE, "Backlot has enough disk space again."),
    Trouble.BACKUP: (0, "Backlot's automatic backups are working again."),
    Trouble.FAULT: (HOUR, "Backlot's faults have stopped. `backlot status` lists the recent ones."),
}


class Incident(BaseModel):
    """A trouble from its alert to its recovery. It is remembered afterwards, to know a relapse."""

    causes: list[str] = []  # that the host has been told of
    relapses: int = 0
    clear_since: int | None = None
    ended_at: int | None = None


class Incidents(BaseModel):
    """All that alerts must remember from one run of the bot to the next."""

    latest: dict[Trouble, Incident] = {}
    unsent: list[str] = []
    running: bool = False  # still true at a start if the last run was killed
    tried_at: int = 0  # when the webhook was last tried
    pause: int = 0  # seconds from then until it may be tried again

    def note_problem(self, trouble: Trouble, problem: str, now: int, cause: str = "") -> None:
        """Queue an alert, unless the host knows of this trouble with this cause."""
        incident = self.latest.get(trouble, Incident())
        if incident.ended_at is not None:
            is_relapse = now - incident.ended_at < DAY
            incident = Incident(relapses=incident.relapses + 1 if is_relapse else 0)
        self.latest[trouble] = incident
        incident.clear_since = None
        if cause not in incident.causes and len(incident.causes) < _MOST_CAUSES:
            incident.causes.append(cause)
            problem = clip(one_line(problem), _LONGEST_PROBLEM).rstrip(".")
            self._queue("🔴", f"Backlot needs attention: {problem}.", now)

    def note_clear(self, trouble: Trouble, now: int) -> None:
        """Queue word of a recovery, if the trouble has stayed away for long enough."""
        incident = self.latest.get(trouble)
        if incident is None or incident.ended_at is not None:
            return
        if incident.clear_since is None or incident.clear_since > now:  # the clock was set back
            incident.clear_since = now
        wait, recovery = _RECOVERIES[trouble]
        if now - incident.clear_since >= min(wait * _PER_RELAPSE**incident.relapses, DAY):
            incident.ended_at = now
            self._queue("🟢", recovery, now)

    def note_start(self, now: int) -> None:
        for incident in self.latest.values():
            incident.clear_since = None  # nothing was seen while the bot was down
        if self.running:
            problem = (
                "the bot was killed, or its machine went down, and it is starting again. "
                "If that keeps happening, check the machine's memory"
            )
            self.note_problem(Trouble.STOPPED, problem, now)
        self.running = True

    def _queue(self, sign: str, text: str, now: int) -> None:
        # Discord shows the time in the reader's zone. It matters when an alert is sent late.
        self.unsent = [*self.unsent, f"{sign} {text} (<t:{now}:f>)"][-MOST_UNSENT:]
