"""A number as people type it: whole, decimal, a fraction or mixed."""

import re
import unicodedata
from fractions import Fraction

from bot.rules.refusal import Refusal

MINUS = "−"

# Any but a whole number is text in one spelling, such as "-0.5", "2/4" or "1 1/2". That keeps its value and its form.
Number = int | str

_SIGNS = str.maketrans(
    dict.fromkeys("−‐‑‒–—―﹣－➖", "-")
    | dict.fromkeys("＋﹢➕", "+")
    | dict.fromkeys("⁄∕／", "/")
    | dict.fromkeys("％٪", "%")
    | {"（": "(", "）": ")", "，": ",", "٬": ",", "．": ".", "٫": ".", "＝": "=", "\ufe0f": ""}
    | {part: " " + unicodedata.normalize("NFKC", part).replace("⁄", "/") for part in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"}
)
_DIGITS = r"(?:\d{1,9}|(?!0)\d{1,3}(?:,\d{3}){1,2})"
_WHOLE = rf"{_DIGITS}(?:\.(?!000(?!0))0*)?"  # in much of Europe, 1.000 is a thousand
# Brackets need a sign inside: to a bookkeeper, (5) means −5.
INTEGER = rf"(?:[-+]?\s*{_WHOLE}|\(\s*[-+]\s*{_WHOLE}\s*\))"
_INTEGER, _TRIMMINGS = re.compile(INTEGER), re.compile(r"\.0*|[\s(),]")
_DECIMAL = re.compile(rf"(?:({_DIGITS})?\.|(\d{{1,9}})?,)(?!000$)(\d{{1,9}})")
_FRACTION = re.compile(r"(?:(\d{1,9})\s+)?(\d{1,9})\s*/\s*(?!0+$)(\d{1,9})")


class TypeItAgain(Refusal):
    """What they typed is neither right nor wrong."""

    def __init__(self, why: str = "Please type one number, such as 12 or −5.") -> None:
        super().__init__(f"{why} That did not count as a mistake.")
        self.why = why


def number(value: Number) -> str:
    return str(value).replace("-", MINUS)


def value_of(written: Number) -> Fraction:
    size = sum(map(Fraction, str(written).removeprefix("-").split()), Fraction())
    return -size if str(written).startswith("-") else size


def tidy(text: str) -> str:
    """The same text with ASCII signs and digits, and no invisible marks."""
    if not text.isascii():
        seen = (char for char in text.translate(_SIGNS) if unicodedata.category(char) != "Cf")
        text = "".join(str(unicodedata.decimal(char, char)) for char in seen)
    return text.strip()


def as_integer(text: str) -> int | None:
    text = tidy(text)
    return int(_TRIMMINGS.sub("", text)) if _INTEGER.fullmatch(text) else None


def as_number(text: str) -> Number | None:
    """A comma before exactly three digits marks thousands. Any other is a decimal point."""
    if (whole := as_integer(text)) is not None:
        return whole
    text = re.sub(r"^\((\s*[-+].*)\)$", r"\1", tidy(text)).strip()
    sign, size = "-" if text.startswith("-") else "", re.sub(r"^[-+]\s*", "", text)
    if found := _DECIMAL.fullmatch(size):
        whole, places = int((found[1] or found[2] or "0").replace(",", "")), found[3].rstrip("0")
        return f"{sign}{whole}.{places}" if places else int(f"{sign}{whole}")
    if found := _FRACTION.fullmatch(size):
        return f"{sign}{f'{int(found[1])} ' if int(found[1] or 0) else ''}{int(found[2])}/{int(found[3])}"
    return None


def read_integer(text: str) -> int:
    value = as_integer(text)
    if value is None:
        raise TypeItAgain if as_number(text) is None else TypeItAgain("Please type one number, and a whole one.")
    return value
