"""Tic Math Toe. Rule numbers are those of docs/rules.md."""

from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from random import Random
from typing import ClassVar, Self

from bot.rules.cards import Attempt, Card, Mark, Number
from bot.rules.cards.card import answer_off_by, is_answer_to
from bot.rules.cards.decks import Deck, Listed, Pile
from bot.rules.cards.easier import easier_cards
from bot.rules.cards.worked_answers import given_away_by
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.game import Action, Game, GameOptions, LinedUp, Seat, Timeout, ahead
from bot.rules.games.grid import (
    EMPTY,
    KEPT_WHEN_FADING,
    OPEN,
    TOKENS,
    Squares,
    after_placing,
    best_square,
    grid_of,
    squares_of,
    winning_line,
)
from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.value import Value, swap

MOST_CARDS = 60
MOST_GAMES = 15
COMPUTER_PASSES = {Difficulty.EASY: 0.25, Difficulty.MEDIUM: 0.12, Difficulty.HARD: 0}


class Answer(Action, frozen=True):
    value: Number  # as it was typed
    square: int | None = None
    slash: bool = False


class Pass(Action, frozen=True):
    pass


class Place(Action, frozen=True):
    square: int  # 0 to 8


class Phase(StrEnum):
    ANSWER = "answer"
    STEAL = "steal"
    PLACE = "place"


class TicTacNews(Value, frozen=True, array_like=True):
    attempt: Attempt
    square: int | None = None
    placed: bool = False  # False with a square: that square was taken
    at_random: bool = False
    finished: str | None = None  # the grid, if this ended a game
    lined_up: bool = False  # this steal was played the moment that the card was passed
    also_right: int | None = None  # a seat whose right answer was lined up, and is now not needed
    lifted: int | None = None  # the square whose token faded

    @property
    def prints_the_answer(self) -> bool:
        """A card that can still be stolen keeps its secret."""
        return self.attempt.steal or self.attempt.answer is not None


class TicTacOptions(GameOptions, frozen=True, tag="tictac"):
    game: ClassVar = "tictac"
    tournament_defaults: ClassVar = {"best_of": 3}
    has_partners: ClassVar = True

    deck: str | None = None
    best_of: int = 1
    two_cards: bool = False
    fading: bool = False

    def __post_init__(self) -> None:
        if self.best_of % 2 == 0 or not 1 <= self.best_of <= MOST_GAMES:
            raise Refusal(f"`best_of` must be an odd number from 1 to {MOST_GAMES}.")

    @property
    def usual_length(self) -> int:
        """Seconds a match takes: about nine cards a game, or twelve with fading, at twelve seconds each."""
        return self.best_of * (1 + self.two_cards) * (12 if self.fading else 9) * 12

    @property
    def several_games(self) -> bool:
        return self.to_the_bell or self.best_of > 1

    @property
    def deck_name(self) -> str | None:
        return self.deck

    def with_deck(self, name: str) -> Self:
        return self.but(deck=name)

    def usual_seconds(self, decks: Sequence[Deck]) -> int:
        return max(deck.seconds for deck in decks)

    def deal(self, seed: int, decks: Sequence[Deck], seconds: int) -> "TicTac":
        """Seats that were given the same deck share one pile."""
        dice = Random(seed)
        distinct = list(dict.fromkeys(decks))
        piles = tuple(
            Pile.of(deck, MOST_CARDS * (MOST_GAMES if self.to_the_bell else self.best_of), dice) for deck in distinct
        )
        card, first = piles[0].draw(dice)
        return TicTac(
            seed=seed,
            seats=(Seat(),) * len(decks),
            seconds=seconds,
            options=self,
            piles=swap(piles, 0, first),
            pile_of=tuple(map(distinct.index, decks)),
            card=card,
            seat=self.starts,
        )


