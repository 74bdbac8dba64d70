"""The roster, the bench, and pairs kept apart."""

import hmac

from db.classes import Class
from db.tx import Row, Tx


class Player(Row):
    table = "players"

    class_id: int
    user_id: int | None  # None once erased
    name: str
    teacher: bool
    told: bool
    real_name: str | None
    extra_time: float
    deck: str | None
    alias: str
    uses_alias: bool
    hidden: bool

    @property
    def student(self) -> bool:
        """Whether this player counts in the class's figures."""
        return self.user_id is not None and not self.teacher


def find(tx: Tx, class_id: int, user_id: int) -> Player | None:
    return tx.first(Player, "class_id = ? AND user_id = ?", class_id, user_id)


def of_class(tx: Tx, class_id: int) -> dict[int, Player]:
    return {player.id: player for player in tx.select(Player, "class_id = ? ORDER BY id", class_id)}


def aliases(tx: Tx, class_id: int) -> set[str]:
    return set(tx.column("SELECT alias FROM players WHERE class_id = ?", class_id))


def rename(tx: Tx, player_id: int, name: str) -> None:
    tx.run("UPDATE players SET name = ? WHERE id = ?", name, player_id)


def _fingerprint(klass: Class, user_id: int | None) -> str:
    return hmac.digest(klass.salt.encode(), str(user_id).encode(), "sha256").hex()


def benched(tx: Tx, klass: Class, user_id: int | None) -> bool:
    sql = "SELECT 1 FROM benches WHERE class_id = ? AND fingerprint = ?"
    return bool(tx.value(sql, klass.id, _fingerprint(klass, user_id)))


def set_bench(tx: Tx, klass: Class, user_id: int | None, on: bool) -> None:
    add, lift = (
        "REPLACE INTO benches VALUES (?, ?)",
        "DELETE FROM benches WHERE class_id = ? AND fingerprint = ?",
    )
    tx.run(add if on else lift, klass.id, _fingerprint(klass, user_id))


def kept_apart(tx: Tx, class_id: int) -> set[frozenset[int]]:
    return set(map(frozenset, tx.rows("SELECT first_id, second_id FROM kept_apart WHERE class_id = ?", class_id)))


def set_apart(tx: Tx, first: Player, second: Player, on: bool) -> None:
    add = "REPLACE INTO kept_apart VALUES (?, ?, ?)"
    lift = "DELETE FROM kept_apart WHERE class_id = ? AND first_id = ? AND second_id = ?"
    tx.run(add if on else lift, first.class_id, *sorted((first.id, second.id)))
