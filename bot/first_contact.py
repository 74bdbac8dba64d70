"""Reaching Discord for the first time, and telling the host the real cause if that fails."""

import asyncio
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
from discord.gateway import DiscordWebSocket

from bot.settings import NEW_TOKEN, BadSetting

PATIENCE = 20
BAD_TOKEN = 4004
_ALLOW = "Ask whoever runs the network to allow discord.com, and websockets to gateway.discord.gg."
_NO_GATEWAY = (
    "Discord's website answers, but its live connection (a websocket) does not get through. "
    f"A school's web filter often does this. {_ALLOW}"
)


async def try_gateway(client: discord.Client) -> None:
    """Wait for the gateway's hello. That signs nothing in, so it is safe beside a running bot."""
    address = DiscordWebSocket.DEFAULT_GATEWAY.with_query(v=10, encoding="json")
    try:
        async with asyncio.timeout(PATIENCE), await client.http.ws_connect(str(address)) as socket:
            hello = await socket.receive()
    except aiohttp.ClientSSLError:
        raise
    except (aiohttp.ClientError, OSError):
        raise BadSetting(_NO_GATEWAY) from None
    if hello.type is not aiohttp.WSMsgType.TEXT:
        raise BadSetting(_NO_GATEWAY)


async def connect(client: discord.Client, token: str) -> None:
    """Runs until the client is closed."""
    with explaining_discord():
        await client.login(token)
        await try_gateway(client)
        try:
            await client.connect()
        except AttributeError:
            if client.ws is None:  # discord.py tries to resume a first connection that it never had
                raise BadSetting(_NO_GATEWAY) from None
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
