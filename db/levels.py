"""Each student's level and personal bests."""

from collections.abc import Collection

import msgspec

from bot.rules.learning.learner import Learner
from db.players import Player
from db.tx import Tx, pack

_LEARNER = msgspec.json.Decoder(Learner)


def get(tx: Tx, player_id: int) -> Learner | None:
    state = tx.value("SELECT state FROM learners WHERE id = ?", player_id)
    return _LEARNER.decode(state) if state else None


def save(tx: Tx, player: Player, learner: Learner) -> None:
    tx.run("REPLACE INTO learners VALUES (?, ?, ?)", player.id, player.class_id, pack(learner))


def answers_not_taken_in(tx: Tx, player_ids: Collection[int], most: int) -> int:
    sql = """SELECT count(*) FROM (SELECT 1 FROM json_each(?) p LEFT JOIN learners l ON l.id = p.value
        JOIN marked ON player_id = p.value AND at > coalesce(json_extract(state, '$.seen_up_to[0]'), 0) LIMIT ?)"""
    return int(tx.value(sql, pack(list(player_ids)), most))


def unplaced(tx: Tx) -> dict[int, list[int]]:
    """By class, the players who have answers but no stored level."""
    sql = """SELECT class_id, json_group_array(id) FROM players p WHERE user_id AND id NOT IN (SELECT id FROM learners)
        AND EXISTS (SELECT 1 FROM attempts WHERE player_id = p.id) GROUP BY class_id"""
    return {class_id: msgspec.json.decode(ids) for class_id, ids in tx.rows(sql)}
