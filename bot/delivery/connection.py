"""Staying connected to Discord. A connection can die in silence, and discord.py takes a minute to notice."""

import asyncio
import logging
import time
from contextlib import suppress
from socket import SHUT_RDWR

import discord
from discord.gateway import DiscordWebSocket, KeepAliveHandler

from bot.transactions.matches.clocks import GRACE

log = logging.getLogger(__name__)

BETWEEN_BEATS = 2  # Discord allows early heartbeats, within 120 gateway events a minute
PATIENCE = 6
TIME_TO_RESUME = 20
BETWEEN_FRESH_STARTS = 87  # Discord resets the token of a bot that makes 1,000 in a day


class Connection:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._pulse: KeepAliveHandler | None = None
        self._giving_up: asyncio.Timeout | None = None
        self._next_fresh_start: float | None = None

    async def keep_open(self) -> None:
        """Runs until the client is closed. Left alone, discord.py would try only the address for resuming, for ever."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._next_fresh_start) as self._giving_up:
                    return await self._client.connect()
            log.warning("Could not resume, so starting afresh. A web filter must allow *.discord.gg.")
            self._next_fresh_start = asyncio.get_running_loop().time() + BETWEEN_FRESH_STARTS

    def dropped(self) -> None:
        if self._giving_up and self._giving_up.when() is None:
            in_time = asyncio.get_running_loop().time() + TIME_TO_RESUME
            self._giving_up.reschedule(max(in_time, self._next_fresh_start or 0))

    def opened(self) -> None:
        if self._giving_up and not self._giving_up.expired():
            self._giving_up.reschedule(None)
        # Kept, because discord.py drops it before saying that the connection has closed. simcord has none.
        socket = self._client.ws
        self._pulse = socket._keep_alive if isinstance(socket, DiscordWebSocket) else None

    @property
    def silence(self) -> float:
        """Seconds since anything came from Discord."""
        return time.perf_counter() - self._pulse._last_recv if self._pulse else 0

    async def confirm(self) -> None:
        """Wait to hear from Discord: events come in order, so any answer sent in time has then arrived.

        If nothing comes, reconnect and raise.
        """
        pulse = self._pulse
        asked = time.perf_counter()
        while pulse and pulse._last_recv < asked - GRACE:
            if pulse.ws._keep_alive is not pulse:
                raise ConnectionError("the connection has closed")
            if time.perf_counter() - asked > PATIENCE:
                log.warning("Discord has been silent for %.0f seconds. Reconnecting.", self.silence)
                # A polite close would wait half a minute for its answer.
                if line := pulse.ws.socket.get_extra_info("socket"):
                    line.shutdown(SHUT_RDWR)
                raise ConnectionError("the connection has gone silent")
            if time.perf_counter() - pulse._last_send > BETWEEN_BEATS:
                await pulse.ws.send_heartbeat(pulse.beat())
            await asyncio.sleep(0.05)
