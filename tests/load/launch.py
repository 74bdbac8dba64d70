"""Runs `mathclub`, or the baseline, with discord.py pointed at the stand-in and nowhere else.

python launch.py PORT CLOCK_OFFSET baseline|mathclub [arguments]
"""

import asyncio
import gc
import os
import signal
import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl


def loopback_only(event, args):
    host = args[0] if event == "socket.getaddrinfo" else args[1][0] if event == "socket.connect" else "127.0.0.1"
    if host != "127.0.0.1":
        raise RuntimeError(f"refusing to reach {host}")


def form():
    modal = discord.ui.Modal(title="A form", custom_id="form")
    modal.add_item(discord.ui.Label(text="?", component=discord.ui.TextInput(custom_id="value")))
    modal.stop()
    return modal


async def baseline():
    """A bot that does nothing, with every tuning that ours has. It opens a form where ours would, or acknowledges."""
    async with discord.Client(intents=discord.Intents(guilds=True), max_messages=None) as client:

        @client.event
        async def on_interaction(interaction):
            if interaction.data["custom_id"].startswith(("square:", "button:")):
                await interaction.response.send_modal(form())
            else:
                await interaction.response.defer()

        await client.start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    _, port, offset, program, *arguments = sys.argv
    sys.addaudithook(loopback_only)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # as in a terminal, though a background job ignores it
    discord.http.Route.BASE = f"{os.environ.get('STAND_IN_SCHEME', 'http')}://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/files"
    if ahead := timedelta(seconds=float(offset)):
        discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
    if program == "baseline":
        gc.set_threshold(50_000)  # as in bot/host/cli.py, which would bring all of the bot into memory
        asyncio.run(baseline())
    else:
        from bot.host.cli import main

        sys.argv = [program, *arguments]
        main()
