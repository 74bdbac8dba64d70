"""Keeping under Discord's limit on all of a bot's requests. Too many refusals get a school's whole address banned."""

import asyncio

from aiohttp import TraceConfig, TraceRequestEndParams, TraceRequestExceptionParams, TraceRequestStartParams

PER_SECOND = 50


def pacing() -> TraceConfig:
    """Each request keeps a place until a second after its answer, so no delay on the way can bunch them up.

    Replies to interactions carry no token, and Discord does not count them.
    """
    places = asyncio.Semaphore(PER_SECOND)

    async def take(_session: object, _context: object, request: TraceRequestStartParams) -> None:
        if "Authorization" in request.headers:
            await places.acquire()

    async def give_back(
        _session: object, _context: object, request: TraceRequestEndParams | TraceRequestExceptionParams
    ) -> None:
        if "Authorization" in request.headers:
            asyncio.get_running_loop().call_later(1, places.release)

    hooks = TraceConfig()
    hooks.on_request_start.append(take)
    hooks.on_request_end.append(give_back)
    hooks.on_request_exception.append(give_back)
    return hooks
