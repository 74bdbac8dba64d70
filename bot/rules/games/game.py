"""What every game has: options, seats and turns. A game fills in `GameOptions` and `Game`."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Self

from msgspec import Struct

from bot.rules.cards import Attempt, Card, Deck, Topic
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.outcomes import Outcome
from bot.rules.refusal import Refusal
from bot.rules.value import Value, swap

ABSENT_AFTER = 3


class Action(Struct, frozen=True):
    """Something a player, the computer or the clock does."""


class Timeout(Action, frozen=True):
    pass


class Seat(Value, frozen=True, array_like=True):
    """How one player has done so far. Seats 0 and 2 are one side, 1 and 3 the other."""

    cards: int = 0
    right: int = 0
    steals: int = 0
    showed: bool = False
    timeouts: int = 0  # in a row, on their own fresh cards
    outwaited: bool = False  # the other side acted during those timeouts
    late: Card | None = None  # the card that a slow slash command may still be answering
    wrong: Attempt | None = None  # their last attempt, if it was wrong
    steal_tries: int = 0
    played: bool = False  # has done more than let the clock run out
    extra_time: float = 1  # by how much their clock is longer; 0 is untimed
    taught: bool = False  # a teacher chose their deck
    timed_out: int = 0  # on their own fresh cards, in all
    eased: bool = False  # they get easier cards

    @property
    def own_cards(self) -> tuple[int, int]:
        """How many were right, and of how many, leaving out steals."""
        return self.right - self.steals, self.cards - self.steal_tries

    @property
    def absent(self) -> bool:
        """Someone who has been seen has a try at easier cards first."""
        return self.timeouts >= ABSENT_AFTER + (self.eased and self.showed)


class LinedUp(Value, frozen=True, array_like=True):
    """An answer given in secret, to the other side's card."""

    attempt: Attempt
    seconds: float | None  # that it took
    card_number: int
    square: int | None = None


class GameOptions(Value, frozen=True, kw_only=True, tag_field="game"):
    """What can be chosen before a match."""

    game: ClassVar[str]
    tournament_defaults: ClassVar[Mapping[str, object]] = {}
    has_partners: ClassVar[bool] = False
    topic: ClassVar[Topic | None] = None  # of a game that brings its own cards

    seconds: int | None = None
    computer: Difficulty | None = None
    to_the_bell: bool = False  # a game that has several to a match plays on until it is stopped
    ignore_pins: bool = False  # students who have a deck pinned on them get this one too
    together: tuple[str, ...] = ()  # the names of the sides, when one account plays for a room or a pair
    starts: int = 0  # which of those sides
    large: bool = False  # drawn for a projector

    @classmethod
    def for_tournament(cls, chosen: Mapping[str, object]) -> Self:
        own = {name: value for name, value in chosen.items() if name in cls.__struct_fields__}
        if stray := next((name for name, value in chosen.items() if value and name not in own), None):
            raise Refusal(f"`{stray}` belongs to another game. Leave it out.")
        return cls().but(**{**cls.tournament_defaults, **own})

    @property
    def deck_name(self) -> str | None:
        """A game that brings its own cards has none."""
        return None

    def with_deck(self, name: str) -> Self:
        return self

    @property
    def usual_length(self) -> int:
        """Seconds that a match takes."""
        raise NotImplementedError

    def usual_seconds(self, decks: Sequence[Deck]) -> int:
        """The clock for a card, unless someone has chosen one."""
        raise NotImplementedError

    def deal(self, seed: int, decks: Sequence[Deck], seconds: int) -> "Game":
        """The opening position. `decks` has one for each seat."""
        raise NotImplementedError


class Game(Value, frozen=True, kw_only=True, tag_field="game"):
    """One position. It is never changed: `apply` returns the next."""

    options: GameOptions
    seed: int
    seats: tuple[Seat, ...]
    seconds: int  # the class's clock for an answer; 0 is untimed
    tournament: bool = False
    rounds_to_come: bool = False  # a player who missed this match could join a later round
    last_minute: bool = False
    last_call: bool = False  # the match ends with the card in play
    last_card_played: bool = False  # and so ended the match
    turn: int = 0  # counts prompts, so that a button from an earlier one answers nothing
    seat: int = 0
    outcome: Outcome | None = None

    @property
    def side(self) -> int:
        return self.seat % 2

    @property
    def stretch(self) -> float:
        extra = self.seats[self.seat].extra_time
        not_here = self.tournament and not self.seats[self.seat].showed
        return 1 if not_here and not extra else extra  # or an untimed no-show would idle their opponent

    @property
    def untimed(self) -> bool:
        """For the player on turn."""
        return not (self.seconds and self.stretch)

    @property
    def begun(self) -> bool:
        return any(seat.played for seat in self.seats)

    @property
    def attended(self) -> bool:
        return any(seat.showed for seat in self.seats)

    def dice(self) -> Random:
        return Random(self.seed << 20 | self.turn)

    def with_seat(self, seat: int, **changes: Any) -> Self:
        return self.but(seats=swap(self.seats, seat, self.seats[seat].but(**changes)))

    @property
    def score(self) -> tuple[int, int]:
        raise NotImplementedError

    @property
    def live_card(self) -> Card | None:
        """What the player on turn may be typing an answer to."""
        return None

    @property
    def clock(self) -> int:
        """Seconds for the present prompt, before any extra time."""
        return self.seconds

    @property
    def fresh_card(self) -> bool:
        """Whether a timeout now counts towards absence."""
        return True

    @property
    def wants_fading(self) -> bool:
        """Whether it was drawn in a way that fading would have settled."""
        return False

    def leader(self) -> int | None:
        """The side that wins if the match is counted as it stands."""
        return ahead(*self.score)

    def apply(self, action: Action) -> tuple[Self, Attempt | None]:
        """The position after the player on turn, or their clock, does this."""
        raise NotImplementedError

    def seated(self) -> Self:
        """The opening position again, now that it is known who needs what."""
        return self

    def lined_up_move(self) -> tuple[Action, float | None] | None:
        """What the player on turn has already chosen to do, and the seconds that they took over it."""
        return None

    def release(self) -> tuple[Self, LinedUp | None]:
        """Let go of a lined-up answer that can no longer be played. It counts as practice."""
        return self, None

    def computer_move(self, difficulty: Difficulty) -> Action:
        # Not the game's own dice, or the computer's choice would foretell the next card.
        return self.choose(difficulty, Random(f"{self.seed}/{self.turn}"))

    def choose(self, difficulty: Difficulty, dice: Random) -> Action:
        """An action that a student could send."""
        raise NotImplementedError


def ahead(first: Any, second: Any) -> int | None:
    return None if first == second else int(second > first)
