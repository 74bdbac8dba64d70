"""Multiplying and dividing, each from a fact that is easier."""

from bot.rules.cards.sums import Blank, Sum, easy_percentage
from bot.rules.cards.worked_answers.steps import Step, WorkedAnswer

_EASIEST_FIRST = (0, 1, 10, 2, 5, 11, 4, 3, 9, 12, 6, 7, 8)


def product(a: int, b: int) -> WorkedAnswer:
    if max(a, b) > 12 and min(a, b) > 2:
        return _larger(a, b)
    lots = min(a, b) if max(a, b) > 12 else min(a, b, key=_EASIEST_FIRST.index)
    return _lots_of(lots, a + b - lots)


def _lots_of(lots: int, size: int) -> WorkedAnswer:
    whole, double, ten = Sum(lots, "×", size), Sum(size, "+", size), Sum(10, "×", size)
    steps: tuple[Step, ...]
    match lots:
        case 0:
            return WorkedAnswer(
                "None of it", "You have none of them. How many is that?", (Step("None of them.", whole),)
            )
        case 1:
            return WorkedAnswer("Just one", "You have just one of that number.", (Step(f"Just one {size}.", whole),))
        case 10:
            return WorkedAnswer(f"{size} tens", f"It is {size} tens.", (Step(f"It is {size} tens.", whole),))
        case 2:
            return WorkedAnswer("Double it", f"Double {size}.", (Step(f"Double {size}.", double),))
        case 3:
            steps = (Step(f"Double {size}.", double), Step(f"Add one more {size}.", Sum(double.result, "+", size)))
            return WorkedAnswer("Double, and one more", f"Double {size}. Then add one more {size}.", steps)
        case 4:
            steps = (Step(f"Double {size}.", double), Step("Double again.", Sum(double.result, "+", double.result)))
            return WorkedAnswer("Double twice", f"Double {size}. Then double again.", steps)
        case 5:
            steps = (Step(f"Start with 10 lots of {size}.", ten), Step("Halve it.", Sum(ten.result, "÷", 2)))
            return WorkedAnswer("Half of 10", f"Find {ten}. Then halve it.", steps)
        case 9:
            steps = (
                Step(f"Start with 10 lots of {size}.", ten),
                Step(f"Take one {size} away.", Sum(ten.result, "-", size)),
            )
            return WorkedAnswer("One less than 10", f"Find {ten}. Then take one {size} away.", steps)
    return _split(10 if lots > 10 else 5, lots, size)


def _split(most: int, lots: int, size: int) -> WorkedAnswer:
    first, rest = Sum(most, "×", size), Sum(lots - most, "×", size)
    start = Step(f"Start with {most} lots of {size}.", first)
    if rest.a == 1:
        steps = (start, Step(f"Add one more {size}.", Sum(first.result, "+", size)))
        return WorkedAnswer(f"{most}, and one more", f"Find {first}. Then add one more {size}.", steps)
    both = Step("Add them.", Sum(first.result, "+", rest.result))
    gist = f"{most}×{size} + {rest.a}×{size}"
    hint = f"Find {first}. Then add {rest}."
    return WorkedAnswer("Split it", hint, (start, Step(f"Then {rest.a} more.", rest), both), gist=gist)


