"""The set of tiles, and keeping it up as time passes. `tests/load/test_tiles.py` has Discord's troubles."""

import io
import re

from PIL import Image

from bot.files.tiles import picture_of
from bot.views.common.tiles import EVERY_TILE, PIECES
from tests.reading import tiles_in


def test_each_tile_has_its_own_picture_and_a_name_in_words():
    assert all(
        re.fullmatch(r"[a-z]{3,}(_[a-z]{2,})*(_\d+)?", tile.name) and len(tile.name) <= 32 for tile in EVERY_TILE
    )
    assert len({tile.name for tile in EVERY_TILE}) == len({picture_of(tile) for tile in EVERY_TILE}) == len(EVERY_TILE)


def test_the_colours_differ_in_shape():
    red, blue = (Image.open(io.BytesIO(picture_of(side[0]))).getchannel("A") for side in PIECES)
    assert (red.getpixel((16, 16)), blue.getpixel((16, 16))) == (0, 255)


def uploads(room):
    return [
        request.json["name"]
        for request in room.env.http_requests
        if request.method == "POST" and "emojis" in request.path
    ]


async def test_a_tile_that_was_deleted_from_the_line_is_missed_and_put_back(room):
    await room.start(*room.students[:2], "checkers", seconds=0)
    emoji = room.env.backend.application_emojis
    [gone] = [emoji.pop(number) for number, tile in list(emoji.items()) if tile.name == "number_19"]
    await room.wait(601)
    await room.turn()
    await room.turn()
    assert uploads(room) == ["number_19"]
    assert "number_19" in tiles_in(room.board.text)
    assert str(gone.id) not in room.board.text


async def test_a_start_that_cannot_list_the_tiles_plays_in_text_and_tries_again(room):
    room.env.inject_error("GET", "/applications/*/emojis", status=403, code=0, times=1)
    await room.restart()
    await room.start(*room.students[:2], "checkers", seconds=0)
    assert tiles_in(room.board.text) == []
    await room.wait(601)
    await room.turn()
    assert tiles_in(room.board.text)
    assert uploads(room) == []
