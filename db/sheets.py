"""Starters, checks, and each student's work on them."""

from typing import Literal

from bot.rules.cards import Card
from bot.rules.sheets.sheet import Sitting
from bot.rules.sheets.starters import Countdown
from db.players import Player
from db.tx import Row, Tx

Kind = Literal["starter", "check"]


class Starter(Row):
    table = "starters"
    packed = ("countdown", "missed")

    class_id: int
    channel_id: int
    message_id: int | None
    opened: float
    minutes: int
    deck: str | None  # None is the class's
    countdown: Countdown
    ended: float | None
    to_beat: int
    is_record: bool  # or else that is a first goal
    right_answers: int
    missed: tuple[Card, ...]  # to go over
    slide: int


class Check(Row):
    table = "checks"
    packed = ("cards",)

    class_id: int
    channel_id: int
    message_id: int | None
    opened: float
    deck: str
    cards: tuple[Card, ...]
    repeats: int | None  # the check that it is compared with
    closed: float | None


class SittingRow(Row):
    table = "sittings"
    packed = ("state",)

    player_id: int
    kind: Kind
    ref: int  # the starter or the check
    seen: float
    state: Sitting


def latest_starter(tx: Tx, class_id: int) -> Starter | None:
    return tx.first(Starter, "class_id = ? ORDER BY id DESC", class_id)


def live_starter(tx: Tx, class_id: int) -> Starter | None:
    return tx.first(Starter, "class_id = ? AND ended IS NULL", class_id)


def record(tx: Tx, class_id: int, minutes: int) -> int:
    sql = "SELECT max(right_answers) FROM starters WHERE class_id = ? AND minutes = ?"
    return int(tx.value(sql, class_id, minutes) or 0)


def checks_of(tx: Tx, class_id: int) -> list[Check]:
    """Oldest first."""
    return tx.select(Check, "class_id = ? ORDER BY id", class_id)


def latest_check(tx: Tx, class_id: int) -> Check | None:
    return tx.first(Check, "class_id = ? ORDER BY id DESC", class_id)


def sitting(tx: Tx, player: Player, kind: Kind, ref: int) -> SittingRow | None:
    return tx.first(SittingRow, "kind = ? AND ref = ? AND player_id = ?", kind, ref, player.id)


def students_sittings(tx: Tx, kind: Kind, ref: int) -> dict[int, Sitting]:
    where = "kind = ? AND ref = ? AND (SELECT user_id AND NOT teacher FROM players WHERE id = player_id)"
    return {row.player_id: row.state for row in tx.select(SittingRow, where, kind, ref)}


def earlier_sittings(tx: Tx, player: Player, starter: Starter) -> list[Sitting]:
    """At starters of the same length."""
    where = "kind = 'starter' AND player_id = ? AND ref < ? AND (SELECT minutes FROM starters WHERE id = ref) = ?"
    return [row.state for row in tx.select(SittingRow, where, player.id, starter.id, starter.minutes)]


def last_seen(tx: Tx, class_id: int, since: float) -> dict[int, float]:
    sql = "SELECT player_id, max(seen) FROM sittings WHERE class_id = ? AND seen >= ? GROUP BY 1"
    return dict(tx.rows(sql, class_id, since))
