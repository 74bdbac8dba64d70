"""Each student's level and personal bests, and what is kept of their earlier terms."""

import msgspec

from bot.rules.game import Value
from bot.rules.learner import Learner
from bot.rules.progress import Trend
from bot.rules.skills import Skill
from db.players import Player
from db.tx import Row, Tx, pack

_LEARNER = msgspec.json.Decoder(Learner)


def get(tx: Tx, player_id: int) -> Learner | None:
    state = tx.value("SELECT state FROM learners WHERE id = ?", player_id)
    return _LEARNER.decode(state) if state else None


def save(tx: Tx, player: Player, learner: Learner) -> None:
    tx.run("REPLACE INTO learners VALUES (?, ?, ?)", player.id, player.class_id, pack(learner))


class Summary(Value, frozen=True):
    """A stretch of one student's work."""

    skills: dict[Skill, Trend]
    level: Skill | None  # the highest reached. None until they are placed
    moved_up: int
    homework_done: int
    homework_set: int


class TermSummary(Row):
    table = "term_summaries"
    packed = ("summary",)

    ended: float
    summary: Summary


def earlier_terms(tx: Tx, player_id: int) -> list[TermSummary]:
    return tx.select(TermSummary, "player_id = ? ORDER BY id", player_id)


def keep_term(tx: Tx, player: Player, summary: Summary) -> None:
    tx.insert(TermSummary.table, class_id=player.class_id, player_id=player.id, ended=tx.now, summary=summary)
