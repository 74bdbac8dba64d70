"""Everything the bot must do later. A timer stays until its job has succeeded, so jobs must bear repeating."""

import math
from collections.abc import Collection
from enum import StrEnum
from random import getrandbits
from typing import NamedTuple

from db.tx import Tx, pack

LONGEST_RETRY = 30
LONGEST_AFTER_A_FAULT = 3600  # trouble passes, but a fault of ours or a damaged row does not


class Job(StrEnum):
    BOARD = "board"
    CHECK = "check"
    CLOCK = "clock"
    ERASURE = "erasure"
    HOMEWORK = "homework"
    INVITATION = "invitation"
    OUTBOX = "outbox"
    NOTICES = "notices"
    ROUND = "round"
    STANDINGS = "standings"
    STARTER = "starter"
    THREAD = "thread"
    WEEK = "week"
    WEEKLY_POST = "weekly post"


class Timer(NamedTuple):
    job: Job
    ref: int
    class_id: int | None
    stamp: int  # differs each time the timer is set


def put(tx: Tx, job: Job, ref: int, class_id: int | None, due: float | None = None) -> None:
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


def due_now(tx: Tx, each: int, leave_out: Collection[Job] = ()) -> list[Timer]:
    """The first few of each kind for each class, with the classes taking turns."""
    sql = """SELECT job, ref, class_id, stamp FROM (
            SELECT *, row_number() OVER (PARTITION BY job, class_id ORDER BY due) AS place
            FROM timers INDEXED BY timers_by_due
            WHERE due <= ? AND job NOT IN (SELECT value FROM json_each(?))
        ) WHERE place <= ? ORDER BY place, due"""
    return [Timer(*row) for row in tx.rows(sql, tx.now, pack(leave_out), each)]


def next_due(tx: Tx) -> float:
    due: float | None = tx.value("SELECT min(due) FROM timers WHERE due > ? AND due < ?", tx.now, math.inf)
    return due or math.inf


def done(tx: Tx, timer: Timer) -> None:
    """A timer that was set again while its job ran is kept."""
    if not tx.run("DELETE FROM timers WHERE job = ? AND ref = ? AND stamp = ?", timer.job, timer.ref, timer.stamp):
        tx.run("UPDATE timers SET failures = 0 WHERE job = ? AND ref = ? AND failures", timer.job, timer.ref)


def failed(tx: Tx, timer: Timer, longest: int = LONGEST_RETRY) -> None:
    tx.run(
        "UPDATE timers SET due = ? + min(1 << min(failures, 20), ?), failures = failures + 1 WHERE job = ? AND ref = ?",
        *(tx.now, longest, timer.job, timer.ref),
    )


def failing(tx: Tx, job: Job) -> set[int]:
    return set(tx.column("SELECT ref FROM timers WHERE job = ? AND failures", job))


def class_of(tx: Tx, job: Job, ref: int) -> int | None:
    class_id: int | None = tx.value("SELECT class_id FROM timers WHERE job = ? AND ref = ?", job, ref)
    return class_id
