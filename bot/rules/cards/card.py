"""A card is a question and a number. There are two kinds, and outside this folder both are used in the same way.

`question` and `solved` are the card without and with its answer, and `written` is the answer alone. `read(typed)` gives
a number to compare with `answer`, or raises `TypeItAgain`. `seconds` is its clock, and `size` sorts the easier first.
"""

from bot.rules.cards.answers import Number, TypeItAgain, value_of
from bot.rules.cards.questions import Question
from bot.rules.cards.sums import Sum

Card = Sum | Question


def is_answer_to(card: Card, typed: Number) -> bool:
    try:
        return card.read(typed) == card.answer
    except TypeItAgain:
        return False


def answer_off_by(card: Card, error: int) -> Number:
    return int(value_of(card.answer)) + error if error else card.answer


def in_order(card: Card) -> tuple[int, str]:
    """To settle a tie between cards of either kind."""
    return card.size, card.question
