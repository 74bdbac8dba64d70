"""What a teacher sees of a deck, and of the file that it came from."""

from collections.abc import Sequence

from bot.rules.cards import Card, Question, Sum
from bot.views.common import cards
from bot.views.common.text import listing


def preview(some: Sequence[Card], of: int) -> str:
    def line(card: Card) -> str:
        if isinstance(card, Question) and card.hint:
            return f"{cards.solved(card)} · 💡 {cards.as_text(card, card.hint)}"
        hides_its_gap = isinstance(card, Sum) and str(card) == card.question
        return f"{card} (answer {card.written})" if hides_its_gap else cards.solved(card)

    return listing([*map(line, some)], 3000, "\n", of - len(some))
