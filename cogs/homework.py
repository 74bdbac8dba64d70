"""Doing homework. `cogs/classes/homework.py` sets it."""

from discord import app_commands

from bot.inbound import Cog, Interaction, handles, run, tell
from bot.inbound.welcome import tell_with_welcome
from bot.transactions.homework import homework_grades
from bot.transactions.learning import practice
from bot.views.homework.homework import own_progress
from bot.views.learning.practice import practice_screen


class HomeworkCog(Cog):
    @app_commands.command()
    @handles("homework")
    async def homework(self, interaction: Interaction) -> None:
        """How far you have got with your homework, in private"""
        await tell(interaction, own_progress(await run(interaction, homework_grades.mine)))

    @handles("homework-start")
    async def start_any(self, interaction: Interaction) -> None:
        await self.start(interaction, None)

    @handles("homework-start")
    async def start(self, interaction: Interaction, homework_id: int | None) -> None:
        shown = await run(interaction, practice.begin_homework, homework_id)
        await tell_with_welcome(interaction, practice_screen(shown, self.bot.tiles.up))
