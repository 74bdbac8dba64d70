"""A sheet is up to five cards in one form. Each has one try and no hint, and a blank means "I don't know"."""

from collections.abc import Sequence
from typing import Self

from bot.rules.cards import Card
from bot.rules.cards.answers import as_integer
from bot.rules.learning.habits import Try
from bot.rules.value import Value

SHEET = 5  # cards


class Sitting(Value, frozen=True):
    """One student's work on one starter or check."""

    marked: tuple[Try, ...] = ()
    sheet: tuple[Card, ...] = ()  # that is open
    before_sheet: int = 0  # how many had been marked when the latest was dealt
    just_shown: tuple[Card, ...] = ()  # in the marks of the sheet before
    unread: tuple[str, ...] = ()  # what they typed for the cards that are still open
    turn: int = 0  # counts forms, so that one that is sent twice counts once

    @property
    def right(self) -> int:
        return sum(each.right for each in self.marked)

    @property
    def latest(self) -> tuple[Try, ...]:
        return self.marked[self.before_sheet :]

    def with_sheet(self, cards: Sequence[Card]) -> Self:
        missed = tuple(each.card for each in self.latest if not each.right)
        return self.but(sheet=tuple(cards), before_sheet=len(self.marked), just_shown=missed)

    def answered(self, typed: Sequence[str]) -> Self:
        """A card whose answer cannot be read stays open, and the rest are marked."""
        marked, unread = [], {}
        for card, text in zip(self.sheet, typed, strict=True):
            value = as_integer(text)
            if text and value is None:
                unread[card] = text
            else:
                marked.append(Try(card, value))
        return self.but(
            marked=(*self.marked, *marked), sheet=tuple(unread), unread=tuple(unread.values()), turn=self.turn + 1
        )
