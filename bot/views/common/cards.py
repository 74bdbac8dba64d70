"""A card in a message. A teacher's words stay text, and a long question gets smaller type."""

from bot.rules.cards import Card, Question
from bot.rules.cards.questions import LONGEST
from bot.views.common.text import ROOM, fitting, plain, safe, width

_WITH_ITS_ANSWER = 2 * LONGEST


def as_text(card: Card, words: str) -> str:
    return safe(words, _WITH_ITS_ANSWER) if isinstance(card, Question) else words


def asked(card: Card) -> str:
    return as_text(card, card.question)


def named(card: Card) -> str:
    return as_text(card, str(card))


def solved(card: Card) -> str:
    return as_text(card, card.solved)


def gone_over(card: Card) -> str:
    """Solved, where it must still be clear which number was asked for."""
    hides_its_gap = not isinstance(card, Question) and str(card) == card.question
    return f"{card.question} → {card.written}" if hides_its_gap else solved(card)


def answer_of(card: Card) -> str:
    return as_text(card, card.written)


def solved_in_a_line(card: Card, room: float = ROOM) -> str:
    """A long question is cut short, and its answer is kept."""
    if not isinstance(card, Question):
        return card.solved
    shortened = (f"{plain(str(card), most)} → {card.written}" for most in range(60, 5, -2))
    return as_text(card, fitting(room, card.solved, *shortened, card.written))


def heading(card: Card, words: str, size: int = 1) -> str:
    """`size` is a heading's level, where 1 is the largest. A question that is wider than a line gets the smallest."""
    is_long = isinstance(card, Question) and width(words) > ROOM
    return f"{'#' * (3 if is_long else size)} {words}"
