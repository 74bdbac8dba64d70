"""Bringing a board level with the database through its channel, when no reply can draw it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.delivery.channels import CannotPost, ChannelSender
from bot.delivery.posts import keep_posted
from bot.delivery.threads import Threads
from bot.delivery.tiles import TileKeeper
from bot.delivery.words import Narrator
from bot.files import large_board
from bot.scheduler import job
from bot.transactions.matches import board_places
from bot.views.common.tiles import TileSet
from bot.views.matches.board import board, large_board_of, thread_name
from db import Database, Job, Match, matches, timers


class Boards:
    def __init__(
        self, db: Database, sender: ChannelSender, threads: Threads, tiles: TileKeeper, narrator: Narrator
    ) -> None:
        self._db, self._sender, self._threads = db, sender, threads
        self._tiles, self._narrator = tiles, narrator
        self._replying: list[int] = []

    @contextmanager
    def replying(self, match_id: int) -> Iterator[None]:
        """A slow reply could land on top of our drawing, so that waits."""
        self._replying.append(match_id)
        try:
            yield
        finally:
            self._replying.remove(match_id)

    @job(Job.BOARD)
    async def catch_up(self, match_id: int, watching: int | None = None) -> None:
        """`watching` is a player who needs no ping."""
        match = await self._db.run(matches.get, match_id)
        if match is None:
            return
        if match_id in self._replying:
            await self._db.run(timers.put, Job.BOARD, match.id, match.class_id, self._db.clock() + 0.5)
            return
        try:
            await self._draw(match, match.channel_id or await self.thread_for(match) or match.home_id, watching)
        except CannotPost as refused:
            await self._db.run(board_places.cannot_post, match.id, refused.obstacle)

    async def _draw(self, match: Match, channel_id: int, watching: int | None) -> None:
        accounted_for = match.unrecorded
        now = self._db.clock()

        async def before_posting() -> None:
            nonlocal accounted_for
            accounted_for += 1
            await self._db.run(board_places.about_to_post, match, channel_id)

        large = large_board_of(match)
        png = await asyncio.to_thread(large_board.draw, large) if large else None

        async def post(tiles: TileSet) -> int:
            return await keep_posted(
                self._sender,
                channel_id,
                replace(board(match, now, tiles), png=png),
                ("board", match.id, match.made, match.version),
                known=match.message_id,
                sent_since=match.made if match.unrecorded else None,
                before_posting=before_posting,
            )

        message_id = await self._tiles.drawing(post)
        await self._db.run(board_places.drawn, match, message_id, accounted_for, watching)
        self._narrator.tell(match, now)

    async def thread_for(self, match: Match) -> int | None:
        earlier = await self._db.run(matches.table_thread, match)
        return earlier or await self._threads.open(match.home_id, thread_name(match))

    @job(Job.THREAD)
    async def archive(self, thread_id: int) -> None:
        if await self._db.run(board_places.finished_with, thread_id):
            await self._threads.archive(thread_id)
