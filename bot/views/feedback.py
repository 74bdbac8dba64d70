"""What is said about an attempt."""

from bot.rules.cards import Card, number, worked_jump
from bot.rules.game import Attempt, Mark
from bot.rules.slips import slip_in


def solution(card: Card) -> str:
    return f"Answer: **{card.solved}**\n{worked_jump(card)}"


def hint(attempt: Attempt | None) -> str | None:
    """One line naming the slip, if a known one fits."""
    if attempt is None or attempt.mark is not Mark.WRONG or attempt.card is None or attempt.answer is None:
        return None
    slip = slip_in(attempt.card, attempt.answer)
    return f"🔎 You said {number(attempt.answer)}. It looks like {slip.hint}" if slip else None


def private_note(attempt: Attempt | None) -> str | None:
    line = hint(attempt)
    return f"{line}\n{solution(attempt.card)}" if line and attempt and attempt.card else None
