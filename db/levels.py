"""What each student knows. Their state is always their start, and then all of their stored answers."""

from collections.abc import Collection

import msgspec

from bot.rules.learning.learner import Learner
from db.players import Player
from db.tx import Tx, pack

_LEARNER = msgspec.json.Decoder(Learner)


def get(tx: Tx, player_id: int) -> Learner:
    return _LEARNER.decode(tx.value("SELECT state FROM learners WHERE id = ?", player_id) or "{}")


def start_of(tx: Tx, player_id: int) -> Learner:
    return _LEARNER.decode(tx.value("SELECT start FROM learners WHERE id = ?", player_id) or "{}")


def save(tx: Tx, player: Player, learner: Learner, start: Learner | None = None) -> None:
    sql = """INSERT INTO learners VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET state = ?3, start = ifnull(?4, start)"""
    tx.run(sql, player.id, player.class_id, pack(learner), start and pack(start.but(seen_up_to=(0, 0))))


def answers_not_taken_in(tx: Tx, player_ids: Collection[int], most: int) -> int:
    sql = """SELECT count(*) FROM (SELECT 1 FROM json_each(?) p LEFT JOIN learners l ON l.id = p.value
        JOIN marked ON player_id = p.value AND at > coalesce(json_extract(state, '$.seen_up_to[0]'), 0) LIMIT ?)"""
    return int(tx.value(sql, pack(list(player_ids)), most))


def at_their_start(tx: Tx) -> list[int]:
    """The players who have answers, none of which has been taken in. The latest to have played come first."""
    sql = """SELECT p.id FROM players p LEFT JOIN learners l ON l.id = p.id
        WHERE user_id AND (state IS NULL OR state = start) AND EXISTS (SELECT 1 FROM attempts WHERE player_id = p.id)
        ORDER BY (SELECT max(at) FROM attempts WHERE player_id = p.id) DESC"""
    return tx.column(sql)
