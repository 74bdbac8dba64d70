"""When, where and how the weekly leaderboard is posted."""

from typing import Literal

import discord
from discord import app_commands

from bot.delivery.lasting_posts import with_fresh_names
from bot.inbound import Cog, Interaction, handles, run, tell, think
from bot.inbound.home import refresh_home
from bot.inbound.options import Text, given
from bot.inbound.permissions import tell_settings
from bot.rules.calendar import DAYS, read_time
from bot.transactions.classes import class_settings
from bot.transactions.reports import weeks
from bot.views.common.components import Screen
from bot.views.reports.leaderboards import weekly_post
from db import Naming


class ClassLeaderboardsCog(Cog):
    weekly = app_commands.Group(name="leaderboard", description="Teachers: the weekly leaderboard")

    @weekly.command(name="setup")
    async def schedule(
        self,
        interaction: Interaction,
        day: Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"] | None = None,
        time: Text | None = None,
        channel: discord.TextChannel | None = None,
        show: Literal["names", "aliases", "teacher-only"] | None = None,
        posting: bool | None = None,
    ) -> None:
        """Teachers: choose when and where the leaderboard is posted, and what it shows

        Args:
            day: The day on which each week closes and is posted
            time: Such as 15:00 or 3pm, in the class's time zone
            channel: Where to post it
            show: Names, generated aliases, or to teachers only
            posting: False turns the weekly post off
        """
        changes = given(
            post_day=day and DAYS.index(day),
            post_minute=time and read_time(time),
            post_channel_id=channel and channel.id,
            naming=show and Naming(show),
            posting=posting,
        )
        settings = await run(interaction, class_settings.configure, **changes)
        await tell_settings(interaction, settings)

    @weekly.command(name="pause")
    async def holiday(self, interaction: Interaction, weeks: app_commands.Range[int, 0, 52] = 1) -> None:
        """Teachers: skip the next leaderboards and weekly homework, for a holiday. Points still count

        Args:
            weeks: How long the holiday is, from now. 0 ends it
        """
        settings = await run(interaction, class_settings.take_holiday, weeks)
        await tell_settings(interaction, settings)

    @handles("holiday-over", teachers=True)
    async def end_holiday(self, interaction: Interaction) -> None:
        settings = await run(interaction, class_settings.take_holiday, 0)
        await refresh_home(interaction)
        await tell_settings(interaction, settings)

    @weekly.command()
    async def preview(self, interaction: Interaction) -> None:
        """Teachers: see this week's post as it stands, in private"""
        await think(interaction)
        _, week = await run(interaction, weeks.counting_back, 0)
        assert week
        board = await with_fresh_names(self.db, self.bot.sender, self.bot.worker, week)
        await tell(
            interaction, Screen("A preview. Only you see it.", weekly_post(board, self.bot.settings.sample).embed)
        )
