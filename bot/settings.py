"""What the host sets, in the environment or in a `.env` file."""

from pathlib import Path

from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    # Notepad starts a file with a byte-order mark.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    backlot_db: Path = Path("backlot.db")
    backlot_editions: Path = Path("editions")

    @property
    def token(self) -> str | None:
        return self.discord_token.get_secret_value().strip() if self.discord_token else None
