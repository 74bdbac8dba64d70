"""What makes a busy bot quicker, whatever it does. The benchmark's baseline gets all of this too."""

import asyncio
import gc
from typing import Any

import discord
from discord.http import Route
from discord.webhook.async_ import async_context


def tune() -> None:
    # Left alone, the garbage collector keeps scanning objects that are still in use.
    gc.freeze()
    gc.set_threshold(10_000)


async def answer_without_echo(
    interaction: discord.Interaction[Any], kind: discord.InteractionResponseType, data: dict[str, Any]
) -> None:
    """discord.py always asks for its reply back and parses it, which a move has no use for."""
    # Replies that are ready together are then drawn together and sent together, which suits the processor's cache.
    await asyncio.sleep(0)
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    await async_context.get().request(route, interaction._session, payload={"type": kind.value, "data": data})
    interaction.response._response_type = kind
