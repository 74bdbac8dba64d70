"""Messages that answer no interaction, and what Discord's errors about them mean."""

import asyncio
import hashlib
import logging
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import aiohttp
import discord

from bot.ui.screen import Screen

log = logging.getLogger(__name__)

TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED = 10003, 10008, 50083

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_THREAD_PATIENCE = 10
_CLOCK_SKEW = 600


def lacking(permissions: discord.Permissions) -> list[str]:
    """What the bot needs and does not have, as Discord's settings name it."""
    names = (name for name, needed in PERMISSIONS if needed and not getattr(permissions, name))
    return [name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names]


class ShutOut(Exception):
    """Discord will go on refusing this. The text tells a teacher what to fix."""


class Gone(Exception):
    """The message has been deleted."""


def _permanent(error: discord.HTTPException) -> bool:
    # A 401 is about our token, and no reason to give up on a match.
    return 400 <= error.status < 500 and error.status not in (401, 408, 429)


class Courier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def _shut_out(self, channel_id: int, error: discord.HTTPException) -> ShutOut:
        log.warning("Shut out of channel %s: %s", channel_id, error)
        if error.code == UNKNOWN_CHANNEL:
            return ShutOut("That channel no longer exists.")
        channel, missing = self._client.get_channel(channel_id), []
        if isinstance(channel, discord.abc.GuildChannel):
            missing = lacking(channel.permissions_for(channel.guild.me))
        if missing or error.status == 403:
            return ShutOut(f"Give me {', '.join(missing or ['View Channel, Send Messages and Embed Links'])} there.")
        return ShutOut(f"Discord refused the message (error {error.code}). Check the server's AutoMod rules.")

    async def send(self, channel_id: int, screen: Screen, key: object) -> int:
        """For a few minutes, Discord answers a repeat of the same `key` with the first message."""
        nonce = hashlib.sha256(repr((channel_id, key)).encode()).hexdigest()[:24]
        channel = self._client.get_partial_messageable(channel_id)
        try:
            try:
                message = await channel.send(**screen.parts(), nonce=nonce)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:  # which means that the first has since been deleted
                    raise
                message = await channel.send(**screen.parts())
        except discord.HTTPException as error:
            if _permanent(error):
                raise self._shut_out(channel_id, error) from error
            raise
        return int(message.id)

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            try:
                await message.edit(**screen.parts())
            except discord.HTTPException as error:
                if error.code != ARCHIVED:
                    raise
                await self._client.http.edit_channel(channel_id, archived=False)
                await message.edit(**screen.parts())
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                raise Gone from error
            if _permanent(error):
                raise self._shut_out(channel_id, error) from error
            raise

    async def deleted(self, channel_id: int, message_id: int) -> bool:
        """Only if Discord says so."""
        try:
            await self._client.http.get_message(channel_id, message_id)
        except TROUBLE as error:
            return getattr(error, "code", 0) in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE)
        return False

    async def find(
        self, channel_id: int, since: float, test: Callable[[discord.Message], Any], most: int = 200
    ) -> list[int]:
        """Our own recent messages that pass the test: how we learn what was sent just before a crash."""
        after = datetime.fromtimestamp(since - _CLOCK_SKEW, UTC)
        history = self._client.get_partial_messageable(channel_id).history(limit=most, after=after, oldest_first=False)
        try:
            return [m.id async for m in history if m.author == self._client.user and test(m)]
        except discord.HTTPException as error:
            if _permanent(error):
                return []
            raise

    async def open_thread(self, channel_id: int, name: str) -> int | None:
        """A public thread of that name, or None where one is forbidden or slow to come."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        allowed, me = channel.permissions_for(channel.guild.me), channel.guild.me.id
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return None
        for thread in channel.threads:
            if (thread.name, thread.owner_id) == (name, me) and not thread.locked:
                return thread.id
        public = discord.ChannelType.public_thread
        creating = asyncio.ensure_future(channel.create_thread(name=name, type=public, auto_archive_duration=1440))
        creating.add_done_callback(lambda task: task.cancelled() or task.exception())
        try:
            # Never cancel a request: during a global rate limit, that leaves discord.py blocked for good.
            async with asyncio.timeout(_THREAD_PATIENCE):
                return (await asyncio.shield(creating)).id
        except TROUBLE as error:
            log.warning("No thread in channel %s, so the board goes in the channel: %r", channel_id, error)
            return None


def tagged(tag: str) -> Callable[[discord.Message], bool]:
    """Tests for a message whose footer ends with this."""
    return lambda message: any((embed.footer.text or "").endswith(tag) for embed in message.embeds)
