"""What a teacher sees of a deck, and of the file that it came from."""

from collections.abc import Sequence

from bot.rules.cards import Card, Question
from bot.views.common import cards
from bot.views.common.text import listing


def preview(some: Sequence[Card], of: int) -> str:
    def line(card: Card) -> str:
        if isinstance(card, Question):
            hint = f"\n💡 *{cards.as_text(card, card.hint)}*" if card.hint else ""
            return f"• {cards.solved(card)}{hint}"
        return f"{card} (answer {card.written})" if str(card) == card.question else card.solved

    return listing([*map(line, some)], 3000, "\n", of - len(some))
