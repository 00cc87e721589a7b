"""Settings, from the environment and `.env`. `.env.example` explains each one."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_cache_path, user_config_path, user_data_path
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.core.errors import PinsapaError

MODELS_DIR = user_cache_path("pinsapa", appauthor=False) / "models"
LMSTUDIO_ROOT = "http://localhost:1234"
TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
CONTACT = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", re.ASCII)

_EXPECTED = {
    "telegram_bot_token": "el token que da @BotFather, como 123456:ABC…",
    "contact_email": "un correo, como tic@micentro.es",
    "lmstudio_api_key": "la clave que da LM Studio, sin espacios ni tildes",
    "built_in_engine": "si o no, o quedar vacío",
    "preferred_wiki": "wikipedia o vikidia",
    "web_port": "un puerto, de 0 a 65535",
    "_ids": "números de Telegram separados por comas",
    "_url": "una dirección que empiece por http:// o https://",
    "": "un número entero mayor que cero",
}


def _split_on(separators: str) -> BeforeValidator:
    def split(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        return [part.strip() for part in re.split(separators, value) if part.strip()]

    return BeforeValidator(split)


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0 or " " in url:
        raise ValueError(url)
    return url.rstrip("/")


def _spanish_yes(value: Any) -> Any:
    return True if str(value).strip().lower() in ("si", "sí") else value


UserPath = Annotated[Path, AfterValidator(Path.expanduser)]
Url = Annotated[str, AfterValidator(_web_address)]
Ids = Annotated[frozenset[int], NoDecode, _split_on(r"[,;\s]")]
Titles = Annotated[tuple[str, ...], NoDecode, _split_on(r"[|;]")]
WikiName = Annotated[
    Literal["wikipedia", "vikidia"], BeforeValidator(lambda name: name.strip().lower())
]
Count = Annotated[int, Field(gt=0)]


class Settings(BaseSettings):
    # Notepad may put a byte order mark first.
    model_config = SettingsConfigDict(
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    telegram_bot_token: SecretStr | None = None
    telegram_api_url: Url = "https://api.telegram.org"
    admin_ids: Ids = frozenset()
    teacher_ids: Ids = frozenset()
    welfare_ids: Ids = frozenset()
    contact_email: str = ""

    lmstudio_url: Url = f"{LMSTUDIO_ROOT}/v1"
    lmstudio_api_key: SecretStr | None = None
    lmstudio_model: str = ""
    lmstudio_concurrency: Count = 1
    lmstudio_timeout: Count = 60
    built_in_engine: Annotated[bool | None, BeforeValidator(_spanish_yes)] = None
    chat_model_file: UserPath | None = None

    wikipedia_api_url: Url = "https://es.wikipedia.org/w/api.php"
    vikidia_api_url: Url = "https://es.vikidia.org/w/api.php"
    preferred_wiki: WikiName = "wikipedia"
    blocked_titles: Titles = ()
    allowed_titles: Titles = ()

    data_dir: UserPath = user_data_path("pinsapa", appauthor=False)
    retention_days: Count = 30
    web_host: str = "127.0.0.1"
    web_port: Annotated[int, Field(ge=0, le=65535)] = 8045

    @field_validator("telegram_bot_token")
    @classmethod
    def _token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not TOKEN.fullmatch(token.get_secret_value()):
            raise ValueError
        return token

    @field_validator("lmstudio_api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch(r"[!-~]+", key.get_secret_value()):
            raise ValueError
        return key

    @field_validator("contact_email")
    @classmethod
    def _contact(cls, email: str) -> str:
        if email and not CONTACT.fullmatch(email):
            raise ValueError
        return email

    @property
    def database(self) -> Path:
        return self.data_dir / "pinsapa.db"

    @property
    def lmstudio_root(self) -> str:
        return self.lmstudio_url.removesuffix("/v1")

    @property
    def has_default_lmstudio(self) -> bool:
        return self.lmstudio_root == LMSTUDIO_ROOT

    @property
    def token(self) -> str:
        return self.telegram_bot_token.get_secret_value() if self.telegram_bot_token else ""


def env_path() -> Path:
    here = Path(".env").absolute()
    return here if here.is_file() else user_config_path("pinsapa", appauthor=False) / ".env"


def load_settings() -> Settings:
    try:
        return Settings(_env_file=env_path())
    except UnicodeError as error:
        raise PinsapaError(
            f"No puedo leer {env_path()}: guárdalo con la codificación UTF-8."
        ) from error
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        expected = next(text for ending, text in _EXPECTED.items() if name.endswith(ending))
        # The cause is left out because it quotes the value, which may be the token.
        raise PinsapaError(f"El ajuste {name.upper()} no es válido: debe ser {expected}.") from None
