"""Consistent copies of the database, in a folder beside it."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from bot.rules.calendar import DAY
from db.files import create_private, read_only

KEPT = 7  # of each kind
LIFETIME = 30 * DAY  # so that erased data does not live on in a backup
_TIME = "%Y-%m-%dT%H%M%SZ"


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def listed(database: Path, kind: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(folder(database).glob(f"????-??-??T??????Z.{kind}.db"))


def taken_at(backup: Path) -> float:
    return datetime.strptime(backup.name.split(".")[0], _TIME).replace(tzinfo=UTC).timestamp()


def place_for(database: Path, kind: str, now: float) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    while (path := folder(database) / f"{datetime.fromtimestamp(now, UTC):{_TIME}}.{kind}.db").exists():
        now += 1
    return path


def copy(source: Path, target: Path) -> None:
    """A snapshot of one instant, safe while the bot plays. The target appears whole or not at all."""
    partial = Path(f"{target}.partial")
    try:
        create_private(partial)
        with read_only(source) as original, closing(sqlite3.connect(partial)) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, fit to carry away
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def take(database: Path, kind: str, now: float) -> Path:
    backup = place_for(database, kind, now)
    copy(database, backup)
    expired = [old for old in listed(database) if now - taken_at(old) > LIFETIME]
    for old in {*expired, *listed(database, kind)[:-KEPT], *folder(database).glob(f"*.{kind}.db.partial")} - {backup}:
        for suffix in ("", "-wal", "-shm"):
            Path(f"{old}{suffix}").unlink(missing_ok=True)
    return backup


def restore(database: Path, backup: Path, now: float) -> Path | None:
    """Put a backup in the database's place. What was there is set aside as it is, since it may be damaged."""
    staged = database.with_name(f"{database.name}-restored")
    copy(backup, staged)
    aside = place_for(database, "replaced", now) if database.exists() else None
    log = Path(f"{database}-wal")
    if aside:
        database.replace(aside)
        if log.exists():
            log.replace(f"{aside}-wal")
    for leftover in (log, Path(f"{database}-shm")):
        leftover.unlink(missing_ok=True)
    staged.replace(database)
    return aside
