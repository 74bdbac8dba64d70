"""`/class`, for teachers only. Each module holds one group of its subcommands."""

from discord import app_commands
from discord.ext import commands

from bot.inbound.client import Cog
from bot.inbound.router import TEACHERS
from cogs.classes.channels import Channels
from cogs.classes.erasing import Erasing
from cogs.classes.homework import Homework
from cogs.classes.levels import Levels
from cogs.classes.live_play import LivePlay
from cogs.classes.reports import Reports
from cogs.classes.setup import Setup
from cogs.classes.students import Students
from cogs.classes.weekly import Weekly


@app_commands.default_permissions(manage_guild=True)
class Classes(
    Setup,
    Channels,
    Students,
    LivePlay,
    Weekly,
    Levels,
    Homework,
    Reports,
    Erasing,
    Cog,
    commands.GroupCog,
    group_name="class",
    group_description="Teachers: run your class",
    group_extras=TEACHERS,
):
    pass
