"""The number line, in tiles. Each carries its own number, so no font or wrapped line can mislead."""

from collections.abc import Mapping

from bot.rules.cards import Sum
from bot.rules.games.checkers import END
from bot.views.common.tiles import FINISH, GAP, JUMPED, PAST_THE_END, PIECES, POSITIONS, Tile, TileSet

_BARE = POSITIONS | PAST_THE_END
_LINE = [POSITIONS[at] for at in range(-END, END + 1)]


def whole(marks: Mapping[int, Tile]) -> list[list[Tile]]:
    """In rows of ten, which fit a phone, with a flag past each end."""
    line = _LINE.copy()
    for at, tile in marks.items():
        line[END + at] = tile
    return [[FINISH, *line[:10]], [GAP, *line[10:20]], [GAP, *line[20:30]], [GAP, *line[30:], FINISH]]


def either_way(start: int, reach: int, marks: Mapping[int, Tile], tiles: TileSet) -> list[str]:
    """For counting, even past an end: a row that goes left from `start`, and one that goes right."""
    row = [marks.get(at) or _BARE[at] for at in range(start - reach, start + reach + 1)]
    return [tiles.text(*row[: reach + 1]), tiles.text(*row[reach:])]


def jump(card: Sum) -> dict[int, Tile]:
    low, high = sorted((card.start, card.answer))
    return {at: JUMPED[at] for at in range(low, high + 1) if at in JUMPED}


def one_jump(card: Sum, tiles: TileSet) -> list[str]:
    """The piece is where it lands, as on a board."""
    drawn = jump(card) | {card.answer: PIECES[0][card.answer]}
    row = [drawn[at] for at in sorted(drawn)]
    return [tiles.text(*row[first : first + 10]) for first in range(0, len(row), 10)]
