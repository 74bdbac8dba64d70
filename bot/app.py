"""The bot: its parts, wired together."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.connection import Connection
from bot.rules.calendar import DAY
from bot.rules.refusal import Refusal
from bot.runner import bell
from bot.scheduler import Scheduler, Wait
from bot.settings import Settings
from bot.ui.courier import PERMISSIONS, TROUBLE, Courier
from bot.ui.redraw import Redraw
from bot.ui.replies import Interaction
from bot.ui.router import Router, Tree
from bot.ui.threads import Threads
from bot.worker import Worker
from cogs import COGS
from db import backups, classes
from db.database import Database
from db.files import Unsound, Unusable

log = logging.getLogger(__name__)

NOTE_LIFE = 60


def now() -> float:
    """The only clock."""
    return discord.utils.utcnow().timestamp()


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class MathClub(commands.Bot):
    def __init__(self, settings: Settings, wait: Wait = lambda sleep: sleep) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            tree_cls=Tree,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings, self._wait = settings, wait
        self.db = Database(settings.database, settings.zone, now)
        self.scheduler = Scheduler(self.db, wait)
        self.connection = Connection(self)
        self.router = Router(self)
        self.courier = Courier(self)
        self.threads = Threads(self, self.courier, now)
        self.redraw = Redraw(self.db, self.courier, self.threads)
        self.worker = Worker(self.db)
        self._chores: set[asyncio.Task[None]] = set()

    async def setup_hook(self) -> None:
        await self.db.open()
        for cog in COGS:
            await self.add_cog(cog(self))
        await self.tree.sync()
        self._keep(self.scheduler.run())
        self._keep(self._back_up_daily())
        log.info("Games are saved in %s", self.db.path)
        log.info("Add Math Club to a server with this link: %s", invite_link(self.application_id or 0))

    def _keep(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    def tidy_away(self, delete: Callable[[], Awaitable[None]]) -> None:
        """Private notes gather under a board, and a few would push it off a phone's screen."""

        async def later() -> None:
            await self._wait(asyncio.sleep(NOTE_LIFE))
            with suppress(*TROUBLE):
                await delete()

        self._keep(later())

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def stop_work(self) -> None:
        """A move that arrives from now on is told that it was not saved."""
        for chore in self._chores:
            chore.cancel()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await self.worker.close()
        await self.db.close()

    async def _back_up_daily(self) -> None:
        while True:
            pause = 3600
            try:
                await asyncio.to_thread(backups.take_if_due, self.db.path, now())
            except Unsound as damage:
                log.error("%s Earlier backups are all kept.", damage)
                with suppress(Refusal):
                    await self.db.run(bell.warn_of_damage)
                pause = DAY
            except (OSError, sqlite3.Error, Unusable) as error:
                log.warning("The daily backup failed, and will be tried again in an hour: %s", error)
            await self._wait(asyncio.sleep(pause))

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d server(s)", self.user, len(self.guilds))
        await self.on_resumed()
        await self._note_servers()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers()

    async def _note_servers(self) -> None:
        with suppress(Refusal):
            await self.db.run(classes.note_servers, [guild.id for guild in self.guilds])

    async def on_resumed(self) -> None:
        self.connection.opened()
        self.scheduler.go_online()

    async def on_disconnect(self) -> None:
        self.scheduler.go_offline(since=now() - self.connection.silence)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self.router.dispatch(interaction)

    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        await self.router.follow_up(interaction)
