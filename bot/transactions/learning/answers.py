"""The one way that an answer is stored."""

from bot.rules.cards import Attempt
from bot.rules.cards.dealing import CardSource
from bot.transactions.homework import homework_grades
from db import Player, Tx, attempts, classes


def record(
    tx: Tx, setting: attempts.Setting, player_id: int, attempt: Attempt, seconds: float | None, source: CardSource
) -> None:
    if not attempt.just_shown:
        attempts.record(tx, setting, player_id, attempt, seconds, source)
        count_for_homework(tx, setting, player_id, attempt, source)


def count_for_homework(tx: Tx, setting: attempts.Setting, player_id: int, attempt: Attempt, source: CardSource) -> None:
    """By itself, for an answer that had help."""
    if setting.homework_set and not attempt.just_shown and (player := tx.get(Player, player_id)):
        homework_grades.count(tx, classes.get(tx, setting.class_id), player, attempt, source)
