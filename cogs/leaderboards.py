"""Leaderboards and a student's own stats."""

from typing import Literal

from discord import app_commands

from bot.inbound import Cog, Interaction, handles, request_of, run
from bot.inbound.options import GAME_CHOICES
from bot.inbound.replies import tell, tell_list, think
from bot.rules import games
from bot.scheduler import job
from bot.transactions.classes import roster
from bot.transactions.reports import leaderboards, progress, weeks
from bot.views.common.components import Screen, route
from bot.views.reports import leaderboards as look
from bot.views.reports.stats import cards_tried, stats
from db import Job, Naming

PERIODS = ("this week", "last week", "all time")
GAMES = (None, *games.NAMES)


class LeaderboardsCog(Cog):
    @app_commands.command()
    @app_commands.choices(game=GAME_CHOICES)
    @handles("leaderboard")
    async def leaderboard(
        self,
        interaction: Interaction,
        period: Literal["this week", "last week", "all time"] = "this week",
        game: str | None = None,
    ) -> None:
        """The leaders, and your own place, in private

        Args:
            period: Usually this week
            game: Just one game
        """
        board = await self._board(interaction, period, game)
        embed = look.leaderboard(board, period.capitalize(), self.bot.settings.sample)
        if request_of(interaction).person.teaches(board.klass):
            await tell(interaction, embed)
            await self._list_everyone(interaction, board, route("everyone", PERIODS.index(period), GAMES.index(game)))
            return
        public = board.klass.naming is not Naming.TEACHER_ONLY
        await tell(interaction, Screen(look.own_place(board, interaction.user.id, public), embed if public else None))

    @handles("everyone", teachers=True)
    async def turn_page(self, interaction: Interaction, period: int, game: int) -> None:
        board = await self._board(interaction, PERIODS[period], GAMES[game])
        await self._list_everyone(interaction, board, route("everyone", period, game))

    async def _list_everyone(self, interaction: Interaction, board: leaderboards.Leaderboard, custom_id: str) -> None:
        await tell_list(interaction, "Everyone, for teachers only", look.everyone(board), custom_id)

    async def _board(self, interaction: Interaction, period: str, game: str | None) -> leaderboards.Leaderboard:
        await think(interaction)
        class_id, week = await run(interaction, weeks.counting_back, {"this week": 0, "last week": 1}.get(period))
        read = self.bot.worker.scan if week else self.bot.worker.read
        return await read(class_id, leaderboards.build, class_id, week, game)

    @app_commands.command()
    @handles("stats")
    async def stats(self, interaction: Interaction) -> None:
        """Your map of skills, your next target and your points, in private"""
        await tell(interaction, stats(await self._mine(interaction), self.bot.settings.sample))

    @handles("percentages")
    async def show_cards_tried(self, interaction: Interaction) -> None:
        await tell(interaction, cards_tried(await self._mine(interaction), self.bot.settings.sample))

    async def _mine(self, interaction: Interaction) -> progress.Stats:
        await think(interaction)
        player = await run(interaction, roster.me)
        return await self.bot.worker.scan(player.class_id, progress.stats, player)

    @job(Job.WEEK)
    async def turn_over(self, class_id: int) -> None:
        await self.db.run(weeks.turn_over, class_id)
