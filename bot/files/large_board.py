"""A board and its card as one picture, for a projector. Discord has no larger text, tile or button."""

import io
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bot.files.tiles import INK, picture_of
from bot.views.game_view import LargeBoard
from bot.views.tiles import Look, Tile

WIDTH, MARGIN = 1200, 24
PAPER, SQUARE = "#ffffff", "#eceef2"
_LARGEST_TILE, _CARD_HEIGHT, _TOKEN = 180, 170, 110

_FONT = ImageFont.load_default(200)
_STROKE = 18
# Pillow's own font lacks these. Each is its width and its strokes, beside digits that stand from 50 to 195.
_SIGNS: dict[str, tuple[int, list[tuple[int, ...]]]] = {
    "−": (120, [(10, 125, 110, 125)]),
    "×": (120, [(20, 85, 100, 165), (20, 165, 100, 85)]),
    "÷": (120, [(10, 125, 110, 125), (50, 80, 70, 80), (50, 170, 70, 170)]),
    "√": (120, [(5, 135, 30, 125, 60, 195, 105, 25, 125, 25)]),
}


def _lettering(words: str) -> Image.Image:
    image = Image.new("L", (140 * len(words), 260))
    draw = ImageDraw.Draw(image)
    left = 10.0
    for char in words:
        if char in _SIGNS:
            width, strokes = _SIGNS[char]
            for points in strokes:
                draw.line(
                    [(left + x, y) for x, y in zip(points[::2], points[1::2], strict=True)], 255, _STROKE, "curve"
                )
            left += width
        else:
            font, shown = (ImageFont.load_default(110), "2") if char == "²" else (_FONT, char)
            draw.text((left, 0), shown, 255, font, stroke_width=3)
            left += draw.textlength(shown, font)
    return image.crop((0, 0, round(left) + 10, 260))


@cache
def _tile(tile: Tile, size: int) -> Image.Image:
    return Image.open(io.BytesIO(picture_of(tile))).resize((size, size), Image.Resampling.LANCZOS)


def _put(image: Image.Image, tile: Tile, left: int, top: int, size: int) -> None:
    if tile.look is Look.SQUARE:
        ImageDraw.Draw(image).rounded_rectangle((left + 7, top + 7, left + size - 7, top + size - 7), 28, SQUARE)
    image.paste(_tile(tile, size), (left, top), _tile(tile, size))


def _put_card(image: Image.Image, card: str, left: int, top: int, width: int) -> None:
    lettering = _lettering(card)
    lettering.thumbnail((width, _CARD_HEIGHT), Image.Resampling.LANCZOS)
    image.paste(INK, (left + (width - lettering.width) // 2, top + (_CARD_HEIGHT - lettering.height) // 2), lettering)


def draw(large: LargeBoard) -> bytes:
    """The card goes beside a grid, and under a number line."""
    columns = max(map(len, large.rows))
    size = min(_LARGEST_TILE, (WIDTH - 2 * MARGIN) // columns)
    right, bottom = MARGIN + size * columns, MARGIN + size * len(large.rows)
    beside = right < WIDTH // 2
    image = Image.new("RGB", (WIDTH, bottom + MARGIN + (0 if beside else _CARD_HEIGHT)), PAPER)
    for row, tiles in enumerate(large.rows):
        for column, tile in enumerate(tiles):
            _put(image, tile, MARGIN + size * column, MARGIN + size * row, size)
    if large.token and large.card and beside:
        _put(image, large.token, (right + WIDTH - _TOKEN) // 2, bottom // 2 - _TOKEN - MARGIN, _TOKEN)
        _put_card(image, large.card, right + MARGIN, bottom // 2, WIDTH - right - 2 * MARGIN)
    elif large.token and large.card:
        _put(image, large.token, MARGIN + size, bottom + (_CARD_HEIGHT + MARGIN - _TOKEN) // 2, _TOKEN)
        _put_card(image, large.card, MARGIN + 2 * size, bottom + MARGIN // 2, WIDTH - 2 * (MARGIN + 2 * size))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
