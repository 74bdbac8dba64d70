"""Looking at database files, and spoiling them."""

import sqlite3
from contextlib import closing


def sql(path, query, *args):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(query, args).fetchall()


def zero_a_page(path, table):
    sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", table)
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def stored_bytes(path):
    """The database and its logs."""
    return b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*") if file.is_file())
