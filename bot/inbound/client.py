"""The parts of the bot that a command can reach. `bot.app` makes them."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Coroutine
from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.delivery.boards import Boards
from bot.delivery.channels import TROUBLE, ChannelSender
from bot.delivery.connection import Connection
from bot.delivery.threads import Threads
from bot.delivery.tiles import TileKeeper
from bot.delivery.words import Narrator
from bot.host.settings import Settings
from bot.inbound.rate_limit import RateLimit
from bot.scheduler import Wait
from bot.transactions.learning import levels
from bot.worker.process import Overloaded, TooMuch
from bot.worker.queues import Worker
from db import Database

NOTE_LIFE = 8


class Client(commands.Bot):
    settings: Settings
    db: Database
    worker: Worker
    connection: Connection
    sender: ChannelSender
    threads: Threads
    tiles: TileKeeper
    narrator: Narrator
    boards: Boards
    rate_limit: RateLimit
    wait: Wait
    chores: set[asyncio.Task[None]]

    def in_background(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self.chores.add(task)
        task.add_done_callback(self.chores.discard)

    async def catch_up_levels(self, player_ids: Collection[int]) -> None:
        """Away from the write thread, before a transaction needs them all."""
        if await self.db.run(levels.far_behind, player_ids):
            with suppress(Overloaded, TooMuch):  # the transaction can still work them out for itself
                await self.db.run(levels.keep, await self.worker.read_at_once(levels.work_out, player_ids))

    def tidy_away(self, delete: Callable[[], Awaitable[None]]) -> None:
        """A refusal sits under the board, and a few would push it off a phone's screen."""

        async def later() -> None:
            await self.wait(asyncio.sleep(NOTE_LIFE))
            with suppress(*TROUBLE):
                await delete()

        self.in_background(later())


Interaction = discord.Interaction[Client]


class Cog(commands.Cog):
    def __init__(self, bot: Client) -> None:
        self.bot, self.db = bot, bot.db
