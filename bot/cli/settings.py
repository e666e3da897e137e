"""Settings, from the environment and from `.env` in the current folder."""

import os
import re
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import Malformed

DISCORD_API = "https://discord.com/api/v10"
DISCORD_GATEWAY = "wss://gateway.discord.gg"
_EXPECTED = {
    "discord_api_url": f"an address such as {DISCORD_API}",
    "discord_gateway_url": f"an address such as {DISCORD_GATEWAY}",
    "tripledraw_database": "a file's path (in .env, write one with backslashes without quotes)",
    "tripledraw_requests_a_second": "a whole number from 1 to 1,000,000",
    "tripledraw_require_volume": "true or false",
}


def is_on_panel() -> bool:
    """Whether the bot runs at a hosting service that is managed through a web panel.

    Most bot hosts use the panels Pterodactyl or Pelican, which set `P_SERVER_UUID` for every
    program that they run.
    """
    return "P_SERVER_UUID" in os.environ


def data_folder() -> Path:
    if is_on_panel():
        # The usual place is inside .local, which people delete to reinstall their packages.
        return Path.home() / "data"
    return platformdirs.user_data_path("tripledraw", appauthor=False)


def _address(text: str, schemes: tuple[str, str]) -> str:
    parts = urlsplit(text)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError
    return text.rstrip("/")


class Settings(BaseSettings):
    """The bot's settings, from keyword arguments first and then from the environment.

    Only `load_settings` also reads `.env`.
    """

    model_config = SettingsConfigDict(
        extra="ignore",
        env_ignore_empty=True,
        env_file_encoding="utf-8-sig",
        frozen=True,
        hide_input_in_errors=True,
    )

    discord_token: SecretStr = SecretStr("")
    discord_api_url: str = DISCORD_API
    discord_gateway_url: str = DISCORD_GATEWAY
    tripledraw_database: Path = Field(default_factory=lambda: data_folder() / "tripledraw.db")
    tripledraw_requests_a_second: int = Field(default=50, ge=1, le=1_000_000)
    tripledraw_require_volume: bool = False  # the Dockerfile sets it

    @model_validator(mode="before")
    @classmethod
    def _trimmed(cls, given: dict[str, object]) -> dict[str, object]:
        """Strip spaces and quotes from each value, and drop the values that are then empty.

        Windows' `set NAME="x"` keeps the quotes in the value, and some editors make them curly.
        """
        trimmed = {
            k: v.strip().strip("\"'“”‘’") if isinstance(v, str) else v for k, v in given.items()
        }
        return {name: value for name, value in trimmed.items() if value != ""}

    @field_validator("discord_api_url")
    @classmethod
    def _web_address(cls, text: str) -> str:
        return _address(text, ("http", "https"))

    @field_validator("discord_gateway_url")
    @classmethod
    def _socket_address(cls, text: str) -> str:
        return _address(text, ("ws", "wss"))

    @field_validator("tripledraw_database")
    @classmethod
    def _full_path(cls, path: Path) -> Path:
        # In `.env`, double quotes turn the \t of C:\tripledraw into a tab.
        if re.search(rb"[\x00-\x1f]", bytes(path)):
            raise ValueError
        try:
            return path.expanduser().absolute()
        except RuntimeError:
            raise ValueError from None

    @field_validator("tripledraw_requests_a_second", mode="before")
    @classmethod
    def _without_separators(cls, number: object) -> object:
        if not isinstance(number, str):
            return number
        # Pydantic would read 1.000 as 1, though a thousand may be meant.
        if "." in number:
            raise ValueError
        return re.sub(r"[, ](?=\d{3}\b)", "", number)

    @property
    def database(self) -> Path:
        return self.tripledraw_database

    @property
    def is_discord_itself(self) -> bool:
        return (self.discord_api_url, self.discord_gateway_url) == (DISCORD_API, DISCORD_GATEWAY)

    @property
    def is_loopback(self) -> bool:
        """Whether the address set for Discord's API is on the computer that runs the bot."""
        host = urlsplit(self.discord_api_url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"


def load_settings() -> Settings:
    try:
        return Settings(_env_file=".env")  # type: ignore[call-arg]
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise Malformed(f"{name.upper()} must be {_EXPECTED[name]}.") from None
    except UnicodeDecodeError:
        raise Malformed(".env cannot be read: save it again with the encoding UTF-8.") from None
    except OSError as error:
        raise Malformed(f".env cannot be read: {error.strerror}.") from None
