"""Settings, from the environment or `.env`. `.env.example` explains each."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.core.refusal import Refusal

if TYPE_CHECKING:
    from engine.store.shards import Shards

HOW_TO_GET_A_TOKEN = (
    "Create an application at https://discord.com/developers/applications, open its Bot page, "
    "press Reset Token, and put the token in a file called .env as DISCORD_TOKEN=…"
)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: str = "sqlite:///turnkeeper.db"
    shard_count: int = Field(1, ge=1, le=1024)
    shard_ids: str = ""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    sandbox_port: int = Field(8750, ge=0, le=65535)
    backup_days: int = Field(14, ge=0, le=3650)
    health_port: int | None = Field(None, ge=1, le=65535)
    health_host: str = "127.0.0.1"

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: Any) -> str:
        return str(level).strip().upper()

    @property
    def shards(self) -> "Shards":
        from engine.store.shards import Shards  # here, as SQLAlchemy is slow to import

        every = {str(number): number for number in range(self.shard_count)}
        typed = self.shard_ids.replace(",", " ").strip(" []").split()
        if unknown := [each for each in typed if each not in every]:
            raise Refusal(
                f"SHARD_IDS is wrong: with SHARD_COUNT={self.shard_count} there is no shard "
                f"{unknown[0]}.",
                "Shards count from 0. Write them like 0,1.",
            )
        return Shards(self.shard_count, frozenset(every[each] for each in typed or every))

    @property
    def token(self) -> str:
        """The token without the quotes or the "Bot" that get pasted with it."""
        return self.discord_token.get_secret_value().strip(" \t\r\n\"'“”").removeprefix("Bot ")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"{str(fault['loc'][0]).upper()} is wrong: {fault['msg']}.") from None
    except UnicodeDecodeError:
        raise Refusal("The file .env is not UTF-8 text.", "Save it again as UTF-8.") from None
