"""A sheet is up to five cards in one form. Each has one try and no hint, and a blank means "I don't know"."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Self

from bot.rules.cards import Card
from bot.rules.cards.answers import TypeItAgain
from bot.rules.cards.card import in_order
from bot.rules.cards.facts import too_easy_to_tell
from bot.rules.cards.skills import skill_of
from bot.rules.learning.habits import Try
from bot.rules.value import Value

SHEET, TO_GO_OVER = 5, 3  # cards
SHORT = (
    40  # characters, as Discord counts them. A longer card does not fit its field's label, and takes the room of two
)


def is_short(card: Card) -> bool:
    return len(card.question.encode("utf-16-le")) <= 2 * SHORT


class Sitting(Value, frozen=True):
    """One student's work on one starter or check."""

    marked: tuple[Try, ...] = ()
    sheet: tuple[Card, ...] = ()  # that is open
    before_sheet: int = 0  # how many had been marked when the latest was dealt
    just_shown: tuple[Card, ...] = ()  # in the marks of the sheet before
    unread: tuple[tuple[str, str], ...] = ()  # for each open card, what they typed and why it would not do
    turn: int = 0  # counts forms, so that one that is sent twice counts once

    @property
    def right(self) -> int:
        return sum(each.right for each in self.marked)

    @property
    def latest(self) -> tuple[Try, ...]:
        return self.marked[self.before_sheet :]

    def with_sheet(self, cards: Sequence[Card]) -> Self:
        missed = tuple(each.card for each in self.latest if not each.right)
        room = accumulate(1 if is_short(card) else 2 for card in cards)
        sheet = tuple(card for card, taken in zip(cards, room, strict=True) if taken <= SHEET)
        return self.but(sheet=sheet, before_sheet=len(self.marked), just_shown=missed)

    def answered(self, typed: Sequence[str]) -> Self:
        """A card whose answer cannot be read stays open, and the rest are marked."""
        marked, unread = [], {}
        for card, text in zip(self.sheet, typed, strict=True):
            try:
                marked.append(Try(card, card.read(text) if text else None))
            except TypeItAgain as again:
                unread[card] = text, again.why
        return self.but(
            marked=(*self.marked, *marked), sheet=tuple(unread), unread=tuple(unread.values()), turn=self.turn + 1
        )


def most_missed(misses: Iterable[Card]) -> dict[Card, int]:
    """And how often. At their own levels few students share a card, so a tie goes to the skill most missed."""
    times = Counter(misses)
    skills = Counter(map(skill_of, times.elements()))
    worst = sorted(times, key=lambda c: (-times[c], too_easy_to_tell(c), -skills[skill_of(c)], in_order(c)))
    return {card: times[card] for card in worst[:TO_GO_OVER]}
