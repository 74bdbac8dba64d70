"""A board and its card as one picture, for a projector. Discord has no larger text, tile or button."""

import io
from functools import cache

from font_source_sans_pro import SourceSansProBold
from PIL import Image, ImageDraw, ImageFont

from bot.files.tiles import INK, picture_of
from bot.views.common.tiles import Look, Tile
from bot.views.matches.game_view import LargeBoard

WIDTH, MARGIN = 1200, 24
PAPER, SQUARE = "#ffffff", "#eceef2"
_LARGEST_TILE, _CARD_HEIGHT, _CARD_TYPE, _TOKEN = 180, 170, 150, 110


@cache
def _tile(tile: Tile, size: int) -> Image.Image:
    return Image.open(io.BytesIO(picture_of(tile))).resize((size, size), Image.Resampling.LANCZOS)


def _put(image: Image.Image, tile: Tile, left: int, top: int, size: int) -> None:
    if tile.look is Look.SQUARE:
        ImageDraw.Draw(image).rounded_rectangle((left + 7, top + 7, left + size - 7, top + size - 7), 28, SQUARE)
    image.paste(_tile(tile, size), (left, top), _tile(tile, size))


def _put_card(image: Image.Image, card: str, left: int, top: int, width: int) -> None:
    font = ImageFont.truetype(SourceSansProBold, _CARD_TYPE)
    font = font.font_variant(size=min(_CARD_TYPE, _CARD_TYPE * width / font.getlength(card)))
    ImageDraw.Draw(image).text((left + width / 2, top + _CARD_HEIGHT / 2), card, INK, font, anchor="mm")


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
