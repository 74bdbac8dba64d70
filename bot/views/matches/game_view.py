"""What a game's view is given, and what it must provide. Each game's module in this folder is a `GameView`.

A live board has the same lines every turn, none of which wraps at 360 px, so that nothing moves under a thumb.
"""

from collections.abc import Sequence
from typing import Any, Protocol

from bot.rules.cards import Card
from bot.rules.value import Value
from bot.views.common.components import ButtonRow, Component
from bot.views.common.tiles import Tile, TileSet

BLANK = "\u2800"  # Discord drops a line that is really empty
WARNING = "⏳ **Nearly out of time!**"


class Told(Value, frozen=True):
    """One thing that happened, at three lengths."""

    in_full: Sequence[str]
    in_a_line: str
    lesson: Sequence[str] = ()  # a worked answer, which stays up for one more turn
    hurried: bool = False  # it followed too quickly for the one before to be read


class LargeBoard(Value, frozen=True):
    """What a projector's picture of a board holds. Its words are raw text."""

    rows: Sequence[Sequence[Tile]]
    tokens: Sequence[Tile]  # of each side
    scores: Sequence[str]
    card: str
    waiting: Sequence[Sequence[Tile]] = ()  # each side's pieces on 0
    alert: str = ""
    sides: Sequence[str] = ()
    side: int | None = None  # on turn
    news: str = ""
    missed: Card | None = None


class Frame(Value, frozen=True):
    """The parts of a live board that every game has."""

    match_id: int
    score: Sequence[str]
    story: Sequence[str]
    name: str  # of the player on turn
    other_name: str  # of the side that is waiting
    nearly_out: bool  # of time
    resting: Sequence[str]  # lines about partners who are away
    where: str  # progress, and then the tag
    exits: ButtonRow
    computer_to_play: bool


class GameView(Protocol):
    TITLE: str
    RULES: str
    USUAL_CLOCK: str
    TOKENS: tuple[str, str]
    SIDES: tuple[str, str]  # for those that are given no name

    def describe(self, options: Any) -> list[str]: ...
    def progress(self, game: Any) -> str: ...
    def score(self, game: Any, teams: Sequence[str], tiles: TileSet) -> list[str]: ...
    def story(self, game: Any, names: Sequence[str], tiles: TileSet) -> list[str]: ...
    def live(self, game: Any, frame: Frame, tiles: TileSet) -> list[Component]: ...
    def still(self, game: Any, tiles: TileSet) -> list[Component]: ...
    def last_move(self, game: Any, names: Sequence[str]) -> list[str]: ...
    def large_board(self, game: Any) -> LargeBoard: ...
    def button_rows(self, game: Any, frame: Frame) -> list[ButtonRow]: ...
    def last_miss(self, game: Any) -> Card | None: ...
    def how_it_was_decided(self, game: Any, teams: Sequence[str]) -> list[str]: ...
    def position_in_words(self, game: Any, teams: Sequence[str]) -> list[str]: ...
    def turn_in_words(self, game: Any, seat: int) -> list[str]: ...


def story_lines(told: Sequence[Told], room: int) -> list[str]:
    """The latest thing that happened, under the one before if that is still worth reading."""
    latest, before = told[-1], told[-2] if len(told) > 1 else None
    lines = list(latest.in_full)
    if before and before.lesson and (latest.hurried or not latest.lesson):
        lines = [*before.lesson, latest.in_a_line]
    elif before and latest.hurried:
        lines = [before.in_a_line, *(lines if len(lines) < room else [latest.in_a_line])]
    return lines + [BLANK] * (room - len(lines))
