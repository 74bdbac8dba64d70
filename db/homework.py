"""Homework that has been set, and each student's work on it."""

from typing import Literal

import msgspec

from bot.rules.homework.due_times import Due, reminder_time
from bot.rules.homework.grades import LATE_FOR, Assignment, Done
from db.tx import Row, Tx, pack

_DONE = msgspec.json.Decoder(Done)


class Homework(Row):
    table = "homework"
    packed = ("assignment",)

    class_id: int
    channel_id: int
    message_id: int | None
    assignment: Assignment
    starts: float
    due: float
    shift: float
    not_before: float  # the end of the week before, while this one waits
    reminder_id: int | None
    # Next week's is on "holiday" while it waits to be set, and is "skipped" if it is cancelled before then.
    status: Literal["open", "closed", "cancelled", "holiday", "skipped"]

    @property
    def due_time(self) -> Due:
        return Due(self.due, self.shift)

    @property
    def reminder_at(self) -> float:
        return reminder_time(self.starts, self.due) if self.assignment.remind else self.due

    @property
    def waiting(self) -> bool:
        return self.status == "holiday"


def current(tx: Tx, class_id: int) -> Homework | None:
    """The newest that is open, or else next week's."""
    return tx.first(Homework, "class_id = ? AND status = 'open' ORDER BY id DESC", class_id) or next_week(tx, class_id)


def next_week(tx: Tx, class_id: int) -> Homework | None:
    return tx.first(Homework, "class_id = ? AND status = 'holiday'", class_id)


def changeable(tx: Tx, class_id: int) -> list[Homework]:
    return [*taking_work(tx, class_id), *filter(None, [next_week(tx, class_id)])]


def due_between(tx: Tx, class_id: int, starts: float, ends: float) -> list[Homework]:
    """Oldest first."""
    where = "class_id = ? AND status IN ('open', 'closed') AND due > ? AND due <= ? ORDER BY id"
    return tx.select(Homework, where, class_id, starts, ends)


def taking_work(tx: Tx, class_id: int) -> list[Homework]:
    """Those that are open or in their late week, newest first."""
    where = "class_id = ? AND status IN ('open', 'closed') AND due > ? ORDER BY id DESC"
    return tx.select(Homework, where, class_id, tx.now - LATE_FOR)


def latest(tx: Tx, class_id: int, most: int) -> list[Homework]:
    """Newest first."""
    return tx.select(Homework, "class_id = ? AND status IN ('open', 'closed') ORDER BY id DESC LIMIT ?", class_id, most)


def done_by(tx: Tx, player_id: int, homework_ids: list[int]) -> dict[int, Done]:
    """Of those that they have begun."""
    sql = """SELECT homework_id, done FROM homework_done
        WHERE player_id = ? AND homework_id IN (SELECT value FROM json_each(?))"""
    return {homework_id: _DONE.decode(done) for homework_id, done in tx.rows(sql, player_id, pack(homework_ids))}


def save_done(tx: Tx, player_id: int, homework_id: int, done: Done) -> None:
    tx.run("REPLACE INTO homework_done VALUES (?, ?, ?)", player_id, homework_id, pack(done))


def begun_by(tx: Tx, homework_id: int) -> int:
    """How many students."""
    sql = """SELECT count(*) FROM homework_done JOIN players ON id = player_id
        WHERE homework_id = ? AND user_id AND NOT teacher AND json_extract(done, '$.cards')"""
    return int(tx.value(sql, homework_id))
