"""Leaderboards, a student's own stats, and the weekly post."""

from functools import partial
from typing import Literal

from discord import app_commands

from bot.runner import leaderboards, privacy, reports, weeks
from bot.ui import leaderboard as look
from bot.ui.courier import ShutOut
from bot.ui.options import GameName
from bot.ui.replies import Interaction, tell, tell_list, think, visit_of
from bot.ui.router import Cog, job
from bot.ui.screen import Screen
from db.classes import Naming
from db.timers import Job

SEARCHED = 2000  # messages since the week closed


class Leaderboards(Cog):
    @app_commands.command()
    async def leaderboard(
        self,
        interaction: Interaction,
        period: Literal["this week", "last week", "all time"] = "this week",
        game: GameName | None = None,
    ) -> None:
        """The leaders, and your own place, in private

        Args:
            period: Usually this week
            game: Just one game
        """
        visit = visit_of(interaction)
        await think(interaction)
        back = {"this week": 0, "last week": 1}.get(period)
        class_id, week = await self.db.run(weeks.counting_back, visit, back)
        read = self.bot.worker.scan if week else self.bot.worker.read
        board = await read(class_id, leaderboards.build, class_id, week, game)
        embed = look.leaderboard(board, period.capitalize(), self.bot.settings.sample)
        if visit.person.teaches(board.klass):
            await tell(interaction, embed)
            await tell_list(interaction, "Everyone, for teachers only", look.everyone(board))
            return
        public = board.klass.naming is not Naming.TEACHER_ONLY
        await tell(interaction, Screen(look.own_place(board, interaction.user.id, public), embed if public else None))

    @app_commands.command()
    async def stats(self, interaction: Interaction) -> None:
        """Your own record, accuracy and trend, in private"""
        visit = visit_of(interaction)
        await think(interaction)
        player = await self.db.run(privacy.me, visit)
        progress = await self.bot.worker.scan(player.class_id, reports.progress, player)
        await tell(interaction, look.stats(progress, self.bot.settings.sample))

    @job(Job.WEEK)
    async def turn_over(self, class_id: int) -> None:
        await self.db.run(weeks.turn_over, class_id)

    @job(Job.WEEKLY_POST)
    async def post(self, class_id: int) -> None:
        due = await self.db.run(weeks.to_post, class_id)
        if due is None:
            return
        (klass, week), courier = due, self.bot.courier
        assert klass.posts_in
        # A crash may have come between sending and recording, and a nonce is forgotten within minutes.
        if not await courier.find(klass.posts_in, week.ends, partial(look.is_post_for, week), SEARCHED):
            board = await self.bot.worker.scan(class_id, leaderboards.build, class_id, week)
            screen = Screen(embed=look.leaderboard(board, "The week's leaderboard", self.bot.settings.sample))
            try:
                await courier.send(klass.posts_in, screen, ("week", class_id, week.ends))
            except ShutOut as advice:
                await self.db.run(weeks.not_posted, klass, week, str(advice))
                return
        await self.db.run(weeks.posted, week)