class TicTac(Game, frozen=True, kw_only=True, tag="tictac"):
    options: TicTacOptions
    piles: tuple[Pile, ...]
    pile_of: tuple[int, ...]
    card: Card
    phase: Phase = Phase.ANSWER
    banked: bool = False  # the first of two cards was right
    grid: str = EMPTY
    by_age: tuple[Squares, ...] = ((), ())  # with fading, each side's squares, oldest first
    cards_drawn: int = 1  # in this game
    card_number: int = 0  # goes up with every new card
    played: int = 0
    wins: tuple[int, int] = (0, 0)
    next_up: tuple[int, ...] = (0, 1)  # the seat that takes each side's next turn
    news: tuple[TicTacNews, ...] = ()
    lined_up: LinedUp | None = None
    easier_piles: tuple[Pile | None, ...] = (None,) * 4  # by seat, once they are needed

    @property
    def score(self) -> tuple[int, int]:
        return self.wins

    @property
    def clock(self) -> int:
        return ceil(self.seconds / 2) if self.phase is Phase.STEAL else self.seconds

    @property
    def fresh_card(self) -> bool:
        return self.phase is Phase.ANSWER

    @property
    def live_card(self) -> Card:
        return self.card

    @property
    def wants_fading(self) -> bool:
        a_game_was_drawn = sum(self.wins) < self.played
        return a_game_was_drawn and not self.options.fading

    def leader(self) -> int | None:
        if self.tournament and self.wins[0] == self.wins[1]:  # T15
            (right, cards), (other_right, other_cards) = (seat.own_cards for seat in self.seats[:2])
            return ahead(right * other_cards, other_right * cards)
        return ahead(*self.wins)

    @property
    def _right_in_secret(self) -> LinedUp | None:
        """A wrong answer in secret changes nothing that the other side can see (T16)."""
        return self.lined_up if self.lined_up and self.lined_up.attempt.mark is Mark.RIGHT else None

    def lined_up_move(self) -> tuple[Action, float | None] | None:
        waiting = self._right_in_secret
        if waiting is None or self.outcome or self.phase is not Phase.STEAL or waiting.attempt.seat != self.seat:
            return None
        return Answer(waiting.attempt.answer or 0, waiting.square), waiting.seconds

    def release(self) -> tuple[Self, LinedUp | None]:
        if self.lined_up and (
            self.outcome or self.phase is Phase.PLACE or self.lined_up.card_number != self.card_number
        ):
            return self.but(lined_up=None), self.lined_up
        return self, None

    def held(self, side: int) -> Squares:
        return self.by_age[side] if self.options.fading else squares_of(self.grid, TOKENS[side])

    @property
    def fading_next(self) -> list[int]:
        """The tokens that go when their side next places one."""
        return [squares[0] for squares in self.by_age if len(squares) == KEPT_WHEN_FADING]

    def check_open(self, square: int) -> None:
        if self.grid[square] != OPEN:
            raise Refusal(f"Square {square + 1} is taken. Choose an open one.")

    def choose(self, difficulty: Difficulty, dice: Random) -> Action:
        error = difficulty.error(dice)
        square = best_square(self.held(self.side), self.held(1 - self.side), self.options.fading, difficulty, dice)
        if self.phase is Phase.PLACE:
            return Place(square)
        if dice.random() < COMPUTER_PASSES[difficulty]:
            return Pass()
        return Answer(answer_off_by(self.card, error), square)

    def apply(self, action: Action) -> tuple[Self, Attempt | None]:
        dice = self.dice()
        match action, self.phase is Phase.PLACE:
            case Place(square), True:
                self.check_open(square)
                return self._place(square, dice), None
            case Timeout(), True:
                return self._place(dice.choice(squares_of(self.grid, OPEN)), dice, at_random=True), None
            case Answer() | Pass(), True:
                raise Refusal("You have earned a token. Tap an open square, or use `/place`.")
            case Place(), False:
                raise Refusal("Answer the card first. A right answer earns a square.")
            case Answer() as answer, False:
                return self._answer(answer, dice)
            case Pass(), False:
                return self._cannot_solve(Mark.PASS, dice)
            case Timeout(), False:
                return self._cannot_solve(Mark.TIMEOUT, dice)
        raise Refusal("You are playing Tic Math Toe. Use `/answer`, `/pass` or `/place`.")

    def attempt(self, seat: int, mark: Mark, answer: Number | None, *, steal: bool) -> Attempt:
        """Only a deck of one or two cards can deal a card while its answer is still on the board."""
        printed = any(news.attempt.card == self.card and news.prints_the_answer for news in self.news)
        return Attempt(seat, self.card, mark, answer, steal, helped=printed and mark is Mark.RIGHT)

    def _marked(self, mark: Mark, answer: Number | None = None, *, late: bool = False) -> tuple[Self, Attempt]:
        attempt = self.attempt(self.seat, mark, answer, steal=self.phase is Phase.STEAL)
        game = self.with_seat(self.seat, late=self.card if late else None)
        waiting = self._right_in_secret
        news = TicTacNews(attempt)
        if waiting and attempt.steal and waiting.attempt.seat == self.seat:
            game = game.but(lined_up=None)
            news = news.but(lined_up=True)
        elif waiting and answer is not None:
            news = news.but(also_right=waiting.attempt.seat)
        return game.but(news=(*self.news[-1:], news)), attempt

    def _answer(self, answer: Answer, dice: Random) -> tuple[Self, Attempt]:
        late = self.seats[self.seat].late
        if answer.slash and late and is_answer_to(late, answer.value) and not is_answer_to(self.card, answer.value):
            raise Refusal("That looks like your answer to the card before, so it costs nothing. You have a new card.")
        value = self.card.read(answer.value)
        if value != self.card.answer:
            game, attempt = self._marked(Mark.WRONG, value)
            return game._hand_over()._deal(dice), attempt  # T4
        first_of_two = self.options.two_cards and not self.banked
        game, attempt = self._marked(Mark.RIGHT, value, late=first_of_two)
        if first_of_two:  # T8
            return game.but(banked=True)._deal(dice), attempt
        if answer.square is not None and self.grid[answer.square] == OPEN:
            return game._place(answer.square, dice), attempt
        return game._amend(square=answer.square).but(phase=Phase.PLACE), attempt

    def _cannot_solve(self, mark: Mark, dice: Random) -> tuple[Self, Attempt]:
        game, attempt = self._marked(mark, late=mark is Mark.TIMEOUT)
        game = game._hand_over()
        if attempt.steal:  # T6: never stolen back
            return game._deal(dice), attempt
        promised = self._right_in_secret  # even if a partner who was away has come back since
        return game.but(phase=Phase.STEAL, seat=promised.attempt.seat if promised else game.seat), attempt

    def _amend(self, **changes: object) -> Self:
        return self.but(news=(*self.news[:-1], self.news[-1].but(**changes)))

    def _place(self, square: int, dice: Random, *, at_random: bool = False) -> Self:
        before = self.held(self.side)
        mine = after_placing(before, square, self.options.fading)
        held = swap((self.held(0), self.held(1)), self.side, mine)
        grid = grid_of(*held)
        lifted = next((old for old in before if old not in mine), None)  # T17
        game = self._amend(square=square, placed=True, at_random=at_random, lifted=lifted)
        game = game.but(grid=grid, by_age=held if self.options.fading else self.by_age)
        if winning_line(grid):
            return game._end_game(self.side, dice)
        if OPEN not in grid:
            return game._end_game(None, dice)
        return game._hand_over()._deal(dice)

    def _hand_over(self, side: int | None = None) -> Self:
        """End this turn. Partners alternate (T13), unless one of them is absent."""
        count = len(self.seats)
        next_up = swap(self.next_up, self.side, (self.seat + 2) % count)
        game = self.but(next_up=next_up, banked=False)
        return game.but(seat=game.up_next(1 - self.side if side is None else side))

    def up_next(self, side: int) -> int:
        seat = self.next_up[side]
        return (seat + 2) % len(self.seats) if self.seats[seat].absent else seat

    def _deal(self, dice: Random) -> Self:
        if self.cards_drawn == MOST_CARDS:
            return self._end_game(None, dice)
        return self._draw(dice).but(
            phase=Phase.ANSWER, cards_drawn=self.cards_drawn + 1, card_number=self.card_number + 1
        )

    def _draw(self, dice: Random) -> Self:
        on_show = self._on_show()
        index = self.pile_of[self.seat]
        if not self.seats[self.seat].eased:
            card, pile = self.piles[index].draw(dice, on_show)
            return self.but(card=card, piles=swap(self.piles, index, pile))
        easier = self.easier_piles[self.seat] or Pile(Listed.of("", easier_cards(self.piles[index].deck, dice)))
        card, easier = easier.draw(dice, on_show)
        return self.but(card=card, easier_piles=swap(self.easier_piles, self.seat, easier))

    def _on_show(self) -> list[Card | None]:
        """Cards whose answers the board may be printing, the latest last. A miss prints its working too."""
        missed = [news.attempt.card for news in self.news if news.attempt.mark is not Mark.RIGHT]
        printed = [step for card in missed if card for step in given_away_by(card)]
        return [*printed, *(news.attempt.card for news in self.news)]

    def seated(self) -> Self:
        return self._draw(self.dice()) if self.seats[self.seat].eased else self

    def _end_game(self, winner: int | None, dice: Random) -> Self:
        wins = (self.wins[0] + (winner == 0), self.wins[1] + (winner == 1))
        game = self._amend(finished=self.grid).but(wins=wins, played=self.played + 1)
        left = self.options.best_of - game.played
        if not self.options.to_the_bell and (left == 0 or abs(wins[0] - wins[1]) > left):  # T11
            return game.but(outcome=Outcome(Ending.PLAYED, game.leader()))
        starts = (self.options.starts + game.played) % 2
        return game.but(grid=EMPTY, by_age=((), ()), cards_drawn=0)._hand_over(starts)._deal(dice)


GAME = TicTac
