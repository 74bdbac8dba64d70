import logging

import pytest
from hypothesis import settings

from bot.settings import NAMES

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nothing_logs_an_error(caplog):
    """discord.py and the scheduler log faults and carry on, which would let a test pass."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors


@pytest.fixture
def bare_folder(tmp_path, monkeypatch):
    """The working folder, with no settings in it or in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return tmp_path
