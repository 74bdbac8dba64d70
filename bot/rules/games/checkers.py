"""Number Line Checkers. Rule numbers are those of docs/rules.md."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar, Self

from bot.rules.cards import Attempt, Mark, OwnLevel, Skill, Topic
from bot.rules.cards.answers import number
from bot.rules.cards.decks import Deck, draw_index
from bot.rules.cards.sums import Jump, Sum
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.game import Action, Game, GameOptions, Seat, Timeout, ahead
from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.value import Value, swap

END = 19
PIECES = 5
MOST_TURNS = 80
FREE_MISTAKES = 2
NUMBERS = tuple(n for n in range(-9, 10) if n)
EASIER = tuple(n for n in NUMBERS if abs(n) <= 4)

Pieces = tuple[int, ...]


class Move(Action, frozen=True):
    start: int
    to: int
    slash: bool = False


class CheckersNews(Value, frozen=True, array_like=True):
    side: int
    card: Sum  # starts from 0 when no piece was chosen
    mark: Mark | None  # None: skipped, with no legal move
    captured: Pieces = ()
    blocked: bool = False
    forfeited: bool = False


class CheckersOptions(GameOptions, frozen=True, tag="checkers"):
    game: ClassVar = "checkers"
    tournament_defaults: ClassVar = {"strict": True}
    topic: ClassVar = Topic.NEGATIVES

    subtract: bool | None = None  # left open, it is for whoever is ready (N12)
    strict: bool = False

    @property
    def usual_length(self) -> int:
        return 28 * 15  # about 28 turns

    def usual_seconds(self, decks: Sequence[Deck]) -> int:
        return 45

    def deal(self, seed: int, decks: Sequence[Deck], seconds: int) -> "Checkers":
        ready = tuple(side for side, deck in enumerate(decks) if self.subtract is None and _ready_to_subtract(deck))
        game = Checkers(seed=seed, seats=(Seat(), Seat()), seconds=seconds, options=self, ready_to_subtract=ready)
        return game.but(seat=self.starts)._draw(Random(seed))


def _ready_to_subtract(deck: Deck) -> bool:
    if not (isinstance(deck, OwnLevel) and deck.topic is Topic.NEGATIVES):
        return False
    return deck.level.step >= Skill.SUBTRACTING_NEGATIVES.step


def blocked(mine: Pieces, theirs: Pieces, to: int) -> bool:
    return to != 0 and (to in mine or to in theirs)  # N5, N9


def legal_starts(mine: Pieces, theirs: Pieces, step: int) -> list[int]:
    return [start for start in sorted(set(mine)) if not blocked(mine, theirs, start + step)]


def without(pieces: Pieces, position: int) -> Pieces:
    index = pieces.index(position)
    return pieces[:index] + pieces[index + 1 :]


def jump(mine: Pieces, theirs: Pieces, start: int, to: int) -> tuple[Pieces, Pieces, Pieces]:
    """The mover's pieces, the opponent's, and those captured, after a legal move."""
    low, high = (start, to) if start < to else (to, start)
    captured = tuple(at for at in theirs if at and low < at < high)  # N3, N9
    mine = without(mine, start)
    if abs(to) <= END:  # N4
        mine = tuple(sorted((*mine, to)))
    return mine, tuple(at for at in theirs if at not in captured), captured


class Checkers(Game, frozen=True, kw_only=True, tag="checkers"):
    options: CheckersOptions
    pieces: tuple[Pieces, ...] = ((0,) * PIECES,) * 2
    kept: tuple[int, ...] = (0, 0)
    mistakes: tuple[int, ...] = (0, 0)
    timeouts: tuple[int, ...] = (0, 0)
    op: Jump = "+"
    value: int = 0
    discards: tuple[int, ...] = ()
    tried: Pieces = ()  # pieces found blocked this turn
    turns: int = 0
    ready_to_subtract: tuple[int, ...] = ()  # sides
    news: tuple[CheckersNews, ...] = ()
    next_card: Sum | None = None  # the waiting side's, which a tournament shows them (N15)

    @property
    def score(self) -> tuple[int, int]:
        return self.kept[0], self.kept[1]

    @property
    def mine(self) -> Pieces:
        return self.pieces[self.side]

    @property
    def theirs(self) -> Pieces:
        return self.pieces[1 - self.side]

    @property
    def card(self) -> Sum:
        """The card, as the sum for a fresh piece."""
        return self.sum_from(0)

    @property
    def live_card(self) -> Sum:
        return self.card

    def subtracts(self, side: int) -> bool:
        """Whether they get subtract cards."""
        return self.options.subtract or side in self.ready_to_subtract

    def sum_from(self, start: int) -> Sum:
        return Sum(start, self.op, self.value)

    def legal_starts(self) -> list[int]:
        return legal_starts(self.mine, self.theirs, self.card.step)

    def misses(self, side: int) -> int:
        return self.mistakes[side] + self.timeouts[side]

    def leader(self) -> int | None:
        return ahead(*((self.kept[side], -self.misses(side)) for side in (0, 1)))  # N11

    def choose(self, difficulty: Difficulty, dice: Random) -> Action:
        error = difficulty.error(dice)
        start = _piece(self, difficulty, dice)
        return Move(start, self.sum_from(start).answer + error)

    def apply(self, action: Action) -> tuple[Self, Attempt | None]:
        if isinstance(action, Move):
            return self._move(action)
        if not isinstance(action, Timeout):
            raise Refusal("You are playing Number Line Checkers. Tap one of your pieces, or use `/move`.")
        game = self.with_seat(self.seat, late=self.card)
        game = game.but(timeouts=_plus(self.timeouts, self.side))
        news = CheckersNews(self.side, self.card, Mark.TIMEOUT)
        return game._end_turn(news, self.dice()), Attempt(self.seat, None, Mark.TIMEOUT)

    def _move(self, move: Move) -> tuple[Self, Attempt]:
        if move.start not in self.mine:
            yours = ", ".join(map(number, sorted(set(self.mine))))
            raise Refusal(f"You have no piece on {number(move.start)}. Yours are on {yours}.")
        card = self.sum_from(move.start)
        late = self.seats[self.seat].late
        game = self.with_seat(self.seat, late=None) if late else self
        if move.to != card.answer:
            if move.slash and isinstance(late, Sum) and move.to == move.start + late.step:
                raise Refusal(
                    "That looks like a move for your last card, so it costs nothing. Look at the board's new card."
                )
            return game._mistake(card), Attempt(self.seat, card, Mark.WRONG, move.to)
        attempt = Attempt(self.seat, card, Mark.RIGHT, move.to)
        if not blocked(self.mine, self.theirs, move.to):
            return game._jump(card), attempt
        # N10. Only once for each piece, or repeating it would earn points and time for ever.
        if move.start in self.tried:
            raise Refusal(f"{number(move.to)} is still taken. Choose another piece.")
        news = (*self.news[-1:], CheckersNews(self.side, card, Mark.RIGHT, blocked=True))
        return game.but(tried=(*self.tried, move.start), news=news), attempt

    def _jump(self, card: Sum) -> Self:
        mine, theirs, captured = jump(self.mine, self.theirs, card.start, card.answer)
        gain = len(captured) + len(self.mine) - len(mine)
        pieces = (theirs, mine) if self.side else (mine, theirs)
        game = self.but(pieces=pieces, kept=_plus(self.kept, self.side, gain))
        return game._end_turn(CheckersNews(self.side, card, Mark.RIGHT, captured), self.dice())

    def _mistake(self, card: Sum) -> Self:
        forfeited = self.options.strict and self.mistakes[self.side] >= FREE_MISTAKES  # N14
        mine = without(self.mine, card.start)
        game = self.but(
            pieces=swap(self.pieces, self.side, mine if forfeited else tuple(sorted((*mine, 0)))),  # N6
            kept=_plus(self.kept, 1 - self.side, forfeited),
            mistakes=_plus(self.mistakes, self.side),
        )
        return game._end_turn(CheckersNews(self.side, card, Mark.WRONG, forfeited=forfeited), self.dice())

    def _end_turn(self, news: CheckersNews, dice: Random) -> Self:
        # A skip must not push the move before it off the board.
        earlier = self.news[-2:] if news.mark is None else self.news[-1:]
        game = self.but(news=(*earlier, news), turns=self.turns + 1, tried=())
        if not all(game.pieces) or game.turns == MOST_TURNS:  # N7, N11
            return game.but(outcome=Outcome(Ending.PLAYED, game.leader()))
        game = game.but(seat=1 - self.seat)._draw(dice)
        if game.legal_starts():
            return game
        return game._end_turn(CheckersNews(game.side, game.card, None), dice)

    def _draw(self, dice: Random) -> Self:
        game, card = (self, self.next_card) if self.next_card else self._card_for(self.side, dice)
        op, value = card.jump
        game = game.but(op=op, value=value)
        if not game.tournament:
            return game
        game, card = game._card_for(1 - self.side, dice)
        return game.but(next_card=card)

    def _card_for(self, side: int, dice: Random) -> tuple[Self, Sum]:
        """N12: each number twice. With `subtract`, one of the two says subtract."""
        if self.seats[side].eased:
            return self, Sum(0, "+", dice.choice(EASIER))
        index, discards = draw_index(2 * len(NUMBERS), self.discards, dice)
        second, which = divmod(index, len(NUMBERS))
        return self.but(discards=discards), Sum(0, "-" if second and self.subtracts(side) else "+", NUMBERS[which])

    def seated(self) -> Self:
        return self.but(discards=())._draw(Random(self.seed))


GAME = Checkers


def _plus(pair: tuple[int, ...], side: int, amount: int = 1) -> tuple[int, ...]:
    return swap(pair, side, pair[side] + amount)


def _piece(game: Checkers, difficulty: Difficulty, dice: Random) -> int:
    starts = game.legal_starts()
    dice.shuffle(starts)
    if difficulty is Difficulty.EASY:
        return starts[0]
    lead = game.kept[game.side] - game.kept[1 - game.side]
    replies = int(difficulty is Difficulty.HARD)
    return max(starts, key=lambda start: _prospect(game.mine, game.theirs, lead, start, game.card.step, replies))


def _prospect(mine: Pieces, theirs: Pieces, lead: int, start: int, step: int, replies: int) -> float:
    """The mover's expected lead after this move and the best reply to each card."""
    before = len(mine)
    mine, theirs, captured = jump(mine, theirs, start, start + step)
    lead += len(captured) + before - len(mine)
    if not mine or not theirs:
        return lead + 5 * ((lead > 0) - (lead < 0))
    if not replies:
        return lead
    best = (
        max(
            (_prospect(theirs, mine, -lead, at, card, replies - 1) for at in legal_starts(theirs, mine, card)),
            default=-lead,
        )
        for card in NUMBERS
    )
    return -sum(best) / len(NUMBERS)
