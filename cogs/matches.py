"""What a match of either game needs: invitations, the board, the clock, and ways out."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.inbound import MOVE, Cog, Interaction, handles, moves
from bot.inbound.invitations import redraw, show, show_seats
from bot.inbound.moves import board_ref
from bot.inbound.permissions import check_can_post
from bot.inbound.replies import confirm, replace, tell
from bot.inbound.requests import message_id_of, run
from bot.rules.games.game import Timeout
from bot.rules.games.referee import Leave, Resign
from bot.scheduler import job
from bot.transactions.matches import board_places, invitations, play, review, words
from bot.transactions.matches.play import BoardRef
from bot.views.classes.announcements import invitation_closed
from bot.views.common.components import Screen, route
from bot.views.matches.board import resign_question
from bot.views.matches.feedback import review_screen
from bot.views.matches.words import in_words, words_screen
from db import Job, NotSaved
from db.events import InvitationClosed


class MatchesCog(Cog):
    @app_commands.command()
    async def accept(self, interaction: Interaction) -> None:
        """Accept your latest invitation"""
        await self.tap_accept(interaction, await run(interaction, invitations.waiting_for))

    @handles("accept")
    async def tap_accept(self, interaction: Interaction, invitation_id: int) -> None:
        check_can_post(interaction)
        step = await run(interaction, invitations.accept, invitation_id, message_id_of(interaction))
        await show(interaction, step)

    @app_commands.command()
    async def decline(self, interaction: Interaction) -> None:
        """Say no to your latest invitation"""
        await self._close(interaction, None, cancel=False)

    @handles("decline")
    async def tap_decline(self, interaction: Interaction, invitation_id: int) -> None:
        await self._close(interaction, invitation_id, cancel=False)

    @app_commands.command()
    async def cancel(self, interaction: Interaction) -> None:
        """Take back your invitation"""
        await self._close(interaction, None, cancel=True)

    @handles("cancel")
    async def tap_cancel(self, interaction: Interaction, invitation_id: int) -> None:
        await self._close(interaction, invitation_id, cancel=True)

    async def _close(self, interaction: Interaction, invitation_id: int | None, cancel: bool) -> None:
        chosen = invitation_id or await run(interaction, invitations.waiting_for, as_challenger=cancel)
        closed = await run(interaction, invitations.decline, chosen, cancel)
        if isinstance(closed, InvitationClosed):
            await (replace if invitation_id else tell)(interaction, invitation_closed(closed))
        else:
            await show_seats(interaction, closed, "You have given your seat back. Anyone can take it.")

    @app_commands.command()
    async def rematch(self, interaction: Interaction) -> None:
        """Offer your last opponent another match"""
        await self.tap_rematch(interaction, None)

    @handles("rematch")
    async def tap_rematch(self, interaction: Interaction, match_id: int | None) -> None:
        check_can_post(interaction)
        await show(interaction, await run(interaction, invitations.rematch, match_id))

    @handles("rematch-fading")
    async def tap_rematch_with_fading(self, interaction: Interaction, match_id: int) -> None:
        check_can_post(interaction)
        await show(interaction, await run(interaction, invitations.rematch, match_id, fading=True))

    @handles("review")
    async def tap_review(self, interaction: Interaction, match_id: int) -> None:
        await tell(interaction, review_screen(await run(interaction, review.of_match, match_id)))

    @app_commands.command()
    @handles("board")
    async def board(self, interaction: Interaction, words: bool = False) -> None:
        """Bring back your match's board

        Args:
            words: Describe it in words instead, for a screen reader. Only you see them
        """
        if words:
            await tell(interaction, await self._in_words(interaction))
        else:
            await moves.show_board(interaction, await run(interaction, play.show))

    @handles("words")
    async def choose_words(self, interaction: Interaction, every_move: int) -> None:
        await replace(interaction, await self._in_words(interaction, bool(every_move)))

    async def _in_words(self, interaction: Interaction, every_move: bool | None = None) -> Screen:
        position, every_move = await run(interaction, words.ask, every_move)
        seat = position.match.seat_of(interaction.user.id) if position else None
        described = in_words(position.match, seat, position.left) if position and seat is not None else None
        return words_screen(described, every_move)

    @app_commands.command()
    async def resign(self, interaction: Interaction) -> None:
        """Give up your match. It counts as a loss"""
        await moves.make_move(interaction, Resign())

    @handles("resign")
    async def ask_to_resign(self, interaction: Interaction, match_id: int) -> None:
        match, _ = await run(interaction, play.in_play, board_ref(interaction, match_id))
        await confirm(interaction, resign_question(match), "Yes, resign", route("resigned", match_id, match.game.turn))

    @handles("resigned")
    async def confirm_resign(self, interaction: Interaction, match_id: int, turn: int) -> None:
        await run(interaction, play.act, Resign(), BoardRef(match_id, turn), replying=False)
        await replace(interaction, "You have resigned.")

    @app_commands.command(extras=MOVE)
    async def leave(self, interaction: Interaction) -> None:
        """Leave a match with no result, after being kept waiting for five minutes"""
        await moves.make_move(interaction, Leave())

    @handles("leave", move=True)
    async def tap_leave(self, interaction: Interaction, match_id: int) -> None:
        await moves.make_move(interaction, Leave(), board_ref(interaction, match_id))

    @job(Job.INVITATION)
    async def expire(self, invitation_id: int) -> None:
        if changed := await self.db.run(invitations.tick, invitation_id):
            await redraw(self.bot, changed)

    @job(Job.CLOCK)
    async def tick(self, match_id: int) -> None:
        match = await self.db.run(play.out_of_time, match_id)
        if match is None:
            return
        if match.computer_to_play:
            assert match.game.options.computer
            action = await asyncio.to_thread(match.game.computer_move, match.game.options.computer)
            await self.db.run(play.act_if_due, match, action)
            return
        # Nobody is timed out unless they could have answered.
        await self.bot.connection.confirm()
        board = (match.channel_id or 0, match.message_id or 0)
        if all(board) and await self.bot.sender.is_deleted(*board):
            await self.db.run(board_places.lost, match)
        else:
            await self.db.run(play.act_if_due, match, Timeout())

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._place_lost(event.guild_id, event.thread_id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._place_lost(guild.id, None)

    @Cog.listener()
    async def on_thread_create(self, thread: discord.Thread) -> None:
        await self.bot.threads.arrived(thread)

    async def _place_lost(self, guild_id: int, channel_id: int | None) -> None:
        with suppress(NotSaved):  # recovering from that redraws every board anyway
            await self.db.run(board_places.place_lost, guild_id, channel_id)
