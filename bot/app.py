"""The bot: its parts, wired together."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.clock import now
from bot.delivery.boards import Boards
from bot.delivery.channels import TROUBLE, ChannelSender, invite_link, place_to_say_hello
from bot.delivery.connection import Connection
from bot.delivery.lasting_posts import LastingPosts
from bot.delivery.outbox import Outbox
from bot.delivery.pacing import pacing
from bot.delivery.threads import Threads
from bot.delivery.tiles import TileKeeper
from bot.delivery.words import Narrator
from bot.host.daily_backup import back_up_daily
from bot.host.settings import Settings
from bot.inbound.client import Client, Interaction
from bot.inbound.rate_limit import RateLimit
from bot.inbound.router import Router, Tree
from bot.rules.cards import MAP
from bot.rules.refusal import Refusal
from bot.scheduler import Scheduler, Wait
from bot.transactions.classes import home
from bot.worker.queues import Worker
from cogs import COGS
from db import Database, classes, levels

_REBUILT_AT_ONCE = 10  # students

log = logging.getLogger(__name__)


class MathClub(Client):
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
            http_trace=pacing(),
        )
        self.settings = settings
        self.wait = wait
        self.chores = set()
        self.db = Database(settings.database, settings.zone, now)
        self.scheduler = Scheduler(self.db, wait, TROUBLE)
        self.worker = Worker(self.db)
        self.connection = Connection(self)
        self.sender = ChannelSender(self)
        self.threads = Threads(self, self.sender, now)
        self.tiles = TileKeeper(self, self.sender, self.worker, now)
        self.narrator = Narrator(self.db, self.in_background)
        self.boards = Boards(self.db, self.sender, self.threads, self.tiles, self.narrator)
        self.rate_limit = RateLimit()
        assert isinstance(self.tree, Tree)
        self.router = self.tree.router = Router(self.db, self.rate_limit)

    async def setup_hook(self) -> None:
        for skill in MAP:
            _ = skill.cards  # found now, or the first check would wait for them all
        await self.db.open()
        for cog in COGS:
            await self.add_cog(cog(self))
        posts = LastingPosts(self.db, self.sender, self.threads, self.worker, self.tiles, self.settings.sample)
        for part in (*self.cogs.values(), self.boards, posts, Outbox(self.db, self.sender)):
            self.router.add_routes_of(part)
            self.scheduler.add_jobs_of(part)
        await self.tree.sync()
        await self.tiles.look()
        self.in_background(self.tiles.keep_up(self.wait))
        self.in_background(self.scheduler.run())
        self.in_background(self._rebuild_levels())
        self.in_background(back_up_daily(self.db, self.wait))
        log.info("Games are saved in %s", self.db.path)
        log.info("Add Math Club to a server with this link: %s", invite_link(self.application_id or 0))

    async def _rebuild_levels(self) -> None:
        """After an upgrade. Anyone who plays before their turn comes is rebuilt there and then."""
        players = await self.db.scan(levels.at_their_start)
        for first in range(0, len(players), _REBUILT_AT_ONCE):
            await self.catch_up_levels(players[first : first + _REBUILT_AT_ONCE])

    async def close(self) -> None:
        await self.stop_work()
        await super().close()

    async def stop_work(self) -> None:
        """A move that arrives from now on is told that it was not saved."""
        for chore in self.chores:
            chore.cancel()
        await asyncio.gather(*self.chores, return_exceptions=True)
        await self.worker.close()
        await self.db.close()

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d server(s)", self.user, len(self.guilds))
        self.scheduler.go_online()
        await self._note_servers()
        await self._greet(self.guilds)  # Discord says nothing of a server that added us while we were stopped

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_servers()
        await self._greet([guild])

    async def _greet(self, guilds: Sequence[discord.Guild]) -> None:
        channels = {guild.id: channel.id for guild in guilds if (channel := place_to_say_hello(guild))}
        with suppress(Refusal):
            await self.db.run(home.greet, channels)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_servers()

    async def _note_servers(self) -> None:
        with suppress(Refusal):
            await self.db.run(classes.note_servers, [guild.id for guild in self.guilds])

    async def on_connect(self) -> None:
        self.connection.opened()

    async def on_resumed(self) -> None:
        self.connection.opened()
        self.scheduler.go_online()

    async def on_disconnect(self) -> None:
        self.connection.dropped()
        self.scheduler.go_offline(since=now() - self.connection.silence)

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self.router.dispatch(interaction)

    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        await self.router.follow_up(interaction)
