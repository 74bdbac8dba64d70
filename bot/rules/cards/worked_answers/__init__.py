"""How to get a card's answer, by the method that suits its numbers. A hint is that method's first move."""

from typing import assert_never

from bot.rules.cards.card import Card
from bot.rules.cards.questions import Question
from bot.rules.cards.sums import Sum, backwards
from bot.rules.cards.worked_answers import adding, negatives, times
from bot.rules.cards.worked_answers.steps import Columns, Step, WorkedAnswer

__all__ = ["Columns", "Step", "WorkedAnswer", "given_away_by", "guided_steps", "worked_answer"]


def worked_answer(card: Card) -> WorkedAnswer:
    if isinstance(card, Question):
        return WorkedAnswer("", card.hint, ())
    if card.missing_number:
        return _backwards(card)
    match card.op:
        case "+" | "-":
            return negatives.jump(card) if min(card.a, card.b, card.result) < 0 else adding.add_or_subtract(card)
        case "×":
            return times.with_signs(card, times.product(abs(card.a), abs(card.b)))
        case "÷":
            return times.with_signs(card, times.quotient(abs(card.a), abs(card.b)))
        case "²":
            return times.square(card)
        case "√":
            return times.root(card)
        case "%":
            return times.percentage(card)
    assert_never(card.op)


def guided_steps(card: Card) -> list[Step]:
    """They end on the card itself, where the student's slip was."""
    steps = list(worked_answer(card).steps)
    ends_there = bool(steps) and steps[-1].sum == card
    return steps if ends_there or not isinstance(card, Sum) else [*steps, Step("Now the whole sum.", card)]


def given_away_by(card: Card) -> list[Card]:
    """The cards whose answers its working prints."""
    steps = [card, *worked_answer(card).sums]
    return [*steps, *(Sum(s.b, s.op, s.a) for s in steps if isinstance(s, Sum) and s.op in ("+", "×"))]


def _backwards(card: Sum) -> WorkedAnswer:
    back = backwards(card.a, card.op, card.b, card.result, card.blank)
    plain = worked_answer(back)
    steps = (Step(f"Work backwards, with {back}."), *plain.steps)
    return plain._replace(method="Backwards", hint=f"Work backwards. What is {back}?", steps=steps, gist=back.solved)
