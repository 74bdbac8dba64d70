import asyncio
import sqlite3
from contextlib import closing
from subprocess import CompletedProcess

import pytest

from bot.rules.refusal import Refusal
from db import backups, classes, schema
from db.database import Database, connect
from db.files import Unusable
from tests.storage import sql

DAY = 86_400


async def test_requests_that_share_a_commit_stand_or_fall_alone(path):
    def add(tx, guild, error=None):
        classes.at(tx, guild, 0)
        if error:
            raise error
        return tx.value("PRAGMA synchronous")

    db = Database(path, "UTC", lambda: 0)
    await db.open()
    errors = [None, Refusal(), None, StopIteration(), None]
    results = await asyncio.gather(*(db.run(add, n, e) for n, e in enumerate(errors, 2)), return_exceptions=True)
    await db.close()
    assert [type(result) for result in results] == [int, Refusal, int, RuntimeError, int]
    assert results[0] == 2  # FULL
    assert sql(path, "SELECT guild_id FROM classes") == [(1,), (2,), (4,), (6,)]


def with_migration(monkeypatch, statement):
    scripts = schema.migrations()
    script = f"BEGIN; CREATE TABLE added (x); {statement}; PRAGMA user_version = {len(scripts) + 1}; COMMIT;"
    monkeypatch.setattr(schema, "migrations", lambda: [*scripts, script])
    return len(scripts)


def test_a_migration_is_backed_up_first(path, monkeypatch):
    version = with_migration(monkeypatch, "DELETE FROM classes")
    schema.prepare(path, DAY)
    [backup] = backups.listed(path, "before-upgrade")
    assert [(schema.version_of(p), len(sql(p, "SELECT * FROM classes"))) for p in (backup, path)] == [
        (version, 1),
        (version + 1, 0),
    ]


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    version = with_migration(monkeypatch, "SELECT nonsense")
    with pytest.raises(sqlite3.OperationalError):
        schema.prepare(path, DAY)
    assert schema.version_of(path) == version
    assert sql(path, "SELECT 1 FROM sqlite_master WHERE name = 'added'") == []


def scribble(path):
    with path.open("r+b") as file:
        file.seek(4096)
        file.write(b"\xff" * 9000)


def empty_with_backups(path):
    backups.take(path, "daily", 0)
    path.write_bytes(b"")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer Math Club"),
        (lambda path: sql(path, "PRAGMA application_id = 7"), "not a Math Club database"),
        (lambda path: path.write_bytes(b"shopping list" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (scribble, "damaged"),
        (empty_with_backups, "it has backups"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_untouched(path, spoil, words):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Unusable, match=words):
        schema.prepare(path, DAY)
    assert path.read_bytes() == before


def test_a_commit_is_flushed_past_the_drives_cache(path):
    with closing(connect(path, "UTC")) as tx:
        assert tx.value("PRAGMA fullfsync") == 1


async def test_on_windows_the_database_its_logs_and_its_backups_are_made_private(path, monkeypatch):
    commands = []
    monkeypatch.setattr("platform.system", lambda: "Windows")
    monkeypatch.setattr("subprocess.run", lambda command, **_: commands.append(command) or CompletedProcess(command, 0))
    schema.prepare(path, 0)
    db = Database(path, "UTC", lambda: 0)
    await db.open()
    await db.close()
    backup = backups.take(path, "daily", 0)
    assert {command[1] for command in commands} == {str(path), f"{path}-wal", f"{path}-shm", f"{backup}.partial"}
    assert all("/inheritance:r" in command for command in commands)
