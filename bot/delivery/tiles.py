"""Keeping the tiles uploaded, as the application's own emoji."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.delivery.channels import PATIENCE, TROUBLE, CannotPost, ChannelSender, permanent
from bot.rules.refusal import Refusal
from bot.scheduler import Wait
from bot.views.common.tiles import EVERY_TILE, STAND_INS, Tile, TileSet
from bot.worker.queues import Worker

log = logging.getLogger(__name__)

T = TypeVar("T")

LOOK_AGAIN = 600  # Discord does not say when a tile is deleted
FIRST_LOOK = 5
MOST_REFUSALS = 3  # in a row, and then it rests
INVALID_FORM = 50035
_NO_CLASS = 0


def _pictures_of(tiles: list[Tile]) -> list[bytes]:
    from bot.files.tiles import picture_of  # Pillow is loaded only in the worker

    return [picture_of(tile) for tile in tiles]


class TileKeeper:
    def __init__(
        self, client: discord.Client, sender: ChannelSender, worker: Worker, clock: Callable[[], float]
    ) -> None:
        self._client, self._sender, self._worker, self._clock = client, sender, worker, clock
        self.up = STAND_INS
        self._looked: float | None = None
        self._doubt = asyncio.Event()
        self._refused: set[Tile] = set()

    async def drawing(self, send: Callable[[TileSet], Awaitable[T]]) -> T:
        """Discord refuses a whole board for one deleted tile, and is reported to refuse sound ones now and then."""
        if self._looked is not None and self._clock() > self._looked + LOOK_AGAIN:
            self._doubt.set()
        try:
            return await send(self.up)
        except (discord.HTTPException, CannotPost) as error:
            if (error.obstacle if isinstance(error, CannotPost) else error).code != INVALID_FORM:
                raise
            self._doubt.set()
        return await send(STAND_INS)

    async def look(self, patience: float = FIRST_LOOK) -> None:
        """Find by name the tiles that are up."""
        self._looked = None
        try:
            emoji = await self._sender.within(patience, self._client.fetch_application_emojis())
        except TROUBLE as error:
            log.warning("Could not list the tiles, so boards may be plain text for now: %r", error)
        else:
            self.up = TileSet({tile.name: tile.id for tile in emoji})
            self._looked = self._clock()

    async def keep_up(self, wait: Wait) -> None:
        while True:
            if self._looked is not None and self._missing():
                try:
                    await self._upload()
                except (Refusal, *TROUBLE) as error:
                    log.info(
                        "%d tiles are still to go up, and are plain text meanwhile: %r", len(self._missing()), error
                    )
            await wait(self._rest(LOOK_AGAIN if self._looked is None or self._missing() else None))
            await self.look(PATIENCE)

    async def _rest(self, seconds: float | None) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._doubt.wait()
        self._doubt.clear()

    def _missing(self) -> list[Tile]:
        """Those that Discord has refused come last, so that they hold up no others."""
        return sorted((tile for tile in EVERY_TILE if tile.name not in self.up.ids), key=self._refused.__contains__)

    async def _upload(self) -> None:
        missing = self._missing()
        refusals = 0
        for tile, picture in zip(missing, await self._worker.call(_NO_CLASS, _pictures_of, missing), strict=True):
            try:
                creating = self._client.create_application_emoji(name=tile.name, image=picture)
                emoji = await self._sender.within(PATIENCE, creating)
            except discord.HTTPException as error:
                if not permanent(error):
                    raise
                log.warning("Discord refused the tile %s, which stays plain text for now: %s", tile.name, error)
                self._refused.add(tile)
                refusals += 1
                if refusals == MOST_REFUSALS:
                    return
            else:
                self.up = TileSet({**self.up.ids, tile.name: emoji.id})
                refusals = 0
