"""Deleting a student, a term or a class."""

from db.classes import Class
from db.players import Player
from db.tx import Tx


def student(tx: Tx, player: Player) -> None:
    """The nameless roster row stays, with its results, because opponents' points rest on them."""
    for table in ("attempts", "practices"):
        tx.run(f"DELETE FROM {table} WHERE player_id = ?", player.id)
    tx.run(
        "UPDATE outbox SET text = replace(text, ?, 'Someone') WHERE class_id = ?",
        f"<@{player.user_id}>",
        player.class_id,
    )
    tx.change(
        player,
        user_id=None,
        name="",
        real_name=None,
        extra_time=1,
        deck=None,
        alias="",
        uses_alias=False,
        hidden=True,
    )


def term(tx: Tx, class_id: int) -> None:
    tx.run("DELETE FROM attempts WHERE player_id IN (SELECT id FROM players WHERE class_id = ?)", class_id)
    for table in ("matches", "tournaments", "practices", "weeks"):
        tx.run(f"DELETE FROM {table} WHERE class_id = ?", class_id)
    tx.run("DELETE FROM players WHERE class_id = ? AND user_id IS NULL", class_id)


def whole_class(tx: Tx, klass: Class) -> None:
    term(tx, klass.id)
    tx.delete(klass)
