"""Consistent copies of the database, in a folder beside it."""

import re
import sqlite3
from datetime import UTC, datetime
from pathlib import Path

from bot.rules.calendar import DAY
from db import files
from db.files import Unsound

KEPT = 7  # of each kind
LIFETIME = 30 * DAY  # so that erased data does not live on in a backup
_TIME = "%Y-%m-%dT%H%M%SZ"
_OUR_NAME = re.compile(r"(?P<time>\d{4}-\d\d-\d\dT\d{6}Z)\.(?P<kind>[a-z-]+)\.db")


def folder(database: Path) -> Path:
    return database.with_name(f"{database.name}.backups")


def kind_of(backup: Path) -> str | None:
    """None for a backup that the host has named, and for any other file."""
    ours = _OUR_NAME.fullmatch(backup.name)
    return ours["kind"] if ours else None


def taken_at(backup: Path) -> float:
    if ours := _OUR_NAME.fullmatch(backup.name):
        return datetime.strptime(ours["time"], _TIME).replace(tzinfo=UTC).timestamp()
    return backup.stat().st_mtime


def listed(database: Path, kind: str | None = None) -> list[Path]:
    """Oldest first."""
    found = [path for path in folder(database).rglob("*") if _is_backup(path)]
    return sorted((path for path in found if kind in (None, kind_of(path))), key=taken_at)


def _is_backup(path: Path) -> bool:
    try:
        return bool(kind_of(path)) or (not path.name.endswith(".db.partial") and files.is_ours(path))
    except OSError:  # a folder, or someone else's file
        return False


def place_for(database: Path, kind: str, now: float) -> Path:
    folder(database).mkdir(mode=0o700, exist_ok=True)
    while (path := folder(database) / f"{datetime.fromtimestamp(now, UTC):{_TIME}}.{kind}.db").exists():
        now += 1
    return path


def copy(source: Path, target: Path) -> None:
    """A snapshot of one instant, safe while the bot plays. The target appears whole and sound, or not at all."""
    partial = Path(f"{target}.partial")
    partial.unlink(missing_ok=True)
    try:
        files.create_private(partial)
        with files.read_only(source) as original, files.writable(partial) as duplicate:
            original.backup(duplicate)
            duplicate.execute("PRAGMA journal_mode = DELETE")  # one file, fit to carry away
        if not files.inspect(partial) or files.has_blanked_text(partial):
            raise Unsound
        partial.replace(target)
    except sqlite3.OperationalError:
        raise
    except (Unsound, sqlite3.DatabaseError):
        raise Unsound(
            f"{source} is damaged, so no copy was kept. Stop Math Club, and run `mathclub restore`."
        ) from None
    finally:
        partial.unlink(missing_ok=True)


def take(database: Path, kind: str, now: float) -> Path:
    """Older backups go only once the new one has been found sound."""
    backup = place_for(database, kind, now)
    copy(database, backup)
    unfinished = folder(database).glob(f"*.{kind}.db.partial")
    for old in {*listed(database, kind)[:-KEPT], *_expired(database, now), *unfinished} - {backup}:
        for path in files.with_logs(old):
            path.unlink(missing_ok=True)
    return backup


def take_if_due(database: Path, now: float) -> None:
    latest = max(map(taken_at, listed(database, "daily")), default=0)
    if abs(now - latest) >= DAY:
        take(database, "daily", now)


def _expired(database: Path, now: float) -> list[Path]:
    """Age alone is not enough: after a long break, the host needs some days in which to go back."""
    daily = listed(database, "daily")
    if len(daily) < KEPT:
        return []
    limit = min(now - LIFETIME, taken_at(daily[-KEPT]))
    return [backup for backup in listed(database) if taken_at(backup) < limit]


def swap_in(database: Path, staged: Path, now: float) -> Path | None:
    """Put a copy in the database's place. What was there is set aside as it is, since it may be damaged."""
    aside = place_for(database, "replaced", now) if database.exists() else None
    _, log, index = files.with_logs(database)
    if aside:
        database.replace(aside)
        if log.exists():
            log.replace(f"{aside}-wal")
    for leftover in (log, index):
        leftover.unlink(missing_ok=True)
    staged.replace(database)
    return aside
