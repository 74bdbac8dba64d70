"""Deleting a student, a term or a class. Names go at once, and play follows in batches so that no move waits."""

import math

from db import matches, players, timers
from db.classes import Class
from db.players import Player
from db.timers import Job
from db.tx import Row, Tx

ATTEMPTS_A_BATCH = 500
MATCHES_A_BATCH = 50
NO_SERVER = 0  # the guild of a class that is being erased

_GO_IN_BATCHES = {"attempts", "matches", "seats", "results", "players", "erasures"}
BLANK = """user_id = NULL, name = '', real_name = NULL, extra_time = 1, deck = NULL, alias = '', uses_alias = 0,
    hidden = 1, gone = 0, alias_changed = 0, joined = 0, words = 0, easier_until = 0, carried = '[]'"""


class Erasure(Row):
    table = "erasures"

    class_id: int
    player_id: int | None
    last_attempt: int
    last_match: int
    began: float


def student(tx: Tx, player: Player) -> None:
    """The nameless roster row stays, with its results, because opponents' points rest on them."""
    for table in ("practices", "term_summaries", "homework_done", "sittings"):
        tx.run(f"DELETE FROM {table} WHERE player_id = ?", player.id)
    tx.run("DELETE FROM learners WHERE id = ?", player.id)
    tx.run(f"UPDATE players SET {BLANK} WHERE id = ?", player.id)
    tx.run("REPLACE INTO erased SELECT salt, ? FROM classes WHERE id = ?", player.id, player.class_id)
    matches.forget_sides(tx, player.id)
    _begin(tx, class_id=player.class_id, player_id=player.id)
    for earlier in players.earlier_rows(tx, player):
        tx.change(earlier, moved_to=None, moved=0)
        student(tx, earlier)


def term(tx: Tx, class_id: int) -> bool:
    """Returns whether it has all gone already."""
    for table in ("tournaments", "practices", "weeks", "checks", "sittings"):
        tx.run(f"DELETE FROM {table} WHERE class_id = ?", class_id)
    tx.run("DELETE FROM homework WHERE class_id = ? AND status NOT IN ('open', 'holiday')", class_id)
    tx.run("UPDATE players SET carried = '[]' WHERE class_id = ?", class_id)
    last_attempt, last_match = (
        tx.value(f"SELECT max(id) FROM {table} WHERE class_id = ?", class_id) or 0 for table in ("attempts", "matches")
    )
    return _begin(tx, class_id=class_id, last_attempt=last_attempt, last_match=last_match)


def whole_class(tx: Tx, klass: Class) -> bool:
    tables = "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = ?"
    for table in set(tx.column(tables, "class_id")) - _GO_IN_BATCHES:
        tx.run(f"DELETE FROM {table} WHERE class_id = ?", klass.id)
    tx.run(f"UPDATE players SET {BLANK} WHERE class_id = ?", klass.id)
    left_behind = "SELECT id FROM players WHERE moved_to IN (SELECT id FROM players WHERE class_id = ?)"
    for table in ("homework_done", "sittings"):
        tx.run(f"DELETE FROM {table} WHERE player_id IN ({left_behind})", klass.id)
    tx.run(f"UPDATE players SET moved_to = NULL, moved = 0 WHERE id IN ({left_behind})", klass.id)
    tx.change(klass, guild_id=NO_SERVER, channel_id=klass.id)
    return term(tx, klass.id)


def _begin(tx: Tx, **columns: int) -> bool:
    erasure_id = tx.insert(Erasure.table, began=tx.now, **columns)
    timers.put(tx, Job.ERASURE, erasure_id, None)
    return delete_batch(tx, erasure_id)


def under_way(tx: Tx, class_id: int) -> bool:
    return tx.first(Erasure, "class_id = ?", class_id) is not None


def delete_batch(tx: Tx, erasure_id: int) -> bool:
    """Returns whether that was the last."""
    erasure = tx.get(Erasure, erasure_id)
    if erasure is None:
        return True
    if erasure.player_id:
        more = _delete_some(tx, "attempts", ATTEMPTS_A_BATCH, "player_id = ?", erasure.player_id)
    else:
        up_to = "class_id = ? AND id <= ? ORDER BY id"
        more = _delete_some(tx, "matches", MATCHES_A_BATCH, up_to, erasure.class_id, erasure.last_match)
        # SQLite can give a new answer the id of one that has gone, so spare whatever was answered since.
        old = f"at NOT BETWEEN ? AND ? AND {up_to}"
        bounds = (math.nextafter(erasure.began, math.inf), tx.now, erasure.class_id, erasure.last_attempt)
        more = more or _delete_some(tx, "attempts", ATTEMPTS_A_BATCH, old, *bounds)
    if more:
        return False
    tx.delete(erasure)
    if not under_way(tx, erasure.class_id):
        tx.run("DELETE FROM classes WHERE id = ? AND guild_id = ?", erasure.class_id, NO_SERVER)
    return True


def _delete_some(tx: Tx, table: str, most: int, where: str, *args: float) -> bool:
    """Returns whether there are more."""
    some = f"SELECT id FROM {table} WHERE {where} LIMIT ?"
    tx.run(f"DELETE FROM {table} WHERE id IN ({some})", *args, most)
    return tx.value(some, *args, 1) is not None


def finish_all(tx: Tx) -> None:
    """For the host's commands, which run with the bot stopped."""
    for erasure in tx.select(Erasure, "1"):
        while not delete_batch(tx, erasure.id):
            pass
