"""Whether a student knows a fact, whether they know it without having to work it out, and when it is next due."""

from datetime import date, timedelta
from typing import NamedTuple, Self

from bot.rules.calendar import MINUTE
from bot.rules.cards import Card
from bot.rules.value import Value

TRIES = 3
LONGEST_WAIT = 128  # days
SLOWEST_HANDS = 10  # seconds to open a form, type and send, on any device
TO_RECALL = 3
AWAY = 2 * MINUTE  # a card that took longer was not being worked on
SITTING = 20 * MINUTE
_COMPARED = 15


class Fluency(NamedTuple):
    """How many of a topic's basic facts."""

    quick: int
    slow: int
    not_known: int
    not_met: int


class Fact(Value, frozen=True, array_like=True):
    card: Card  # the way round that it was last missed, or else first met
    tries: str = ""  # the latest, oldest first: r for right and w for wrong
    slow: bool = False
    due: date = date.min
    wait: int = 1  # days, which double each time that it is right when due

    @property
    def known(self) -> bool:
        return self.tries.count("r") > self.tries.count("w")

    def after(self, card: Card, right: bool, slow: bool | None, day: date) -> Self:
        tries = (self.tries + ("r" if right else "w"))[-TRIES:]
        if not right:
            return self.but(card=card, tries=tries, due=day, wait=1)
        if not self.known and day > self.due:  # they have not just been shown it
            tries = "r"
        fact = self.but(tries=tries, slow=self.slow if slow is None else slow)
        if day < self.due:
            return fact
        return fact.but(due=day + timedelta(self.wait), wait=min(LONGEST_WAIT, self.wait + self.wait))


class Pace(Value, frozen=True, array_like=True):
    """The latest right answers of one sitting at one game. The next may be on another device."""

    game: str = ""
    at: float = 0
    seconds: tuple[float, ...] = ()

    def sitting(self, game: str, at: float) -> Self:
        return self.but(game=game, at=at, seconds=self.seconds if game == self.game and at - self.at < SITTING else ())

    def judged(self, seconds: float, extra_time: float) -> tuple[Self, bool | None]:
        """Whether a right answer was slow, or None if there is no telling. Nothing is for a student who is untimed."""
        if seconds >= AWAY and self.seconds:
            return self, None
        hands = min((SLOWEST_HANDS * extra_time, *self.seconds))
        pace = self.but(seconds=(*self.seconds, seconds)[-_COMPARED:]) if seconds < AWAY else self
        return pace, bool(extra_time) and seconds > hands + TO_RECALL * extra_time
