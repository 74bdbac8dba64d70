"""`/class`, for teachers only. Each module holds one group of its subcommands."""

from discord import app_commands
from discord.ext import commands

from bot.inbound import TEACHERS, Cog
from cogs.classes.class_channels import ClassChannelsCog
from cogs.classes.class_now import ClassNowCog
from cogs.classes.class_settings import ClassSettingsCog
from cogs.classes.erasing import ErasingCog
from cogs.classes.homework import ClassHomeworkCog
from cogs.classes.leaderboards import ClassLeaderboardsCog
from cogs.classes.levels import LevelsCog
from cogs.classes.pausing import PausingCog
from cogs.classes.reports import ReportsCog
from cogs.classes.sheets import ClassSheetsCog
from cogs.classes.students import StudentsCog


@app_commands.default_permissions(manage_guild=True)
class ClassCog(
    ClassSettingsCog,
    ClassChannelsCog,
    ClassNowCog,
    StudentsCog,
    PausingCog,
    ClassLeaderboardsCog,
    LevelsCog,
    ClassHomeworkCog,
    ClassSheetsCog,
    ReportsCog,
    ErasingCog,
    Cog,
    commands.GroupCog,
    group_name="class",
    group_description="Teachers: run your class",
    group_extras=TEACHERS,
):
    pass
