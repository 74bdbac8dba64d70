"""Adding and subtracting as a jump along the number line, when any number is negative."""

from bot.rules.cards.answers import number
from bot.rules.cards.sums import Sum
from bot.rules.cards.worked_answers.adding import way
from bot.rules.cards.worked_answers.steps import Step, WorkedAnswer


def jump(card: Sum) -> WorkedAnswer:
    start, size = number(card.a), abs(card.step)
    if size == 0:
        return WorkedAnswer("No jump", "Does a jump of nothing move you?", (Step("A jump of 0 does not move.", card),))
    first = Step(f"Start at {start}. Jump {size} {way(card)}.")
    hint = f"Start at {start}, and jump {way(card)}."
    if card.b < 0:
        hint = f"{'Adding' if card.op == '+' else 'Subtracting'} a negative jumps {way(card)}."
        first = Step(f"{hint} Try it from 0.", Sum(0, card.op, card.b))
    if card.a * card.result < 0:
        steps, gist = _through_zero(card), f"{start} → 0 → {number(card.result)}"
        hint = hint if card.b < 0 else f"Jump {way(card)} from {start}. How far is it to 0?"
    else:
        steps, gist = _on_one_side(card), f"{start} → {number(card.result)}"
    return WorkedAnswer(f"Jump {size} {way(card)}", hint, (first, *steps), jump=card, gist=gist)


def _through_zero(card: Sum) -> tuple[Step, ...]:
    to_zero, beyond = abs(card.a), abs(card.result)
    return (
        Step(
            f"From {number(card.a)}, it is {to_zero} to 0. How much is still to go?", Sum(abs(card.step), "-", to_zero)
        ),
        Step(f"Jump {beyond} more {way(card)}.", Sum(0, "+" if card.step > 0 else "-", beyond)),
    )


def _on_one_side(card: Sum) -> tuple[Step, ...]:
    size, distance = abs(card.step), abs(card.a)
    outwards = abs(card.result) > distance
    if card.a == 0:
        return () if card.b < 0 else (Step("You end left of 0.", card),)
    if card.a > 0:
        return (Step(f"Make that jump from {card.a}.", Sum(card.a, "+" if outwards else "-", size)),)
    words = f"{number(card.a)} is {distance} left of 0. You jump {size} {'further away' if outwards else 'nearer'}."
    then = f"So you end {abs(card.result)} left of 0." if card.result else "So you end on 0."
    return (Step(words, Sum(distance, "+" if outwards else "-", size), then),)
