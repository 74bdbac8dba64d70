"""Which columns hold the question, the answer and a hint, where the header or the cells make that plain."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.files.decks.cells import answer_in, is_an_answer, is_like_a_sum, is_the_value, read_answer, read_question
from bot.files.decks.rows import CardTable

_NAMES = {  # a column is the first of these that its name fits
    "hint": r"\b(hints?|help|clue|tip)\b",
    "aside": r"^(?!.*(question$|\d)).*\b(date|grade|year|week|level|topic|notes?|tags?|explanation|feedback|points?)\b"
    r"|^time|\b(marks?|score)\b|type$|seconds|incorrect|wrong|distractor|%",
    "option": r"\b(answer|option|choice) ?#?[1-9a-f]\b|^[b-f]$",
    "question": r"^(questions?|sums?|problems?|prompt|front|term|q)\b",
    "answer": r"\b(ans|answers?|solutions?|results?|totals?|equals|key|back|definition)\b|^(correct|a)$",
}


class CardColumns(NamedTuple):
    question: int
    answer: int | None = None
    hint: int | None = None


def named(table: CardTable, *kinds: str) -> list[int]:
    def kind_of(at: int, name: str) -> str | None:
        lettered = name.upper() == "A" and table.names.get(at + 1, "").upper() == "B"
        return "option" if lettered else next((k for k, fits in _NAMES.items() if re.search(fits, name, re.I)), None)

    return [
        at
        for at, name in table.names.items()
        if kind_of(at, name) in kinds and (table.column(at) or kinds == ("option",))
    ]


def mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    return 2 * sum(map(bool, map(test, cells))) > len(cells)


def agrees(question: str, answer: str) -> bool:
    return is_the_value(read_question(question).value, answer)


def plain_columns(table: CardTable) -> CardColumns | None:
    """None if the teacher must be asked."""
    numbers = [at for at in table.columns if mostly(is_an_answer, table.column(at))]
    words = [at for at in table.columns if at not in (*numbers, *named(table, "hint", "aside", "option", "answer"))]
    sums = [at for at in words if any(map(is_like_a_sum, table.column(at)))]
    if len(questions := [at for at in named(table, "question") if at in words] or sums or words) != 1:
        return None
    question, numbers = questions[0], [at for at in numbers if at not in named(table, "aside")]
    asked, answer = [*map(read_question, table.column(question))], _answer_column(table, question, numbers)
    in_words, explained = any(each.value is None for each in asked), named(table, *_NAMES)
    # "The HCF of 12, 18" is not a question and its answer.
    may_be_a_list = table.separator == "," and not table.names and mostly(str.isdigit, [q.stem[-1:] for q in asked])
    if in_words and ((answer is None and numbers) or (may_be_a_list and not _times_right(table, question, answer))):
        return None
    may_be_hints = not named(table, "answer") and {at for at in table.columns if at > question} - {answer, *explained}
    hint = next(iter(named(table, "hint")), None)
    return None if may_be_hints and not all(each.sum for each in asked) else CardColumns(question, answer, hint)


def _times_right(table: CardTable, question: int, answer: int | None) -> int:
    return sum(agrees(row.at(question), row.at(answer)) for row in table.rows)


def _answer_column(table: CardTable, question: int, numbers: list[int]) -> int | None:
    """One that agrees with all the arithmetic, or else the only one named so, or else the only numbers after it."""
    keys, later = named(table, "answer"), [at for at in numbers if at > question]
    workable = sum(read_question(cell).value is not None for cell in table.column(question))
    if agreeing := [at for at in keys or later + numbers if _times_right(table, question, at) == workable > 0]:
        return agreeing[0]
    if table.names and (named(table, "question") or workable == len(table.column(question))):
        later = [at for at in later if _times_right(table, question, at)]  # or its name says that it is something else
    likely = [at for at in keys if len(keys) == 1 or at in numbers] if keys else later
    return likely[0] if len(likely) == 1 else None


def _option_columns(table: CardTable, columns: CardColumns) -> list[int]:
    """Those named so, in their order. With no header that we know, those before the key, or else the other numbers."""
    if options := named(table, "option"):
        return sorted(options, key=lambda at: re.findall(r"(?i)\b(?:[1-6]|[a-f])\b", table.names[at])[:1])
    free = [at for at in table.columns if at > columns.question and at not in columns and not named(table, "answer")]
    before, numbers = (
        [at for at in free if at < (columns.answer or 0)],
        [at for at in free if mostly(read_answer, table.column(at))],
    )
    return before if len(before) > 1 else numbers if len(numbers) > 1 and not table.names else []


def answers_in(table: CardTable, columns: CardColumns) -> Sequence[str | None]:
    """Each row's answer cell, or the option that the cell points to. None where there is no telling which."""
    options = _option_columns(table, columns)
    places = {str(label): at for n, at in enumerate(options[:6]) for label in (n + 1, "abcdef"[n])}
    keys = [answer_in(row.at(columns.answer)) for row in table.rows]
    labels = [re.sub(r"option|answer|[ ()]|\.0*$|,0+$", "", key.lower()) for key in keys]
    pointed = [row.at(places.get(label)) for row, label in zip(table.rows, labels, strict=True)]
    questions = [row.at(columns.question) for row in table.rows]
    as_values, as_options = (sum(map(agrees, questions, cells)) for cells in (keys, pointed))
    listed = [key in map(row.at, options) for row, key in zip(table.rows, keys, strict=True) if key]
    says_number = re.search(r"(?i)#|number|\(s\)", table.names.get(columns.answer or 0, ""))
    if not mostly(places.get, [*filter(None, labels)]) or as_values > as_options or (all(listed) and not all(pointed)):
        return keys
    if "0" in labels or (2 * sum(listed) > len(listed) and as_values == as_options and not says_number):
        return [key if key == option else None for key, option in zip(keys, pointed, strict=True)]
    return [option or (None if key else "") for key, option in zip(keys, pointed, strict=True)]
