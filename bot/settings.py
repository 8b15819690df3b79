"""What the host sets, in the environment or in a `.env` file."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    HttpUrl,
    SecretStr,
    UrlConstraints,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")
REQUESTS_A_SECOND = 50  # Discord's global limit, unless it has granted a bot more

Level = Literal["DEBUG", "INFO", "WARNING", "ERROR"]
ExpandedPath = Annotated[Path, AfterValidator(Path.expanduser)]  # no shell expands a ~ in .env

_WEBHOOK_PATH = re.compile(r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?", re.ASCII)
_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_SHORTEST_SECRET_PATH = 12  # characters. A shorter one, such as /ping, may be in any line of a log


def _plain_number(typed: object) -> object:
    """Refuse a number with a point: pydantic reads 1.000, a thousand in much of Europe, as 1."""
    if isinstance(typed, str) and re.search(r"\d[.,]\d", typed):
        raise ValueError("write a whole number, with no point or comma")
    return typed


def _web_address(secret: SecretStr) -> SecretStr:
    """Check an address. No error quotes any of it."""
    address = secret.get_secret_value().strip()
    if not address.lower().startswith(("https://", "http://")):
        raise ValueError("it must start with https://, with no quotation mark or bracket before")
    if re.search(r"\s", address) or not address.isprintable():
        raise ValueError("it holds a space or a hidden character, so copy the address again")
    try:
        HttpUrl(address)
    except ValidationError:
        raise ValueError("its host or port is not valid, so copy the address again") from None
    return SecretStr(address)


def _webhook_address(secret: SecretStr) -> SecretStr:
    parts = urlsplit(secret.get_secret_value())
    if parts.hostname in _LOOPBACK:  # a relay, or a test
        return secret
    if not _WEBHOOK_PATH.fullmatch(parts.path):
        raise ValueError(
            "it is not a whole webhook's address, which has /api/webhooks/, a number and a token: "
            "in the channel's settings, under Integrations, choose Copy Webhook URL"
        )
    if parts.scheme != "https":
        raise ValueError("it must start with https://, since http:// would expose its token")
    return secret


def _monitor_address(secret: SecretStr) -> SecretStr:
    if _WEBHOOK_PATH.fullmatch(urlsplit(secret.get_secret_value()).path):
        raise ValueError(
            "it is a Discord webhook, which belongs in BACKLOT_ALERT_WEBHOOK: "
            "give the address that your uptime monitor wants requested"
        )
    return secret


Number = Annotated[int, BeforeValidator(_plain_number)]
SecretAddress = Annotated[SecretStr, AfterValidator(_web_address)]


class BadSetting(Exception):
    """A setting is wrong. The message is one line that names it."""


@dataclass(frozen=True, slots=True)
class Privacy:
    """The host's terms, as `/privacy` gives them."""

    policy_url: str | None = None
    contact: str | None = None
    backup_days: int = 30  # the longest that any copy of the database lasts
    removed_server_days: int = 30
    game_days: int | None = None
    backup_folder: Path | None = None  # where the list of erasures is also kept


class Settings(BaseSettings):
    # Notepad starts a file with a byte-order mark.
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    backlot_db: ExpandedPath = Path("backlot.db")
    backlot_bot_id: int | None = Field(None, ge=1)
    backlot_games: str | None = Field(None, max_length=500)  # read by `hosting/hosted_games`
    backlot_editions: ExpandedPath = Path("editions")
    backlot_practice: bool = True
    backlot_backups: ExpandedPath | None = None
    backlot_backup_hours: Number = Field(24, ge=1, le=24 * 366)
    backlot_keep_backups: Number = Field(7, ge=0)
    backlot_keep_games_days: Number | None = Field(None, ge=1, le=36_500)
    backlot_keep_copies_days: Number = Field(Privacy().backup_days, ge=1, le=36_500)
    backlot_keep_removed_days: Number = Field(Privacy().removed_server_days, ge=1, le=36_500)
    backlot_privacy_url: Annotated[HttpUrl, UrlConstraints(max_length=300)] | None = None
    backlot_contact: str | None = Field(None, max_length=200)
    backlot_alert_webhook: Annotated[SecretAddress, AfterValidator(_webhook_address)] | None = None
    backlot_heartbeat_url: Annotated[SecretAddress, AfterValidator(_monitor_address)] | None = None
    backlot_drawing_processes: int = Field(1, ge=0, le=32)
    backlot_thinking_processes: int = Field(1, ge=0, le=32)
    backlot_requests_a_second: int = Field(REQUESTS_A_SECOND, ge=10)  # or sends would time out
    backlot_log_level: Annotated[Level, BeforeValidator(str.upper)] = "INFO"

    def __init__(self, **given: Any) -> None:
        try:
            super().__init__(**given)
        except UnicodeDecodeError:
            raise BadSetting(".env cannot be read: save it as UTF-8") from None
        except ValidationError as error:
            first = error.errors()[0]
            why = first["msg"].removeprefix("Value error, ")
            raise BadSetting(f"{str(first['loc'][0]).upper()}: {why}") from None
        # Linux allows such a name, so a bot may have its games there already.
        problem = escape_problem("BACKLOT_DB", self.backlot_db)
        if problem and not self.backlot_db.exists():
            raise BadSetting(problem)

    @property
    def backup_folder(self) -> Path:
        return self.backlot_backups or self.backlot_db.parent / "backups"

    @property
    def privacy(self) -> Privacy:
        rotation_days = math.ceil(self.backlot_keep_backups * self.backlot_backup_hours / 24)
        return Privacy(
            policy_url=str(self.backlot_privacy_url) if self.backlot_privacy_url else None,
            contact=self.backlot_contact,
            backup_days=max(self.backlot_keep_copies_days, rotation_days),
            removed_server_days=self.backlot_keep_removed_days,
            game_days=self.backlot_keep_games_days,
            backup_folder=self.backup_folder if self.backlot_keep_backups else None,
        )

    @property
    def token(self) -> str | None:
        return self.discord_token.get_secret_value().strip() if self.discord_token else None

    @property
    def secrets(self) -> list[str]:
        """The texts that no log or alert may show. An error may quote an address's path alone."""
        given = (self.backlot_alert_webhook, self.backlot_heartbeat_url)
        addresses = [address.get_secret_value() for address in given if address]
        paths = [urlsplit(address).path for address in addresses]
        long_paths = [path for path in paths if len(path) >= _SHORTEST_SECRET_PATH]
        return [*filter(None, [self.token]), *addresses, *long_paths]


def escape_problem(name: str, path: Path) -> str | None:
    """What double quotes in `.env` have done to a Windows path, if anything."""
    if not any(character < " " for character in str(path)):
        return None
    return (
        f"{name} holds a control character, because in double quotes a backslash starts an "
        "escape such as \\n or \\b: remove the quotes, or write the path with /"
    )
