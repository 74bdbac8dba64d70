"""Sending what transactions have left to be said: announcements, and notices for the staff channel."""

from contextlib import suppress

from bot.delivery.channels import CannotPost, ChannelSender, MessageGone
from bot.delivery.posts import keep_posted
from bot.scheduler import job
from bot.transactions.matches import board_places
from bot.views.classes.announcements import worded
from bot.views.classes.notices import notice
from bot.views.common.components import Screen
from db import Database, Job, Tx, classes, notices, outbox
from db.events import Announcement, BoardReady, Call, PlayResumed, Sensitive, TurnCame
from db.outbox import Outgoing


def _only_call(event: Announcement) -> Call | None:
    match event:
        case BoardReady(call) | TurnCame(call) | PlayResumed((call,)):
            return call
    return None


class Outbox:
    def __init__(self, db: Database, sender: ChannelSender) -> None:
        self._db, self._sender = db, sender

    @job(Job.OUTBOX)
    async def deliver(self, outgoing_id: int) -> None:
        taken = await self._db.run(outbox.take, outgoing_id)
        if taken is None:
            return
        outgoing, guild_id, user_ids = taken
        screens = worded(outgoing.event, guild_id, user_ids)
        with suppress(MessageGone, CannotPost):  # whatever it was about reports that by itself
            await self._send(outgoing, screens)
        await self._db.run(Tx.delete, outgoing)

    async def _send(self, outgoing: Outgoing, screens: list[Screen]) -> None:
        channel_id = outgoing.channel_id
        since = outgoing.made if outgoing.tried else None
        if outgoing.message_id is None:
            for part, screen in enumerate(screens):
                key = (outgoing.id, outgoing.made, part)
                sent = await keep_posted(self._sender, channel_id, screen, key, sent_since=since, update=False)
                if call := _only_call(outgoing.event):
                    await self._db.run(board_places.pinged, call, channel_id, sent)
        elif screens:
            await self._sender.edit(channel_id, outgoing.message_id, screens[0])
        else:
            await self._sender.delete(channel_id, outgoing.message_id)

    @job(Job.NOTICES)
    async def post_notices(self, class_id: int) -> None:
        channel_id = (await self._db.run(classes.get, class_id)).staff_channel_id
        if channel_id is None:
            return
        with suppress(CannotPost):  # they are kept for a teacher's next command
            for waiting in await self._db.run(notices.waiting, class_id):
                if isinstance(waiting.event, Sensitive):
                    continue
                screen = Screen(f"📌 {notice(waiting.event)}")
                key = ("notice", waiting.id, waiting.at)
                await keep_posted(self._sender, channel_id, screen, key, sent_since=waiting.at, update=False)
                await self._db.run(notices.clear, [waiting])
