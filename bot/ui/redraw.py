"""The one path by which a saved match reaches the screen: in a reply if it can, through the channel if not."""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.rules.game import Action
from bot.runner import boards
from bot.runner import matches as play
from bot.runner.matches import Tap
from bot.ui import feedback
from bot.ui.board import LOOKS, board, tag
from bot.ui.courier import TROUBLE, Courier, Gone, ShutOut, tagged
from bot.ui.replies import Interaction, announce, ask, message_id_of, replace, tell, visit_of
from bot.ui.threads import Threads
from db import matches, timers
from db.database import Database, NotSaved
from db.matches import Match
from db.timers import Job

log = logging.getLogger(__name__)

REPLY_PATIENCE = 6


def tap_on(interaction: Interaction, match_id: int, turn: int = -1) -> Tap:
    return Tap(match_id, turn, message_id_of(interaction))


def user_ids(match: Match, but: int | None = None) -> list[int]:
    return [sitter.user_id for sitter in match.sitters.values() if sitter.user_id and sitter.user_id != but]


class Redraw:
    def __init__(self, db: Database, courier: Courier, threads: Threads) -> None:
        self._db, self._courier, self._threads = db, courier, threads
        self._replying = Counter[int]()

    async def act(self, interaction: Interaction, action: Action, tap: Tap | None = None) -> None:
        """Make a move: commit it, then answer with the board."""
        match, attempt = await self._db.run(play.act, visit_of(interaction), action, tap)
        interaction.client.router.gate.refund(interaction.user.id)
        shown = await self.reply(interaction, match, tap.message_id if tap else None)
        if shown and (note := feedback.private_note(attempt)):
            sent = await interaction.followup.send(note, ephemeral=True, wait=True)
            interaction.client.tidy_away(sent.delete)

    async def reply(
        self, interaction: Interaction, match: Match, tapped: int | None = None, ping: Sequence[int] = ()
    ) -> bool:
        """Answer with a match that has just been saved. Returns whether Discord took the answer."""
        if match.channel_id != interaction.channel_id:
            where = boards.link(match) if match.channel_id else "a thread of its own. I will ping you there"
            await tell(interaction, f"Your board is in {where}.")
            return True
        posted = None
        self._replying[match.id] += 1
        try:
            async with asyncio.timeout(REPLY_PATIENCE):
                if play.edits_board(match, tapped):
                    await replace(interaction, board(match, self._db.clock()))
                else:
                    posted = await announce(interaction, board(match, self._db.clock(), ping))
        except TROUBLE as error:
            log.warning("The reply for match %s failed, so its board will be redrawn: %r", match.id, error)
            with suppress(NotSaved):
                await self._db.run(boards.missed, match.id)
            return False
        else:
            if posted or match.game.outcome:
                with suppress(NotSaved):  # the move itself is safe, and a stored timer covers the board
                    await self._db.run(boards.drawn, match, posted)
            return True
        finally:
            self._replying[match.id] -= 1
            if not self._replying[match.id]:
                del self._replying[match.id]

    async def ask(self, interaction: Interaction, match_id: int, form: dict[str, Any]) -> None:
        """Open a form. If it does not open, the player cannot answer, so their clock starts again."""
        try:
            await ask(interaction, form)
        except TROUBLE:
            await self._db.run(boards.missed, match_id)
            raise

    async def catch_up(self, match_id: int) -> None:
        """Bring a board level with the database, through its channel."""
        match = await self._db.run(matches.get, match_id)
        if match is None:
            return
        if match_id in self._replying:  # a slow reply could land on top of ours
            await self._db.run(timers.put, Job.BOARD, match.id, match.class_id, self._db.clock() + 0.5)
            return
        if match.unrecorded and match.channel_id:
            seen = await self._courier.find(match.channel_id, match.made, tagged(tag(match)))
            match = await self._db.run(boards.found, match_id, seen) or match
        try:
            if match.channel_id and match.message_id:
                await self._edit(match, match.channel_id, match.message_id)
            else:
                await self._post(match)
        except ShutOut as advice:
            await self._db.run(boards.shut_out, match.id, str(advice))

    async def _edit(self, match: Match, channel_id: int, message_id: int) -> None:
        try:
            await self._courier.edit(channel_id, message_id, board(match, self._db.clock()))
        except Gone:
            await self._db.run(boards.lost, match)
        else:
            await self._db.run(boards.drawn, match)

    async def _post(self, match: Match) -> None:
        channel_id = match.channel_id or await self.thread_for(match) or match.home_id
        pinged = await self._db.run(boards.about_to_post, match.id, channel_id)
        if channel_id != match.home_id:
            await self._threads.add(channel_id, user_ids(match))  # first, as Discord notes each arrival in the thread
        screen = board(match, self._db.clock(), user_ids(match) if pinged else ())
        posted = await self._courier.send(channel_id, screen, ("board", match.id, match.made, match.version))
        await self._db.run(boards.drawn, match, posted)

    async def thread_for(self, match: Match) -> int | None:
        if match.table_number is None:
            name = f"{LOOKS[match.game.options.game].TITLE} {match.id}"
            return await self._threads.open(match.home_id, name)
        earlier = await self._db.run(matches.table_thread, match)
        return earlier or await self._threads.open(match.home_id, f"Table {match.table_number}")
