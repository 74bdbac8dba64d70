"""Homework that has been set, and each student's work on it."""

from typing import Literal

import msgspec

from bot.rules.homework.due_times import Due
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
    reminded: bool
    # Next week's is on "holiday" until it can open, and is "skipped" if it is cancelled before then.
    status: Literal["open", "closed", "cancelled", "holiday", "skipped"]

    @property
    def due_time(self) -> Due:
        return Due(self.due, self.shift)


def current(tx: Tx, class_id: int) -> Homework | None:
    return tx.first(Homework, "class_id = ? AND status IN ('open', 'holiday')", class_id)


def due_between(tx: Tx, class_id: int, starts: float, ends: float) -> list[Homework]:
    """Oldest first."""
    where = "class_id = ? AND status IN ('open', 'closed') AND due > ? AND due <= ? ORDER BY id"
    return tx.select(Homework, where, class_id, starts, ends)


def taking_work(tx: Tx, class_id: int) -> list[Homework]:
    """The one that is open, and then any that can still be handed in late."""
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
