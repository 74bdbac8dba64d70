"""One row's question, answer and hint as a card, or the reason that they cannot be one."""

import re
from decimal import Decimal

from bot.files.decks.cells import AS_TEXT, Asked, answer_in, is_the_value, read_answer, read_question, spoilt
from bot.rules.cards import Card, Question, number
from bot.rules.cards.answers import as_number
from bot.rules.cards.questions import LONGEST

_THREE_PLACES = re.compile(r"\b[1-9]\d{0,2}[.,]\d{3}\b")
_IN_DOUBT = "A point or comma here could mark thousands or decimals. For thousands, leave it out."


class UnusableRow(Exception):
    pass


def card_of(question: str, answer: str | None, hint: str, separator: str | None) -> tuple[Card, str]:
    """And whether its answer was checked, unchecked or worked out. None is a key that points to no one option."""
    asked = read_question(question)
    # Options and an answer are taken off a question's words only where they are its answer.
    repeats = asked.given and not asked.options and answer in ("", asked.given)
    if repeats or (answer or asked.given or "").lower().strip("().") in asked.options:
        asked = asked._replace(words=asked.stem)
    elif asked.value is None:
        asked = asked._replace(given=asked.given if not answer else None, words=asked.words if answer else asked.stem)
    if cause := asked.fault or _fault_in(asked, hint, in_workbook=separator is None):
        raise UnusableRow(cause)
    if answer is None:
        raise UnusableRow("I cannot tell which of its options is the answer. Give that option's letter.")
    given = [_answer(asked, text, separator) for text in (answer, asked.given or "") if text.strip("?_.…")]
    how = "worked out" if not given else "unchecked" if asked.value is None else "checked"
    if not given and separator == ";" and _THREE_PLACES.search(question):
        raise UnusableRow(_IN_DOUBT)
    if not (given or asked.sum) and asked.value == 0 and re.search(r" - \d+$", question):
        raise UnusableRow("The last dash could be a minus, or stand before the answer. Give the answer a column.")
    if asked.sum:
        return asked.sum, how
    written = given[0] if given else _worked_out(asked)
    if not (found := read_answer(written)):
        raise UnusableRow("I found no answer in a column of its own, and I cannot work it out.")
    if as_number(asked.words.removesuffix(" = ?")) == found.number:
        raise UnusableRow("This is one number, not a question.")
    return Question(" ".join(asked.words.split()), found.number, number(written), " ".join(hint.split())), how


def _fault_in(asked: Asked, hint: str, in_workbook: bool) -> str | None:
    if isinstance(as_number(asked.words), int):
        worked_out = f" If you typed a sum, the spreadsheet worked it out. {AS_TEXT}" if in_workbook else ""
        return f"This is one number, not a question.{worked_out}"
    if len(asked.words) > LONGEST or (len(hint) > LONGEST and not asked.sum):
        return f"A question, or a hint, can have up to {LONGEST} characters."
    if asked.value is None and sum(read_question(line).value is not None for line in asked.words.split("\n")) > 1:
        return "This cell holds several rows. Look for a stray quotation mark."
    return None if asked.words else "It has no question."


def _answer(asked: Asked, text: str, separator: str | None) -> str:
    text = answer_in(asked.options.get(text.lower().strip("()."), text))
    if "=" in text and asked.value is not None:  # a card's back may say the sum again
        again = read_question(text)
        fills_a_gap = asked.sum and again.sum and asked.sum != again.sum and asked.sum.solved == again.sum.solved
        text = str(asked.value) if fills_a_gap else again.given or text
    found = read_answer(text)
    if re.search(r"\d[\s'’]\d{3}\b(?!/)", text):
        raise UnusableRow("The answer could be one number or two. Leave out the space.")
    numbers = (
        f"{asked.words} {text}" if separator == ";" else text if "." in text and (asked.value or not found) else ""
    )
    if not is_the_value(asked.value, text) and _THREE_PLACES.search(numbers):
        raise UnusableRow(_IN_DOUBT)
    if not found:
        raise UnusableRow(spoilt(text) or "The answer is not one number, such as 12, −0.5, 3/4 or 20 cm.")
    if asked.value is not None and not is_the_value(asked.value, text):
        right = asked.sum.solved if asked.sum else f"I get {number(_worked_out(asked))}"
        raise UnusableRow(f"The answer is wrong: {right}, but the file has {number(found.number)}.")
    return text


def _worked_out(asked: Asked) -> str:
    """In the form of the question's own numbers. It is a fraction if no decimal is exact."""
    if (value := asked.value) is None:
        return ""
    if re.search(r"\d \d+/", asked.words) and value > 1 and value % 1:
        return f"{value // 1} {value % 1}"
    if re.fullmatch(r"[^.]*\d/\d[^.]*\.?", asked.words) or 10**9 % value.denominator:
        return str(value)
    return f"{Decimal(value.numerator) / value.denominator:f}"
