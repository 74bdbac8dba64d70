"""A card in a teacher's own words. It has no working and no slips, and tells us nothing of a student's level."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.cards.answers import Number, TypeItAgain, as_number, tidy, value_of

LONGEST = 200  # characters in a question, or a hint
SECONDS = 90

_CURRENCY = "[$£€¥₹]"
_MEASURE = r"(?:[mck]?m|[mk]?g|[mc]?l|s|h|min|p|c|f|k?m/[hs]|mph)(?:\^?[23²³])?"
# Any other letters must stand apart, as in "12 apples". In 6xy, 9 pi or 3 million they are part of the value.
_WORD = r"(?<= )(?!(?:pi|[ap]m|\w*illion|thousand\w*|hundred\w*|tenths?|[x-z]\w?)\b)[^\W\d_]{2}[^\d+=<>×*^]{0,18}"
_UNIT = rf"{_CURRENCY}|%|[°º] ?[CF]?|[℃℉]|{_MEASURE}|{_WORD}|(?<= )[jknvw]|[^\W\d\0-\u03ff]{{1,8}}"
_QUANTITY = re.compile(rf"(?:[a-z] *= *)?([-+]?) *({_CURRENCY}?)([-+\d\s.,/()]+?) *({_UNIT})?\.?", re.IGNORECASE)


class Quantity(NamedTuple):
    number: Number
    unit: str


def as_quantity(text: str) -> Quantity | None:
    """Such as `4`, `x = 4`, `£4.50` or `−3 °C`."""
    found = _QUANTITY.fullmatch(tidy(text)) if len(text) < 60 else None
    value = as_number(found[1] + found[3]) if found else None
    return Quantity(value, found[2] or found[4] or "") if found and value is not None else None


def _spelling(unit: str) -> str:
    """A phone's keyboard hides ° and ²."""
    plain = unit.translate(str.maketrans({"℃": "c", "℉": "f", "²": "2", "³": "3"})).casefold()
    return re.sub(r"[\s.^°º]|degrees?", "", plain)


@dataclass(frozen=True, slots=True)
class Question:
    question: str
    answer: Number
    written: str  # the answer as the teacher wrote it, with any unit
    hint: str = field(default="", compare=False)
    deck: str = ""  # that it is reported under

    @property
    def solved(self) -> str:
        return f"{self} = {self.written}" if self.question.endswith(" = ?") else f"{self} → {self.written}"

    @property
    def seconds(self) -> int:
        return SECONDS

    @property
    def size(self) -> int:
        """Nothing tells us how hard it is, so the shorter are taken to be easier."""
        return len(self.question)

    def __str__(self) -> str:
        return self.question.removesuffix(" = ?")

    def read(self, typed: Number) -> Number:
        """The right value in another form is asked for again, so that copying the question earns nothing."""
        given = as_quantity(str(typed))
        if given is None:
            raise TypeItAgain("Please type one number, such as 12, −0.5, 3/4 or 1 1/2.")
        if given.number != self.answer and self._has_the_value(given, str(typed)):
            raise TypeItAgain(f"That has the right value. Now type it as {self._form(given.number)}.")
        if not self._allows(given.unit):
            raise TypeItAgain("Please type the number without that unit.")
        return given.number

    @property
    def _unit(self) -> str:
        theirs = as_quantity(self.written)
        return theirs.unit if theirs else ""

    def _allows(self, unit: str) -> bool:
        """The answer's own unit. If it has none, the question's, unless that has several to convert between."""
        if self._unit or not unit:
            return not unit or _spelling(unit) == _spelling(self._unit)
        if unit == "%":
            return bool(re.fullmatch(r"(?is)(?!.*(decimal|fraction)).*(%|per ?cent).*", self.question))
        measures = {*map(_spelling, re.findall(rf"(?i)(?<![^\W\d]){_MEASURE}\b", self.question))}
        return measures <= {_spelling(unit)} and _spelling(unit) in _spelling(self.question)

    def _has_the_value(self, given: Quantity, typed: str) -> bool:
        abroad = as_quantity(typed.translate(str.maketrans(",.", ".,"))) or given  # 1,125 and 1.500 have two meanings
        readings = {value_of(given.number), value_of(abroad.number)}
        if given.unit == "%" != self._unit:
            readings.add(value_of(given.number) / 100)
        if self._unit == "%" != given.unit and isinstance(given.number, str):
            readings.add(value_of(given.number) * 100)
        return value_of(self.answer) in readings

    def _form(self, given: Number) -> str:
        answer = str(self.answer)
        if self._unit == "%":
            return "a percentage"
        if "/" not in answer:
            return "a decimal, with a point" if "." in answer else "a whole number"
        form = "mixed number" if " " in answer else "fraction"
        if "/" not in str(given) or (" " in answer) != (" " in str(given)):
            return f"a {form}" + (", with a space after the whole part" if " " in answer else "")
        simplest = answer.endswith(f"/{value_of(answer).denominator}")
        return f"a {form} in its simplest form" if simplest else f"a {form} with another denominator"
