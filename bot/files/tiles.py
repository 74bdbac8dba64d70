"""The tiles' pictures. They are seen about 22 px wide, on a light or a dark background."""

import io
from typing import assert_never

from PIL import Image, ImageDraw, ImageFont

from bot.views.common.tiles import Look, Tile

SIZE = 128
_DRAWN = 2 * SIZE  # and then shrunk, as Pillow draws jagged edges

INK, WHITE, GOLD, GREY = "#16181d", "#ffffff", "#ffd84d", "#8a8f98"
BELOW_ZERO, ZERO, ABOVE_ZERO, BEYOND = "#d3e0f0", "#2f6f4f", "#f4ecdc", "#c9ecc9"
PIECES = ("#d01f2e", "#1257c9")
TOKENS = ("#008545", "#d22d39")  # those of Discord's green and red buttons

_FONT = ImageFont.load_default(200)


class _Picture:
    """Lengths are shares of the tile's side."""

    def __init__(self) -> None:
        self.image = Image.new("RGBA", (_DRAWN, _DRAWN))
        self.draw = ImageDraw.Draw(self.image)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, corner: float = 0) -> None:
        edges = [round(share * _DRAWN) for share in (left, top, right, bottom)]
        self.draw.rounded_rectangle(edges, corner * _DRAWN, colour)

    def square(self, margin: float, colour: str, corner: float = 0) -> None:
        self.box(margin, margin, 1 - margin, 1 - margin, colour, corner)

    def cell(self, colour: str) -> None:
        self.square(0, GREY)  # an edge, for the light theme
        self.square(0.03, colour)

    def cross(self, colour: str) -> None:
        for start, end in (((0, 0), (_DRAWN, _DRAWN)), ((0, _DRAWN), (_DRAWN, 0))):
            self.draw.line((start, end), colour, _DRAWN // 6)

    def chequers(self, colour: str) -> None:
        for row in range(4):
            for column in range(row % 2, 4, 2):
                self.box(column / 4, row / 4, (column + 1) / 4, (row + 1) / 4, colour)

    def sign(self, side: int, colour: str) -> None:
        self.box(0.14, 0.4, 0.86, 0.6, colour, 0.05)
        if side == 0:
            self.box(0.4, 0.14, 0.6, 0.86, colour, 0.05)

    def number(self, value: int, colour: str, widest: float = 0.8, height: float = 0.5) -> None:
        lettering = _lettering(value)
        width = min(widest, height * lettering.width / lettering.height)
        lettering = lettering.resize((round(width * _DRAWN), round(height * _DRAWN)), Image.Resampling.LANCZOS)
        self.draw.bitmap(((_DRAWN - lettering.width) // 2, (_DRAWN - lettering.height) // 2), lettering, colour)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.reduce(_DRAWN // SIZE).save(file, "PNG")
        return file.getvalue()


def _lettering(value: int) -> Image.Image:
    """Pillow's own font has no bold and no minus sign, and leaves too much room round a 1."""
    image = Image.new("L", (500, 240))
    draw = ImageDraw.Draw(image)
    left = 0
    if value < 0:
        draw.rectangle((0, 116, 76, 146), 255)
        left = 96
    for digit in str(abs(value)):
        mask = Image.new("L", (160, 240))
        ImageDraw.Draw(mask).text((16, 0), digit, 255, _FONT, stroke_width=7)
        ink = mask.getbbox()
        assert ink
        draw.bitmap((left - ink[0], 0), mask, 255)
        left += ink[2] - ink[0] + 20
    return image.crop(image.getbbox())


def _ground(at: int) -> str:
    return ZERO if at == 0 else BELOW_ZERO if at < 0 else ABOVE_ZERO


def _piece(picture: _Picture, side: int, at: int) -> None:
    if at:  # those on 0 stand under the line, in a row
        picture.cell(_ground(at))
    picture.square(0.01 if at else 0.07, PIECES[side], corner=(0.5, 0.08)[side])


def picture_of(tile: Tile) -> bytes:
    picture = _Picture()
    at, side = tile.number, tile.side
    match tile.look:
        case Look.NUMBER:
            picture.cell(_ground(at))
            picture.number(at, INK if at else WHITE)
        case Look.JUMPED:
            picture.cell(GOLD)
            picture.number(at, INK)
        case Look.CAPTURED:
            picture.cell(GOLD)
            picture.cross("#f26a1b")
            picture.number(at, INK)
        case Look.PIECE:
            _piece(picture, side, at)
            picture.number(at, WHITE, height=0.46)
        case Look.COLOUR:
            _piece(picture, side, 0)
        case Look.PAST_THE_END:
            picture.cell(BEYOND)
            picture.number(at, INK)
        case Look.FINISH:
            picture.cell(WHITE)
            picture.chequers(INK)
        case Look.GAP:
            pass
        case Look.SQUARE:
            picture.square(0.04, GREY, corner=0.16)  # its own ground, as a button's differs by theme
            picture.square(0.08, WHITE, corner=0.13)
            picture.number(at, INK, height=0.46)
        case Look.TOKEN:
            picture.square(0.04, TOKENS[side], corner=0.16)
            picture.sign(side, WHITE)
        case Look.WINNING:
            picture.square(0, GOLD, corner=0.16)
            picture.sign(side, INK)
        case Look.FADING:
            picture.square(0.04, f"{TOKENS[side]}a0", corner=0.16)
            picture.sign(side, f"{WHITE}d0")
        case _:
            assert_never(tile.look)
    return picture.png()
