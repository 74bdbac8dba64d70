"""Notices for a class's teachers. They never name a student, as a staff channel may not be private."""

from db import timers
from db.events import ForTeachers
from db.timers import Job
from db.tx import Row, Tx, pack

KEPT = 20


class Notice(Row):
    table = "notices"
    packed = ("event",)

    at: float
    event: ForTeachers


def add(tx: Tx, class_id: int, event: ForTeachers) -> None:
    tx.run("REPLACE INTO notices (class_id, at, event) VALUES (?, ?, ?)", class_id, tx.now, pack(event))
    clear(tx, waiting(tx, class_id)[:-KEPT])
    timers.put(tx, Job.NOTICES, class_id, class_id)


def waiting(tx: Tx, class_id: int) -> list[Notice]:
    return tx.select(Notice, "class_id = ? ORDER BY id", class_id)


def clear(tx: Tx, shown: list[Notice]) -> None:
    for notice in shown:
        tx.delete(notice)
