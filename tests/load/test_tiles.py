"""The real process uploading its tiles, while Discord is slow, refuses them or loses them."""

import asyncio
import base64
import io

import pytest
from PIL import Image

from bot.views.common.tiles import EVERY_TILE
from tests.load.process import until
from tests.load.standin import UPDATE, Failure
from tests.reading import Board, buttons_of, grid_of, parts_of, text_of, tiles_in

pytestmark = pytest.mark.slow

NAMES = [tile.name for tile in EVERY_TILE]


@pytest.fixture
def uploads(standin):
    """A first start. Discord does not answer an upload once `allowed` have gone up, and refuses those named."""
    standin.emoji.clear()

    class Uploads:
        allowed, refused, tried = len(NAMES), (), []

    add = standin.add_emoji

    def add_emoji(name, image=None):
        Uploads.tried.append(name)
        if name in Uploads.refused:
            raise Failure(403, 50013)
        if len(standin.emoji) >= Uploads.allowed:
            raise Failure(429, retry_after=3600, **{"global": False})
        picture = base64.b64decode(image.removeprefix("data:image/png;base64,"))
        assert len(picture) < 256 * 1024
        assert Image.open(io.BytesIO(picture)).size == (128, 128)
        return add(name)

    standin.add_emoji = add_emoji
    return Uploads


async def play_out(students, board):
    while Board.of(board).player:
        assert (await students.move(board)).kind == UPDATE


def tiles_on(board):
    return tiles_in(text_of(board)) + [part["emoji"]["name"] for part in parts_of(board) if "emoji" in part]


async def test_each_goes_up_once_and_a_later_start_finds_it_by_name(standin, students, channel, bot, uploads):
    async with bot:
        await until(lambda: len(standin.emoji) == len(NAMES), 120, "every tile")
    async with bot:
        board = await students.start(1, 2, channel, "checkers")
        assert len(tiles_on(board)) == 44 + 10
    assert uploads.tried == NAMES
    assert not bot.faults


@pytest.mark.parametrize("allowed", [0, 50])
async def test_both_games_are_played_while_uploads_are_held_up(standin, students, channel, bot, uploads, allowed):
    uploads.allowed = allowed
    async with bot:
        await until(lambda: len(uploads.tried) > allowed, 120, "the limit")
        for first, game, tiles in ((1, "tictac", 9 + 3), (3, "checkers", 39)):
            board = await students.start(first, first + 1, channel, game)
            assert len(tiles_on(board)) == (tiles if allowed else 0)
            await play_out(students, board)
    assert len(uploads.tried) == allowed + 1
    assert not bot.faults


async def test_a_refused_tile_holds_up_no_other(standin, students, channel, bot, uploads):
    uploads.refused = ["open_square_5"]
    async with bot:
        await until(lambda: len(standin.emoji) == len(NAMES) - 1, 120, "the other tiles")
        board = await students.start(1, 2, channel, "tictac")
        assert "open_square_5" not in tiles_on(board)
        assert grid_of(board) == list("123456789")
        await play_out(students, board)
    assert uploads.tried.count("open_square_5") == 1


async def test_uploads_that_are_all_refused_are_not_tried_in_a_loop(standin, bot, uploads):
    uploads.refused = NAMES
    async with bot:
        await until(lambda: len(uploads.tried) == 3, 120, "three refusals")
        await asyncio.sleep(1)
    assert len(uploads.tried) == 3


@pytest.mark.parametrize("by", ["reply", "channel"])
async def test_a_deleted_tile_costs_no_move_and_is_put_back(standin, students, channel, bot, by):
    async with bot:
        board = await students.start(1, 2, channel, "tictac")
        old = standin.emoji.pop("plus" if by == "reply" else "open_square_1")
        if by == "reply":
            assert (await students.move(board)).kind == UPDATE
            assert "✚" in buttons_of(board)
        else:
            await students.slash(9, channel, "class pause", teacher=True)
            await until(lambda: "Paused" in text_of(board), 30, "the paused board")
            await students.slash(9, channel, "class resume", teacher=True)
        await until(lambda: old["name"] in standin.emoji and "Paused" not in text_of(board), 60, "a new tile")
        await play_out(students, board)
        assert standin.emoji["plus"]["id"] in text_of(board)
    assert bot.sql("SELECT json_extract(state, '$.outcome.ending') FROM matches") == [("played",)]
    assert not bot.faults
