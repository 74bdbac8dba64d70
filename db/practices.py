"""A student's practice in progress."""

import msgspec

from bot.rules.practice import Practice
from db.players import Player
from db.tx import Row, Tx, pack


class Sitting(Row):
    table = "practices"

    shown: float
    last_interaction: int
    state: Practice


def of_player(tx: Tx, player: Player) -> Sitting | None:
    sql = "SELECT id, shown, last_interaction, state FROM practices WHERE player_id = ?"
    for sitting_id, shown, last, state in tx.rows(sql, player.id):
        return Sitting(sitting_id, shown, last, msgspec.json.decode(state, type=Practice))
    return None


def begin(tx: Tx, player: Player, state: Practice) -> Sitting:
    tx.run("DELETE FROM practices WHERE player_id = ?", player.id)
    row = tx.insert("practices", class_id=player.class_id, player_id=player.id, shown=tx.now, state=pack(state))
    return Sitting(row, tx.now, 0, state)
