"""How a match ends."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    FORFEIT = "forfeit"
    STOPPED = "stopped"
    CAPPED = "capped"
    CORRECTED = "corrected"
    TOO_EARLY = "too early"  # a teacher stopped it before its score meant anything
    # The rest leave no result.
    VOIDED = "voided"
    LEFT = "left"
    ABANDONED = "abandoned"
    CALLED = "called"
    NO_BOARD = "no board"
    WITHDRAWN = "withdrawn"
    PRACTISING = "practising"
    GAVE_WAY = "gave way"  # a match on one screen does, to whatever it would block


_RESULTS = {
    Ending.PLAYED,
    Ending.RESIGNED,
    Ending.FORFEIT,
    Ending.STOPPED,
    Ending.CAPPED,
    Ending.CORRECTED,
    Ending.TOO_EARLY,
}


class Outcome(Struct, frozen=True):
    ending: Ending
    winner: int | None = None  # a side
    by: int | None = None  # the seat that resigned

    @property
    def counts(self) -> bool:
        return self.ending in _RESULTS

    def result_for(self, side: int) -> Literal["win", "draw", "loss"]:
        if self.winner is None:
            return "draw"
        return "win" if self.winner == side else "loss"
