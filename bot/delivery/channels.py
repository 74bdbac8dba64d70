"""Messages that answer no interaction, and what Discord's errors about them mean."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, TypeVar

import aiohttp
import discord

from bot.views.common.components import Screen
from db.events import Obstacle

log = logging.getLogger(__name__)

TROUBLE = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED = 10003, 10008, 50083
UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_NEEDED = [name for name, needed in PERMISSIONS if needed]
PATIENCE = 60  # then a job gives up its place, and is tried again
_QUICK_LOOK = 5
_CLOCK_SKEW = 600
_SEARCHED = 2000  # messages, at the most

T = TypeVar("T")


def place_to_say_hello(guild: discord.Guild) -> discord.TextChannel | None:
    needed = discord.Permissions(view_channel=True, send_messages=True, embed_links=True)
    channels = filter(None, (guild.system_channel, *guild.text_channels))
    return next((channel for channel in channels if channel.permissions_for(guild.me) >= needed), None)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def lacking(permissions: discord.Permissions) -> list[str]:
    """What the bot needs and does not have, by discord.py's names."""
    return [name for name in _NEEDED if not getattr(permissions, name)]


class CannotPost(Exception):
    """Discord will go on refusing this."""

    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


class MessageGone(Exception):
    """The message has been deleted."""


def permanent(error: discord.HTTPException) -> bool:
    # A 401 is about our token, and no reason to give up on a match.
    return 400 <= error.status < 500 and error.status not in (401, 408, 429)


class ChannelSender:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._cancelling: set[asyncio.Task[None]] = set()

    async def within(self, seconds: float, request: Coroutine[Any, Any, T]) -> T:
        """discord.py sleeps through a rate limit of any length. Its own cap also refuses requests that could go."""
        task = asyncio.create_task(request)
        task.add_done_callback(lambda _: task.cancelled() or task.exception())
        try:
            async with asyncio.timeout(seconds):
                return await asyncio.shield(task)
        finally:
            if not task.done():
                cancelling = asyncio.create_task(self._cancel(task))
                self._cancelling.add(cancelling)
                cancelling.add_done_callback(self._cancelling.discard)

    async def _cancel(self, request: asyncio.Task[Any]) -> None:
        # A request that is cancelled while it sleeps off a global limit leaves discord.py blocked for good.
        while not self._client.http._global_over.is_set():
            await self._client.http._global_over.wait()
        request.cancel()

    def _cannot_post(self, channel_id: int, error: discord.HTTPException) -> CannotPost:
        log.warning("Cannot post in channel %s: %s", channel_id, error)
        channel = self._client.get_channel(channel_id)
        missing = []
        if isinstance(channel, discord.abc.GuildChannel):
            missing = lacking(channel.permissions_for(channel.guild.me))
        if error.status == 403 and not missing:
            missing = ["read_messages", "send_messages", "embed_links"]
        return CannotPost(Obstacle(error.code == UNKNOWN_CHANNEL, tuple(missing), error.code))

    async def send(self, channel_id: int, screen: Screen, key: object) -> int:
        """For a few minutes, Discord answers a repeat of the same `key` with the first message."""
        nonce = hashlib.sha256(repr((channel_id, key)).encode()).hexdigest()[:24]
        try:
            try:
                return await self._create(channel_id, screen, nonce)
            except discord.NotFound as error:
                if error.code != UNKNOWN_MESSAGE:  # which means that the first has since been deleted
                    raise
                return await self._create(channel_id, screen, secrets.token_hex(12))
        except discord.HTTPException as error:
            if permanent(error):
                raise self._cannot_post(channel_id, error) from error
            raise

    async def _create(self, channel_id: int, screen: Screen, nonce: str) -> int:
        channel = self._client.get_partial_messageable(channel_id)
        sent: discord.Message = await self.within(PATIENCE, channel.send(**screen.parts_to_send(), nonce=nonce))
        return sent.id

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> None:
        await self._change(channel_id, lambda: self._message(channel_id, message_id).edit(**screen.parts_to_edit()))

    async def delete(self, channel_id: int, message_id: int) -> None:
        with suppress(MessageGone):
            await self._change(channel_id, self._message(channel_id, message_id).delete)

    async def _change(self, channel_id: int, request: Callable[[], Coroutine[Any, Any, object]]) -> None:
        try:
            try:
                await self.within(PATIENCE, request())
            except discord.HTTPException as error:
                if error.code != ARCHIVED:
                    raise
                thread = await self.within(PATIENCE, self._client.fetch_channel(channel_id))
                assert isinstance(thread, discord.Thread)
                await self.within(PATIENCE, thread.edit(archived=False))
                await self.within(PATIENCE, request())
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                raise MessageGone from error
            if permanent(error):
                raise self._cannot_post(channel_id, error) from error
            raise

    async def is_deleted(self, channel_id: int, message_id: int) -> bool:
        """Only if Discord says so."""
        try:
            await self.within(_QUICK_LOOK, self._message(channel_id, message_id).fetch())
        except TROUBLE as error:
            return getattr(error, "code", 0) in (UNKNOWN_CHANNEL, UNKNOWN_MESSAGE)
        return False

    async def member_name(self, guild_id: int, user_id: int, last_known: str) -> str | None:
        """None if they have left the server."""
        guild = self._client.get_guild(guild_id)
        try:
            return (await self.within(PATIENCE, guild.fetch_member(user_id))).display_name if guild else last_known
        except discord.HTTPException as error:
            if not permanent(error):
                raise
            return None if error.code in (UNKNOWN_MEMBER, UNKNOWN_USER) else last_known

    async def find(self, channel_id: int, since: float, test: Callable[[discord.Message], Any]) -> list[int]:
        """Our own recent messages that pass the test: how we learn what was sent just before a crash."""
        after = datetime.fromtimestamp(since - _CLOCK_SKEW, UTC)
        history = self._client.get_partial_messageable(channel_id).history(
            limit=_SEARCHED, after=after, oldest_first=False
        )

        async def search() -> list[int]:
            return [m.id async for m in history if m.author == self._client.user and test(m)]

        try:
            return await self.within(PATIENCE, search())
        except discord.HTTPException as error:
            if permanent(error):
                return []
            raise
