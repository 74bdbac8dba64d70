"""A question or an answer, as a teacher writes it in one cell."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from bot.rules.cards import Sum, number
from bot.rules.cards.answers import INTEGER, as_integer, tidy, value_of
from bot.rules.cards.questions import LONGEST, Quantity, as_quantity
from bot.rules.cards.sums import Operation, sum_of, with_gap_filled

_SPELLINGS: dict[Operation, tuple[str, ...]] = {
    "+": ("+", "plus", "add"),
    "-": ("-", "minus", "subtract", "take away"),
    "×": ("×", "x", "*", "·", "⋅", "∙", "✕", "✖", "times", "multiplied by"),
    "÷": ("÷", "/", ":", "➗", "divided by"),
}
SIGNS = {spelling: op for op, spellings in _SPELLINGS.items() for spelling in spellings}
_SIGN = "|".join(map(re.escape, SIGNS)).replace(":", r"(?<= ):(?= )")  # 12:30 is a time
GAP = r"\?+|_+|\.{3,}|…+|[□☐▢⬜]|\[[ ?]*\]|\([ ?]*\)|[a-z]\b"
_OPERAND = rf"{INTEGER}|\(\d+\)|{GAP}"
_SUM = re.compile(rf"({_OPERAND}) *({_SIGN}) *({_OPERAND})|(\d+) *(?:²|\^2|squared)|√ *(\d+)|(\d+) *% of (\d+)")
LABEL = r"^(?:\(?(?:\d+|[a-z])[.)] +|[•◦▪] *|'|=\"?|q\d*[:.] *)"
_ASKING = (  # only words that cannot change the sum
    r"(?:(?:what|how much) (?:is|does|do you get for)|what['’]?s|calculate|compute|evaluate|solve|simplify|work out"
    r"|find|answer|complete|fill in|the|answer to|value of|sum|missing number|blank|gap|q\d*|question ?\d*)\b[:.]? *"
)
_FRAME = re.compile(
    rf"(?:{_ASKING})*(?!to\b)(?:(?P<before>{INTEGER}|{GAP}) *= *)?(?P<sum>[^=]+?)\"? *"
    rf"(?:(?:=|\b(?:equals?|is|makes?)\b) *(?:{GAP}|what|(?P<after>[^=]+?))?)? *(?(before)\.?|[?.]?)"
)
_OPTION = re.compile(r"(?i)\s\(?([a-f1-6])[).:]\s*(?=\S)")
_VALUE = r"[).:] ?[^\sa-z]\S*(?: [a-z]+)?,?"
_OPTIONS = re.compile(rf"(?i)(?:\s\(?[a1]{_VALUE}(?:\s\(?[b-f2-6]{_VALUE})*|(?<=\?)(?: -?[\d./]+)+)$")
_LIKE_A_SUM = re.compile(
    rf"\d\)? *(?:{_SIGN}) *[-(]*\d|\d *[+×÷=²³^%]|[+×÷=√$£€] *\d|\?|\d (?:\w+ )?(?:of|off|from) \S*\d"
)
_YEARS = "|".join(f"20{year}[-/](?:20)?{year + 1}" for year in range(10, 99))
_SPAN = re.compile(rf"\b(?:(?:fact|week|year|grade|page|unit|lesson|table|level|set)s?:? \d+ *(?:-|of) *\d+|{_YEARS})")
_DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{4}|\d{4}([-/.])\d\d\2\d\d([ T].*)?|\d+[月월] ?\d+[日일]|\d\d?[-/.] ?[^\W\d]{3,4}\.?"
    r"|[^\W\d]{3}-\d\d|\d\d? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|\d\d?/\d\d?/\d\d"
)
AS_TEXT = "Format the column as Text, then type it again."


class Asked(NamedTuple):
    words: str
    stem: str  # without any options or answer that follow it
    given: str | None = None  # that answer
    options: Mapping[str, str] = {}  # by their labels
    value: Fraction | None = None  # if it is plain arithmetic
    sum: Sum | None = None  # if it is one that we could deal
    fault: str | None = None


@lru_cache(maxsize=4096)  # each cell is looked at several times
def read_question(cell: str) -> Asked:
    words = stem = re.sub(LABEL, "", cell[: 5 * LONGEST], flags=re.IGNORECASE)
    given, options = None, {}
    if (ending := re.fullmatch(r"(?is)(.*)\sanswer: *(.+)", words)) and is_an_answer(ending[2]):
        stem, given = ending.groups()
    if listed := _OPTIONS.search(stem):
        _, *parts = _OPTION.split(listed[0])
        stem, options = stem[: listed.start()], dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))
    asked, text = Asked(words, stem.strip(), given, options, fault=spoilt(cell)), tidy(stem).lower()
    if asked.fault or len(text) > LONGEST or _SPAN.fullmatch(text) or re.search(r"\dx\s*[-+]", text):
        return asked
    try:
        return _with_arithmetic(asked, found) if (found := _FRAME.fullmatch(text)) else asked
    except ZeroDivisionError:
        return asked._replace(fault="This divides by 0.")


def _with_arithmetic(asked: Asked, found: re.Match[str]) -> Asked:
    from bot.files.decks.arithmetic import worked_out  # its parser is loaded only in the worker

    body, given = found["sum"], found["after"] or found["before"]
    given = None if given and re.fullmatch(GAP, given) else given
    if (given and not read_answer(given)) or (found["after"] and found["before"]):
        return asked
    signs = re.sub(rf"(?<![a-z])(?:{_SIGN})(?![a-z])", lambda sign: "/" if sign[0] == "/" else SIGNS[sign[0]], body)
    value, card = worked_out(re.sub(r"(%?) of ", r"\1×", signs)), _as_sum(body, as_integer(given or ""))
    if card and value is None:  # it has a gap, so what follows its = is no answer
        return asked._replace(value=value_of(card.answer), sum=card)
    if value is None or as_integer(body) is not None:
        return asked
    if body.startswith("- ") or (body.startswith("-") and found.string[: found.start("sum")][-1:].isalnum()):
        return asked._replace(fault="That dash could be a bullet or a minus. Remove it, or the space after it.")
    raised = re.sub(r"\^([23])\b ?(?![.^])", lambda n: "²³"[int(n[1]) - 2], signs) if signs.count("^") == 1 else signs
    spaced = re.sub(r"(?<=[\d)²³]) *([-+×÷]) *", r" \1 ", raised)
    words = f"{number(spaced)} = ?" if found.start("sum") == 0 or given else asked.stem
    return asked._replace(words=words, stem=words, given=asked.given or given, value=value, sum=card)


def _as_sum(body: str, result: int | None) -> Sum | None:
    found = _SUM.fullmatch(body)
    if found is None:
        return None
    first, sign, second, squared, root, part, whole = found.groups()
    if not sign:
        return sum_of(int(squared or root or part), "²" if squared else "√" if root else "%", int(whole or 2))
    a, b = as_integer(first.strip("()")), as_integer(second.strip("()"))
    if a is not None and b is not None:
        return sum_of(a, SIGNS[sign], b)
    return None if result is None or a is b else with_gap_filled(a, SIGNS[sign], b, result)


def answer_in(cell: str) -> str:
    """Without a label, or a spreadsheet's way of writing it."""
    if re.fullmatch(r"-?\d(\.\d{1,15})?E[-+]0\d", cell, re.IGNORECASE):
        return f"{Decimal(cell).normalize():f}"
    return re.sub(r"(?i)^(?:['=]|(?:a|ans|answer) *[:=]|answer ) *", "", cell)


