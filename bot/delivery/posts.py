"""Keeping a message posted exactly once. Only this file knows how our own messages are recognised."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.channels import ChannelSender, MessageGone
from bot.views.common.components import Screen


async def keep_posted(
    sender: ChannelSender,
    channel_id: int,
    screen: Screen,
    key: object,
    *,
    known: int | None = None,
    sent_since: float | None = None,
    update: bool = True,
    before_posting: Callable[[], Awaitable[None]] | None = None,
) -> int:
    """Returns the id of the one message that now shows this screen.

    `sent_since` says that a copy may have gone out unrecorded since then. A crash can come between sending and
    recording, and Discord remembers `key` for only a few minutes, so we look first.
    """
    copies = {known} if known else set()
    if sent_since is not None:
        copies.update(await sender.find(channel_id, sent_since, partial(_is_copy_of, screen)))
    if copies and not update:
        return max(copies)
    for older in sorted(copies)[:-1]:
        await sender.delete(channel_id, older)
    newest = max(copies, default=None)
    if newest:
        with suppress(MessageGone):
            await sender.edit(channel_id, newest, screen)
            return newest
    if before_posting:
        await before_posting()
    return await sender.send(channel_id, screen, (key, newest))


def _is_copy_of(screen: Screen, message: discord.Message) -> bool:
    """A message that changes is known by the tag at its foot. One that does not is known by its words."""
    if screen.tag is None:
        return message.content == screen.content
    dated = screen.embed.timestamp if screen.embed else None
    if message.embeds:
        return (message.embeds[0].footer.text or "").endswith(screen.tag) and message.embeds[0].timestamp == dated
    return _last_text(message.components).endswith(screen.tag)


def _last_text(components: Sequence[discord.Component]) -> str:
    if not components:
        return ""
    last = components[-1]
    return last.content if isinstance(last, discord.TextDisplay) else _last_text(getattr(last, "children", ()))
