"""A whole board as one picture, for a projector. Discord has no larger text, tile or button."""

import io
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from font_source_sans_pro import SourceSansPro, SourceSansProBold
from PIL import Image, ImageDraw, ImageFont

from bot.files.tiles import INK, picture_of
from bot.rules.cards import Card
from bot.rules.cards.worked_answers import Columns, worked_answer
from bot.views.common.text import can_be_drawn
from bot.views.common.tiles import Tile
from bot.views.matches.game_view import LargeBoard

WIDTH, HEIGHT = 1100, 700  # Discord shows at most 550 × 350, so any other shape is drawn smaller
MARGIN, TOP = 20, 110
PAPER, ON_TURN, MISSED, FAINT = "#ffffff", "#dfe8fb", "#fff3c4", "#4e5058"
_SMALLEST_TYPE = 18
_A_SUM = 20  # characters


class _Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def inside(self, margin: float) -> "_Area":
        return _Area(self.left + margin, self.top + margin, self.right - margin, self.bottom - margin)

    def split(self, height: float) -> tuple["_Area", "_Area"]:
        return self._replace(bottom=self.top + height), self._replace(top=self.top + height)


@cache
def _tile(tile: Tile, size: int) -> Image.Image:
    return Image.open(io.BytesIO(picture_of(tile))).resize((size, size), Image.Resampling.LANCZOS)


@cache
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(SourceSansProBold if bold else SourceSansPro, size)


def _wrapped(paragraph: str, font: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines: list[str] = []
    for word in paragraph.split(" "):
        if lines and font.getlength(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _unbroken(sum_: str) -> str:
    return sum_.replace(" ", "\xa0") if len(sum_) <= _A_SUM else sum_


class _Projection:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def tiles(self, rows: Sequence[Sequence[Tile]], left: int, top: int, size: int) -> None:
        for down, row in enumerate(rows):
            for across, tile in enumerate(row):
                self.image.paste(_tile(tile, size), (left + size * across, top + size * down), _tile(tile, size))

    def words(self, area: _Area, paragraphs: Sequence[str], largest: int, bold: bool = False, ink: str = INK) -> None:
        """In the middle of the area, as large as they fit."""
        width, height = area.right - area.left, area.bottom - area.top
        for size in range(largest, _SMALLEST_TYPE - 1, -2):
            font = _font(size, bold)
            lines = [line for words in filter(can_be_drawn, paragraphs) for line in _wrapped(words, font, width)]
            if 1.2 * size * len(lines) <= height and all(font.getlength(line) <= width for line in lines):
                break
        top = (area.top + area.bottom - 1.2 * size * (len(lines) - 1)) / 2
        for down, line in enumerate(lines):
            self.draw.text((area.left + width / 2, top + 1.2 * size * down), line, ink, font, anchor="mm")

    def sides(self, large: LargeBoard) -> None:
        for side, (name, token, score) in enumerate(zip(large.sides, large.tokens, large.scores, strict=True)):
            area = _Area(side * WIDTH / 2, 0, (side + 1) * WIDTH / 2, TOP).inside(MARGIN / 2)
            if side == large.side:
                self.draw.rounded_rectangle(area, 16, ON_TURN)
            self.tiles([[token]], int(area.left) + 10, 20, 70)
            named = _unbroken(name) + (f"\xa0·\xa0{_unbroken(score)}" if score else "")
            self.words(area._replace(left=area.left + 90).inside(6), [named], 56, bold=True)

    def turn(self, area: _Area, large: LargeBoard) -> None:
        if large.side is not None:
            above, below = area.split(64)
            self.words(above, [f"{large.alert} {large.sides[large.side]}'s turn".strip()], 48, ink=FAINT)
            self.words(below.inside(10), [_unbroken(large.card)], 110, bold=True)

    def working(self, area: _Area, card: Card) -> None:
        worked = worked_answer(card)
        self.draw.rounded_rectangle(area, 16, MISSED)
        above, below = area.inside(12).split(64 if worked.steps else area.bottom - area.top - 24)
        self.words(above, [f"It was {_unbroken(card.solved)}" if worked.steps else card.solved], 52, bold=True)
        if worked.columns:
            middle = (below.left + below.right) / 2
            self.columns(below._replace(right=middle), worked.columns)
            self.words(below._replace(left=middle), [worked.hint], 38)
            return
        lines = []
        for step in worked.steps:
            lines += [f"{step.words} {_unbroken(step.sum.solved)}" if step.sum else step.words, step.then]
        self.words(below, [line for line in lines if line], 40)

    def columns(self, area: _Area, columns: Columns) -> None:
        across, down = (area.right - area.left) / (len(columns.top) + 2), (area.bottom - area.top) / 4
        rows = (("", *columns.above), ("", *columns.top), (columns.sign, *columns.bottom), ("", *columns.result))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                x, y = area.left + across * (column + 1), area.top + down * (row + 0.5)
                self.draw.text(
                    (x, y), cell, INK if row else FAINT, _font(int(min(down, across) * 0.85), bool(row)), "mm"
                )
                if row == 0 and columns.sign != "+" and cell != rows[1][column]:  # it has lent, or borrowed
                    self.draw.line((x - 16, y + 16, x + 16, y - 14), FAINT, 3)
        self.draw.line(
            (area.left + across / 2, area.top + 3 * down, area.right - across / 2, area.top + 3 * down), INK, 3
        )


def draw(large: LargeBoard) -> bytes:
    """The card and any working go beside a grid, and under a number line."""
    picture = _Projection()
    picture.sides(large)
    if large.waiting:
        picture.tiles(large.rows, 0, TOP, 72)
        picture.words(_Area(870, TOP, WIDTH, TOP + 60), ["On 0"], 40, ink=FAINT)
        for side, pieces in enumerate(large.waiting):
            picture.tiles([pieces[:3], pieces[3:]], 900, TOP + 60 + 116 * side, 56)
        turn, last = _Area(MARGIN, 430, 500, HEIGHT - MARGIN), _Area(520, 410, WIDTH - 10, HEIGHT - 10)
    else:
        picture.tiles(large.rows, 10, TOP + 40, 170)
        turn, last = _Area(540, TOP, WIDTH - 10, HEIGHT - 10).split(250 if len(large.card) <= _A_SUM else 370)
    picture.turn(turn, large)
    if large.missed:
        picture.working(last, large.missed)
    else:
        picture.words(last.inside(MARGIN), [large.news], 40, ink=FAINT)
    file = io.BytesIO()
    picture.image.save(file, "PNG", compress_level=1)
    return file.getvalue()
