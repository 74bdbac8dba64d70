"""All the simcord glue, for the demo and the flow tests alike."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import ExitStack, asynccontextmanager, suppress
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview._media import MediaInfo, MediaWorker, _process_media

from bot.app import MathClub
from bot.clock import now
from bot.delivery.channels import PERMISSIONS
from bot.files.tiles import picture_of
from bot.host.settings import Settings
from bot.rules.refusal import Refusal
from bot.scheduler import Wait
from bot.views.common.tiles import EVERY_TILE
from db import schema

NAMES = """Ada Ben Cleo Dev Ezra Fay Gus Hana Ivan Jade Kofi Lena Milo Nia Omar Pia Quinn Rosa Sami Tara Uma Vik Wren
    Xiu Yara Zane Asha Bo Cruz Dina""".split()  # noqa: SIM905

MakeBot = Callable[[Settings, Wait], MathClub]


def student_name(index: int) -> str:
    lap, place = divmod(index, len(NAMES))
    return f"{NAMES[place]} {lap + 1}" if lap else NAMES[place]


class _Env(simcord.Env):
    overlapping = False

    async def _settle_internal(self, **options: Any) -> None:
        # By default simcord polls every 50 ms, and nearly every action pays for one poll.
        if not self.overlapping:
            options["idle"] = 0.0005
            await super()._settle_internal(**options)

    def _record_error(self, error: BaseException) -> None:
        if not isinstance(getattr(error, "original", error), Refusal):
            super()._record_error(error)


class _TrustingTiles(MediaWorker):
    """simcord checks each picture in a process of its own, which takes seconds for a board."""

    def __init__(self, tiles: set[bytes]) -> None:
        super().__init__()
        self._tiles = tiles

    async def validate(self, key: str, blob: bytes, *, media_time: float | None = None) -> MediaInfo:
        if blob in self._tiles:
            return _process_media(blob, media_time)
        return await super().validate(key, blob, media_time=media_time)


class Classroom:
    """A server with one channel, a teacher and some students. They are simcord's handles."""

    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    teacher: simcord.MemberActor
    students: list[simcord.MemberActor]

    def __init__(self, settings: Settings, make_bot: MakeBot) -> None:
        self._settings, self._make_bot = settings, make_bot
        self.bot = self._new_bot()
        self.env = _Env(self.bot, settle_timeout=30)
        self.env.backend.bot_user.name = "MathClub"
        self.turn = asyncio.Lock()  # simcord does one thing at a time, for the browser or for the clock

    def _new_bot(self) -> MathClub:
        schema.prepare(self._settings.database, now())
        return self._make_bot(self._settings, self._idle)

    async def _idle(self, sleep: Awaitable[None]) -> None:
        await self.env.external_wait(sleep, reason="nothing is due")

    def furnish(self, students: int, threads: bool) -> None:
        self.guild = self.env.create_guild("Class server")
        backend = self.env.backend
        # Exactly what the invite link asks for, with nothing borrowed from @everyone but that.
        granted = discord.Permissions(PERMISSIONS.value)
        granted.update(create_public_threads=threads)
        everyone = discord.Permissions(granted.value)
        everyone.update(use_application_commands=True)
        for role, permissions in (
            (self.guild.roles[backend.bot_user.name], granted),
            (self.guild.default_role, everyone),
        ):
            backend.edit_role(self.guild.id, role.id, {"permissions": permissions.value})
        self.channel = self.guild.create_text_channel("maths")
        staff = self.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
        self.teacher = self.guild.add_member(self.env.create_user("Teacher"), roles=[staff])
        self.students = [self.add_student(student_name(index)) for index in range(students)]

    def add_student(self, name: str) -> simcord.MemberActor:
        return self.guild.add_member(self.env.create_user(name))

    async def restart(self, downtime: float = 0) -> None:
        await self.env.settle()
        await self.stop_bot()
        self.env.backend.advance_clock(downtime)
        self.bot = self._new_bot()
        await self.env.restart_bot(self.bot)

    async def stop_bot(self) -> None:
        """simcord never calls `close`, which would leave the database's threads running."""
        await self.bot.stop_work()

    def preview(self, port: int) -> Any:
        """simcord's browser view of the channel, as an async context manager."""
        viewers = [self.teacher, *self.students]
        pictures = self._tile_pictures()
        preview: Any = self.env.preview(self.channel, viewers=viewers, layout="channel", port=port, assets=pictures)
        preview._media_worker = _TrustingTiles({picture for _, picture in pictures.values()})
        act = preview._action
        serve = preview._server._static

        async def act_in_turn(page_id: str, body: Any) -> Any:
            async with self.turn:
                # simcord would drop a tap made just before a redraw. Discord delivers it, and the bot copes.
                if isinstance(body, dict) and "published_revision" in body and page_id in preview._pages:
                    body["published_revision"] = preview._pages[page_id].revision
                return await act(page_id, body)

        async def follow_replies(request: Any) -> Any:
            # Left to itself, the page stays put and the reply to a command lands out of sight.
            response = await serve(request)
            if request.path.endswith("/timeline.js"):
                drawn = "ui.channelEmpty.hidden = ids.length > 0;"
                follow = 'if (hasNewTail) { ui.timeline.scrollTop = 1e9; state.scrollIntent = { policy: "bottom" }; }'
                if drawn not in response.text:
                    raise RuntimeError(
                        "simcord's timeline.js has changed, so the demo's patch to it no longer applies."
                    )
                response.text = response.text.replace(drawn, drawn + follow)
            return response

        preview._action = act_in_turn
        preview._server._static = follow_replies
        return preview

    def _tile_pictures(self) -> dict[str, tuple[str, bytes]]:
        """simcord takes an upload, but keeps no picture."""
        tiles = {tile.name: tile for tile in EVERY_TILE}
        return {
            f"{CDN_BASE}/emojis/{emoji.id}.png": (f"{emoji.name}.png", picture_of(tiles[emoji.name]))
            for emoji in self.env.backend.application_emojis.values()
        }

    async def together(self, *actions: Coroutine[Any, Any, Any]) -> list[Any]:
        """Deliver every action before the bot handles any."""
        self.env.overlapping = True
        try:
            results = [await action for action in actions]
        finally:
            self.env.overlapping = False
        await self.env.settle()
        return results


@asynccontextmanager
async def classroom(
    database: str | PathLike[str],
    students: int = 4,
    *,
    threads: bool = True,
    start: datetime | None = None,
    zone: str = "UTC",
    sample: bool = False,
    make_bot: MakeBot = MathClub,
) -> AsyncIterator[Classroom]:
    """Run the real bot in simcord, on virtual time that begins at `start` (by default, 1 January 2026)."""
    room = Classroom(Settings(Path(database), zone, sample=sample), make_bot)
    if start:
        room.env.backend.advance_clock((start - room.env.now()).total_seconds())
    for tile in EVERY_TILE:  # as on any start but the first
        room.env.backend.create_application_emoji(tile.name)
    virtual_time = ExitStack()
    try:
        await room.env.start()
        virtual_time.enter_context(room.env.time_context())
        room.furnish(students, threads)
        await room.env.settle()
        yield room
    finally:
        with suppress(ValueError):  # a pytest fixture ends in another context, which has nothing to undo
            virtual_time.close()
        await room.stop_bot()
        await room.env.shutdown()
