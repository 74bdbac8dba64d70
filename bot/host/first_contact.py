"""Reaching Discord for the first time, and telling the host the real cause if that fails."""

import asyncio
import os
import ssl
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
from discord.gateway import DiscordWebSocket

from bot.app import MathClub
from bot.host.settings import NEW_TOKEN, BadSetting

PATIENCE = 20
BAD_TOKEN = 4004
IDENTIFY = 2
_ALLOW = "Ask whoever runs the network to allow discord.com, cdn.discordapp.com, and websockets to *.discord.gg."
_NO_GATEWAY = "Discord's website answers, but its live connection (a websocket) does not get through."
_NO_RESUME = "The live connection gets through, but not the address at which Math Club must reconnect."
_NO_FILES = "Discord's files cannot be downloaded, so teachers cannot import decks."


@asynccontextmanager
async def _trying(problem: str) -> AsyncIterator[aiohttp.ClientSession]:
    try:
        async with asyncio.timeout(PATIENCE), aiohttp.ClientSession() as session:
            yield session
    except aiohttp.ClientSSLError:
        raise
    except (aiohttp.ClientError, OSError, TypeError, ValueError):  # the last two, when it is not Discord that answers
        raise BadSetting(f"{problem} A school's web filter often does this. {_ALLOW}") from None


@asynccontextmanager
async def _gateway(address: object, problem: str) -> AsyncIterator[aiohttp.ClientWebSocketResponse]:
    async with _trying(problem) as session, session.ws_connect(f"{address}?v=10&encoding=json") as socket:
        await socket.receive_json()  # its hello
        yield socket


async def try_every_host(token: str) -> None:
    """Discord names the address for resuming only to a session. It allows a second beside a running bot's."""
    async with _gateway(DiscordWebSocket.DEFAULT_GATEWAY, _NO_GATEWAY) as socket:
        await socket.send_json(
            {"op": IDENTIFY, "d": {"token": token, "intents": 0, "properties": {"os": sys.platform}}}
        )
        resume_at = (await socket.receive_json())["d"]["resume_gateway_url"]
    async with _gateway(resume_at, _NO_RESUME):
        pass
    async with _trying(_NO_FILES) as session, session.get(f"{discord.Asset.BASE}/embed/avatars/0.png") as picture:
        if not (await picture.read()).startswith(b"\x89PNG"):
            raise ValueError("not a picture")


async def connect(bot: MathClub, token: str) -> None:
    """Runs until the bot is closed."""
    with explaining_discord():
        await bot.login(token)
        async with _gateway(DiscordWebSocket.DEFAULT_GATEWAY, _NO_GATEWAY):
            pass
        try:
            await bot.connection.keep_open()
        except AttributeError:
            if bot.ws is None:  # discord.py tries to resume a first connection that it never had
                raise BadSetting(f"{_NO_GATEWAY} {_ALLOW}") from None
            raise


@contextmanager
def explaining_discord() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if getattr(error, "code", BAD_TOKEN) != BAD_TOKEN:
            raise BadSetting(f"Discord closed the connection ({error}). Start Math Club again.") from None
        place = "the environment, which overrides .env" if os.environ.get("DISCORD_TOKEN") else ".env"
        raise BadSetting(f"Discord rejected DISCORD_TOKEN. {NEW_TOKEN}, and put it in {place}.") from None
    except discord.HTTPException as error:
        raise BadSetting(_refused(error)) from None
    except (aiohttp.ClientSSLError, ssl.SSLError) as error:
        reason = getattr(getattr(error, "certificate_error", error), "verify_message", "no secure connection")
        raise BadSetting(
            f"This computer does not trust the certificate that it was shown for Discord ({reason}). Check its date "
            "and time. If a school's web filter reads secure traffic, ask for its certificate and name that file in "
            "the SSL_CERT_FILE environment variable. With python.org's Python on a Mac, run Install Certificates."
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound):
        raise BadSetting("Could not reach Discord. Check this machine's internet connection, then try again.") from None


def _refused(error: discord.HTTPException) -> str:
    if error.status >= 500:
        return f"Discord, or a proxy on the way, is having trouble (HTTP {error.status}). Try again in a few minutes."
    if error.status == 429:
        return "Discord is turning this network away for sending too much. Try again in an hour."
    if error.response.headers.get("Content-Type") != "application/json":
        return f"Something other than Discord answered (HTTP {error.status}), most likely a web filter. {_ALLOW}"
    return (
        f"Discord refused what Math Club sent (HTTP {error.status}, error {error.code}: {error.text}). "
        "Your connection and token are fine. Upgrade Math Club, and report this if it goes on."
    )
