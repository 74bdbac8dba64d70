"""`/class`, for teachers only. Each module holds one group of its subcommands."""

from discord.ext import commands

from bot.ui.router import TEACHERS, Cog
from cogs.classes.bell import Bell
from cogs.classes.channels import Channels
from cogs.classes.erasing import Erasing
from cogs.classes.reports import Reports
from cogs.classes.setup import Setup
from cogs.classes.students import Students
from cogs.classes.weekly import Weekly


class Classes(
    Setup,
    Channels,
    Students,
    Bell,
    Weekly,
    Reports,
    Erasing,
    Cog,
    commands.GroupCog,
    group_name="class",
    group_description="Teachers: run your class",
    group_extras=TEACHERS,
):
    pass
