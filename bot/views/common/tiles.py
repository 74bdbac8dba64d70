"""The tiles that boards are made of. Each is one of the bot's own emoji, or plain text until that has been uploaded.

Discord keeps a tile under its name, so a changed picture needs a new name. Screen readers say the names aloud.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from discord import ButtonStyle, PartialEmoji, ui

from bot.rules.cards import number
from bot.rules.games.checkers import END, NUMBERS
from bot.views.common.components import Component, button


class Look(Enum):
    NUMBER = auto()
    JUMPED = auto()
    CAPTURED = auto()
    PIECE = auto()
    PAST_THE_END = auto()
    FINISH = auto()
    GAP = auto()
    SQUARE = auto()
    TOKEN = auto()
    WINNING = auto()
    FADING = auto()
    COLOUR = auto()


class Tile(NamedTuple):
    name: str
    stand_in: str
    look: Look
    number: int = 0
    side: int = 0


SIGNS = ("✚", "━")  # text, because Discord's ➕ and ➖ are dark grey and vanish on its dark theme
SHAPES = ("🔴", "🟦")
SIGN_NAMES = ("plus", "minus")
COLOURS = ("red", "blue")


def _tokens(prefix: str, stand_in: str, look: Look) -> list[Tile]:
    return [Tile(prefix + SIGN_NAMES[side], stand_in.format(SIGNS[side]), look, side=side) for side in (0, 1)]


def _along_the_line(prefix: str, stand_in: str, look: Look, positions: list[int], side: int = 0) -> dict[int, Tile]:
    names = (f"{prefix}_minus_{-at}" if at < 0 else f"{prefix}_{at}" for at in positions)
    return {
        at: Tile(name, stand_in.format(number(at)), look, at, side) for at, name in zip(positions, names, strict=True)
    }


_REACH = END + max(NUMBERS)
_LINE = sorted(range(-END, END + 1), key=abs)  # most play is near 0
_BEYOND = [at for at in sorted(range(-_REACH, _REACH + 1), key=abs) if abs(at) > END]

SQUARES = [Tile(f"open_square_{square}", str(square), Look.SQUARE, square) for square in range(1, 10)]
TOKENS = _tokens("", "{}", Look.TOKEN)
WINNING = _tokens("winning_", "⭐{}", Look.WINNING)
FADING = _tokens("fading_", "({})", Look.FADING)

POSITIONS = _along_the_line("number", " {} ", Look.NUMBER, _LINE)
PIECES = [_along_the_line(f"{COLOURS[side]}_on", SHAPES[side] + "{} ", Look.PIECE, _LINE, side) for side in (0, 1)]
PAST_THE_END = _along_the_line("past_the_end", " {} ", Look.PAST_THE_END, _BEYOND)
JUMPED = _along_the_line("jumped", " __{}__ ", Look.JUMPED, _LINE)
CAPTURED = _along_the_line("captured_on", "💥{} ", Look.CAPTURED, _LINE[1:])
FINISH = Tile("end_of_the_line", "🏁", Look.FINISH)
ON_TURN = [Tile(COLOURS[side], SHAPES[side], Look.COLOUR, side=side) for side in (0, 1)]  # only on a large board
GAP = Tile("gap", "", Look.GAP)

# In the order of their upload, which Discord may hold to 50 an hour.
EVERY_TILE = [
    *SQUARES,
    *TOKENS,
    *POSITIONS.values(),
    FINISH,
    GAP,
    *WINNING,
    *(side[at] for at in _LINE for side in PIECES),
    *FADING,
    *PAST_THE_END.values(),
    *JUMPED.values(),
    *CAPTURED.values(),
]


class TileSet:
    """The tiles that Discord has, by name and emoji id. It draws any tile, whether that is among them or not."""

    def __init__(self, ids: Mapping[str, int]) -> None:
        self.ids = ids
        self._emoji = {name: f"<:{name}:{emoji_id}>" for name, emoji_id in ids.items()}

    def text(self, *row: Tile) -> str:
        return "".join([self._emoji.get(tile.name, tile.stand_in) for tile in row])

    def button(self, tile: Tile, custom_id: str, style: ButtonStyle, disabled: bool = False) -> Component:
        if tile.name not in self.ids:
            return button(tile.stand_in, custom_id, style, disabled)
        emoji = PartialEmoji(name=tile.name, id=self.ids[tile.name])
        return ui.Button(emoji=emoji, custom_id=custom_id, style=style, disabled=disabled)


STAND_INS = TileSet({})
