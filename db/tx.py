"""The connection as a transaction sees it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, ClassVar, TypeVar
from zoneinfo import ZoneInfo

import msgspec


class Row(msgspec.Struct, array_like=True):
    """A row whose fields are columns of `table`."""

    table: ClassVar[str]
    packed: ClassVar[tuple[str, ...]] = ()  # the columns that hold JSON
    id: int


R = TypeVar("R", bound=Row)
T = TypeVar("T")


def pack(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _stored(value: object) -> object:
    """Values that SQLite has no type for are stored as JSON."""
    return value if isinstance(value, int | float | str | None) else pack(value)


class Tx(sqlite3.Connection):
    """Table and column names given to these helpers come from our code. Users' text is always a parameter."""

    now: float  # when the request arrived
    default_zone: str
    earliest_timer: float

    def zone(self, name: str | None) -> ZoneInfo:
        return ZoneInfo(name or self.default_zone)

    def day(self, moment: float, zone: str | None) -> str:
        return datetime.fromtimestamp(moment, self.zone(zone)).date().isoformat()

    def prove_writable(self) -> None:
        """A write that changes nothing, so that the commit fails if the disk is still full."""
        self.execute(f"PRAGMA user_version = {self.value('PRAGMA user_version')}")

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A part of a transaction that is undone by itself if it raises."""
        self.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if self.in_transaction:  # a full disk may have undone everything already
                self.execute("ROLLBACK TO part")
            raise
        finally:
            if self.in_transaction:  # or an outer part would be rolled back only as far as this one
                self.execute("RELEASE part")

    def run(self, sql: str, *args: object) -> int:
        return self.execute(sql, args).rowcount

    def rows(self, sql: str, *args: object) -> list[Any]:
        return self.execute(sql, args).fetchall()

    def column(self, sql: str, *args: object) -> list[Any]:
        return [row[0] for row in self.rows(sql, *args)]

    def value(self, sql: str, *args: object) -> Any:
        rows = self.rows(sql, *args)
        return rows[0][0] if rows else None

    def stream(self, kind: type[T], sql: str, *args: object) -> Iterator[T]:
        """One row at a time, as there may be more than should be in memory at once."""
        return (msgspec.convert(row, kind, strict=False) for row in self.execute(sql, args))

    def select(self, kind: type[R], where: str, *args: object) -> list[R]:
        fields = kind.__struct_fields__
        rows = self.rows(f"SELECT {', '.join(fields)} FROM {kind.table} WHERE {where}", *args)
        for at in map(fields.index, kind.packed):
            rows = [(*row[:at], row[at] and msgspec.json.decode(row[at]), *row[at + 1 :]) for row in rows]
        return [msgspec.convert(row, kind, strict=False) for row in rows]

    def first(self, kind: type[R], where: str, *args: object) -> R | None:
        return next(iter(self.select(kind, f"{where} LIMIT 1", *args)), None)

    def get(self, kind: type[R], row_id: int) -> R | None:
        return self.first(kind, "id = ?", row_id)

    def insert(self, table: str, **values: object) -> int:
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return self.execute(sql, tuple(map(_stored, values.values()))).lastrowid or 0

    def create(self, kind: type[R], /, **values: object) -> R:
        return self.select(kind, "id = ?", self.insert(kind.table, **values))[0]

    def change(self, /, row: Row, **changes: object) -> None:
        """Update the stored row and the one in hand."""
        if not changes:
            return
        stored = map(_stored, changes.values())
        self.run(f"UPDATE {row.table} SET {' = ?, '.join(changes)} = ? WHERE id = ?", *stored, row.id)
        for column, value in changes.items():
            setattr(row, column, value)

    def delete(self, row: Row) -> None:
        self.run(f"DELETE FROM {row.table} WHERE id = ?", row.id)
