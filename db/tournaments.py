"""Tournaments. A snapshot knows players only by their roster number."""

import msgspec

from bot.rules.tournament import Tournament
from db.tx import Row, Tx, pack


class Event(Row):
    """A tournament, and where and when it is held."""

    table = "tournaments"

    class_id: int
    channel_id: int
    home_id: int
    message_id: int | None
    podium_id: int | None
    opened: float
    ticked: float | None
    ended: float | None
    state: Tournament


def _select(tx: Tx, where: str, *args: object) -> list[Event]:
    rows = map(list, tx.rows(f"SELECT {', '.join(Event.__struct_fields__)} FROM tournaments WHERE {where}", *args))
    events = []
    for row in rows:
        row[-1] = msgspec.json.decode(row[-1], type=Tournament)
        events.append(Event(*row))
    return events


def get(tx: Tx, event_id: int) -> Event | None:
    return next(iter(_select(tx, "id = ?", event_id)), None)


def live(tx: Tx, class_id: int) -> Event | None:
    return next(iter(_select(tx, "class_id = ? AND ended IS NULL", class_id)), None)


def latest(tx: Tx, class_id: int) -> Event | None:
    return next(iter(_select(tx, "class_id = ? ORDER BY id DESC LIMIT 1", class_id)), None)


def of_class(tx: Tx, class_id: int) -> list[Event]:
    return _select(tx, "class_id = ? ORDER BY id", class_id)


def ended_between(tx: Tx, class_id: int, starts: float, ends: float) -> list[Event]:
    return _select(tx, "class_id = ? AND ended >= ? AND ended < ? ORDER BY ended", class_id, starts, ends)


def classes_at_play(tx: Tx) -> list[int]:
    return tx.column("SELECT class_id FROM tournaments WHERE ended IS NULL")


def held_in(tx: Tx, class_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM tournaments WHERE class_id = ? AND ended IS NULL AND channel_id = ?"
    return bool(tx.value(sql, class_id, channel_id))


def create(tx: Tx, state: Tournament, **columns: int) -> Event:
    return _select(tx, "id = ?", tx.insert("tournaments", opened=tx.now, state=pack(state), **columns))[0]
