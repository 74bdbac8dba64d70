"""Adding and subtracting as a jump along the number line, when any number is negative."""

from bot.rules.cards.answers import number
from bot.rules.cards.sums import Sum
from bot.rules.cards.worked_answers.adding import from_zero, way
from bot.rules.cards.worked_answers.steps import Step, WorkedAnswer


def jump(card: Sum) -> WorkedAnswer:
    if card.b < 0:
        return _with_one_sign(card)
    if card.b == 0:
        return WorkedAnswer("No jump", "Does a jump of nothing move you?", (Step("A jump of 0 does not move.", card),))
    if card.a == 0:
        return from_zero(card)
    start, end = number(card.a), number(card.result)
    first, hint = Step(f"Start at {start}. Jump {card.b} {way(card)}."), f"Start at {start}, and jump {way(card)}."
    steps, gist = _on_one_side(card), f"{start} → {end}"
    if card.a * card.result < 0:
        steps, gist = _through_zero(card), f"{start} → 0 → {end}"
        hint = f"Jump {way(card)} from {start}. How far is it to 0?"
    return WorkedAnswer(f"Jump {card.b} {way(card)}", hint, (first, *steps), jump=card, gist=gist)


def _with_one_sign(card: Sum) -> WorkedAnswer:
    same = Sum(card.a, "-" if card.op == "+" else "+", -card.b)
    rule = "Adding a negative is subtracting." if card.op == "+" else "Subtracting a negative is adding."
    worked = jump(same)
    steps = (Step(f"{rule} So it is the same as {same}."), *worked.steps)
    return worked._replace(hint=f"{rule} Jump {way(card)}.", steps=steps, gist=f"same as {same}")


def _through_zero(card: Sum) -> tuple[Step, ...]:
    to_zero, beyond = abs(card.a), abs(card.result)
    return (
        Step(f"It is {to_zero} to 0. How much of the jump is left?", Sum(card.b, "-", to_zero)),
        Step(f"Go on from 0, to the {way(card)}.", Sum(0, card.op, beyond)),
    )


def _on_one_side(card: Sum) -> tuple[Step, ...]:
    if card.a > 0:
        return (Step("You stay right of 0." if card.result else "That is just back to 0.", card),)
    distance, outwards = -card.a, card.op == "-"
    words = f"{number(card.a)} is {distance} left of 0. You jump {card.b} {'further away' if outwards else 'nearer'}."
    then = f"So you end {-card.result} left of 0." if card.result else "So you end on 0."
    return (Step(words, Sum(distance, "+" if outwards else "-", card.b), then),)
