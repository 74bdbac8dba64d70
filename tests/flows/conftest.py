import os
from contextlib import asynccontextmanager
from random import Random

import pytest

from bot.demo import classroom
from tests.flows.kit import Room
from tests.flows.limits import check_request


@pytest.fixture
def open_room(tmp_path, monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(os.environ.get("SEED", "1")).getrandbits)

    @asynccontextmanager
    async def open_room(students=4, **options):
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
