import pytest

from db import schema
from tests.storage import sql


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "class.db"
    schema.prepare(path, 0)
    sql(path, "INSERT INTO classes (guild_id, channel_id) VALUES (1, 0)")
    return path
