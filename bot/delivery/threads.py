"""A thread for each table, and one for the projector.

Nobody is added to one. A table's thread serves every round, so its members would get other pairs' alerts.
"""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery.channels import PATIENCE, TROUBLE, ChannelSender, permanent

log = logging.getLogger(__name__)

OPEN_WITHIN = 6  # a class is waiting for its boards
REST = 60  # once a channel is throttled, its other tables do not each wait to find that out


class Threads:
    def __init__(self, client: discord.Client, sender: ChannelSender, clock: Callable[[], float]) -> None:
        self._client, self._sender, self._clock = client, sender, clock
        self._throttled_until: dict[int, float] = {}
        self._given_up: set[tuple[int, str]] = set()

    async def open(self, channel_id: int, name: str) -> int | None:
        """A public thread of that name, or None where one is forbidden or slow to come."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return None
        self._given_up.discard((channel_id, name))
        if (existing := self._ours(channel, name)) or self._clock() < self._throttled_until.get(channel_id, 0):
            return existing
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        creating = channel.create_thread(name=name, type=kind, auto_archive_duration=1440)
        try:
            return (await self._sender.within(OPEN_WITHIN, creating)).id
        except TROUBLE as error:
            if isinstance(error, TimeoutError):
                self._throttled_until[channel_id] = self._clock() + REST
            # After the last request that a limit allows, discord.py holds back the answer until the limit resets.
            if existing := self._ours(channel, name):
                return existing
            log.warning("No thread in channel %s, so the board goes in the channel: %r", channel_id, error)
            self._given_up.add((channel_id, name))
            return None

    def _ours(self, channel: discord.TextChannel, name: str) -> int | None:
        mine = (thread for thread in channel.threads if thread.owner_id == channel.guild.me.id)
        return next((thread.id for thread in mine if thread.name == name and not thread.locked), None)

    async def arrived(self, thread: discord.Thread) -> None:
        """Discord may make a thread just as we give up on it. The bot may archive one, but not delete it."""
        if (thread.parent_id, thread.name) in self._given_up:
            self._given_up.remove((thread.parent_id, thread.name))
            with suppress(*TROUBLE):
                await self.archive(thread.id)

    async def archive(self, thread_id: int) -> None:
        """Only one of our own. A thread that discord.py does not know has been archived or deleted already."""
        thread = self._client.get_channel(thread_id)
        if not isinstance(thread, discord.Thread) or thread.owner_id != thread.guild.me.id or thread.archived:
            return
        try:
            await self._sender.within(PATIENCE, thread.edit(archived=True))
        except discord.HTTPException as error:
            if not permanent(error):
                raise
