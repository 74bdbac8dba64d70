import gc
import logging
import os
import shutil
from contextlib import asynccontextmanager
from random import Random

import pytest
from hypothesis import settings

from bot.demo import classroom
from bot.host.cli import YOUNG_OBJECTS
from bot.host.settings import NAMES
from db import schema
from tests.flows.kit import Room
from tests.flows.limits import check_request

gc.set_threshold(YOUNG_OBJECTS)
# Hundreds of worker processes are started, and each would compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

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


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying it is many times quicker than running the migrations."""
    path = tmp_path_factory.mktemp("empty") / "class.db"
    schema.prepare(path, 0)
    return path


@pytest.fixture
def open_room(tmp_path, monkeypatch, empty_database):
    monkeypatch.setattr("secrets.randbits", Random(os.environ.get("SEED", "1")).getrandbits)

    @asynccontextmanager
    async def open_room(students=4, **options):
        if not (tmp_path / "class.db").exists():
            shutil.copy(empty_database, tmp_path)
        async with classroom(tmp_path / "class.db", students, **options) as inner:
            yield Room(inner)
            assert inner.env.errors == []
            assert all(interaction.responded for interaction in inner.env.backend.interactions.values())
            for request in inner.env.http_requests:
                check_request(request)

    return open_room


@pytest.fixture
async def room(open_room):
    async with open_room() as room:
        yield room
