"""Database files as files: who may read them, who holds them, and whether they are sound."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock

APPLICATION_ID = int.from_bytes(b"MATH")


class Unusable(Exception):
    """The database cannot be used. The text says what to do."""


def create_private(path: Path) -> None:
    """SQLite gives its log files the same permissions."""
    if not path.exists():
        path.touch(mode=0o600)
    path.chmod(0o600)


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(f"{path}.lock", blocking=False, mode=0o600)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise Unusable(f"Math Club is already running on {path}. Stop that copy first.") from None
    try:
        yield
    finally:
        lock.release()


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def inspect(path: Path) -> int:
    """The format version of a sound Math Club database, or 0 if there is none yet."""
    if not path.exists():
        return 0
    damaged = Unusable(
        f"{path} is damaged, or is not a Math Club database. It has not been changed. "
        "Run `mathclub restore` to go back to a backup."
    )
    try:
        with read_only(path) as connection:
            verdict, owner, version, tables = (
                connection.execute(sql).fetchone()[0]
                for sql in (
                    "PRAGMA quick_check(1)",
                    "PRAGMA application_id",
                    "PRAGMA user_version",
                    "SELECT count(*) FROM sqlite_master",
                )
            )
    except sqlite3.OperationalError as error:
        raise Unusable(f"Cannot read {path}: {error}. Check the file and its folder.") from None
    except sqlite3.DatabaseError:
        raise damaged from None
    if verdict != "ok" or (tables and owner != APPLICATION_ID):
        raise damaged
    return int(version)
