"""What is kept of a student's earlier terms."""

from bot.rules.learning.progress import Summary
from db.players import Player
from db.tx import Row, Tx


class TermSummary(Row):
    table = "term_summaries"
    packed = ("summary",)

    ended: float
    summary: Summary


def earlier_terms(tx: Tx, player_id: int) -> list[TermSummary]:
    return tx.select(TermSummary, "player_id = ? ORDER BY id", player_id)


def keep_term(tx: Tx, player: Player, summary: Summary) -> None:
    if summary.skills or summary.homework_set:
        tx.insert(TermSummary.table, class_id=player.class_id, player_id=player.id, ended=tx.now, summary=summary)


def drop_term(tx: Tx, player: Player, ended: float) -> None:
    tx.run("DELETE FROM term_summaries WHERE player_id = ? AND ended = ?", player.id, ended)
