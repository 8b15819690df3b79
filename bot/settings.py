"""What the host sets, in the environment or in a `.env` file."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

Level = Literal["DEBUG", "INFO", "WARNING", "ERROR"]
Place = Annotated[Path, AfterValidator(Path.expanduser)]  # no shell expands a ~ in .env


class BadSetting(Exception):
    """The message is one line that names the setting."""


class Settings(BaseSettings):
    # Notepad starts a file with a byte-order mark.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    backlot_db: Place = Path("backlot.db")
    backlot_editions: Place = Path("editions")
    backlot_backups: Place | None = None
    backlot_backup_hours: int = Field(24, ge=1, le=24 * 366)
    backlot_keep_backups: int = Field(7, ge=0)
    backlot_keep_games_days: int | None = Field(None, ge=1, le=36_500)
    backlot_drawing_processes: int = Field(1, ge=0, le=32)
    backlot_log_level: Annotated[Level, BeforeValidator(str.upper)] = "INFO"

    def __init__(self, **given: Any) -> None:
        try:
            super().__init__(**given)
        except UnicodeDecodeError:
            raise BadSetting(".env cannot be read: save it as UTF-8") from None
        except ValidationError as error:
            first = error.errors()[0]
            raise BadSetting(f"{str(first['loc'][0]).upper()}: {first['msg']}") from None

    @property
    def backup_folder(self) -> Path:
        return self.backlot_backups or self.backlot_db.parent / "backups"

    @property
    def token(self) -> str | None:
        return self.discord_token.get_secret_value().strip() if self.discord_token else None
