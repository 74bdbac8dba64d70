"""The roster, the bench, and pairs kept apart."""

import hmac
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from db.classes import Class
from db.tx import Row, Tx


class Carried(NamedTuple):
    """A moved student's totals for this term, from a class that they have left."""

    row: int  # their roster number there
    term: int  # that class's
    record: dict[str, int]
    homework_done: int
    homework_set: int
    homework_late: int


class Player(Row):
    table = "players"
    packed = ("carried",)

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
    gone: bool  # from the server
    alias_changed: float
    joined: float
    words: bool  # they are told the board in words after every move
    easier_until: float  # a teacher has given them easier cards for this lesson
    moved_to: int | None  # the roster number that this nameless row's student has now
    moved: float  # when
    carried: tuple[Carried, ...]

    @property
    def known_as(self) -> str:
        """To their teachers."""
        return self.real_name or self.name

    @property
    def unlisted(self) -> bool:
        return self.hidden or self.gone

    def renamed_in(self, klass: Class) -> float:
        """When leaderboards last began to call them something else."""
        return self.alias_changed if self.uses_alias else max(self.alias_changed, klass.aliases_changed)

    @property
    def student(self) -> bool:
        """Whether this player counts in the class's figures."""
        return self.user_id is not None and not self.teacher


def find(tx: Tx, class_id: int, user_id: int) -> Player | None:
    return tx.first(Player, "class_id = ? AND user_id = ?", class_id, user_id)


def of_class(tx: Tx, class_id: int) -> dict[int, Player]:
    return {player.id: player for player in tx.select(Player, "class_id = ? ORDER BY id", class_id)}


def user_ids(tx: Tx, class_id: int) -> dict[int, int | None]:
    """By roster number."""
    return dict(tx.rows("SELECT id, user_id FROM players WHERE class_id = ?", class_id))


def students(tx: Tx, class_id: int) -> list[Player]:
    return [player for player in of_class(tx, class_id).values() if player.student]


def teachers(tx: Tx, class_id: int) -> set[int]:
    return set(tx.column("SELECT id FROM players WHERE class_id = ? AND teacher", class_id))


def aliases(tx: Tx, class_id: int) -> set[str]:
    return set(tx.column("SELECT alias FROM players WHERE class_id = ?", class_id))


def fingerprint(klass: Class, user_id: int | None) -> str:
    return hmac.digest(klass.salt.encode(), str(user_id).encode(), "sha256").hex()


def benched(tx: Tx, klass: Class, user_id: int | None) -> bool:
    bench = tx.column("SELECT fingerprint FROM benches WHERE class_id = ?", klass.id)
    return bool(bench) and fingerprint(klass, user_id) in bench


def set_bench(tx: Tx, klass: Class, user_id: int | None, on: bool) -> None:
    add, lift = ("REPLACE INTO benches VALUES (?, ?)", "DELETE FROM benches WHERE class_id = ? AND fingerprint = ?")
    tx.run(add if on else lift, klass.id, fingerprint(klass, user_id))


def apart_among(tx: Tx, klass: Class, user_ids: Iterable[int | None]) -> list[tuple[int, int]]:
    pairs = tx.rows("SELECT first, second FROM kept_apart WHERE class_id = ?", klass.id)
    users = {fingerprint(klass, user_id): user_id for user_id in user_ids if user_id and pairs}
    return [(users[first], users[second]) for first, second in pairs if first in users and second in users]


def kept_apart(tx: Tx, klass: Class) -> set[frozenset[int]]:
    """By roster number."""
    numbers = {user_id: number for number, user_id in user_ids(tx, klass.id).items()}
    return {frozenset(numbers[user_id] for user_id in pair) for pair in apart_among(tx, klass, numbers)}


def set_apart(tx: Tx, klass: Class, user_ids: Iterable[int | None], on: bool) -> None:
    add = "REPLACE INTO kept_apart VALUES (?, ?, ?)"
    lift = "DELETE FROM kept_apart WHERE class_id = ? AND first = ? AND second = ?"
    tx.run(add if on else lift, klass.id, *sorted(fingerprint(klass, user_id) for user_id in user_ids))


def earlier_rows(tx: Tx, player: Player) -> list[Player]:
    """In the classes that they have been moved from."""
    return tx.select(Player, "moved_to = ? ORDER BY id", player.id)


def on_server(tx: Tx, guild_id: int, user_id: int) -> list[Player]:
    return tx.select(
        Player, "user_id = ? AND class_id IN (SELECT id FROM classes WHERE guild_id = ?)", user_id, guild_id
    )


def set_names(tx: Tx, names: Mapping[int, str | None]) -> None:
    """By roster number. None is someone who has left the server."""
    for player_id, name in names.items():
        sql = "UPDATE players SET name = coalesce(?1, name), gone = ?1 IS NULL WHERE id = ?2 AND user_id IS NOT NULL"
        tx.run(sql, name, player_id)
