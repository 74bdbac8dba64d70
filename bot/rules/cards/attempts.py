"""One try at a card, and how it was marked."""

from enum import StrEnum

from msgspec import Struct

from bot.rules.cards.answers import Number
from bot.rules.cards.card import Card


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    PASS = "pass"
    HINT = "hint"  # asked for before any answer
    TIMEOUT = "timeout"


class Attempt(Struct, frozen=True, array_like=True):
    seat: int
    card: Card | None  # None when a turn ran out before its sum was chosen
    mark: Mark
    answer: Number | None = None
    steal: bool = False
    helped: bool = False  # by a hint, an earlier try or the answer itself, so it is in no figure but homework's
