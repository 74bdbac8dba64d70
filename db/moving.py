"""Moving what is a student's own from one roster row to another. Results and homework belong to their class."""

from db import erasing, matches
from db.players import Player
from db.tx import Tx


def move(tx: Tx, old: Player, new: Player, since: float) -> None:
    """Answers from before `since` stay on the old row."""
    ids = (old.id, new.id, new.class_id)
    tx.run("UPDATE attempts SET player_id = ?2, class_id = ?3 WHERE player_id = ?1 AND at >= ?4", *ids, since)
    tx.run("UPDATE term_summaries SET player_id = ?2, class_id = ?3 WHERE player_id = ?1", *ids)
    tx.run("DELETE FROM tallies WHERE player_id IN (?, ?)", old.id, new.id)
    add_up = """INSERT INTO tallies SELECT player_id, day, solo, game, skill, sum(right_answers), sum(tried),
            sum(passes), sum(timeouts), sum(points), max(last_played), sum(hints)
        FROM marked WHERE player_id IN (?, ?) GROUP BY 1, 2, 3, 4, 5"""
    tx.run(add_up, old.id, new.id)
    tx.run("DELETE FROM practices WHERE player_id = ?", old.id)
    tx.run("DELETE FROM learners WHERE id = ?", old.id)
    matches.forget_sides(tx, old.id)
    tx.run("UPDATE players SET moved_to = ?2 WHERE moved_to = ?1", old.id, new.id)
    tx.run(
        f"UPDATE players SET {erasing.BLANK}, joined = ?, moved_to = ?, moved = ? WHERE id = ?",
        old.joined,
        new.id,
        tx.now,
        old.id,
    )
