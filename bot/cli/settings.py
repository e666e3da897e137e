"""Settings, from the environment and from `.env` in the current folder."""

from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.poker.errors import Malformed

DISCORD_API = "https://discord.com/api/v10"
DISCORD_GATEWAY = "wss://gateway.discord.gg"


def data_folder() -> Path:
    return platformdirs.user_data_path("tripledraw", appauthor=False)


class Settings(BaseSettings):
    """Keywords come first, then the environment. Only `load_settings` reads `.env`."""

    model_config = SettingsConfigDict(
        extra="ignore", env_ignore_empty=True, env_file_encoding="utf-8-sig", frozen=True
    )

    discord_token: SecretStr = SecretStr("")
    discord_api_url: str = DISCORD_API
    discord_gateway_url: str = DISCORD_GATEWAY
    tripledraw_database: Path = Field(default_factory=lambda: data_folder() / "tripledraw.db")
    tripledraw_requests_a_second: int = 50

    @field_validator("discord_api_url", "discord_gateway_url")
    @classmethod
    def _address(cls, text: str) -> str:
        return text.strip().rstrip("/")

    @property
    def database(self) -> Path:
        return self.tripledraw_database.expanduser().absolute()

    @property
    def is_loopback(self) -> bool:
        """Whether the API's address is on this machine."""
        host = urlsplit(self.discord_api_url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def load_settings() -> Settings:
    try:
        return Settings(_env_file=".env")
    except ValidationError as error:
        problem = error.errors()[0]
        raise Malformed(f"{str(problem['loc'][0]).upper()}: {problem['msg']}") from None
