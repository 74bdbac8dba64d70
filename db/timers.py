"""Everything the bot must do later. A timer stays until its job has succeeded, so jobs must bear repeating."""

from enum import StrEnum
from random import getrandbits
from typing import NamedTuple

from db.tx import Tx

LONGEST_RETRY = 30


class Job(StrEnum):
    BOARD = "board"
    CLOCK = "clock"
    INVITATION = "invitation"
    OUTBOX = "outbox"
    NOTICES = "notices"
    ROUND = "round"
    STANDINGS = "standings"
    WEEK = "week"
    WEEKLY_POST = "weekly post"


class Timer(NamedTuple):
    job: Job
    ref: int
    due: float
    stamp: int  # differs each time the timer is set


def put(tx: Tx, job: Job, ref: int, class_id: int, due: float | None = None) -> None:
    due = tx.now if due is None else due
    tx.run(
        "INSERT INTO timers (job, ref, class_id, due, stamp) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT (job, ref) DO UPDATE SET due = excluded.due, stamp = excluded.stamp",
        *(job.value, ref, class_id, due, getrandbits(47)),
    )
    tx.earliest_timer = min(tx.earliest_timer, due)


def put_by(tx: Tx, job: Job, ref: int, class_id: int, due: float) -> None:
    """Like `put`, but never postpones a timer that is still to come."""
    pending = tx.value("SELECT due FROM timers WHERE job = ? AND ref = ? AND due > ?", job, ref, tx.now)
    put(tx, job, ref, class_id, min(due, pending or due))


def call_off(tx: Tx, job: Job, ref: int) -> None:
    """Drop a timer unless it is already due."""
    tx.run("DELETE FROM timers WHERE job = ? AND ref = ? AND due > ?", job, ref, tx.now)


def earliest(tx: Tx, each: int) -> list[Timer]:
    sql = "SELECT ref, due, stamp FROM timers WHERE job = ? ORDER BY due LIMIT ?"
    return [Timer(job, *row) for job in Job for row in tx.rows(sql, job, each)]


def done(tx: Tx, timer: Timer) -> None:
    """A timer that was set again while its job ran is kept."""
    if not tx.run("DELETE FROM timers WHERE job = ? AND ref = ? AND stamp = ?", timer.job, timer.ref, timer.stamp):
        tx.run("UPDATE timers SET failures = 0 WHERE job = ? AND ref = ? AND failures", timer.job, timer.ref)


def failed(tx: Tx, timer: Timer) -> None:
    tx.run(
        "UPDATE timers SET due = ? + min(1 << min(failures, 20), ?), failures = failures + 1 WHERE job = ? AND ref = ?",
        *(tx.now, LONGEST_RETRY, timer.job, timer.ref),
    )


def failing(tx: Tx, job: Job) -> set[int]:
    return set(tx.column("SELECT ref FROM timers WHERE job = ? AND failures", job))
