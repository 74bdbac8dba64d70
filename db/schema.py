"""Creating the database file and bringing it up to date."""

import sqlite3
from contextlib import closing
from importlib import resources
from pathlib import Path

from db import backups
from db.files import Unusable, create_private, inspect


def migrations() -> list[str]:
    scripts = sorted((resources.files("db") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def version_of(path: Path) -> int:
    """The file's format, if this release can use it. Reads only."""
    return supported(path, inspect(path))


def supported(path: Path, version: int) -> int:
    if version > len(migrations()):
        raise Unusable(f"{path} was written by a newer Math Club. Upgrade Math Club, then start it again.")
    return version


def check(path: Path) -> int:
    """Like `version_of`, for the database that the bot is about to use."""
    version = version_of(path)
    if not version and backups.listed(path):
        raise Unusable(
            f"{path} is missing or empty, but it has backups. Run `mathclub restore` to go back to one. "
            f"To start afresh instead, move {backups.folder(path)} away."
        )
    return version


def prepare(path: Path, now: float) -> None:
    version = check(path)
    create_private(path)
    pending = migrations()[version:]
    if pending and version:
        backups.take(path, "before-upgrade", now)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for script in pending:
            connection.executescript(script)
