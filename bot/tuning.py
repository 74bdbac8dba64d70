"""What makes a busy bot quicker, whatever it does. The benchmark's baseline gets all of this too."""

import gc
from typing import Any

from discord import InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_CHANGES = (InteractionResponseType.message_update.value, InteractionResponseType.deferred_message_update.value)


class _NoEcho(AsyncWebhookAdapter):
    """discord.py has Discord send back the whole message of each reply, and builds it. We read only a new one's id."""

    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **connection: Any
    ) -> Any:
        if params.payload and params.payload["type"] in _CHANGES:
            route = Route("POST", _CALLBACK, webhook_id=interaction_id, webhook_token=token)
            await self.request(route, payload=params.payload, **connection)
            return {"interaction": {"id": interaction_id}}
        echo = await super().create_interaction_response(interaction_id, token, params=params, **connection)
        return {"interaction": echo["interaction"]}


def tune() -> None:
    """Before the event loop starts."""
    # Left alone, the garbage collector keeps scanning objects that are still in use, which costs a move a fifth more.
    gc.set_threshold(50_000)
    # Building each echoed board costs a move 7% more.
    async_context.set(_NoEcho())  # type: ignore[no-untyped-call]
