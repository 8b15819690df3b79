"""The kinds of trouble that a host may have to mend."""

from enum import StrEnum
from typing import TypeAlias


class Trouble(StrEnum):
    STOPPED = "stopped"
    CONNECTION = "connection"
    DATABASE = "database"
    DELIVERY = "delivery"
    DISK = "disk"
    BACKUP = "backup"
    FAULT = "fault"


# What is wrong, or None if nothing is. A trouble that cannot be judged just now is left out.
Verdicts: TypeAlias = dict[Trouble, str | None]
