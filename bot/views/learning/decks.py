"""What a teacher sees of a deck, and of the file that it came from."""

from collections.abc import Sequence

from bot.rules.cards import Card, Question
from bot.views.common import cards
from bot.views.common.text import listing


def preview(some: Sequence[Card], of: int) -> str:
    def line(card: Card) -> str:
        if not isinstance(card, Question):
            return cards.gone_over(card)
        return f"• {cards.solved(card)}" + (f"\n💡 *{cards.as_text(card, card.hint)}*" if card.hint else "")

    return listing([*map(line, some)], 3000, "\n", of - len(some))