def _larger(a: int, b: int) -> WorkedAnswer:
    bare = Sum(int(str(a).rstrip("0")), "×", int(str(b).rstrip("0")))
    if bare.result != a * b:
        zeros = Step("Put the zeros back.", Sum(bare.result, "×", a * b // bare.result))
        return WorkedAnswer(
            "Zeros last", f"Leave the zeros until last. Find {bare}.", (Step("Leave out the zeros.", bare), zeros)
        )
    lots = max(a, b)
    return _split(_leading(lots), lots, min(a, b))


def _leading(value: int) -> int:
    """Its first digit, in its place."""
    place = 10 ** (len(str(value)) - 1)
    return int(value // place * place)


def quotient(whole: int, size: int) -> WorkedAnswer:
    lots = whole // size
    because = Sum(lots, "×", size).solved
    *steps, last = _counting_lots(whole, size, lots)
    then = f"{because}, so it is {lots}." if steps else f"So it is {lots}."
    return WorkedAnswer(
        "Because", f"{size} times what makes {whole}?", (*steps, last._replace(then=then)), gist=because
    )


def _counting_lots(whole: int, size: int, lots: int) -> tuple[Step, ...]:
    if lots <= 2 or size in (1, 10) or (lots >= 10 and lots == _leading(lots)):
        return (Step("Turn it round.", Sum(size, "×", lots, Blank.SECOND)),)
    ten = Step(f"Start with 10 lots of {size}.", Sum(10, "×", size))
    if lots == 5:
        return ten, Step(f"{whole} is half of that, so halve 10.", Sum(10, "÷", 2))
    if lots == 9:
        return ten, Step(f"{whole} is one {size} less than that.", Sum(10, "-", 1))
    most = _leading(lots) if lots > 10 else 5 if lots > 5 else 2
    first, more = Sum(most, "×", size), lots - most
    rest = Sum(whole, "-", first.result)
    counting = [Step(f"How many more {size}s is that?", Sum(rest.result, "÷", size))] if more > 1 else []
    return (
        Step(f"Start with {most} lots of {size}.", first),
        Step("How much is left?", rest, "" if counting else f"That is one more {size}."),
        *counting,
        Step("Add the lots.", Sum(most, "+", more)),
    )


def with_signs(card: Sum, sizes: WorkedAnswer) -> WorkedAnswer:
    if min(card.a, card.b) >= 0 or not card.answer:
        return sizes
    rule = "One negative makes the answer negative." if card.answer < 0 else "Two negatives make the answer positive."
    plain = Sum(abs(card.a), card.op, abs(card.b))
    steps = (Step("Leave out the signs.", plain), Step(rule, card))
    gist = "One negative: negative" if card.answer < 0 else "Two negatives: positive"
    return WorkedAnswer("Count the negatives", f"Find {plain}. Then count the negatives.", steps, gist=gist)


def square(card: Sum) -> WorkedAnswer:
    itself = Sum(card.a, "×", card.a)
    steps = (Step(f"{card} means {itself}."), *product(card.a, card.a).steps)
    return WorkedAnswer("Times itself", f"{card} means {itself}.", steps, gist=itself.solved)


def root(card: Sum) -> WorkedAnswer:
    found, hint = card.result, f"Which number, times itself, makes {card.a}?"
    itself, known = Sum(found, "×", found), 5 if found < 8 else round(found, -1)
    steps = [Step(f"Try {found}.", itself)]
    if found > 10 and found == known:
        small = Sum(card.a // 100, "√", 2)
        hint = f"{card.a} is {small.a} × 100. What is {small}?"
        steps = [
            Step(f"{card.a} is {small.a} × 100.", small),
            Step("√100 is 10, so multiply by 10.", Sum(small.result, "×", 10), f"Check: {itself.solved}."),
        ]
    elif found > 3 and found != known:
        clue = f"{card.a} ends in {card.a % 10}, as {found % 10} × {found % 10} does. " if found > 10 else ""
        wide = f"That is too {'small' if known < found else 'large'}."
        steps = [
            Step("Start with a square that you know.", Sum(known, "×", known), wide),
            Step(f"{clue}Try {found}.", itself),
        ]
    return WorkedAnswer("Because", hint, tuple(steps), gist=itself.solved)


def percentage(card: Sum) -> WorkedAnswer:
    if card.a == 5 and card.b % 20 == 0:
        tenth = Sum(card.b, "÷", 10)
        halved = (Step("For 10%, divide by 10.", tenth), Step("Halve it.", Sum(tenth.result, "÷", 2)))
        return WorkedAnswer("Half of 10%", "Find 10%. Then halve it.", halved)
    unit = easy_percentage(card.a, card.b)
    assert unit
    one = Sum(card.b, "÷", 100 // unit)
    steps = [Step(f"For {unit}%, divide by {one.b}.", one)]
    hint = f"For {unit}%, divide by {one.b}."
    if card.a != unit:
        steps.append(Step(f"{card.a}% is {card.a // unit} of those.", Sum(one.result, "×", card.a // unit)))
        hint = f"Find {unit}% first. How many of those make {card.a}%?"
    return WorkedAnswer(f"Find {unit}%", hint, tuple(steps))
