import logging
import re
import sqlite3
import tomllib

import pytest

from bot.app.migrations import schema
from bot.core.console import console
from bot.core.errors import PinsapaError
from bot.core.settings import Settings, load_settings
from bot.core.store import Store
from tests.school import ROOT
from tests.stand_ins.telegram import TOKEN


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_a_file_saved_by_notepad_works(env_file):
    env_file.write_bytes(
        "\ufeffADMIN_IDS = 1, 2\r\nTEACHER_IDS=\r\nBLOCKED_TITLES=Ñu | Alas, Clarín\r\n".encode()
    )
    settings = load_settings()
    assert (settings.admin_ids, settings.blocked_titles) == ({1, 2}, ("Ñu", "Alas, Clarín"))


@pytest.mark.parametrize(
    "line",
    [
        "ADMIN_IDS=@ana",
        "LMSTUDIO_URL=localhost",
        "WEB_PORT=x",
        "TELEGRAM_BOT_TOKEN=secreto",
        "CONTACT_EMAIL=no",
        "LMSTUDIO_API_KEY=secreto ñ",
        "BUILT_IN_ENGINE=quizá",
    ],
)
def test_a_bad_setting_is_named_in_one_line(env_file, line):
    env_file.write_text(line)
    with pytest.raises(
        PinsapaError, match=rf"^El ajuste {line.partition('=')[0]} no es válido: .*$"
    ) as error:
        load_settings()
    assert "secreto" not in str(error.value)


def test_the_example_explains_every_setting(env_file):
    example = (ROOT / ".env.example").read_text(encoding="utf-8")
    assert {name.lower() for name in re.findall(r"(?m)^([A-Z_]+)=", example)} == set(
        Settings.model_fields
    )
    env_file.write_text(example, encoding="utf-8")
    assert load_settings() == Settings()


def test_requirements_pin_what_the_project_declares():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"][
        "dependencies"
    ]
    pinned = re.findall(r"(?m)^([\w-]+)==", (ROOT / "requirements.txt").read_text(encoding="utf-8"))
    assert {re.match(r"[\w-]+", name)[0] for name in declared} <= set(pinned)


def test_the_console_has_no_token_forged_line_or_flood(capsys):
    log = logging.getLogger("pinsapa.busqueda")
    with console(TOKEN):
        log.info("activada para «%s»", "a\n[juzga] \x1b[31m")
        for _ in range(3):
            log.error("en /bot%s/getMe", TOKEN, exc_info=ValueError(TOKEN))
    lines = [line[9:] or line for line in capsys.readouterr().err.splitlines()]
    assert lines[:2] == [
        "[busqueda] activada para «a [juzga]  [31m»",
        "[busqueda] ERROR: en /bot<token>/getMe",
    ]
    assert len(lines) == 3


def test_a_database_from_a_newer_version_is_left_alone(tmp_path):
    with sqlite3.connect(path := tmp_path / "pinsapa.db") as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(PinsapaError, match="más nueva"):
        Store(path, schema(Settings()))