@lru_cache(maxsize=4096)
def read_answer(cell: str) -> Quantity | None:
    return None if spoilt(cell) else as_quantity(answer_in(cell))


def is_an_answer(cell: str) -> bool:
    """A number, or an option's letter."""
    return bool(read_answer(cell) or re.fullmatch(r"(?i)\(?[a-f][).]?", answer_in(cell)))


def is_the_value(value: Fraction | None, answer: str) -> bool:
    given = read_answer(answer)
    return bool(given and value in (value_of(given.number), value_of(given.number) / (100 if given.unit == "%" else 1)))


def is_like_a_sum(cell: str) -> bool:
    text = _SPAN.sub("", re.sub(r"\d+([-/.])\d+\1\d{2,4}", "", tidy(cell[: 5 * LONGEST]).lower()))
    return read_question(cell).value is not None or bool(_LIKE_A_SUM.search(text))


def spoilt(cell: str) -> str | None:
    """Why it is not as its teacher meant it."""
    if _DATE.fullmatch(cell):
        return f"A cell holds a date. If you typed something else, the spreadsheet changed it. {AS_TEXT}"
    if re.fullmatch(r"#[A-Z/0]+[?!]|#N/A", cell):
        return f"The spreadsheet took a cell for a formula. {AS_TEXT}"
    if re.search(r"<[a-z]+(?: [^<>=]*=[^<>]*| )?/?>|\\[a-z]{2}|\[sound:", cell):
        return "This has a picture or formatting that I cannot show."
    return None
