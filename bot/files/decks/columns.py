"""Which columns hold the question, the answer and a hint, where the header or the cells make that plain."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.files.decks.cells import answer_in, is_like_a_sum, is_the_value, read_answer, read_question
from bot.files.decks.rows import CardTable, is_an_answer

_NAMES = {  # a column is the first of these that its name fits
    "hint": r"\b(hints?|help|clue|tip)\b",
    "aside": r"^(?!.*(question$|\d)).*\b(date|grade|year|week|level|topic|notes?|tags?|explanation|feedback|points?)\b"
    r"|^(time|marks?|score)\b|type$|seconds|incorrect|wrong|distractor|%",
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
    question = questions[0]
    hint, others = next(iter(named(table, "hint")), None), [at for at in numbers if at not in named(table, "aside")]
    asked = [read_question(cell) for cell in table.column(question)]

    def times_right(at: int) -> int:
        return sum(agrees(row.at(question), row.at(at)) for row in table.rows)

    if keys := [at for at in named(table, "answer") if at != question]:
        return CardColumns(question, max(keys, key=times_right), hint)
    later = [at for at in others if at > question]
    answer = max([*later, *others], key=times_right, default=None)
    if answer is None or not 0 < times_right(answer) == sum(each.value is not None for each in asked):
        # A named column that is never right, beside sums that need none, is something else.
        idle = table.names and all(each.value is not None for each in asked) and not any(map(times_right, later))
        answer = later[0] if len(later) == 1 and not idle else None
    unexplained = [at for at in table.columns if at > question and at not in (answer, *named(table, *_NAMES))]
    if answer is None and others and any(each.value is None for each in asked):
        return None
    return None if unexplained and not all(each.sum for each in asked) else CardColumns(question, answer, hint)


def _option_columns(table: CardTable, columns: CardColumns) -> list[int]:
    """Of a multiple-choice file: those named so, or else those before its key, or else its other numbers."""
    free = [at for at in table.columns if at > columns.question and at not in (*columns, *named(table, "aside"))]
    before = [at for at in free if at < (columns.answer or 0)]
    after = [] if table.names else [at for at in free if mostly(read_answer, table.column(at))]
    return next((found for found in (named(table, "option"), before, after) if len(found) > 1), [])


def answers_in(table: CardTable, columns: CardColumns) -> Sequence[str | None]:
    """Each row's answer cell, or the option that the cell points to. None where there is no telling which."""
    options = _option_columns(table, columns)
    options.sort(key=lambda at: re.findall(r"(?i)\b(?:[1-6]|[a-f])\b", table.names.get(at, ""))[:1])
    places = {str(label): at for n, at in enumerate(options[:6]) for label in (n + 1, "abcdef"[n])}
    keys = [answer_in(row.at(columns.answer)) for row in table.rows]
    labels = [re.sub(r"option|answer|[ ()]|\.0*$|,0+$", "", key.lower()) for key in keys]
    pointed = [row.at(places.get(label)) for row, label in zip(table.rows, labels, strict=True)]
    questions = [row.at(columns.question) for row in table.rows]
    as_values, as_options = (sum(map(agrees, questions, cells)) for cells in (keys, pointed))
    all_are_options = all(key in map(row.at, options) for row, key in zip(table.rows, keys, strict=True) if key)
    if not mostly(places.get, [*filter(None, labels)]) or as_values > as_options:
        return keys
    if all_are_options and as_values == as_options:
        return [key if key == option or not all(pointed) else None for key, option in zip(keys, pointed, strict=True)]
    return [option or (None if key else "") for key, option in zip(keys, pointed, strict=True)]
