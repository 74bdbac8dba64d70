"""A tournament's sign-up, standings, projector and podium, homework, starters, checks, and the weekly leaderboard."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery.channels import CannotPost, ChannelSender, MessageGone
from bot.delivery.posts import keep_posted
from bot.delivery.threads import Threads
from bot.delivery.tiles import TileKeeper
from bot.scheduler import job
from bot.transactions.homework import homework
from bot.transactions.reports import leaderboards, weeks
from bot.transactions.sheets import sheets, starters
from bot.transactions.tournaments import projector, rounds, tournaments
from bot.views.common.components import Screen
from bot.views.common.tiles import TileSet
from bot.views.homework.homework import homework_post, reminder
from bot.views.reports.leaderboards import named_in, weekly_post
from bot.views.sheets.checks import check_post
from bot.views.sheets.starters import starter_post
from bot.views.tournaments.projector import PROJECTOR, projector_screen
from bot.views.tournaments.tournaments import live_screen, podium_screen
from bot.worker.queues import Worker
from db import Database, Homework, Job, TournamentRow, Tx, Week, levels, players
from db.sheets import Check, Starter


async def with_fresh_names(db: Database, sender: ChannelSender, worker: Worker, week: Week) -> leaderboards.Leaderboard:
    """Discord does not tell us when someone changes their name or leaves, so ask about each who would be named."""
    read = worker.read if await db.scan(levels.at_their_start) else worker.scan  # rebuilding students is slow
    board = await read(week.class_id, leaderboards.build, week.class_id, week, posting=True)
    asked = set[int]()
    while unasked := named_in(board) - asked:
        asked |= unasked
        names = {
            p: await sender.member_name(board.klass.guild_id, board.players[p].user_id or 0, board.players[p].name)
            for p in unasked
        }
        await db.run(players.set_names, names)
        board = board._replace(players=await db.run(players.of_class, week.class_id))
    return board


class LastingPosts:
    def __init__(
        self, db: Database, sender: ChannelSender, threads: Threads, worker: Worker, tiles: TileKeeper, sample: bool
    ) -> None:
        self._db, self._sender, self._threads = db, sender, threads
        self._worker, self._tiles, self._sample = worker, tiles, sample

    @job(Job.STANDINGS)
    async def draw_tournament(self, tournament_id: int) -> None:
        view = await self._db.run(tournaments.to_draw, tournament_id)
        if view is None:
            return
        tournament = view.tournament
        try:
            message_id = await self._keep(
                tournament.channel_id, live_screen(view), tournament.message_id, tournament.opened
            )
            await self._db.run(Tx.change, tournament, message_id=message_id)
            await self._draw_projector_and_podium(view)
        except CannotPost as refused:
            await self._db.run(rounds.cannot_post, tournament_id, refused.obstacle)

    async def _draw_projector_and_podium(self, view: tournaments.View) -> None:
        tournament = view.tournament
        shown = await self._db.scan(projector.to_draw, tournament.id)
        if shown is None:
            return
        called_off = tournament.ended and not tournament.state.rounds
        if tournament.projector_id or not (called_off or tournament.podium_id):
            await self._draw_projector(tournament, shown)
        if tournament.ended and tournament.state.rounds:
            screen = podium_screen(view, shown)
            podium_id = await self._keep(tournament.channel_id, screen, tournament.podium_id, tournament.ended)
            await self._db.run(Tx.change, tournament, podium_id=podium_id)

    async def _draw_projector(self, tournament: TournamentRow, shown: projector.Projected) -> None:
        """In a thread of its own, as the tables' notices and the round's call would bury it in the channel."""
        channel_id = tournament.projector_channel_id
        if channel_id is None:
            channel_id = await self._threads.open(tournament.home_id, PROJECTOR) or tournament.channel_id
            await self._db.run(Tx.change, tournament, projector_channel_id=channel_id)

        async def draw(tiles: TileSet) -> int:
            screen = projector_screen(shown, tiles)
            return await self._keep(channel_id, screen, tournament.projector_id, tournament.opened)

        try:
            await self._db.run(Tx.change, tournament, projector_id=await self._tiles.drawing(draw))
        except CannotPost:
            if channel_id == tournament.channel_id:
                raise
            await self._db.run(Tx.change, tournament, projector_channel_id=tournament.channel_id, projector_id=None)
            await self._draw_projector(tournament, shown)

    async def _keep(self, channel_id: int, screen: Screen, known: int | None, since: float) -> int:
        sent_since = None if known else since
        return await keep_posted(
            self._sender, channel_id, screen, (screen.tag or screen.content, since), known=known, sent_since=sent_since
        )

    @job(Job.HOMEWORK)
    async def draw_homework(self, homework_id: int) -> None:
        work = await self._db.run(homework.tick, homework_id)
        if work is None:
            return
        try:
            await self._draw_homework_post(work)
            await self._draw_reminder(work)
        except CannotPost as refused:
            await self._db.run(homework.not_posted, work, refused.obstacle)

    async def _draw_homework_post(self, work: Homework) -> None:
        screen = homework_post(work, self._db.clock())
        if work.status == "open":
            message_id = await self._keep(work.channel_id, screen, work.message_id, work.starts)
            await self._db.run(Tx.change, work, message_id=message_id)
        elif work.message_id:
            with suppress(MessageGone):
                await self._sender.edit(work.channel_id, work.message_id, screen)

    async def _draw_reminder(self, work: Homework) -> None:
        """It is up only while it is true."""
        if work.status == "open" and work.reminder_at <= self._db.clock() < work.due:
            reminder_id = await self._keep(work.channel_id, reminder(work), work.reminder_id, work.starts)
            await self._db.run(Tx.change, work, reminder_id=reminder_id)
        elif work.reminder_id:
            await self._sender.delete(work.channel_id, work.reminder_id)
            await self._db.run(Tx.change, work, reminder_id=None)

    @job(Job.STARTER)
    async def draw_starter(self, starter_id: int) -> None:
        if now := await self._db.run(starters.tick, starter_id):
            await self._keep_sheets_post(now.starter, partial(starter_post, now))

    @job(Job.CHECK)
    async def draw_check(self, check_id: int) -> None:
        if check := await self._db.run(Tx.get, Check, check_id):
            await self._keep_sheets_post(check, lambda _: check_post(check))

    async def _keep_sheets_post(self, row: Starter | Check, screen: Callable[[TileSet], Screen]) -> None:
        try:
            message_id = await self._tiles.drawing(
                lambda tiles: self._keep(row.channel_id, screen(tiles), row.message_id, row.opened)
            )
            await self._db.run(Tx.change, row, message_id=message_id)
        except CannotPost as refused:
            await self._db.run(sheets.not_posted, row, refused.obstacle)

    @job(Job.WEEKLY_POST)
    async def post_week(self, class_id: int) -> None:
        due = await self._db.run(weeks.to_post, class_id)
        if due is None:
            return
        channel_id, week = due
        screen = weekly_post(await with_fresh_names(self._db, self._sender, self._worker, week), self._sample)
        try:
            await keep_posted(
                self._sender, channel_id, screen, (class_id, week.ends), sent_since=week.ends, update=False
            )
        except CannotPost as refused:
            await self._db.run(weeks.not_posted, week, channel_id, refused.obstacle)
        else:
            await self._db.run(Tx.change, week, status="posted")
