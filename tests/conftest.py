import logging
import os

import pytest
from hypothesis import settings

from bot.core import retry
from bot.core.settings import MODELS_DIR, Settings
from bot.models.encoders import Encoders
from tests.school import OTHER_PUPIL, PUPIL, stand_ins

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")
os.environ["PTB_TIMEDELTA"] = "1"
for name in Settings.model_fields:
    os.environ.pop(name.upper(), None)


@pytest.fixture(scope="session")
def encoders():
    loaded = Encoders(MODELS_DIR)
    loaded.prepare()
    assert not loaded.missing, "the embedded models could not be downloaded from huggingface.co"
    return loaded


@pytest.fixture
def idle_school(tmp_path, caplog, monkeypatch):
    """The stand-ins, with the bot not yet started."""
    monkeypatch.setattr(retry, "LONGEST_PAUSE", 0.1)
    caplog.set_level(logging.INFO, "pinsapa")
    with stand_ins(tmp_path) as school:
        yield school
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def school(idle_school, encoders):
    async with idle_school.running(encoders):
        await idle_school.admit(PUPIL, OTHER_PUPIL)
        yield idle_school
