"""A sum as a teacher writes it in one cell."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.rules.cards.answers import INTEGER, as_integer
from bot.rules.cards.card import Blank, Card, Operation, backwards, number

LARGEST = 9999

_SPELLINGS: dict[Operation, tuple[str, ...]] = {
    "+": ("+", "plus", "add"),
    "-": ("-", "minus", "subtract", "take away"),
    "×": ("×", "x", "*", "·", "⋅", "∙", "✕", "✖", r"\times", "times", "multiplied by"),
    "÷": ("÷", "/", ":", "➗", r"\div", "divided by"),
}
SIGNS = {spelling: op for op, spellings in _SPELLINGS.items() for spelling in spellings}
_SIGN = "|".join(map(re.escape, SIGNS)).replace(":", r"(?<= ):(?= )")  # 12:30 is a time
GAP = r"\?+|_+|\.{3,}|…+|[□☐▢⬜]|\[[ ?]*\]|\([ ?]*\)|[a-z]\b"
_OPERAND = rf"{INTEGER}|\(\d+\)|{GAP}"
# Only words that cannot change the sum.
_ASKING = (
    r"(?:(?:what|how much) (?:is|does|do you get for)|what['’]?s|calculate|compute|evaluate|solve|simplify|work out"
    r"|find|answer|complete|fill in|the"
    r"|(?:answer to|value of|sum|missing number|blank|gap)|q\d*|question ?\d*)\b[:.]? *"
)
_SUM = re.compile(
    rf"(?:\(?(?:\d+|[a-z])[.)] +|[•◦▪] *|'|=\"?)?(?:{_ASKING})*(?:(?P<before>{INTEGER}|{GAP}) *= *)?"
    rf"(?P<a>{_OPERAND}) *(?P<op>{_SIGN}) *(?P<b>{_OPERAND})\"? *"
    rf"(?:(?:=|equals?|is|makes?) *(?:(?:{GAP}|what)|(?P<after>[^;\t|]+?))?)? *[?.]?",
    re.IGNORECASE,
)
_NUMBER = r"(?:\d|\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty)\b)"
_LIKE_A_SUM = re.compile(
    rf"{_NUMBER}\)? *(?:{_SIGN}) *[-(]*{_NUMBER}|\d *[+×÷=]|[+×÷=] *\d|\d.*\?"
    rf"|\b(?:half|double|twice|root)\D{{0,4}}{_NUMBER}|[½¼¾]|\d(?:p|%|c?m|k?g)? *[-+] *[$£€]?\d|^\d+:\d+$|% of \d"
    rf"|\d (?:(?:lots|groups|sets) of|shared \w+|between|off|into) \d"
    rf"|{_NUMBER} (?:away |less |more |fewer )?(?:from|than) {_NUMBER}"
    rf"|\b(?:add|multiply|divide|sum of|product of|difference between|(?:in|de)crease) -?\d+ (?:to|and|by) ",
    re.IGNORECASE,
)
_SPAN = re.compile(  # "Facts 1-20" and "2025-26" take nothing away
    r"(?:\b(?:fact|week|year|grade|number|page|unit|lesson|table|level|set|sums|questions|age|between|addition|subtraction)"
    r"s?:? (\d+) *- *(\d+))|\b20(\d\d)[-/](?:20)?(\d\d)\b",
    re.IGNORECASE,
)
_FULL_DATE = r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}"
_DATE = re.compile(
    _FULL_DATE + r"([ T].*)?|\d+[月월] ?\d+[日일]|\d\d?[-/.] ?[^\W\d]{3,4}\.?|[^\W\d]{3}-\d\d"
    r"|\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
)
_FORMULA_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A")
_AS_TEXT = "Format the column as Text, then type the sum again."


class Written(NamedTuple):
    card: Card
    checked: bool = False  # the cell gives the answer too


class Fault(NamedTuple):
    """It is a sum, but it cannot be a card."""

    cause: str


@lru_cache(maxsize=4096)  # each cell is looked at several times
def read_sum(cell: str) -> Written | Fault | None:
    found = _SUM.fullmatch(re.sub(r"[ \xa0\u2009\u202f]+", " ", cell)) if len(cell) < 120 else None
    if found is None or _DATE.fullmatch(cell) or not _without_spans(cell) or not any(map(str.isdigit, cell)):
        return None
    return _ambiguity_in(found) or _written(found)


def _ambiguity_in(found: re.Match[str]) -> Fault | None:
    lead = found.string[: found.start("a")]
    if found["a"].startswith("- ") or (found["a"].startswith("-") and lead[-1:].isalnum()):
        return Fault("That dash could be a bullet or a minus. Remove it, or the space after it.")
    if re.search(r"\dx\s*[-+]", found.string, re.IGNORECASE):
        return Fault("That x could be algebra. For times, put spaces round it or use ×.")
    return Fault("A card has one equals sign.") if found["before"] and found["after"] else None


def _written(found: re.Match[str]) -> Written | Fault | None:
    a, b = (as_integer(found[name].strip("()")) for name in "ab")
    op = SIGNS[found["op"].lower()]
    given = found["after"] or found["before"]
    if given and re.fullmatch(GAP, given, re.IGNORECASE):
        given = None
    if a is not None and b is not None:
        card = Card(a, op, b)
        return _fault_in(card) or fault_in_answer(card, given) or Written(card, bool(given))
    result = as_integer(given or "")
    return None if result is None or a is b else _with_gap_filled(a, op, b, result)


def _with_gap_filled(a: int | None, op: Operation, b: int | None, result: int) -> Written | Fault:
    blank = Blank.FIRST if a is None else Blank.SECOND
    back = backwards(a or 0, op, b or 0, result, blank)
    if _inexact(back):
        return Fault("No single whole number fills that gap.")
    card = Card(back.result if a is None else a, op, back.result if b is None else b, blank)
    return _fault_in(card) or Written(card)


def _inexact(card: Card) -> bool:
    return card.op == "÷" and (card.b == 0 or card.a % card.b != 0)


def _fault_in(card: Card) -> Fault | None:
    if max(abs(card.a), abs(card.b)) > LARGEST:
        return Fault(f"Numbers can go up to {LARGEST:,}.")
    return Fault("A division must come out as a whole number.") if _inexact(card) else None


def fault_in_answer(card: Card, given: str | None) -> Fault | None:
    if given is None or (answer := read_answer_cell(given)) == card.answer:
        return None
    if answer is None:
        return Fault(_grouped_digits(given) or "The answer is not a whole number.")
    return Fault(f"The answer is wrong: {card.solved}, but the file has {number(answer)}.")


@lru_cache(maxsize=4096)
def read_answer_cell(cell: str) -> int | None:
    if re.fullmatch(r"-?\d(\.\d{1,15})?E\+0\d", cell):  # a cell formatted as Scientific
        cell = f"{float(cell):f}"
    # 12,0 is how some spreadsheets write 12.0.
    return as_integer(re.sub(r"(?i)^(?:['=]|(?:a|ans|answer) *[:=]|answer )|,0{1,2}$", "", cell))


def _without_spans(text: str) -> str:
    def kept(span: re.Match[str]) -> str:
        low, high = (int(end) for end in span.groups() if end)
        return "" if (low < high if span[1] else low + 1 == high) else span[0]

    return _SPAN.sub(kept, text)


def is_spoilt(cell: str) -> bool:
    """Whether it could be a sum that a spreadsheet has changed."""
    return bool(_DATE.fullmatch(cell) or _FORMULA_ERROR.fullmatch(cell))


def is_like_a_sum(cell: str) -> bool:
    text = re.sub(_FULL_DATE, "", " ".join(cell.split())[:1000])
    return bool(_LIKE_A_SUM.search(_without_spans(text)))


def has_words(cell: str) -> bool:
    """In any script, apart from a sign that is spelled out."""
    return any(map(str.isalpha, re.sub(_SIGN, "", cell, flags=re.IGNORECASE)))


def is_prose(cell: str) -> bool:
    """Whether it has words beyond those that a sum may have."""
    found = _SUM.fullmatch(cell) if len(cell) < 120 else None
    only_a_sum = found and (not found["after"] or read_answer_cell(found["after"]) is not None)
    return has_words(cell) and not only_a_sum


def _grouped_digits(cell: str) -> str | None:
    if re.search(r"\d\.\d{3}\b", cell):
        return "A point could mark thousands or decimals. Leave it out."
    if found := re.search(r"\b\d{1,3}(?:[\s'’]\d{3})+\b", cell):
        digits = re.sub(r"\D", "", found[0])
        return f"{found[0]} could be one number or two. If it is one, write it as {digits}."
    return None


def why_not_a_sum(cell: str, in_workbook: bool) -> str:
    if _DATE.fullmatch(cell):
        return f"This is a date. If you typed a sum here, the spreadsheet changed it. {_AS_TEXT}"
    if _FORMULA_ERROR.fullmatch(cell):
        return f"The spreadsheet took this for a formula. {_AS_TEXT}"
    if as_integer(cell) is not None:
        worked_out = f" If you typed one, the spreadsheet worked it out. {_AS_TEXT}" if in_workbook else ""
        return f"This is one number, not a sum.{worked_out}"
    if cause := _grouped_digits(cell):
        return cause
    if re.search(r"<\w", cell):
        return "This has formatting, such as a power or a picture, that could change the sum."
    if is_like_a_sum(cell) and re.search(r"[^\W\d_]{2}", re.sub(_ASKING, "", cell, flags=re.IGNORECASE)):
        return "The words here could change the sum, so I have not guessed. Write just the sum, such as 7 + 5."
    return "A card has two whole numbers and one sign, such as 7 + 5, 6 × 7 or 3 + ? = 10."
